"""Find the passages that the texts of a corpus share, on Spark."""

import argparse
import os
import sys
import warnings
from pathlib import Path
from typing import Any

# spark-submit runs this file as a script, so its imports are absolute.
import siglum

_EXAMPLES = """examples:
  siglum-spark newspapers.jsonl found
  spark-submit --master yarn $(siglum-spark --script) newspapers.parquet found --preset quotations
"""
# Java only moves bytes here, so its optimising compiler takes more time than it saves.
_JAVA_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m"
_FLAGS = {
    "within": "also find repeats inside each text",
    "keep-overshadowed": "keep weak, loose matches on words that a stronger match explains",
    "spaced-words": "divide words at spaces and punctuation alone",
    "split-elisions": "divide words at apostrophes",
    "keep-hyphens": "count well-known as one word",
    "join-hyphens": "mend a word that a hyphen breaks at a line's end",
    "fold-accents": "ignore accents, breathings and vowel points",
    "join-pages": "make one text of each folder's scanned pages",
    "ignore-scheme": "cite TEI by the numbers in its markup",
    "skip-unreadable": "pass over a file that cannot be read",
    "quiet": "print no warnings",
}
_READING = {
    "metadata": "a local table with the column id, and labels or other metadata",
    "label-from": "where labels come from: name, header, folder or a field",
    "encoding": "the encoding of files that are not UTF-8 and name none",
    "keep": "markup to read although it is left out by default",
    "drop": "more markup to leave out",
    "split": "make a text of each speaker or division",
    "rows": "what a table's rows are: texts or units",
}
_NUMBERS = {
    "max-gap": "join shared wording across this many words of both texts",
    "max-omission": "join an abridgement across this many words of its source",
    "max-repeats": "compare every pair of the places of a phrase up to this many places",
    "seed": "the seed of the hash",
    "shards": "into how many parts the work is cut (default: one for each 4 MB of text)",
}


def main() -> None:
    """Run the search that this process's arguments ask for."""
    if sys.argv[1:] == ["--script"]:
        print(os.path.abspath(__file__))
        return
    options = vars(_parser().parse_args())
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", siglum.SiglumWarning)
            _run(options)
    except (siglum.SiglumError, OSError, ImportError) as error:
        print(f"error: {_in_flags(error)}", file=sys.stderr)
        sys.exit(2 if isinstance(error, siglum.UsageError) else 1)
    for warning in caught:
        if isinstance(warning.message, siglum.SiglumWarning):
            print(f"warning: {_in_flags(warning.message)}", file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "siglum-spark",
        description=__doc__,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("input", help="a file or folder as siglum reads it, or Parquet or ORC with id and text")
    add("output", help="a folder in which to make the folders matches and clusters")
    add("--source", metavar="INPUT", help="compare the input only with these earlier texts")
    add("--library", metavar="INPUT", help="judge what is rare from these texts too")
    add(
        "--input-format",
        metavar="NAME",
        help="have Spark read the input, as tsv or one of its formats",
    )
    add("--output-format", metavar="NAME", default="json", help="such as parquet (default: json)")
    add("--overwrite", action="store_true", help="replace the output of an earlier run")
    add("--preset", metavar="NAME", help="passages, the default, or quotations")
    add("--min-score", type=float, metavar="BITS", help="the least evidence for a match")
    add("--ignore", action="append", metavar="FILE", help="leave out this local file's wording")
    add("--spellings", metavar="FILE", help="a local table with the columns variant and standard")
    add(
        "--order-by",
        metavar="COLUMN",
        help="what puts the texts in order (default: their place in the files, or id)",
    )
    add("--columns", type=lambda names: names.split(","), help="columns for the matches to carry")
    for name, meaning in _READING.items():
        add(f"--{name}", help=meaning)
    for name, meaning in _NUMBERS.items():
        add(f"--{name}", type=int, metavar="N", help=meaning)
    for name, meaning in _FLAGS.items():
        add(f"--{name}", action="store_true", help=meaning)
    return parser


def _run(options: dict[str, Any]) -> None:
    from siglum.spark import search_with_clusters
    from siglum.spark._files import PLACE, Files

    # isort: split
    from pyspark.errors import AnalysisException
    from pyspark.sql import SparkSession
    from pyspark.sql import functions as F

    builder = SparkSession.builder.appName("siglum")
    # spark-submit has started Java already, and has the user's choice of Python.
    if "PYSPARK_GATEWAY_PORT" not in os.environ:
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        builder = builder.config("spark.driver.defaultJavaOptions", _JAVA_OPTIONS)
    spark = builder.getOrCreate()
    spark.sparkContext.setLogLevel("WARN")
    output, layout = options.pop("output").rstrip("/"), options.pop("output_format")
    mode = "overwrite" if options.pop("overwrite") else "errorifexists"
    paths = {"target" if options["source"] else "inputs": options.pop("input")}
    paths |= {name: path for name in ("source", "library") if (path := options.pop(name))}
    options["ignore"] = [Path(path) for path in options["ignore"] or ()] or None
    given_format = options.pop("input_format")
    files = Files(spark, output, _take_reading(options))
    try:
        _try_output(spark, output, layout, mode, list(paths.values()))
        options |= {name: files.read(path, given_format) for name, path in paths.items()}
        for warning in () if options["quiet"] else files.warnings:
            warnings.warn(warning, stacklevel=1)
        options["order_by"] = options["order_by"] or F.col(PLACE)
        for name, table in search_with_clusters(**options)._asdict().items():
            table.write.format(layout).mode(mode).save(f"{output}/{name}")
    except AnalysisException as error:
        raise siglum.DataError(str(error).splitlines()[0]) from None
    finally:
        files.close()
        spark.stop()


def _take_reading(options: dict[str, Any]) -> dict[str, Any]:
    """Takes the settings for reading out of the `options`."""
    names = [*_READING, "join-pages", "ignore-scheme", "skip-unreadable"]
    reading = {name: options.pop(name) for name in (it.replace("-", "_") for it in names)}
    reading |= {name: reading[name].split(",") for name in ("keep", "drop") if reading[name]}
    reading["spaced_words"] = options["spaced_words"]
    return {name: value for name, value in reading.items() if value}


def _try_output(spark: Any, output: str, layout: str, mode: str, inputs: list[str]) -> None:
    """Refuse now what would otherwise fail after the work, or replace the input."""
    from siglum.spark._files import located

    if layout not in ("json", "parquet", "orc"):
        raise siglum.UsageError(
            [("output_format", None), " must hold lists; give json, parquet or orc"]
        )

    for table in ("matches", "clusters"):
        system, folder = located(spark, f"{output}/{table}")
        if any(f"{located(spark, it)[1]}/".startswith(f"{folder}/") for it in inputs):
            raise siglum.UsageError(f"{output}/{table} holds the input; give another output")
        if mode != "overwrite" and system.exists(folder):
            raise siglum.UsageError(
                [f"{output}/{table} exists; give ", ("overwrite", None), ", or another output"]
            )
    if not system.mkdirs(folder.getParent()):
        raise OSError(f"cannot make the folder {output}; check the path and its permissions")


def _in_flags(trouble: Exception) -> str:
    def typed(name: str, value: str | None) -> str:
        flag = "the input" if name in ("inputs", "target") else "--" + name.replace("_", "-")
        return f"{flag} {value}" if value else flag

    parts = getattr(trouble, "parts", [str(trouble)])
    return "".join(part if isinstance(part, str) else typed(*part) for part in parts)


if __name__ == "__main__":
    # Here the package's own modules would hide libraries of their names.
    sys.path[:] = [it for it in sys.path if it != os.path.dirname(os.path.abspath(__file__))]
    main()
