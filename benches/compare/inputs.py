"""Derives each row's input from the corpora given, at its own size or several times that.

Files are streamed, because a child's peak memory is never reported below this process's own.
"""

import array
import itertools
import random
import string
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from measure import Failed

HISTORIES = ("1Sam", "2Sam", "1Kgs", "2Kgs")
CHRONICLES = ("1Chr", "2Chr")
MATRIX_COLUMNS = 2000
# Each further copy of a novel lacks a different one of every so many words.
THINNING = 20
PASSAGES = 5000
PASSAGE_WORDS = 500


def enciphered(text: str, copy: int) -> str:
    """A text with the same statistics that shares no passage with any other copy."""
    lower, upper = string.ascii_lowercase, string.ascii_uppercase
    shifted = lower[copy:] + lower[:copy] + upper[copy:] + upper[:copy]
    return text.translate(str.maketrans(lower + upper, shifted))


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def text_files(folder: Path) -> list[Path]:
    if not (files := sorted(folder.glob("*.txt"))):
        raise Failed(f"{folder} holds no .txt files")
    return files


def first_line(folder: Path) -> str:
    """The text of the first unit in a folder of tables."""
    if not (files := sorted(folder.glob("*.tsv"))):
        raise Failed(f"{folder} holds no .tsv files")
    return read(files[0]).splitlines()[1].split("\t")[1]


class Corpora:
    def __init__(self, given: Mapping[str, Path], scratch: Path, copies: int) -> None:
        self.given = given
        self.scratch = scratch
        self.copies = range(copies)
        scratch.mkdir()

    def texts(self, corpus: str) -> Path:
        """A folder of plain texts. Copies keep their author and vocabulary, but are not the same."""
        if len(self.copies) == 1:
            return self.given[corpus]
        folder = self.scratch / corpus
        if not folder.exists():
            folder.mkdir()
            for file, copy in itertools.product(text_files(self.given[corpus]), self.copies):
                place = itertools.count()
                name = folder / f"{file.stem}-{copy}.txt"
                with file.open("rb") as lines, name.open("wb") as thinned:
                    for line in lines:
                        words = [word for word in line.split() if next(place) % THINNING != copy]
                        thinned.write(b" ".join(words) + b"\n")
        return folder

    def passages(self) -> Path:
        """Passages spread evenly through the English novels, in turn under known/ and questioned/."""
        folder = self.scratch / "passages"
        if folder.exists():
            return folder
        files = text_files(self.given["english"])
        for place, file in enumerate(files):
            words, numbers = read(file).split(), range(place, PASSAGES, len(files))
            for index, number in enumerate(numbers):
                start = max(len(words) - PASSAGE_WORDS, 0) * index // len(numbers)
                side = "questioned" if (index + place) % 2 else "known"
                passage = " ".join(words[start : start + PASSAGE_WORDS])
                write(folder / side / f"{file.stem}-{number}.txt", passage)
        return folder

    def verses(self) -> Iterator[tuple[str, str, str]]:
        """The book, reference and text of each verse, in each copy."""
        for copy in self.copies:
            with self.given["bible"].open(encoding="utf-8-sig") as lines:
                if next(lines, "").lower().split()[:2] != ["id", "text"]:
                    raise Failed(f"{self.given['bible']} must begin with the columns id and text")
                for line in filter(str.strip, lines):
                    reference, text, *_ = [*line.rstrip("\r\n").split("\t"), ""]
                    book = reference.split(".")[0]
                    yield book, f"{copy}-{reference}", enciphered(text, copy)

    def books(self, names: Sequence[str], suffix: str) -> Path:
        """Some books in one file: units for ".tsv", and a verse a line for ".txt"."""
        path = self.scratch / f"{names[0]}-{names[-1]}{suffix}"
        found = set()
        with path.open("w", encoding="utf-8") as file:
            file.write("id\ttext\n" if suffix == ".tsv" else "")
            for book, reference, text in self.verses():
                if book in names:
                    found.add(book)
                    file.write(f"{reference}\t{text}\n" if suffix == ".tsv" else f"{text}\n")
        if not found:
            raise Failed(f"{self.given['bible']} has no references such as {names[0]}.1.1")
        return path

    def histories(self, corpus: str) -> Path:
        """Samuel, Kings and Chronicles in one language. Each copy has words of its own."""
        path, hebrew = self.scratch / f"histories-{corpus}.tsv", "אבגדהוזחטיכלמנסעפצקרשת"
        rows = [line.split("\t") for line in read(self.given[corpus]).splitlines()[1:]]
        with path.open("w", encoding="utf-8") as file:
            file.write("id\ttext\n")
            for copy in self.copies:
                shifted = str.maketrans(hebrew, hebrew[copy:] + hebrew[:copy])
                for reference, text, *_ in rows:
                    if reference.split(".")[0] in HISTORIES + CHRONICLES:
                        text = enciphered(text, copy).translate(shifted)
                        file.write(f"{copy}-{reference}\t{text}\n")
        return path

    def chapters(self) -> Path:
        folder = self.scratch / "chapters"
        for chapter, verses in itertools.groupby(self.verses(), lambda v: v[1].rsplit(".", 1)[0]):
            write(folder / f"{chapter}.txt", "".join(f"{text}\n" for _, _, text in verses))
        return folder

    def pan(self) -> Path:
        if len(self.copies) == 1:
            return self.given["pan"]
        original, folder = self.given["pan"], self.scratch / "pan"
        for side, copy in itertools.product(("src", "susp"), self.copies):
            for file in text_files(original / side):
                write(folder / side / f"{copy}-{file.name}", enciphered(read(file), copy))
        pairs = [line.split() for line in read(original / "pairs").splitlines() if line.strip()]
        lines = (f"{copy}-{a} {copy}-{b}\n" for copy in self.copies for a, b in pairs)
        write(folder / "pairs", "".join(lines))
        return folder

    def epics(self) -> tuple[Path, Path]:
        """The sources, once for each copy, and the target."""
        original, folder = self.given["epics"], self.scratch / "epics"
        for file, copy in itertools.product(sorted(original.glob("source/*.tsv")), self.copies):
            header, _, units = read(file).partition("\n")
            write(folder / f"{copy}-{file.name}", f"{header}\n{enciphered(units, copy)}")
        if not folder.exists():
            raise Failed(f"{original / 'source'} holds no .tsv files")
        return folder, original / "target"

    def matrix(self, rows: int) -> Path:
        """Seeded frequencies that fall with rank, as native 64-bit floats, row by row."""
        path = self.scratch / "matrix.f64"
        if not path.exists():
            draw = random.Random(1).random
            with path.open("wb") as file:
                for _ in range(rows):
                    row = (draw() / rank for rank in range(1, MATRIX_COLUMNS + 1))
                    array.array("d", row).tofile(file)
        return path
