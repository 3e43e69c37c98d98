"""A finding as plain values, which can be pickled."""

from typing import Any, TypeAlias

from . import _native


class Copy:
    """Everything that can be asked of a native finding, under the same names."""

    def __init__(self, found: _native.Finding) -> None:
        self._summary, self._provenance = found.summary(), found.provenance()
        self._texts = {id: found.texts(id) for id in found.text_ids()}
        self._columns = {name: found.columns(name, None) for name in found.table_names()}
        self._matrices = {name: found.matrix(name) for name in self._columns}
        self._written = {as_json: found.written(as_json) for as_json in (False, True)}
        self._html, self._figures = found.html(), found.figures()

    def summary(self) -> str:
        return self._summary

    def provenance(self) -> str:
        return self._provenance

    def texts(self, id: str) -> list[str | None]:
        return self._texts.get(id, [])

    def table_names(self) -> list[str]:
        return list(self._columns)

    def columns(self, name: str, rows: int | None) -> tuple[list[str], list[list[Any]]]:
        names, columns = self._columns[name]
        return list(names), [cells[:rows] for cells in columns]

    def matrix(self, name: str) -> tuple[list[str], list[str], bytearray] | None:
        parts = self._matrices[name]
        return parts and (list(parts[0]), list(parts[1]), bytearray(parts[2]))

    def written(self, as_json: bool) -> str:
        return self._written[as_json]

    def html(self) -> str | None:
        return self._html

    def figures(self) -> list[tuple[str, str]]:
        return self._figures


Found: TypeAlias = _native.Finding | Copy
