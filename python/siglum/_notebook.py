"""A finding as a notebook shows it."""

from html import escape

from ._pickled import Found

# A larger page would make the notebook slow to open and to save.
_LONGEST_PAGE = 8_000_000
_ROWS = 20


def shown(found: Found) -> str:
    """The report in a frame, which no style leaves and in which no script runs."""
    page = found.html()
    if page is None:
        return _first_rows(found)
    if len(page) > _LONGEST_PAGE:
        note = "The report is too long to show here. <code>save_report</code> writes it."
        return f"{_first_rows(found)}<p>{note}</p>"
    # Otherwise a link within the page would load the notebook into the frame.
    page = page.replace("<head>", '<head><base href="about:srcdoc">', 1)
    page = page.replace("&", "&amp;").replace('"', "&quot;")
    page = page.replace("<", "&lt;").replace(">", "&gt;")
    return (
        f'<iframe sandbox title="{escape(found.summary())}" '
        'style="width: 100%; height: 40em; border: 1px solid #ccc; resize: vertical" '
        f'srcdoc="{page}"></iframe>'
    )


def _first_rows(found: Found) -> str:
    names, columns = found.columns(found.table_names()[0], _ROWS + 1)
    rows = [row[:_ROWS] for row in zip(*columns)]
    head = "".join(f"<th>{escape(name)}</th>" for name in names[:_ROWS])
    body = "".join(
        "<tr>" + "".join(f"<td>{_cell(cell)}</td>" for cell in row) + "</tr>"
        for row in rows[:_ROWS]
    )
    is_cut = max(len(rows), len(names)) > _ROWS
    note = "<p>This is the table's beginning. <code>to_pandas</code> has all.</p>"
    return (
        f"<p>{escape(found.summary())}</p>"
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        + (note if is_cut else "")
    )


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4g}"
    return "" if value is None else escape(str(value))
