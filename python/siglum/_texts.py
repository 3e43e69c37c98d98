"""Texts as Python holds them, turned into the inputs of a request."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ._errors import DataError, SiglumWarning, UsageError
from ._frames import (
    Frame,
    columns_of,
    has_names,
    is_a,
    is_column,
    is_missing,
    rows_of,
    written,
)

Path: TypeAlias = str | os.PathLike[str]
Texts: TypeAlias = Path | Frame | Mapping[Any, Any] | Iterable[Any]
Input: TypeAlias = str | dict[str, Any]

_FIELDS = {"id", "text", "units", "locs", "label", "metadata", "series", "date"}
_UNIT_FIELDS = {"reference", "ref", "text", "lemmas", "parts_of_speech"}
_LONGEST_PATH = 4096
# Scripts that are written without spaces, from Thai to Chinese.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_LIKE_A_PATH = re.compile(
    rf"[^\s{_UNSPACED}]+"
    r"|(~|\.\.?|[A-Za-z]:)?[/\\]\S.*"
    r"|.*\S[/\\]"
    r"|.*\.(?i:txt|text|md|xml|tei|x?html?|[tc]sv|tab|tess|conllu|jsonl?|gz)"
    r"|.*\.(?i:pdf|docx?|odt|epub|xlsx|hocr|u?sfm|osis)"
)


class _Named(os.PathLike[str]):
    """A path as it was typed, which `pathlib` would tidy."""

    def __init__(self, typed: str) -> None:
        self._typed = typed

    def __fspath__(self) -> str:
        return self._typed


class Reader:
    """Reads what one keyword was given.

    Args:
        keyword: It names the input in errors, and texts that have no id.
        of_units: Whether the job compares units, so that a table is one text.
    """

    def __init__(self, keyword: str, of_units: bool = False) -> None:
        self.keyword = keyword
        self.of_units = of_units
        self.warnings: list[SiglumWarning] = []
        self._noun = "text" if keyword in ("inputs", "input") else keyword

    def one(self, given: Texts) -> Input:
        """The only input."""
        inputs = self.all(given)
        if len(inputs) != 1:
            raise UsageError(f"`{self.keyword}` has {len(inputs)} texts; give it one")
        return inputs[0]

    def all(self, given: Any) -> list[Input]:
        """Each input, in order."""
        if is_a(given, "pandas", "Series") and has_names(given.index):
            return [*self._named(zip(given.index, given))]
        if isinstance(given, Mapping) and not _is_record(given):
            return [*self._named(given.items())]
        is_single = isinstance(given, str | bytes | os.PathLike | Mapping)
        columns = columns_of(given, self.keyword)
        if columns is not None:
            return [*self._table(columns, self._noun)]
        if not is_single and not isinstance(given, Iterable):
            raise self._refusal(given)
        if is_column(given):
            items = given.to_pylist() if hasattr(given, "to_pylist") else list(given)
            self._warn_of_names(items)
        else:
            items = self._with_paths([given] if is_single else list(given))
        return [
            one
            for number, item in enumerate(items, 1)
            for one in self._item(item, f"{self._noun} {number}")
        ]

    def _with_paths(self, items: list[Any]) -> list[Any]:
        """The plain strings of one list are all paths or all texts."""
        strings = [item for item in items if isinstance(item, str) and item.strip()]
        paths = [string for string in strings if _is_path(string)]
        if paths and len(paths) < len(strings):
            raise UsageError(
                f"`{self.keyword}` has texts, and also {paths[0]!r}, which may be a path; give "
                "paths as pathlib.Path, or texts as a dict of id to string"
            )
        return [_Named(it) if paths and isinstance(it, str) and it.strip() else it for it in items]

    def _warn_of_names(self, cells: list[Any]) -> None:
        if cells and all(isinstance(cell, str) and names_a_file(cell) for cell in cells):
            message = (
                f"the cells of `{self.keyword}` are taken as texts, though they name files; "
                "to read the files, give a list of the names"
            )
            self.warnings.append(SiglumWarning(message, "setting"))

    def _item(self, item: object, name: str) -> list[Input]:
        if isinstance(item, os.PathLike):
            return [path(item)]
        if isinstance(item, Mapping) and not _is_record(item):
            return [*self._named(item.items())]
        if (columns := columns_of(item, self.keyword)) is not None:
            return [*self._table(columns, name)]
        record = item if isinstance(item, Mapping) else {"text": item}
        return [*self._records([{"id": name, **_lowered(record)}])]

    def _named(self, texts: Iterable[tuple[object, object]]) -> list[dict[str, Any]]:
        records: list[dict[str, Any]] = []
        for name, text in texts:
            if (columns := columns_of(text, self.keyword)) is not None:
                records.append({"id": name, "units": rows_of(columns)})
            elif isinstance(text, Mapping) and _is_record(text):
                records.append({**_lowered(text), "id": name})
            else:
                field = "units" if isinstance(text, Mapping) else "text"
                records.append({"id": name, field: text})
        return self._records(records)

    def _table(self, columns: dict[str, list[Any]], name: str) -> list[dict[str, Any]]:
        columns = _lowered(columns)
        if "text" not in columns:
            raise DataError(
                f"`{self.keyword}` has no column text, only {', '.join(columns)}; "
                "rename the one that holds the texts"
            )
        rows = rows_of(columns)
        if "reference" in columns or "ref" in columns:
            texts: dict[str, dict[str, Any]] = {}
            for row in rows:
                about = {key: row[key] for key in row if key not in _UNIT_FIELDS}
                first = {"id": name, **about, "units": []}
                texts.setdefault(written(first["id"]), first)["units"].append(row)
            return self._records(texts.values())
        if "lemmas" in columns or (self.of_units and len(rows) > 1):
            return self._records([{"id": name, "units": rows}])
        numbered = enumerate(rows, 1)
        return self._records({"id": f"{name} {row}", **one} for row, one in numbered)

    def _records(self, records: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
        texts, absent = [], []
        for record in records:
            if is_missing(record.get("text")) and is_missing(record.get("units")):
                absent.append(written(record["id"]))
            else:
                texts.append(self._text(record))
        if absent:
            names = ", ".join(absent[:8]) + (" and more" if len(absent) > 8 else "")
            message = f"passed over in `{self.keyword}`, as they have no text: {names}"
            self.warnings.append(SiglumWarning(message, "skipped", absent))
        return texts

    def _text(self, record: dict[str, Any]) -> dict[str, Any]:
        fields = {key: value for key, value in record.items() if not is_missing(value)}
        if "id" not in fields:
            raise DataError(f"a text in `{self.keyword}` has no id; give each one")
        text: dict[str, Any] = {"id": written(fields.pop("id"))}
        if "text" in fields:
            text["text"] = self._string(fields.pop("text"))
        if "units" in fields:
            text["units"] = self._units(fields.pop("units"))
        if "locs" in fields:
            text["locs"] = [self._loc(loc) for loc in self._list(fields.pop("locs"))]
        if "label" in fields or "author" in fields:
            text["label"] = written(fields.pop("label", fields.get("author")))
        if isinstance(fields.get("metadata"), Mapping):
            fields.update(fields.pop("metadata"))
        text["metadata"] = {key: written(value) for key, value in fields.items() if written(value)}
        return text

    def _units(self, units: object) -> list[dict[str, str]]:
        if isinstance(units, Mapping):
            units = [{"reference": key, "text": text} for key, text in units.items()]
        read = []
        for number, given in enumerate(self._list(units), 1):
            unit = _lowered(given) if isinstance(given, Mapping) else {"text": given}
            reference = unit.get("reference", unit.get("ref", unit.get("id", number)))
            text, lemmas = unit.get("text"), unit.get("lemmas")
            if isinstance(lemmas, Iterable) and not isinstance(lemmas, str):
                lemmas = " ".join(written(lemma) for lemma in lemmas)
            read.append(
                {
                    "reference": written(reference),
                    "text": "" if is_missing(text) else self._string(text),
                    "lemmas": written(lemmas),
                }
            )
        return read

    def _loc(self, loc: object) -> object:
        if isinstance(loc, Mapping) and "loc" in loc:
            return {**loc, "loc": written(loc["loc"])}
        return loc

    def _list(self, items: object) -> list[Any]:
        if isinstance(items, str) or not isinstance(items, Iterable):
            raise DataError(f"units or locs in `{self.keyword}` are no list; give one")
        return list(items)

    def _string(self, text: object) -> str:
        if not isinstance(text, str):
            raise self._refusal(text)
        return text

    def _refusal(self, value: object) -> UsageError:
        return UsageError(
            f"`{self.keyword}` has a value of the type {type(value).__name__} where a "
            "text should be; give paths, strings, a dict of id to string, or a frame"
        )


def path(given: Path) -> str:
    """A path as a shell would pass it."""
    return os.path.expanduser(os.fsdecode(given))


def names_a_file(string: str) -> bool:
    """Whether a file has this name."""
    return len(string) <= _LONGEST_PATH and os.path.isfile(string)


def _is_path(string: str) -> bool:
    """A mistyped path must end in an error, and not be studied as a short text."""
    if not string or len(string) > _LONGEST_PATH or "\n" in string or "\0" in string:
        return False
    return bool(_LIKE_A_PATH.fullmatch(string)) or os.path.lexists(string)


def _is_record(fields: Mapping[Any, Any]) -> bool:
    names = set(_lowered(fields))
    return bool(names & {"text", "units"}) and ("id" in names or names <= _FIELDS)


def _lowered(fields: Mapping[Any, Any]) -> dict[str, Any]:
    """The fields, with those that Siglum knows in lower case."""
    known = _FIELDS | _UNIT_FIELDS | {"author"}
    names = {key: str(key) for key in fields}
    return {
        name.lower() if name.lower() in known else name: fields[key] for key, name in names.items()
    }
