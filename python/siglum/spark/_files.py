"""Files to frames. Siglum reads them, so that they give the texts that they give anywhere."""

import json
import os
import tempfile
import uuid
from typing import Any

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from .. import _native
from .._errors import SiglumWarning, UsageError, named

# The column that has each text's place among those that were read.
PLACE = "_siglum_place"
_COLUMNAR = {".parquet": "parquet", ".orc": "orc"}
_RECORDS = (".json", ".jsonl", ".ndjson")


class Files:
    """Reads inputs, by way of a folder that the executors can reach.

    Attributes:
        warnings: Those that the command line gives for the same files.
    """

    def __init__(self, spark: Any, beside: str, reading: dict[str, Any]) -> None:
        self._spark, self._reading = spark, reading
        self._folder = f"{beside}/texts-{uuid.uuid4().hex}"
        self.warnings: list[SiglumWarning] = []

    def read(self, path: str, layout: str | None) -> DataFrame:
        """The texts at `path`. Spark reads them itself if `layout` names one of its formats."""
        system, place = located(self._spark, path)
        is_local = system.getScheme() == "file"
        found = (
            [place]
            if system.exists(place)
            else [it.getPath() for it in system.globStatus(place) or ()]
        )
        if not found:
            raise FileNotFoundError(f"{path}: cannot be read, as nothing is there; check the path")
        name = _first_name(system, found[0]).lower().removesuffix(".gz")
        layout = layout or _COLUMNAR.get(os.path.splitext(name)[1])
        # So many records as a cluster holds must not pass through the driver.
        if layout or (not is_local and name.endswith(_RECORDS)):
            return self._by_spark(path, layout or "json")
        with tempfile.TemporaryDirectory() as scratch:
            paths = [
                it.toUri().getPath() if is_local else _fetched(self._spark, it, scratch)
                for it in found
            ]
            records = os.path.join(scratch, f"{uuid.uuid4().hex}.jsonl")
            warnings = _native.write_records(paths, self._reading, records, PLACE)
            self.warnings += [SiglumWarning(*one) for one in json.loads(warnings)]
            system, staged = located(self._spark, f"{self._folder}/{os.path.basename(records)}")
            system.copyFromLocalFile(True, located(self._spark, f"file:{records}")[1], staged)
        frame: DataFrame = self._spark.read.option("mode", "FAILFAST").json(staged.toString())
        return frame

    def close(self) -> None:
        """Remove the records that were written for Spark."""
        system, folder = located(self._spark, self._folder)
        system.delete(folder, True)

    def _by_spark(self, path: str, layout: str) -> DataFrame:
        for name in self._reading.keys() - {"spaced_words"}:
            problem = f" is for the files that Siglum reads, and Spark reads {path}; leave it out"
            raise UsageError([named(name), problem])
        reader = self._spark.read.option("mode", "FAILFAST")
        if layout in ("csv", "tsv"):
            separator = "," if layout == "csv" else "\t"
            reader = reader.options(header=True, multiLine=True, escape='"', sep=separator)
        frame: DataFrame = reader.format("csv" if layout == "tsv" else layout).load(path)
        return frame.withColumn(PLACE, F.lit(None).cast("long"))


def located(spark: Any, name: str) -> tuple[Any, Any]:
    """Hadoop's file system and whole path for a `name`."""
    path = spark._jvm.org.apache.hadoop.fs.Path(name)
    system = path.getFileSystem(spark._jsc.hadoopConfiguration())
    return system, system.makeQualified(path)


def _first_name(system: Any, place: Any) -> str:
    """That of the first file there which is not hidden."""
    if not system.getFileStatus(place).isDirectory():
        return str(place.getName())
    entries = system.listStatusIterator(place)
    while entries.hasNext():
        inner = entries.next().getPath()
        is_hidden = inner.getName().startswith((".", "_"))
        if not is_hidden and (name := _first_name(system, inner)):
            return name
    return ""


def _fetched(spark: Any, place: Any, scratch: str) -> str:
    """A local copy under the same name."""
    copy = os.path.join(tempfile.mkdtemp(dir=scratch), place.getName())
    system, _ = located(spark, place.toString())
    system.copyToLocalFile(False, place, located(spark, f"file:{copy}")[1], True)
    return copy
