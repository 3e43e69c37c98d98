"""The estimators."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.utils import estimator_checks

import siglum
from siglum.sklearn import AuthorClassifier, FrequencyVectorizer

ESTIMATORS = [FrequencyVectorizer(), AuthorClassifier()]


@pytest.fixture(scope="module")
def X(papers):
    return list(papers.values())


@pytest.fixture(scope="module")
def y(papers):
    return [id.split("_")[0] for id in papers]


class SpeltOut(FrequencyVectorizer):
    """Reads each row of numbers as a text, so that the checks that need numbers can run."""

    def _fit(self, X):
        return super()._fit(self.texts(X))

    def transform(self, X):
        return super().transform(self.texts(X))

    @staticmethod
    def texts(X):
        times = 1 + (np.abs(np.asarray(X)) * 7).astype(int) % 9
        return [
            "".join(f"{chr(97 + at)} " * count for at, count in enumerate(row)) for row in times
        ]


@estimator_checks.parametrize_with_checks([AuthorClassifier()])
def test_the_classifier_passes_the_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_get_params_invariance",
        "check_set_params",
        "check_valid_tag_types",
        "check_mixin_order",
        "check_transformers_unfitted",
        "check_dict_unchanged",
        "check_dont_overwrite_parameters",
        "check_estimators_fit_returns_self",
        "check_estimators_overwrite_params",
        "check_estimators_pickle",
        "check_fit_check_is_fitted",
        "check_fit_idempotent",
        "check_fit_score_takes_y",
        "check_methods_sample_order_invariance",
        "check_methods_subset_invariance",
        "check_pipeline_consistency",
    ],
)
def test_the_vectorizer_passes_the_checks_that_text_allows(check):
    getattr(estimator_checks, check)("FrequencyVectorizer", SpeltOut())


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
def test_on_texts_a_row_depends_on_its_text_alone(estimator, X, y):
    method = "transform" if hasattr(estimator, "transform") else "predict_proba"
    with pytest.raises(NotFittedError):
        getattr(clone(estimator), method)(X)
    fitted = clone(estimator).fit(X, y)
    assert fitted.get_params() == estimator.get_params()
    whole = getattr(fitted, method)(X)
    again = getattr(pickle.loads(pickle.dumps(fitted)), method)
    np.testing.assert_allclose(again(X[::-1] + X[:1]), [*whole[::-1], whole[0]])
    for given in (np.array(X[3:4]), pd.Series(X[3:4]), pd.DataFrame({"text": X[3:4]})):
        np.testing.assert_allclose(again(given), whole[3:4])
    for bad in (X[0], [X[0], None], [__file__]):
        with pytest.raises(ValueError, match="`X`"):
            again(bad)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"features": "chars:3", "most_frequent": 500},
        {"features": "words:2", "start_rank": 5},
        {"features": "style", "most_frequent": 900},
        {"features": "masked:2", "culling": 50},
        {"features": "punctuation"},
        {"keep_hyphens": True, "most_frequent": 9000, "spellings": {"upon": "on"}},
    ],
    ids=str,
)
def test_the_vectorizer_counts_as_the_command_does(settings, X):
    expected = siglum.frequencies(X, **settings).to_matrix()
    vectorizer = FrequencyVectorizer(**settings).set_output(transform="pandas").fit(X)
    counted = vectorizer.transform(X[:4])
    assert list(counted.columns) == expected.columns
    np.testing.assert_array_equal(counted, expected.values[:4])
    np.testing.assert_array_equal(vectorizer.fit_transform(X), expected.values)


@pytest.mark.parametrize(
    "steps",
    [
        [AuthorClassifier()],
        [FrequencyVectorizer(), AuthorClassifier(distance="cosine-delta")],
        [FrequencyVectorizer(), StandardScaler(), LinearSVC()],
        [CountVectorizer(max_features=100), AuthorClassifier(classifier="centroid")],
    ],
    ids=str,
)
def test_a_pipeline_tells_the_authors_apart(steps, X, y):
    assert cross_val_score(make_pipeline(*steps), X, y, cv=5, error_score="raise").mean() > 0.7


def test_a_grid_is_searched_in_other_processes(X, y):
    grid = {"most_frequent": [2, 300]}
    search = GridSearchCV(AuthorClassifier(), grid, cv=3, n_jobs=2, error_score="raise")
    scores = search.fit(X, y).cv_results_["mean_test_score"]
    for terms, score in zip(grid["most_frequent"], scores):
        assert score == cross_val_score(AuthorClassifier(most_frequent=terms), X, y, cv=3).mean()


def test_the_classifier_and_the_command_line_share_models(known, disputed, command_line, tmp_path):
    files = sorted(known.iterdir())
    texts = [file.read_text(encoding="utf-8") for file in files]
    asked = [file.read_text(encoding="utf-8") for file in sorted(disputed.iterdir())]
    fitted = AuthorClassifier().fit(texts, [file.stem.split("_")[0] for file in files])
    fitted.model_.save(tmp_path / "fitted.json")
    verdicts = command_line("attribute", "--model", tmp_path / "fitted.json", disputed)["texts"]
    assert list(fitted.predict(asked)) == [text["nearest"] for text in verdicts] == ["Madison"] * 12
    first = verdicts[0]
    given_known = first["candidates"][0]["probability"] / (1 - first["someone_else"])
    assert fitted.predict_proba(asked)[0, 2] == pytest.approx(given_known)

    command_line("attribute", "--known", known, "--save-model", tmp_path / "saved.json")
    loaded = AuthorClassifier.from_model(tmp_path / "saved.json")
    np.testing.assert_allclose(loaded.predict_proba(asked), fitted.predict_proba(asked))
    assert "Madison" in loaded.attribute(asked).summary


def test_labels_keep_their_type(X, y):
    numbers = [{"Hamilton": 10, "Jay": 2, "Madison": -1}[author] for author in y]
    assert list(AuthorClassifier().fit(X, numbers).predict(X)) == numbers
    assert not hasattr(AuthorClassifier(distance="delta"), "predict_proba")


def test_every_author_has_a_score_and_the_best_is_predicted(X):
    words = " ".join(X).split()
    texts = [" ".join(words[start : start + 400]) for start in range(0, 50 * 400, 400)]
    fitted = AuthorClassifier().fit(pl.Series(texts), [row // 2 for row in range(50)])
    asked = [*X[:3], "λόγος " * 300]
    scores, chances = fitted.decision_function(asked), fitted.predict_proba(asked)
    assert scores.shape == chances.shape == (4, 25) and (chances > 0).all()
    nearest = [int(author) for author in fitted.attribute(asked).to_pandas()["nearest"]]
    assert list(fitted.predict(asked)) == list(chances.argmax(axis=1)) == nearest


def test_only_evidence_has_probabilities(X, y):
    table = FrequencyVectorizer(most_frequent=30).fit_transform(X)
    assert not hasattr(AuthorClassifier(classifier="delta").fit(X, y), "predict_proba")
    fitted = AuthorClassifier().fit(StandardScaler().fit_transform(table), y)
    gives_ratios = fitted.attribute(table[:1]).to_dict()["classifier"] == "evidence"
    assert hasattr(fitted, "predict_proba") == gives_ratios


def test_a_term_may_be_called_text(X, y):
    counting = FrequencyVectorizer(word_list=["the", "text", "of", "upon"])
    pipeline = make_pipeline(counting, AuthorClassifier(distance="delta"))
    texts = [f"{text} {'text ' * row}" for row, text in enumerate(X)]
    assert list(pipeline.set_output(transform="pandas").fit(texts, y).predict(texts)) == y


def test_a_clone_has_the_loaded_model_and_its_settings(X, y):
    saved = AuthorClassifier(distance="eder", most_frequent=40, sample_size=900).fit(X, y)
    again = clone(AuthorClassifier.from_model(saved.model_))
    assert (again.distance, again.most_frequent, again.sample_size) == ("eder", 40, 900)
    assert list(again.predict(X)) == list(saved.predict(X))
    assert (again.fit(X, y).decision_function(X) == saved.decision_function(X)).all()
    assert not hasattr(clone(again), "model_")
