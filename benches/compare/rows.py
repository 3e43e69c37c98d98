"""The work that is timed. Each row gives Siglum's program first, and then its peers'."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import traditions
from inputs import CHRONICLES, HISTORIES, MATRIX_COLUMNS, Corpora, first_line, text_files
from measure import Program, run_once

SCIKIT_LEARN = ("numpy", "scipy", "scikit-learn")
TERMS = "2000"
PHRASE = "patres conscripti"


@dataclass(frozen=True)
class Setting:
    binaries: Path
    corpora: Corpora
    matrix_rows: int

    def siglum(self, *arguments: str | Path, name: str = "Siglum") -> Program:
        return Program(name, [self.binaries / "siglum", *arguments, "--format", "json"])


@dataclass(frozen=True)
class Row:
    title: str
    # The options that name its corpora, with spaces between.
    corpus: str
    programs: Callable[[Setting], list[Program]]
    # Whether its input can be made ten times the size.
    grows: bool = True


def count_authors(folder: Path) -> str:
    return str(len({file.stem.split("_")[0] for file in text_files(folder)}))


def cluster(language: str, setting: Setting) -> list[Program]:
    folder = setting.corpora.texts(language)
    k = count_authors(folder)
    programs = [
        setting.siglum("cluster", folder, "-k", k),
        Program("scikit-learn and scipy", ["cluster", folder, TERMS, k], SCIKIT_LEARN),
    ]
    # Its only tokeniser is for English.
    if language == "english":
        programs.append(Program("faststylometry", ["faststylometry", folder], ["faststylometry"]))
    return programs


def four_grams(setting: Setting) -> list[Program]:
    folder = setting.corpora.texts("english")
    return [
        setting.siglum("frequencies", folder, "--features", "chars:4", "--most-frequent", TERMS),
        Program("scikit-learn", ["four-grams", folder, TERMS], SCIKIT_LEARN),
    ]


def attribute(setting: Setting) -> list[Program]:
    questioned = text_files(setting.corpora.given["english"])[0]
    return [setting.siglum("attribute", "--known", setting.corpora.texts("english"), questioned)]


def attribute_passages(setting: Setting) -> list[Program]:
    known, questioned = (setting.corpora.passages() / side for side in ("known", "questioned"))
    return [
        setting.siglum("attribute", "--known", known, questioned),
        Program("scikit-learn's `LinearSVC`", ["classify", known, questioned, TERMS], SCIKIT_LEARN),
    ]


def cluster_passages(setting: Setting) -> list[Program]:
    folder, k = setting.corpora.passages(), count_authors(setting.corpora.given["english"])
    return [
        setting.siglum("cluster", folder, "-k", k),
        Program("scikit-learn and scipy", ["cluster", folder, TERMS, k], SCIKIT_LEARN),
    ]


def kernel(distance: str, peer: str, setting: Setting) -> list[Program]:
    arguments: list[str | Path] = [
        distance,
        setting.corpora.matrix(setting.matrix_rows),
        str(MATRIX_COLUMNS),
    ]
    return [
        Program("Siglum", [setting.binaries / "time-distances", *arguments], times_itself=True),
        Program(peer, arguments, ("numpy", "scipy"), times_itself=True),
    ]


def align(setting: Setting) -> list[Program]:
    source, target = (setting.corpora.books(books, ".tsv") for books in (HISTORIES, CHRONICLES))
    return [
        setting.siglum("align", "--source", source, "--target", target),
        Program("scikit-learn, similarities alone", ["similarities", source, target], SCIKIT_LEARN),
    ]


def translation(setting: Setting) -> list[Program]:
    source, target = (setting.corpora.histories(corpus) for corpus in ("hebrew", "bible"))
    return [setting.siglum("align", "--translation", "--source", source, "--target", target)]


def encode(model: str, books: tuple[str, str], setting: Setting) -> list[Program]:
    source, target = (setting.corpora.books([book], ".tsv") for book in books)
    model, packages = f"sentence-transformers/{model}", ["sentence-transformers"]
    return [
        setting.siglum("align", "--encoder", model, "--source", source, "--target", target),
        Program(
            "sentence-transformers, the vectors alone",
            ["encode", model, source, target],
            packages,
            times_itself=True,
        ),
    ]


def search_pair(setting: Setting) -> list[Program]:
    source, target = (setting.corpora.books(books, ".txt") for books in (HISTORIES, CHRONICLES))
    return [
        setting.siglum("search", "--source", source, "--target", target),
        Program("text-matcher", ["text-matcher", source, target], ("text-matcher", "scikit-learn")),
    ]


def search_bible(setting: Setting) -> list[Program]:
    return [setting.siglum("search", setting.corpora.chapters())]


def search_pan(setting: Setting) -> list[Program]:
    pan = setting.corpora.pan()
    sides: list[str | Path] = ["--source", pan / "src", "--target", pan / "susp"]
    return [setting.siglum("search", *sides, "--pairs", pan / "pairs")]


def search_allusions(setting: Setting) -> list[Program]:
    source, target = setting.corpora.epics()
    sides: list[str | Path] = ["--source", source, "--target", target]
    return [setting.siglum("search", *sides, "--preset", "allusions")]


def library(setting: Setting) -> list[Path]:
    return [setting.corpora.given["library"], setting.corpora.given["epics"] / "source"]


def search_library(setting: Setting) -> list[Program]:
    return [setting.siglum("search", *library(setting))]


def build_index(setting: Setting) -> list[Program]:
    """Each run has a working folder of its own, and so makes a new index."""
    return [setting.siglum("index", "add", "index", *library(setting))]


def saved_index(setting: Setting) -> Path:
    index = setting.corpora.scratch / "index"
    if not index.exists():
        run_once(setting.siglum("index", "add", index, *library(setting)))
    return index


def query_index(whole_book: bool, preset: str, setting: Setting) -> list[Program]:
    index, book = saved_index(setting), setting.corpora.given["epics"] / "target"
    query: list[str | Path] = ["--preset", preset]
    query += ["--target", book] if whole_book else ["--phrase", first_line(book)]
    return [
        setting.siglum("search", "--index", index, *query),
        setting.siglum("search", "--source", *library(setting), *query, name="With no index"),
    ]


def concordance(setting: Setting) -> list[Program]:
    index = saved_index(setting)
    return [
        setting.siglum("concordance", PHRASE, "--index", index, "--max-hits", "100"),
        Program("ripgrep, the bare string", ["rg", "--fixed-strings", PHRASE, *library(setting)]),
    ]


def search_novels(setting: Setting) -> list[Program]:
    folders = (setting.corpora.given[language] for language in ("english", "german"))
    novels = [file for folder in folders for file in text_files(folder)]
    return [
        setting.siglum("search", *novels),
        setting.siglum("search", *novels[::10], name="Siglum, every tenth novel"),
    ]


def collate(name: str, setting: Setting) -> list[Program]:
    folder = traditions.from_table(setting.corpora.given[name], setting.corpora.scratch / name)
    return [
        setting.siglum("collate", folder),
        Program("CollateX", ["collatex", folder], ("collatex", "levenshtein")),
    ]


def copy_and(command: str, setting: Setting) -> list[Program]:
    corpora = setting.corpora
    return [
        setting.siglum(
            command, traditions.simulated(corpora.scratch / "copies", len(corpora.copies))
        )
    ]


def parse(setting: Setting) -> list[Program]:
    grammar = ["--method", "aaronson", "--markers", "grammar", "-k", "2"]
    on = partial(setting.siglum, "cluster", setting.corpora.texts("essays"), *grammar, "--threads")
    return [on("2", name="Siglum, two threads"), on("1", name="Siglum, one thread")]


ROWS = {
    "cluster-english": Row("`cluster`, English novels", "english", partial(cluster, "english")),
    "cluster-german": Row("`cluster`, German novels", "german", partial(cluster, "german")),
    "four-grams": Row("Character 4-grams, English novels", "english", four_grams),
    "attribute": Row("`attribute`, English novels", "english", attribute),
    "attribute-passages": Row("`attribute`, 5,000 passages", "english", attribute_passages, False),
    "cluster-passages": Row("`cluster`, 5,000 passages", "english", cluster_passages, False),
    "delta": Row("Burrows's Delta, kernel", "", partial(kernel, "delta", "scipy `pdist`")),
    "cosine-delta": Row("Cosine Delta, kernel", "", partial(kernel, "cosine-delta", "numpy `@`")),
    "align": Row("`align`, Samuel-Kings to Chronicles", "bible", align),
    "translation": Row("`align --translation`, the histories", "bible hebrew", translation),
    **{
        f"encode-{size}": Row(
            f"`align --encoder`, {model}", "bible", partial(encode, model, books), False
        )
        for size, model, books in (
            ("small", "all-MiniLM-L6-v2", ("Ps", "Isa")),
            ("large", "LaBSE", ("Mark", "Jas")),
        )
    },
    "search-pair": Row("`search`, Samuel-Kings against Chronicles", "bible", search_pair),
    "search-bible": Row("`search`, the Bible's chapters", "bible", search_bible),
    "search-pan": Row("`search`, PAN's pairs", "pan", search_pan),
    "search-allusions": Row("`search`, allusions", "epics", search_allusions),
    "search-library": Row("`search`, a library", "library epics", search_library, False),
    "index-add": Row("`index add`, that library", "library epics", build_index, False),
    **{
        name: Row(title, "library epics", partial(query_index, whole_book, preset), False)
        for name, title, whole_book, preset in (
            ("index-line", "One line against it", False, "quotations"),
            ("index-book", "One book against it", True, "quotations"),
            ("index-allusions", "One line's allusions in it", False, "allusions"),
        )
    },
    "concordance": Row("`concordance` of a phrase in it", "library epics", concordance, False),
    "search-novels": Row("`search`, all the novels", "english german", search_novels, False),
    **{
        f"collate-{name}": Row(f"`collate`, the {name}", name, partial(collate, name), False)
        for name in ("florilegium", "sermon")
    },
    "collate-simulated": Row("`collate`, 100 witnesses", "", partial(copy_and, "collate")),
    "stemma-simulated": Row("`stemma`, 100 witnesses", "", partial(copy_and, "stemma")),
    "parse": Row("Link Grammar", "essays", parse),
}
