"""What data frames lack: settings of their own, a cut in their plans, and numbers for rows."""

import itertools
from collections.abc import Sequence
from typing import Any

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

# The driver holds a figure and a sample for each range of a sort, so their number is capped.
_MOST_RANGES = 2000
_RANGE_BYTES = 64 << 20
# monotonically_increasing_id has a row's partition above so many bits, and its place below.
_PLACE_BITS = 33
# Letters are few and large, and their partitions are fixed, so these would only cost time.
_FOR_LETTERS = {
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.constraintPropagation.enabled": "false",
}


def session_for_letters(users: SparkSession) -> SparkSession:
    """A session on the same cluster, whose settings leave the user's alone."""
    session = users.newSession()
    for name, value in _FOR_LETTERS.items():
        session.conf.set(name, value)
    # Spark 3 fills an Arrow batch by rows alone, and a batch of over 2 GiB overflows.
    if session.version.startswith("3."):
        session.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", "1")
    return session


def moved(frame: DataFrame, session: SparkSession) -> DataFrame:
    """The same rows in a `session`, with a plan that starts afresh."""
    jvm_frame: Any = frame._jdf
    return _of_rows(jvm_frame.javaRDD(), frame, session)


def _of_rows(rows: Any, like: Any, session: Any) -> DataFrame:
    return DataFrame(session._jsparkSession.createDataFrame(rows, like._jdf.schema()), session)


class Store:
    """Frames that are kept on the executors' disks."""

    def __init__(self) -> None:
        self._kept: list[Any] = []

    def keep(self, frame: DataFrame, now: bool = False) -> DataFrame:
        """The same rows, worked out once and with a plan that starts afresh.

        `persist` would let the plan double with each round, and `localCheckpoint` would not
        survive an executor. An RDD keeps its lineage, and needs no shared folder.
        """
        session: Any = frame.sparkSession
        jvm_frame: Any = frame._jdf
        on_disk = session._jvm.org.apache.spark.storage.StorageLevel.DISK_ONLY()
        rows = jvm_frame.javaRDD().persist(on_disk)
        self._kept.append(rows)
        if now:
            rows.count()
        return _of_rows(rows, frame, session)

    def release(self) -> None:
        """Free the disks. Spark works out again any frame that is still needed."""
        while self._kept:
            self._kept.pop().unpersist(False)


def in_order(frame: DataFrame, order: Sequence[Column | str], size: int) -> DataFrame:
    """The frame sorted, in as many ranges as about `size` bytes need."""
    return frame.repartitionByRange(_ranges(size), *order).sortWithinPartitions(*order)


def numbered(
    frame: DataFrame, order: Sequence[Column | str], size: int, name: str, store: Store
) -> DataFrame:
    """The frame with a column `name` that counts its rows from 0, in an `order` with no ties."""
    rows = in_order(frame, order, size).withColumn(name, F.monotonically_increasing_id())
    kept, ranges = store.keep(rows), _ranges(size)
    if ranges == 1:
        return kept
    part = F.shiftright(column(name), _PLACE_BITS).cast("int")
    sizes = {row[0]: row[1] for row in kept.groupBy(part).count().collect()}
    starts = itertools.accumulate((sizes.get(at, 0) for at in range(ranges)), initial=0)
    start = F.expr(f"array({', '.join(f'{start}L' for start in starts)})")[part]
    return kept.withColumn(name, start + column(name).bitwiseAND(2**_PLACE_BITS - 1))


def _ranges(size: int) -> int:
    return min(1 + size // _RANGE_BYTES, _MOST_RANGES)


def column(name: str) -> Column:
    """The column of this very name, whatever dots it has."""
    return F.col("`" + name.replace("`", "``") + "`")
