"""Each function is its command."""

import inspect
import pathlib
import pickle
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

import siglum
from siglum._columns import TABLES, type_of
from siglum._declared import JOBS

REPOSITORY = pathlib.Path(__file__).parents[2]


def function(job):
    return getattr(siglum, job.replace("-", "_"))


def assert_types_are_listed(table, frame):
    for column in frame.iter_columns() if table in TABLES else ():
        assert column.dtype.to_python() is type_of(table, column.name), (table, column.name)


@pytest.mark.parametrize("job", JOBS)
def test_a_function_shows_its_keywords_and_can_be_pickled(job):
    keywords = set(inspect.signature(function(job)).parameters)
    assert {"seed", "overwrite", "progress", "quiet"} < keywords
    assert set(re.findall(r"^    (\w+): \S", function(job).__doc__, re.MULTILINE)) == keywords
    assert function(job).__name__ in siglum.__all__
    assert pickle.loads(pickle.dumps(function(job))) is function(job)


def test_the_leading_arguments_are_those_that_the_manual_shows():
    def leading(job):
        parameters = inspect.signature(function(job)).parameters.values()
        return [one.name for one in parameters if one.kind is one.POSITIONAL_OR_KEYWORD]

    assert leading("cluster") == ["inputs"]
    assert leading("align") == ["source", "target"]
    assert leading("concordance") == ["query", "inputs"]
    assert leading("index") == ["action", "index", "inputs"]
    assert "report" not in inspect.signature(siglum.inspect).parameters


def test_the_stubs_are_as_the_declarations_give_them():
    written = subprocess.check_output([sys.executable, REPOSITORY / "scripts/write_stubs.py"])
    assert written == (REPOSITORY / "python/siglum/_commands.pyi").read_bytes()


def test_no_method_saves_over_a_users_file(tmp_path):
    found = siglum.attribute(["a b", "b c"], known={"A_1": "a b a", "B_1": "b c c"}, quiet=True)
    for save in (
        found.save_report,
        siglum.attribute(known={"A_1": "a b", "B_1": "b c"}).model.save,
    ):
        (tmp_path / "mine.html").write_text("my notes")
        with pytest.raises(siglum.UsageError, match="`overwrite`"):
            save(tmp_path / "mine.html")
        assert (tmp_path / "mine.html").read_text() == "my notes"
        save(tmp_path / "mine.html", overwrite=True)
        save(tmp_path / "mine.html")


@pytest.mark.parametrize(
    ("job", "keywords"),
    [
        ("inspect", {"inputs": "disputed", "units": True}),
        ("cluster", {"inputs": "known", "k": 3}),
        ("consensus", {"inputs": "disputed", "from_": 50, "most_frequent": 150, "seed": 4}),
        ("attribute", {"inputs": "disputed", "known": "known"}),
        ("cross-validate", {"inputs": "known", "folds": 3, "distance": "eder"}),
        ("verify", {"inputs": "disputed", "known": "known", "candidate": "Jay"}),
        ("rolling", {"input": "../new-testament/Mark.tsv"}),
        ("zeta", {"inputs": "known", "primary": "Madison"}),
        ("frequencies", {"inputs": "disputed", "features": "chars:3", "culling": 50}),
        ("distances", {"inputs": "disputed", "distance": "cosine-delta"}),
        ("map", {"inputs": "disputed", "components": 3}),
        ("align", {"source": "../new-testament/Col.tsv", "target": "../new-testament/Eph.tsv"}),
        ("search", {"inputs": "../new-testament", "fold_accents": True}),
        ("search", {"inputs": "known", "group_by": "author"}),
        ("concordance", {"query": "upon the", "inputs": "known", "sort": "right"}),
    ],
)
def test_a_function_gives_the_json_of_its_command(
    job, keywords, corpora, command_line, monkeypatch
):
    monkeypatch.chdir(corpora / "federalist")
    arguments = []
    for name, value in keywords.items():
        flag = "-k" if name == "k" else "--" + name.rstrip("_").replace("_", "-")
        is_leading = name in ("input", "inputs", "query")
        arguments += [value] if is_leading else [flag] if value is True else [flag, value]
    found = function(job)(**keywords)
    assert found.to_dict() == command_line(job, *arguments)
    assert found.summary in found._repr_html_().replace("&#x27;", "'")
    for table in found.tables:
        assert found.to_pandas(table).shape == found.to_polars(table).shape
        assert_types_are_listed(table, found.to_polars(table))


def test_the_wheel_installs_the_command(tmp_path):
    command = shutil.which("siglum", path=sysconfig.get_path("scripts"))

    def run(*arguments):
        return subprocess.run([command, *arguments], capture_output=True, text=True, check=False)

    assert run("--version").stdout == f"siglum {siglum.__version__}\n"
    assert run("cluster", "--nothing").returncode == 2
    missing = run("inspect", tmp_path / "absent")
    assert missing.returncode == 1 and "absent: cannot be read" in missing.stderr


def test_no_optional_library_is_needed():
    program = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "polars", "pyarrow", "pyspark", "sklearn"]))
import siglum
found = siglum.frequencies(["one two two", "two three"], quiet=True)
assert found.to_numpy().shape == (2, 3) and "<table>" in found._repr_html_()
def needs(action):
    try:
        action()
    except ImportError as error:
        print(error)
needs(found.to_pandas)
needs(lambda: siglum.sklearn)
needs(lambda: siglum.spark.search)
"""
    said = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert re.findall("pip install (.*)", said) == [
        "pandas",
        "'siglum[sklearn]'",
        "'siglum[spark]'",
    ]


def test_a_collation_goes_out_and_back_as_a_frame():
    words = "in principio creavit deus caelum et terram"
    witnesses = {
        "A": words,
        "B": words.replace("creavit", "fecit"),
        "C": words.replace(" deus", ""),
    }
    found = siglum.collate(witnesses, base="A")
    assert list(found.to_pandas("apparatus")["lemma"]) == ["creavit", "deus"]
    from_table = siglum.stemma(table=found.to_pandas(), root="A").to_pandas()
    assert sorted(from_table["from"] + from_table["to"]) == ["AB", "AC"]
