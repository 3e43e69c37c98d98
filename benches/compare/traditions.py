"""Witnesses as plain files, from an editor's table or by simulated copying."""

import itertools
import random
from pathlib import Path

from inputs import read, write

WITNESSES = 100
WORDS = 20_000
VOCABULARY = 30_000
# The chance that a scribe slips at a word.
SLIP = 0.015


def from_table(table: Path, folder: Path) -> Path:
    """The table has a witness in each column."""
    rows = [line.split("\t") for line in read(table).splitlines()]
    for siglum, *cells in itertools.zip_longest(*rows, fillvalue=""):
        write(folder / f"{siglum}.txt", " ".join(filter(None, cells)))
    return folder


def simulated(folder: Path, times: int) -> Path:
    """Each witness is copied from an earlier one, with words changed, dropped, added and swapped."""
    # The tree has a stream of its own, so that a longer text has the same one.
    chance, descent = random.Random(0), random.Random(1)

    def word() -> str:
        letters = random.Random(int(VOCABULARY ** chance.random()))
        return "".join(letters.choices("aeioubcdglmnprst", k=letters.randint(2, 9)))

    write(folder / "w0.txt", " ".join(word() for _ in range(WORDS * times)))
    for number in range(1, WITNESSES):
        words = read(folder / f"w{descent.randrange(number)}.txt").split()
        for at in chance.sample(range(len(words) - 1), int(SLIP * len(words))):
            this, following = words[at : at + 2]
            words[at : at + 2] = chance.choice(
                [
                    [word(), following],
                    ["", following],
                    [f"{this} {word()}", following],
                    [following, this],
                ]
            )
        write(folder / f"w{number}.txt", " ".join(words))
    return folder
