"""Data frames read without importing the libraries that make them."""

import datetime
import sys
from typing import Any, Protocol

from ._errors import DataError


class Frame(Protocol):
    """A pandas or Polars data frame, or an Arrow table."""

    @property
    def columns(self) -> Any: ...


def is_a(value: object, module: str, name: str) -> bool:
    """Whether `value` is of a class of a library that may not be installed."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def columns_of(value: Any, keyword: str) -> dict[str, list[Any]] | None:
    """A frame's columns, or None for anything else. A pandas index of names is `id`."""
    if is_a(value, "polars", "LazyFrame"):
        value = value.collect()
    if is_a(value, "polars", "DataFrame"):
        return dict(value.to_dict(as_series=False))
    if is_a(value, "pyarrow", "Table"):
        return dict(value.to_pydict())
    if not is_a(value, "pandas", "DataFrame"):
        return None
    columns = {str(name): column.tolist() for name, column in value.items()}
    if len(columns) < value.shape[1]:
        raise DataError(f"`{keyword}` has two columns of one name; rename one")
    if "id" not in (name.lower() for name in columns) and has_names(value.index):
        return {"id": value.index.tolist(), **columns}
    return columns


def is_column(value: object) -> bool:
    """Whether it is one column of a frame, or an array."""
    kinds = [("pandas", "Series"), ("pandas", "Index"), ("polars", "Series"), ("numpy", "ndarray")]
    kinds += [("pyarrow", "Array"), ("pyarrow", "ChunkedArray")]
    return any(is_a(value, *kind) for kind in kinds)


def refuse_masked(value: Any, keyword: str) -> None:
    """NumPy's conversions drop a mask, and leave whatever lay under it."""
    if is_a(value, "numpy.ma", "MaskedArray") and value.mask.any():
        raise DataError(f"`{keyword}` has masked values; fill them, or leave out their rows")


def has_names(index: Any) -> bool:
    """Whether a pandas index holds names, and not the rows' numbers."""
    return index.name is not None or index.dtype.kind not in "iu"


def rows_of(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """The same table by rows."""
    return [dict(zip(columns, row)) for row in zip(*columns.values())]


def is_missing(value: object) -> bool:
    """Whether it is any library's mark for no value."""
    pandas = sys.modules.get("pandas")
    if value is None or is_a(value, "numpy.ma.core", "MaskedConstant"):
        return True
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return True
    return isinstance(value, float) and str(value) == "nan"


def written(value: object) -> str:
    """A cell as it would stand in a file."""
    if is_missing(value):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    # pandas makes floats of whole numbers in a column that has a gap.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()
    return str(value)
