"""A transformer and a classifier for scikit-learn.

`X` is a sequence of texts: strings, or records with `text` or `units` as the commands take them.
A string is always the text itself, and never a path.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data
except ImportError as cause:
    raise ImportError("this needs scikit-learn 1.6; pip install 'siglum[sklearn]'") from cause

from . import _native
from ._commands import attribute, frequencies
from ._errors import DataError, UsageError, warn
from ._finding import Finding
from ._frames import columns_of, is_missing, refuse_masked, rows_of
from ._matrix import Matrix
from ._model import Model
from ._texts import Path, names_a_file

__all__ = ["AuthorClassifier", "FrequencyVectorizer"]

_WORD_RULES = ("spaced_words", "split_elisions", "keep_hyphens", "join_hyphens", "fold_accents")
_FITTED = {"model_", "n_features_in_", "feature_names_in_", "_known", "_gives_ratios", "_is_loaded"}
_NO_EVIDENCE = 1e-9


@dataclass(kw_only=True, eq=False, repr=False)
class _Counting(BaseEstimator):  # type: ignore[misc]
    """The parameters that both estimators have."""

    features: str | None = None
    most_frequent: int | None = None
    start_rank: int | None = None
    culling: float | None = None
    stop_words: Path | Iterable[str] | None = None
    word_list: Path | Iterable[str] | None = None
    spaced_words: bool = False
    split_elisions: bool = False
    keep_hyphens: bool = False
    join_hyphens: bool = False
    fold_accents: bool = False
    spellings: Path | Mapping[str, str] | None = None
    threads: int | None = None


class FrequencyVectorizer(TransformerMixin, _Counting):  # type: ignore[misc]
    """Turns texts into the percentages of their most frequent terms, as stylo counts them.

    The parameters are the keywords of `siglum.frequencies`.

    Attributes:
        terms_: The terms that `fit` chose, by rank.
    """

    def fit(self, X: Iterable[Any], y: object = None) -> FrequencyVectorizer:
        """Choose the terms."""
        self._fit(X)
        return self

    def fit_transform(self, X: Iterable[Any], y: object = None) -> NDArray[np.float64]:
        """Choose the terms, and give their percentages in the same texts."""
        return self._fit(X)

    def transform(self, X: Iterable[Any]) -> NDArray[np.float64]:
        """Give a row for each text, with the percentage of each of `terms_`."""
        check_is_fitted(self)
        found = frequencies(
            _records(X), word_list=self.terms_, threads=self.threads, quiet=True, **self._counting
        )
        # That a fitted term is absent from these texts is no news.
        for warning in found.warnings:
            if warning.kind != "features":
                warn(warning)
        matrix = found.to_matrix()
        if list(matrix.columns or ()) != self.terms_:
            raise DataError("the terms are no longer spelt as in `fit`; restore `spellings`")
        return matrix.values

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        """Give `terms_` as an array."""
        check_is_fitted(self)
        return np.asarray(self.terms_, dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _fit(self, X: Iterable[Any]) -> NDArray[np.float64]:
        settings = self.get_params()
        matrix = frequencies(_records(X), **settings).to_matrix()
        self._counting = {name: settings[name] for name in ("features", "spellings", *_WORD_RULES)}
        self.terms_ = list(matrix.columns or ())
        return matrix.values


@dataclass(kw_only=True, eq=False, repr=False)
class AuthorClassifier(ClassifierMixin, _Counting):  # type: ignore[misc]
    """Names the nearest known author of each text.

    The parameters are the keywords of `siglum.attribute`. `X` may also be a matrix of
    frequencies, so the classifier can follow a vectorizer.

    `predict` always names someone. `attribute` gives the verdicts, which can be "none of these".

    Attributes:
        classes_: The authors, in order.
        model_: The model, if `X` was texts. It is the file that the command line saves.
    """

    classifier: str | None = None
    distance: str | None = None
    sample_size: int | None = None
    seed: int = 0

    @classmethod
    def from_model(cls, model: Model | Path) -> AuthorClassifier:
        """Make a fitted classifier of a model, or of the file that ``--save-model`` wrote."""
        model = model if isinstance(model, Model) else Model.load(model)
        if model.kind != "attribution":
            raise UsageError("`model` is for `siglum.align()`; give one of `siglum.attribute()`")
        return cls(**_parameters(model.to_dict()))._load(model)

    def __sklearn_clone__(self) -> AuthorClassifier:
        """A loaded model is not what `fit` learnt, so a clone has it too."""
        clone: AuthorClassifier = super().__sklearn_clone__()
        return clone._load(self.model_) if vars(self).get("_is_loaded") else clone

    def _load(self, model: Model) -> AuthorClassifier:
        saved = model.to_dict()
        self._authors = saved["calibration"]["confusion"]["authors"]
        self.classes_, self.model_, self._is_loaded = np.asarray(self._authors), model, True
        self._gives_ratios = saved["settings"]["classifier"] == "evidence"
        return self

    def fit(self, X: Any, y: ArrayLike) -> AuthorClassifier:
        """Learn the authors `y` of the texts `X`."""
        for name in vars(self).keys() & _FITTED:
            delattr(self, name)
        refuse_masked(X, "X")
        refuse_masked(y, "y")
        if y is None:
            raise UsageError(
                f"{type(self).__name__} requires y to be passed, but the target y is None"
            )
        if _is_figures(X):
            return self._fit_figures(*validate_data(self, X, y, accept_sparse="csr"))
        records = _records(X)
        classes, author_of = _classes(column_or_1d(y, warn=True), len(records))
        authors = [str(label).strip() for label in classes]
        if len(set(authors) - {""}) < len(authors):
            raise DataError("`y` has a blank label, or two that differ by spaces alone; mend them")
        for record, author in zip(records, author_of):
            record["label"] = authors[author]
        self.model_ = attribute(known=records, **self.get_params()).model
        self.classes_, self._authors = classes, authors
        self._gives_ratios = self.model_.to_dict()["settings"]["classifier"] == "evidence"
        return self

    def attribute(self, X: Any) -> Finding:
        """Give the whole finding on `X`, with its verdicts, its evidence and its report."""
        return self._attribute(X, quiet=False)

    def predict(self, X: Any) -> NDArray[Any]:
        """Give each text's nearest author."""
        nearest = self._scores(X).argmax(axis=1)
        return np.asarray(self.classes_[nearest])

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """Give each author's score, or with two authors the second one's lead."""
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    @property
    def predict_proba(self) -> Any:
        """Give each author's probability, supposing that one of them wrote the text.

        Only the classifier evidence has it.
        """
        is_evidence = (self.classifier or "evidence").lower() == "evidence" and not self.distance
        if not vars(self).get("_gives_ratios", is_evidence):
            raise AttributeError("only the classifier evidence has predict_proba")
        return self._predict_proba

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.sparse = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in vars(self) or "_known" in vars(self)

    def _predict_proba(self, X: Any) -> NDArray[np.float64]:
        ratios = self._scores(X)
        odds = 10 ** (ratios - ratios.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _fit_figures(self, X: Any, y: NDArray[Any]) -> AuthorClassifier:
        X = X.toarray() if hasattr(X, "toarray") else X
        classes, author_of = _classes(y, len(X))
        # A row's label is what precedes the first underscore of its id.
        authors = [str(label).replace("_", " ").strip() for label in classes]
        if len(set(authors) - {""}) < len(authors):
            authors = [f"author {number}" for number in range(len(authors))]
        ids = [f"{authors[author]}_{row}" for row, author in enumerate(author_of)]
        known, settings = Matrix(np.array(X, np.float64), ids), self.get_params()
        # A table has no saved model, so it is kept. This finds its faults now.
        trial = attribute(known_table=known, table=known.values[:1], quiet=True, **settings)
        for warning in trial.warnings:
            if warning.kind != "duplicate":
                warn(warning)
        self.classes_, self._authors, self._known = classes, authors, (known, settings)
        self._gives_ratios = trial.to_dict()["classifier"] == "evidence"
        return self

    def _attribute(self, X: Any, quiet: bool) -> Finding:
        check_is_fitted(self)
        if "model_" in vars(self):
            return attribute(_records(X), model=self.model_, threads=self.threads, quiet=quiet)
        known, settings = self._known
        refuse_masked(X, "X")
        table = validate_data(self, X, accept_sparse="csr", reset=False)
        return attribute(known_table=known, table=table, quiet=quiet, **settings)

    def _scores(self, X: Any) -> NDArray[np.float64]:
        found = self._attribute(X, quiet=True)
        # Those on the known texts were given by `fit`.
        news = [warning for warning in found.warnings if warning.texts]
        if news and "model_" in vars(self):
            old = [warning["message"] for warning in self.model_.to_dict()["warnings"]]
            for warning in news:
                if str(warning) not in old:
                    warn(warning)
        result = found.to_dict()
        native = cast(_native.Finding, found._found)
        authors, rankings = native.rankings() or ([], [])
        places = {author: place for place, author in enumerate(authors)}
        scores = np.array(rankings)[:, [places[author] for author in self._authors]]
        for row, text in zip(scores, result["whole_texts"] or result["texts"]):
            # A text in another language gives no evidence, but one author is still the nearest.
            if not any(candidate["score"] for candidate in text["candidates"]):
                row *= _NO_EVIDENCE
        return scores


def _parameters(saved: dict[str, Any]) -> dict[str, Any]:
    """Those with which a saved model was fitted."""
    settings = saved["settings"]
    given = {**settings["terms"], **saved.get("word_rules", {}), **settings["counting"]}
    given |= {"features": given["feature"], "classifier": settings["classifier"]}
    given["distance"] = settings["distance"] if given["classifier"] == "delta" else None
    if isinstance(given["sampling"], dict):
        (sampling,) = given["sampling"].values()
        given["sample_size"] = sampling.get("words")
    names = {field.name for field in fields(AuthorClassifier)}
    return {name: value for name, value in given.items() if name in names and value}


def _classes(y: NDArray[Any], texts: int) -> tuple[NDArray[Any], NDArray[np.intp]]:
    if len(y) != texts:
        raise DataError(f"`X` has {texts} texts and `y` {len(y)} labels; give one for each")
    if any(is_missing(label) for label in y.tolist()):
        raise DataError("`y` has a missing label, such as NaN; leave that text out")
    check_classification_targets(y)
    classes, author_of = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise DataError("`y` has only one class; give texts by at least two authors")
    return classes, author_of


def _is_figures(X: Any) -> bool:
    if (columns := columns_of(X, "X")) is not None:
        # A term may be "text" too.
        return not any(isinstance(cell, str) for cell in columns.get("text", ()))
    if hasattr(X, "toarray"):
        return True
    if isinstance(X, list | tuple) or len(getattr(X, "shape", ())) == 1:
        return len(X) > 0 and not any(isinstance(one, str | Mapping | os.PathLike) for one in X)
    return hasattr(X, "shape") or hasattr(X, "__array__")


def _records(X: Any) -> list[dict[str, Any]]:
    """One record for each text, so that results come row for row."""
    columns = columns_of(X, "X")
    if columns is None and (isinstance(X, str | Mapping) or not isinstance(X, Iterable)):
        raise UsageError(f"`X` is of the type {type(X).__name__}; give a list of texts")
    records = []
    for row, text in enumerate(X if columns is None else rows_of(columns)):
        record = dict(text) if isinstance(text, Mapping) else {"text": text}
        content = record.get("text")
        if isinstance(content, os.PathLike):
            raise UsageError(f"`X` has the path {content}; give the file's text")
        if not isinstance(content, str) and "units" not in record:
            raise DataError(f"row {row} of `X` is no text; give a string")
        records.append({**record, "id": f"row {row}"})
    if records and all(names_a_file(record.get("text") or "") for record in records):
        raise UsageError(f"`X` has paths, such as {records[0]['text']}; give the files' texts")
    return records
