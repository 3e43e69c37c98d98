"""The peers' side of each row, as a competent user would write it: `peers.py JOB ARGUMENT...`.

Each job imports only what it uses, since start-up counts in its time.
"""
# mypy: disable-error-code="import-untyped, import-not-found"

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any


def frequencies(folder: str, terms: str, **tokens: object) -> Any:
    from sklearn.feature_extraction.text import CountVectorizer

    files = sorted(Path(folder).rglob("*.txt"))
    counter = CountVectorizer(input="filename", max_features=int(terms), **tokens)
    counts = counter.fit_transform(files).toarray()
    return counts / counts.sum(axis=1, keepdims=True)


def z_scores(rows: Any) -> Any:
    return (rows - rows.mean(axis=0)) / rows.std(axis=0, ddof=1).clip(1e-300)


def cluster(folder: str, terms: str, k: str) -> object:
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import pdist

    scores = z_scores(frequencies(folder, terms, token_pattern=r"\w+"))
    tree = linkage(pdist(scores, "cityblock") / scores.shape[1], "ward")
    return fcluster(tree, int(k), "maxclust").tolist()


def classify(known: str, questioned: str, terms: str) -> object:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    files, asked = (sorted(Path(folder).glob("*.txt")) for folder in (known, questioned))
    words = TfidfVectorizer(input="filename", max_features=int(terms), token_pattern=r"\w+")
    authors = [file.stem.split("_")[0] for file in files]
    return make_pipeline(words, LinearSVC()).fit(files, authors).predict(asked).tolist()


def collatex(folder: str) -> object:
    """Word by word, as Siglum aligns."""
    from collatex import Collation, collate

    witnesses = Collation()
    for file in sorted(Path(folder).glob("*.txt")):
        witnesses.add_plain_witness(file.stem, file.read_text(encoding="utf-8"))
    return collate(witnesses, output="json", segmentation=False)


def four_grams(folder: str, terms: str) -> object:
    return frequencies(folder, terms, analyzer="char", ngram_range=(4, 4)).tolist()


def fast_stylometry(folder: str) -> object:
    """Each novel's Delta to each author, with the defaults. The package has no clustering."""
    from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

    known = Corpus()
    for file in sorted(Path(folder).glob("*.txt")):
        known.add_book(file.stem.split("_")[0], file.stem, file.read_text(encoding="utf-8"))
    known.tokenise(tokenise_remove_pronouns_en)
    questioned = Corpus(known.authors, known.books, known.tokens)
    return calculate_burrows_delta(known, questioned).to_numpy().tolist()


def load_scores(path: str, columns: str) -> Any:
    import numpy

    return z_scores(numpy.fromfile(path).reshape(-1, int(columns)))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    _kept = work()  # Freeing the result is not part of the kernel.
    return time.perf_counter() - start


def delta(path: str, columns: str) -> object:
    from scipy.spatial.distance import pdist

    scores = load_scores(path, columns)
    return seconds(lambda: pdist(scores, "cityblock"))


def cosine_delta(path: str, columns: str) -> object:
    scores = load_scores(path, columns)
    units = scores / (scores**2).sum(axis=1, keepdims=True) ** 0.5
    return seconds(lambda: units @ units.T)


def similarities(source: str, target: str) -> object:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics.pairwise import linear_kernel

    sources, targets = (
        [line.split("\t")[1] for line in Path(name).read_text(encoding="utf-8").splitlines()[1:]]
        for name in (source, target)
    )
    weights = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True)
    vectors = weights.fit_transform(sources + targets)
    return linear_kernel(vectors[len(sources) :], vectors[: len(sources)]).shape


def encode(model: str, *tables: str) -> object:
    """Its seconds of encoding alone, without those of importing and loading."""
    from sentence_transformers import SentenceTransformer

    lines = (Path(name).read_text(encoding="utf-8").splitlines()[1:] for name in tables)
    verses = [line.split("\t")[1] for table in lines for line in table]
    encoder = SentenceTransformer(model, device="cpu")
    return seconds(lambda: encoder.encode(verses))


def text_matcher(source: str, target: str) -> object:
    import nltk
    from text_matcher.matcher import Matcher, Text

    nltk.data.path.insert(0, str(stop_list()))
    texts = (Text(Path(name).read_text(encoding="utf-8"), name) for name in (source, target))
    return Matcher(*texts).match()


def stop_list() -> Path:
    """A folder in which NLTK finds scikit-learn's English stop words, so nothing is downloaded."""
    folder = Path(sys.prefix, "nltk_data")
    if not (file := folder / "corpora/stopwords/english").exists():
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(sorted(ENGLISH_STOP_WORDS)))
    return folder


JOBS: dict[str, Callable[..., object]] = {
    "cluster": cluster,
    "classify": classify,
    "four-grams": four_grams,
    "collatex": collatex,
    "faststylometry": fast_stylometry,
    "delta": delta,
    "cosine-delta": cosine_delta,
    "similarities": similarities,
    "encode": encode,
    "text-matcher": text_matcher,
}

if __name__ == "__main__":
    print(json.dumps(JOBS[sys.argv[1]](*sys.argv[2:])))
