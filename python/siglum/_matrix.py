"""Matrices, in and out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._errors import DataError, UsageError
from ._frames import columns_of, has_names, is_a, refuse_masked, written

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray


@dataclass(frozen=True, eq=False)
class Matrix:
    """A NumPy array with the names of its rows and columns.

    Attributes:
        values: A row for each text.
        ids: The texts' ids. In ``Author_Title``, what precedes the ``_`` is the label.
        columns: The terms, or whatever else the columns stand for.
    """

    values: NDArray[np.float64]
    ids: Sequence[str] | None = None
    columns: Sequence[str] | None = None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy as np

        return (np.array if copy else np.asarray)(self.values, dtype=dtype)


def is_matrix(value: Any) -> bool:
    """Whether `value` can only be meant as figures, and not as texts."""
    if is_a(value, "numpy", "ndarray"):
        return bool(value.ndim == 2 and value.dtype.kind in "biuf")
    return isinstance(value, Matrix)


def table(given: Any, keyword: str) -> dict[str, Any]:
    """A matrix, an array or a frame as the table of a request."""
    import numpy as np

    ids: Sequence[object] | None = None
    terms: Sequence[object] | None = None
    if isinstance(given, Matrix):
        given, ids, terms = given.values, given.ids, given.columns
    elif is_a(given, "pandas", "DataFrame"):
        # By position, since "id" may be a term too.
        if given.shape[1] and _holds_ids(given.iloc[:, 0].tolist()):
            given, ids = given.iloc[:, 1:], given.iloc[:, 0].tolist()
        elif has_names(given.index):
            ids = given.index.tolist()
        terms = given.columns.tolist()
    elif columns := columns_of(given, keyword):
        first = next(iter(columns))
        ids = columns.pop(first) if _holds_ids(columns[first]) else None
        given, terms = list(zip(*columns.values())), list(columns)
    elif hasattr(given, "toarray"):
        given = given.toarray()
    for part in given if isinstance(given, list | tuple) else [given]:
        refuse_masked(part, keyword)
    try:
        values = np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError) as cause:
        raise UsageError(f"`{keyword}` is no matrix of numbers: {cause}") from None
    if values.ndim != 2:
        raise UsageError(f"`{keyword}` has {values.ndim} dimensions; give it a row for each text")
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        raise DataError(
            f"`{keyword}` has {values[row, column]} at [{row}, {column}]; give finite numbers"
        )
    if ids is None and terms is not None and list(terms[:1]) == ["id"]:
        raise DataError(f"the column id of `{keyword}` has numbers; make the texts' ids strings")
    noun = "known" if keyword == "known_table" else "text"
    return {
        "ids": _names(ids, noun, values.shape[0]),
        "terms": _names(terms, "term", values.shape[1]),
        "frequencies": values.tolist(),
    }


def _holds_ids(column: list[object]) -> bool:
    return all(isinstance(cell, str) for cell in column)


def _names(given: Sequence[object] | None, noun: str, count: int) -> list[str]:
    if given is None:
        return [f"{noun} {number}" for number in range(1, count + 1)]
    return [written(name) for name in given]
