"""Builds and queries an index of generated words, and checks that planted sentences are found."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from inputs import read, text_files, write
from measure import Failed, Program, Timing, in_turn

TEXT_WORDS = 50_000
BOOK_WORDS = 5_500
PLANTED = 20
PLANTED_WORDS = 12


def generate(binaries: Path, folder: Path, texts: int, words: int, seed: int) -> list[Path]:
    command = [binaries / "write-prose", folder, str(texts), str(words), str(seed)]
    if subprocess.run([str(part) for part in command], check=False).returncode:
        raise Failed(f"cannot write the generated texts to {folder}")
    return text_files(folder)


def timings(binaries: Path, scratch: Path, words: int, runs: int) -> Iterator[tuple[str, Timing]]:
    library, index, result = scratch / "library", scratch / "index", scratch / "result.json"
    texts = generate(binaries, library, max(words // TEXT_WORDS, 1), TEXT_WORDS, 0)
    [book] = generate(binaries, scratch / "book", 1, BOOK_WORDS, len(texts))
    sources = texts[:: max(len(texts) // PLANTED, 1)]
    planted = [" ".join(read(source).split()[1000:][:PLANTED_WORDS]) for source in sources]
    own = read(book).split()
    step = len(own) // len(planted)
    parts = ([*own[at * step :][:step], sentence] for at, sentence in enumerate(planted))
    write(book, " ".join(word for part in parts for word in part))

    def run(*arguments: str | Path, runs: int = runs) -> Timing:
        program = Program("Siglum", [binaries / "siglum", *arguments, "--output", result])
        return in_turn([program], runs)[program.name]

    def search(expected: list[Path], *arguments: str | Path, runs: int = runs) -> Timing:
        timing = run("search", "--index", index, *arguments, runs=runs)
        found = {match["source"]["id"] for match in json.loads(read(result))["matches"]}
        if missed := {source.stem for source in expected} - found:
            raise Failed(f"the sentences from {sorted(missed)} were not found")
        return timing

    built = run("index", "add", index, library, runs=1)
    size = json.loads(read(result))["size"]
    yield f"Build: {size['words']:,} words, {size['bytes'] / size['words']:.1f} bytes each", built
    yield "Check", run("index", "check", index, runs=1)
    yield "One line", search(sources[:1], "--phrase", planted[0])
    yield "A book, passages", search([], "--target", book)
    yield "A book, quotations", search(sources, "--target", book, "--preset", "quotations")
    allusions = ["--phrase", planted[0], "--preset", "allusions"]
    yield "One line, allusions", search(sources[:1], *allusions)
    phrase = " ".join(planted[0].split()[:2])
    yield "A phrase's concordance", run("concordance", phrase, "--index", index)
    yield "Add a book", run("index", "add", index, book, runs=1)
    yield "Remove a text", run("index", "remove", index, texts[0].stem, runs=1)
