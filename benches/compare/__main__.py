"""Times Siglum beside its peers, or on inputs ten times the size.

Rows whose corpus is not given are left out. docs/benchmarks.md describes the method.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import generated
from inputs import Corpora
from measure import Failed, Timing, in_turn
from rows import ROWS, Row, Setting
from tools import Peers, build_siglum, machine

GROWTH = 10


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 benches/compare", description=__doc__)
    add = parser.add_argument
    add("--english", type=existing, metavar="FOLDER", help="English novels, Author_Title.txt")
    add("--german", type=existing, metavar="FOLDER", help="German novels, Author_Title.txt")
    add("--bible", type=existing, metavar="FILE", help="TSV of id (1Sam.1.1) and text")
    add("--hebrew", type=existing, metavar="FILE", help="the same of Samuel, Kings and Chronicles")
    add("--pan", type=existing, metavar="FOLDER", help="PAN 2013: src, susp and pairs")
    add("--epics", type=existing, metavar="FOLDER", help="TSV files in source/ and target/")
    add("--library", type=existing, metavar="FOLDER", help="many texts, in the epics' language")
    add("--essays", type=existing, metavar="FOLDER", help="English texts to parse")
    add("--florilegium", type=existing, metavar="FILE", help="TSV with a witness in each column")
    add("--sermon", type=existing, metavar="FILE", help="a longer table of the same kind")
    add("--rows", nargs="+", choices=ROWS, metavar="ROW", help=f"some of: {', '.join(ROWS)}")
    add("--runs", type=positive, default=5, help="runs of each program (default 5)")
    add("--matrix-rows", type=positive, default=5000, help="texts in the distance rows")
    add("--growth", action="store_true", help="time Siglum alone, at two sizes ten times apart")
    add("--generated", type=positive, metavar="WORDS", help="time only an index of made-up words")
    add("--binaries", type=existing, metavar="FOLDER", help="use these instead of building")
    add("--peers", type=Path, metavar="FOLDER", help="keep the peers' environment here")
    return parser.parse_args()


def existing(name: str) -> Path:
    if not Path(name).exists():
        raise argparse.ArgumentTypeError(f"{name} does not exist")
    return Path(name).resolve()


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("give 1 or more")
    return int(text)


def print_row(cells: Iterable[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*names: str) -> None:
    print_row(names)
    print_row("---" for _ in names)


def figures(timing: Timing) -> list[str]:
    return [f"{timing.seconds:.3f}", f"{timing.cpu_seconds:.2f}", f"{timing.megabytes:.0f}"]


def compare(row: Row, setting: Setting, peers: Peers, runs: int) -> None:
    ours, *others = row.programs(setting)
    ready = [peers.prepare(other) for other in others]
    timings = in_turn([ours, *filter(None, ready)], runs)
    own = timings[ours.name]
    print_row([row.title, ours.name, *figures(own), ""])
    for other in others:
        if theirs := timings.get(other.name):
            print_row(["", other.name, *figures(theirs), f"{theirs.seconds / own.seconds:.2f}"])
        else:
            print_row(["", other.name, "did not install", "", "", ""])


def grow(row: Row, small: Setting, large: Setting, runs: int) -> None:
    before, after = (in_turn(row.programs(size)[:1], runs).popitem()[1] for size in (small, large))
    ratios = [after.seconds / before.seconds, after.megabytes / before.megabytes]
    print_row([row.title, *figures(before), *figures(after), *(f"{r:.1f}" for r in ratios)])


def run(arguments: argparse.Namespace, scratch: Path) -> int:
    given = {name: getattr(arguments, name) for row in ROWS.values() for name in row.corpus.split()}

    def lacking(row: Row) -> list[str]:
        return [f"--{name}" for name in row.corpus.split() if not given[name]]

    names = arguments.rows or [name for name, row in ROWS.items() if not lacking(row)]
    names = [name for name in names if ROWS[name].grows or not arguments.growth]
    for name in names:
        if options := lacking(ROWS[name]):
            raise Failed(f"the row {name} needs {' and '.join(options)}")

    binaries = arguments.binaries or build_siglum()
    peers = Peers((arguments.peers or scratch / "peers").resolve())
    rows = arguments.matrix_rows
    small_rows = max(2, rows // GROWTH) if arguments.growth else rows
    small = Setting(binaries, Corpora(given, scratch / "small", 1), small_rows)
    large = Setting(binaries, Corpora(given, scratch / "large", GROWTH), rows)

    print(f"{machine()}; medians of {arguments.runs} runs.\n")
    measures = ["Seconds", "CPU seconds", "Peak MB"]
    if arguments.generated:
        print_header("Work", *measures)
        for work, timing in generated.timings(
            binaries, scratch, arguments.generated, arguments.runs
        ):
            print_row([work, *figures(timing)])
        return 0
    if arguments.growth:
        larger = [f"{measure} at {GROWTH} times" for measure in measures]
        print_header("Work", *measures, *larger, "Time grew", "Memory grew")
    else:
        print_header("Work", "Program", *measures, "Times Siglum's")
    failures = 0
    for name in names:
        try:
            if arguments.growth:
                grow(ROWS[name], small, large, arguments.runs)
            else:
                compare(ROWS[name], small, peers, arguments.runs)
        except Failed as failure:
            print(f"error: {name}: {failure}", file=sys.stderr)
            failures += 1
    if versions := peers.versions():
        print(f"\nPeers: {versions}.")
    return 1 if failures else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="siglum-compare-") as folder:
        try:
            sys.exit(run(parse_arguments(), Path(folder)))
        except Failed as error:
            sys.exit(f"error: {error}")
