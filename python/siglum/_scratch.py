"""Files that stand for the models and tables that Python holds."""

import csv
import io
import json
import os
import pathlib
import tempfile
from collections.abc import Iterable, Mapping
from typing import Any

from ._errors import DataError, Part, UsageError
from ._finding import Finding
from ._frames import columns_of, rows_of, written
from ._model import Model

# The columns of the tables that may be given as pairs.
_PAIRED = {
    "spellings": ("variant", "standard"),
    "synonyms": ("word", "synonym"),
    "dictionary": ("source", "target"),
    "metadata": ("id", "label"),
}
_LINKS = ("target", "source")


class Scratch:
    """A temporary folder, which is made when it is first needed."""

    def __init__(self) -> None:
        self._made: tempfile.TemporaryDirectory[str] | None = None

    @property
    def folder(self) -> str | None:
        """Where it is, if it has been made."""
        return self._made.name if self._made else None

    def place(self, name: str) -> pathlib.Path:
        """The path of a file in it."""
        self._made = self._made or tempfile.TemporaryDirectory(prefix="siglum-")
        return pathlib.Path(self._made.name, name)

    def file(self, keyword: str, value: object) -> str:
        """Write what a keyword was given in place of a file, and return the path."""
        if isinstance(value, Model):
            contents = bytes(value)
        elif keyword == "model":
            raise UsageError("`model` is no model; give a path, or a finding's `model`")
        else:
            try:
                contents = _written(keyword, value).encode()
            except UnicodeError as cause:
                raise DataError(f"`{keyword}` is not Unicode: {cause}") from None
        # A table of witnesses may have several formats, which its name tells apart.
        path = self.place("table.csv" if keyword == "table" else keyword)
        path.write_bytes(contents)
        return str(path)

    def reworded(self, parts: Iterable[Part]) -> list[Part]:
        """A message with each file's keyword in place of its path."""
        reworded = list(parts)
        for name in os.listdir(self.folder) if self.folder else ():
            path, keyword = str(self.place(name)), name.removesuffix(".csv")
            reworded = [
                part.replace(path, f"`{keyword}`") if isinstance(part, str) else part
                for part in reworded
            ]
        return reworded

    def close(self) -> None:
        """Remove the folder."""
        if self._made:
            self._made.cleanup()


def _written(keyword: str, value: Any) -> str:
    if isinstance(value, Finding):
        value = value.to_dict()
    if keyword in ("result", "against") and isinstance(value, Mapping):
        return json.dumps(value)
    rows = _rows(keyword, value)
    if keyword == "pairs":
        if not all(set(_LINKS) <= set(row) for row in rows):
            raise DataError("`pairs` lacks a target or a source; give both for each")
        lines = ("\t".join(written(row[side]) for side in _LINKS) for row in rows)
        return "".join(line + "\n" for line in lines)
    names = list(dict.fromkeys(name for row in rows for name in row))
    out = io.StringIO()
    table = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    table.writerows([names, *([written(row.get(at)) for at in names] for row in rows)])
    return out.getvalue()


def _rows(keyword: str, value: Any) -> list[Mapping[str, Any]]:
    if (columns := columns_of(value, keyword)) is not None:
        return list(rows_of(columns))
    names = _PAIRED.get(keyword, _LINKS)
    refusal = UsageError(
        f"`{keyword}` is no table; give a path, a frame, a list of dicts, "
        f"or pairs of {names[0]} and {names[1]}"
    )
    if not isinstance(value, Iterable):
        raise refusal
    rows: list[Mapping[str, Any]] = []
    for row in value.items() if isinstance(value, Mapping) else value:
        if isinstance(row, Mapping):
            rows.append(row)
        elif _is_pair(row):
            rows.append(dict(zip(names, row)))
        else:
            raise refusal
    return rows


def _is_pair(row: object) -> bool:
    if not isinstance(row, tuple | list) or len(row) != 2:
        return False
    return not any(isinstance(cell, Mapping | list | tuple | set) for cell in row)
