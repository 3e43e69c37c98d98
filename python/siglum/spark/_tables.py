"""The last letters as tables."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from ._corpus import NUMBER, SIDE, Corpus
from ._files import PLACE
from ._frames import column, in_order
from ._post import of_kind

_SPAN = ("id", "start", "end", "refs", "text")
_END = "struct<id string, start long, end long, refs string, text string, fields array<string>>"
_MATCH = f"order string, score double, similarity double, cluster long, source {_END}, "
_MATCH += f"target {_END}, pieces long, directed long"
_PASSAGE = "order array<int>, number long, cluster long, size long, begin long, end long, "
_PASSAGE += "text string, locs array<string>, refs array<string>"
_OF_PASSAGE = ("cluster", "size", "begin", "end", "text", "locs", "refs")
_SIDES = ("source", "target")


def matches(letters: DataFrame, corpus: Corpus, size: int) -> DataFrame:
    """The columns of the CSV, best first."""
    names = [f"metadata_{it}" if it in (*_SPAN, "cluster") else it for it in corpus.columns]
    return in_order(_rows(letters, "match", _MATCH), ["row.order"], size).select(
        "row.score",
        "row.similarity",
        "row.cluster",
        *(F.col(f"row.{side}.{name}").alias(f"{side}_{name}") for side in _SIDES for name in _SPAN),
        "row.pieces",
        *(
            F.col(f"row.{side}.fields")[at].alias(f"{side}_{name}")
            for side in _SIDES
            for at, name in enumerate(names)
        ),
        "row.directed",
    )


def clusters(letters: DataFrame, corpus: Corpus, size: int) -> DataFrame:
    """passim's cluster records, the largest cluster first."""
    own = (*_OF_PASSAGE, SIDE, NUMBER, PLACE, "series")
    names = [name for name in corpus.records.columns if name.lower() not in own]
    series = [F.col(it).cast("string") for it in ("series", "id") if it in corpus.records.columns]
    record = F.struct(F.coalesce(*series).alias("series"), *map(column, names)).alias("record")
    # The hint keeps Spark from broadcasting either side.
    records = corpus.records.select(NUMBER, record).hint("merge")
    rows = _rows(letters, "passage", _PASSAGE).join(records, F.col("row.number") == F.col(NUMBER))
    rows = in_order(rows, ["row.cluster", "row.order", "row.number", "row.begin"], size)
    return rows.select(*(f"row.{name}" for name in _OF_PASSAGE), "record.*")


def _rows(letters: DataFrame, kind: str, schema: str) -> DataFrame:
    row = F.from_json(F.col("body").cast("string"), schema, {"mode": "FAILFAST"})
    return of_kind(letters, kind).select(row.alias("row"))
