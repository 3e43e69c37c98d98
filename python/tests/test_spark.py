"""Search on two executor processes, against the local search."""

import datetime
import json
import os
import random
import re
import signal
import subprocess
import sys
import sysconfig
import threading
import time
from pathlib import Path

import pandas as pd
import pyspark
import pytest
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

import siglum
import siglum.spark
from siglum._declared import JOBS
from siglum.spark import _frames, _search, _steps

pytestmark = [
    pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas"),
    pytest.mark.filterwarnings("ignore:The return type of DataFrame.toJSON"),
]
ENVIRONMENT = {
    "SPARK_HOME": os.path.dirname(pyspark.__file__),
    "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1",
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_SCALA_VERSION": "2.13",
    "PYSPARK_PYTHON": sys.executable,
}
NOTICE = (
    "Lost on Tuesday between the harbour and the railway station, a brown leather satchel "
    "holding several letters of no value except to their owner, Mme Lefèvre."
)
RECORD = "id string, text string, series string, year long, "
RECORD += "locs array<struct<loc string, start long, length long>>"


@pytest.fixture(scope="module")
def events(tmp_path_factory):
    return tmp_path_factory.mktemp("events")


@pytest.fixture(scope="module")
def spark(events):
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "4",
        "spark.sql.adaptive.coalescePartitions.enabled": "false",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.shuffle.io.maxRetries": "0",
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": events.as_uri(),
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
    }
    with pytest.MonkeyPatch.context() as patch:
        for name, value in ENVIRONMENT.items():
            patch.setenv(name, value)
        session = SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings)
        with session.getOrCreate() as running:
            yield running


@pytest.fixture(scope="module")
def chapters(books):
    """The Greek New Testament as passim's records, in order of id."""
    verses = siglum.inspect(books, units=True).to_pandas()
    records = []
    for chapter, units in verses.groupby(verses["reference"].str.rsplit(".", n=1).str[0]):
        text, locs = "😀 ", []
        for unit in units.itertuples():
            locs.append({"loc": unit.reference, "start": len(text), "length": len(unit.text)})
            text += unit.text + "\n"
        book = chapter.split(".")[0]
        records.append(
            {"id": chapter, "text": text, "series": book, "year": len(book), "locs": locs}
        )
    return sorted(records, key=lambda record: record["id"])


def local(folder, options=None, **sides):
    """The matches, passim's clusters and the warnings of a search of files."""
    for name, records in sides.items():
        lines = (json.dumps(record, default=str) + "\n" for record in records)
        (folder / f"{name}.jsonl").write_text("".join(lines))
    files = {name: folder / f"{name}.jsonl" for name in sides}
    found = siglum.search(**files, **options or {}, passim_clusters=folder / "clusters.jsonl")
    clusters = [json.loads(line) for line in (folder / "clusters.jsonl").read_bytes().splitlines()]
    return found.to_pandas(), clusters, found.warnings


def assert_same(found, expected):
    matches = pd.DataFrame(found.matches.collect(), columns=found.matches.columns)
    assert len(matches) > 10
    pd.testing.assert_frame_equal(matches, expected[0], check_exact=True)
    assert [json.loads(row) for row in found.clusters.toJSON().collect()] == expected[1]


def test_it_gives_the_local_search_on_any_partitioning(spark, chapters, tmp_path):
    expected = local(tmp_path, inputs=chapters)
    shuffled = random.Random(0).sample(chapters, len(chapters))
    spark.createDataFrame(shuffled, RECORD).repartition(7).write.parquet(str(tmp_path / "in"))
    frame = spark.read.parquet(str(tmp_path / "in"))
    assert_same(siglum.spark.search_with_clusters(frame), expected)
    assert_same(siglum.spark.search_with_clusters(frame.coalesce(1), shards=13), expected)


def test_sources_targets_and_the_other_options(spark, chapters, tmp_path):
    def of(*books):
        return [record for record in chapters if record["series"] in books]

    sides = {
        "source": of("Mark", "Col"),
        "target": of("Luke", "Eph"),
        "library": of("Mark", "John"),
    }
    options = {
        "preset": "quotations",
        "min_score": 50,
        "max_repeats": 4,
        "fold_accents": True,
        "columns": ["Year", "series"],
        "ignore": {"question": of("Mark")[0]["text"]},
        "seed": 3,
    }
    expected = local(tmp_path, options, **sides)
    frames = {name: spark.createDataFrame(records, RECORD) for name, records in sides.items()}
    with pytest.warns(siglum.SiglumWarning) as caught:
        assert_same(siglum.spark.search_with_clusters(**frames, **options), expected)
    said = [str(it.message) for it in caught if it.category is siglum.SiglumWarning]
    assert said == [str(warning) for warning in expected[2] if warning.kind == "limit"]


def notices(count):
    chance = random.Random(1)

    def record(number):
        own = " ".join("".join(chance.choices("abcdefghij", k=6)) for _ in range(12))
        date = datetime.date(1850, 1, 1) + datetime.timedelta(chance.randrange(900))
        return {"id": number, "text": f"{own}. {NOTICE}", "date": date, "page": -number}

    return [record(number) for number in range(count)]


def tasks(events, spark):
    """The end of each task so far."""
    spark.sparkContext._jsc.sc().listenerBus().waitUntilEmpty()
    [log] = (file for file in events.iterdir() if not file.name.startswith("."))
    lines = (line for line in log.read_bytes().splitlines() if b"SparkListenerTaskEnd" in line)
    return [json.loads(line) for line in lines]


def test_a_passage_in_every_text_crowds_neither_a_task_nor_the_driver(
    spark, events, tmp_path, monkeypatch
):
    records = notices(6000)
    spark.createDataFrame(records).write.parquet(str(tmp_path / "in"))
    frame, earlier = spark.read.parquet(str(tmp_path / "in")), len(tasks(events, spark))
    # Places are then connected in rounds, and tables sorted in ranges, as a large corpus's are.
    monkeypatch.setattr(_frames, "_ranges", lambda size: 4)
    monkeypatch.setattr(_steps, "MOST_EDGES_COPIED", 100)
    found = siglum.spark.search_with_clusters(frame, shards=4, order_by="page")
    stages = {}
    for task in tasks(events, spark)[earlier:]:
        metrics = task["Task Metrics"]
        assert metrics["Result Size"] < 50_000
        read = metrics["Shuffle Read Metrics"]
        stages.setdefault(task["Stage ID"], []).append(
            read["Local Bytes Read"] + read["Remote Bytes Read"]
        )
    large = [reads for reads in stages.values() if sum(reads) > 300_000]
    assert len(large) >= 8
    assert all(max(reads) < 0.35 * sum(reads) for reads in large)

    expected = local(tmp_path, inputs=records[::-1])
    for record in expected[1]:
        record["series"] = str(record["series"])
    assert {record["size"] for record in expected[1]} == {len(records)}
    assert_same(found, expected)
    [log] = (file for file in events.iterdir() if not file.name.startswith("."))
    assert b"BroadcastExchange" not in log.read_bytes()


def test_an_executor_may_be_killed(spark, chapters, events, tmp_path, monkeypatch):
    def executor(_):
        # A worker is a child of its executor's daemon.
        return int(subprocess.check_output(["ps", "-o", "ppid=", "-p", str(os.getppid())]))

    context = spark.sparkContext
    [victim] = context.parallelize([0], 1).map(executor).collect()
    earlier, is_over = len(tasks(events, spark)), threading.Event()

    def kill():
        while not context.statusTracker().getActiveStageIds() and not is_over.is_set():
            time.sleep(0.01)
        os.kill(victim, signal.SIGKILL)

    # By then it holds documents, seeds and shuffled letters, which must all be made again.
    killer, aligned = threading.Thread(target=kill), _steps.Steps._aligned
    monkeypatch.setattr(_steps.Steps, "_aligned", lambda *it: killer.start() or aligned(*it))
    try:
        found = siglum.spark.search_with_clusters(spark.createDataFrame(chapters, RECORD))
    finally:
        is_over.set()
    killer.join()
    reasons = {task["Task End Reason"]["Reason"] for task in tasks(events, spark)[earlier:]}
    assert reasons & {"ExecutorLostFailure", "FetchFailed"}
    assert_same(found, local(tmp_path, inputs=chapters))


def test_nothing_found_comes_with_the_local_reason(spark):
    rows = [("a", "one two", "x"), ("b", "three four", "x"), ("c", "five", None), ("d", None, None)]
    with pytest.warns(siglum.SiglumWarning) as caught:
        matches = siglum.spark.search(
            spark.createDataFrame(rows, "ID string, Text string, series string")
        )
    expected = siglum.search([dict(zip(("id", "text", "series"), row)) for row in rows])
    assert (matches.count(), matches.columns) == (0, list(expected.to_pandas().columns))
    said = {
        it.message.kind: str(it.message) for it in caught if it.category is siglum.SiglumWarning
    }
    assert said["no_result"] == next(str(it) for it in expected.warnings if it.kind == "no_result")
    assert "no text" in said["skipped"]


def test_bad_input_is_refused_on_the_driver(spark):
    frame = spark.createDataFrame([("a", NOTICE), ("b", NOTICE)], "id string, text string")
    far = F.expr("array(named_struct('loc', 'p1', 'start', 0, 'length', 999))")
    for inputs, options, message in [
        (frame, {"min_scor": 50}, "did you mean `min_score`"),
        (frame, {"min_score": 1}, "`min_score` is 1"),
        (frame, {"preset": "allusions"}, "on one machine"),
        (frame, {"source": frame}, "either `inputs`, or"),
        (frame, {"columns": "year"}, "choose `columns` from id, text"),
        ([NOTICE], {}, "give a Spark DataFrame"),
        (frame.drop("id"), {}, "needs one column id"),
        (frame.withColumn("text", F.lit(1)), {}, "cast it to string"),
        (frame.limit(0), {}, "has no texts"),
        (frame.union(frame), {}, "the id 'a' twice"),
        (frame.withColumn("locs", far), {}, 'the loc "p1" passes the end'),
    ]:
        with pytest.raises(siglum.SiglumError, match=message):
            siglum.spark.search(inputs, **options)


def test_no_setting_of_a_local_search_is_overlooked():
    of_files = {"metadata", "label_from", "encoding", "keep", "drop", "split", "ignore_scheme"}
    of_files |= {"skip_unreadable", "output", "format", "report", "svg", "threads", "overwrite"}
    local_only = {"pairs", "synonyms", "max_matches", "passim_pairs", "passim_clusters", "pan"}
    local_only |= {"index", "phrase", "only", "memory"}
    keywords = {"inputs", *_search.Options.__annotations__} - {"order_by", "shards", "quiet"}
    of_files |= {"rows", "join_pages"}
    local_only |= {"group_by", "edges", "nodes", "decisions", "encoder"}
    assert keywords == set(JOBS["search"].settings) - of_files - local_only


def test_the_walk_through_runs(spark, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[2] / "docs/walk-throughs/spark.md").read_text("utf-8")
    names = {}
    exec("\n".join(re.findall("```python\n(.*?)```", page, re.DOTALL)), names)  # noqa: S102
    assert names["spark"] is spark
    assert names["matches"].count() == len(names["local"]) > 0


def test_spark_submit_runs_it_from_the_shell(chapters, tmp_path):
    scripts = Path(sysconfig.get_path("scripts"))
    script = subprocess.check_output([scripts / "siglum-spark", "--script"], text=True).strip()
    expected = local(tmp_path, {"min_score": 120}, inputs=chapters)
    arguments = ["inputs.jsonl", "found", "--min-score", "120"]
    where = {"cwd": tmp_path, "env": {**os.environ, **ENVIRONMENT}, "text": True}
    submit = [scripts / "spark-submit", "--master", "local[2]", "--conf", "spark.ui.enabled=false"]
    subprocess.run([*submit, script, *arguments], check=True, capture_output=True, **where)

    def written(table):
        parts = sorted((tmp_path / "found" / table).glob("part-*"))
        return [json.loads(line) for part in parts for line in part.read_bytes().splitlines()]

    assert written("matches") == expected[0].to_dict("records")
    assert written("clusters") == expected[1]
    again = [scripts / "siglum-spark", *arguments]
    refused = subprocess.run(again, check=False, capture_output=True, **where)
    assert refused.returncode == 2
    assert "error: found/matches exists; give --overwrite" in refused.stderr


def test_a_folder_is_read_as_the_command_line_reads_it(books, tmp_path):
    wrapped = (
        f"*** START OF THE PROJECT GUTENBERG EBOOK ***\n{NOTICE}\n*** END OF THE PROJECT GUTENBERG"
    )
    files = {
        "z.txt": f"\ufeff{NOTICE}".encode(),
        "inner/z.txt": NOTICE.encode("latin-1"),
        "inner/Ann_book.txt": wrapped.encode(),
        "rows.tsv": f'doc_id\ttext\nrow\t"Café.\n{NOTICE}"\n'.encode(),
        "page.md": f"[{NOTICE}](https://example.org)".encode(),
        **{name: (books / name).read_bytes() for name in ("Col.tsv", "Eph.tsv")},
    }
    (tmp_path / "in" / "inner").mkdir(parents=True)
    for name, contents in files.items():
        (tmp_path / "in" / name).write_bytes(contents)
    script = Path(sysconfig.get_path("scripts")) / "siglum-spark"
    command = [script, "in", "found", "--encoding", "latin-1", "--columns", "label"]
    subprocess.run(command, check=True, cwd=tmp_path, env={**os.environ, **ENVIRONMENT})
    parts = sorted((tmp_path / "found" / "matches").glob("part-*"))
    found = [json.loads(line) for part in parts for line in part.read_bytes().splitlines()]
    expected = siglum.search(tmp_path / "in", encoding="latin-1", columns=["label"]).to_polars()
    rows = [{key: it for key, it in row.items() if it is not None} for row in expected.to_dicts()]
    assert len(rows) > 10 and found == rows
    assert sorted(os.listdir(tmp_path / "found")) == ["clusters", "matches"]
