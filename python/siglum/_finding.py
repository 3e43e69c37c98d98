"""What every command returns."""

from __future__ import annotations

import importlib
import json
from typing import TYPE_CHECKING, Any

from . import _native, _notebook, _texts
from ._columns import type_of
from ._errors import SiglumWarning, UsageError
from ._matrix import Matrix
from ._model import Model
from ._pickled import Copy, Found

if TYPE_CHECKING:
    import numpy as np
    import pandas
    import polars
    from numpy.typing import NDArray


class Finding:
    """The result of a command, with its tables, its JSON and its report.

    A notebook shows its report, and `print` its tables as the command line does.
    Offsets count code points, so they slice Python's strings.

    Attributes:
        warnings: What bears on how far to trust it.
    """

    def __init__(self, found: Found, warnings: list[SiglumWarning], model: Model | None) -> None:
        self._found = found
        self._model = model
        self.warnings = warnings

    @property
    def summary(self) -> str:
        """The finding in a sentence."""
        return self._found.summary()

    @property
    def provenance(self) -> dict[str, Any]:
        """The version, the settings that took effect, and the inputs' digests."""
        return dict(json.loads(self._found.provenance()))

    @property
    def tables(self) -> list[str]:
        """The names of its tables. The first is the main one, and the CSV."""
        return self._found.table_names()

    @property
    def model(self) -> Model:
        """The model that `attribute` fitted to known texts, or that `train` fitted."""
        if self._model is None:
            raise AttributeError(
                "this finding has no model; `siglum.attribute()` fits one to `known` "
                "texts, and `siglum.train()` to a `hypothesis`"
            )
        return self._model

    def text(self, id: str) -> str:
        """The string that the offsets of `align`, `search` or `rolling` index.

        Raises:
            KeyError: If the finding holds no such text, two that differ, or only the
                extracts that the search of an index reads.
        """
        texts = set(self._found.texts(id))
        if len(texts) > 1:
            raise KeyError(f"a source and a target are both called {id!r}; rename one")
        if not texts:
            raise KeyError(f"this finding holds no text called {id!r}")
        if (text := texts.pop()) is None:
            raise KeyError(
                f"only extracts of {id!r} were read from the index; the tables quote them"
            )
        return text

    def to_dict(self) -> dict[str, Any]:
        """The whole result, as the command line's JSON has it."""
        return dict(json.loads(self._found.written(True)))

    def to_pandas(self, table: str | None = None) -> pandas.DataFrame:
        """One of its `tables`, by default the main one, with the columns of the CSV."""
        _need("pandas")
        import pandas

        name = self._name(table)
        if (matrix := self._matrix(name)) is not None:
            frame = pandas.DataFrame(matrix.values, columns=list(matrix.columns or ()))
            frame.insert(0, "id", list(matrix.ids or ()), allow_duplicates=True)
            return frame
        names, columns = self._found.columns(name, None)
        series = (
            pandas.Series(cells, dtype=_dtype(type_of(name, column), cells))
            for column, cells in zip(names, columns)
        )
        frame = pandas.DataFrame(dict(enumerate(series)))
        return frame.set_axis(names, axis="columns")

    def to_polars(self, table: str | None = None) -> polars.DataFrame:
        """The same for Polars, in which a repeated column name gains an underscore."""
        _need("polars")
        import polars

        series: dict[str, polars.Series] = {}
        table = self._name(table)
        for name, cells in zip(*self._found.columns(table, None)):
            kind: Any = type_of(table, name) if _is_blank(cells) else None
            while name in series:
                name += "_"
            series[name] = polars.Series(name, cells, kind, strict=False)
        return polars.DataFrame(series)

    def to_matrix(self, table: str | None = None) -> Matrix:
        """A table of numbers with its names, as of `frequencies`, `distances`, `map`."""
        name = self._name(table)
        matrix = self._matrix(name)
        if matrix is None:
            raise UsageError(f"the table {name!r} is no matrix; use `to_pandas()`")
        return matrix

    def to_numpy(self, table: str | None = None) -> NDArray[np.float64]:
        """The numbers of `to_matrix` alone."""
        return self.to_matrix(table).values

    def to_html(self) -> str:
        """The report, as a page that works offline."""
        page = self._found.html()
        if page is None:
            raise UsageError("this job has no report; use `to_pandas()` or `to_dict()`")
        return page

    def save_report(self, path: _texts.Path, *, overwrite: bool = False) -> None:
        """Write the report as .html. Only `overwrite` replaces a file that Siglum did not write."""
        if not _texts.path(path).lower().endswith((".html", ".htm")):
            raise UsageError("a report is a web page; end `path` in .html")
        _native.write_file(_texts.path(path), self.to_html().encode(), overwrite)

    def figures(self) -> dict[str, str]:
        """The SVG of each of the report's figures, by name."""
        return dict(self._found.figures())

    def _repr_html_(self) -> str:
        return _notebook.shown(self._found)

    def __str__(self) -> str:
        return self._found.written(False).rstrip("\n")

    def __repr__(self) -> str:
        return f"<siglum.Finding: {self.summary}>"

    def __getstate__(self) -> dict[str, Any]:
        found = self._found
        return {**vars(self), "_found": found if isinstance(found, Copy) else Copy(found)}

    def _name(self, table: str | None) -> str:
        names = self.tables
        if table is not None and table not in names:
            raise UsageError(
                f'no table is called "{table}"; choose `table` from {", ".join(names)}'
            )
        return names[0] if table is None else table

    def _matrix(self, name: str) -> Matrix | None:
        import numpy as np

        parts = self._found.matrix(name)
        if parts is None:
            return None
        ids, columns, numbers = parts
        values = np.frombuffer(numbers, np.float64).reshape(len(ids), len(columns))
        return Matrix(values, ids, columns)


def _is_blank(cells: list[Any]) -> bool:
    return all(cell is None for cell in cells)


def _dtype(usual: type, cells: list[Any]) -> Any:
    """Keeps whole numbers whole in a column that has gaps, and the `usual` type in an empty one."""
    if not cells:
        return usual
    if _is_blank(cells):
        return {int: "Int64", float: float}.get(usual)
    return "Int64" if set(map(type, cells)) == {int, type(None)} else None


def _need(library: str) -> None:
    try:
        importlib.import_module(library)
    except ImportError as cause:
        raise ImportError(f"this needs {library}; pip install {library}") from cause
