"""What can be read from a finding."""

import copy
import html
import os
import pickle
import re
import shutil
import subprocess

import pandas as pd
import pytest

import siglum

SHARED = "Ἐν ἀρχῇ ἦν ὁ λόγος, καὶ ὁ λόγος ἦν πρὸς τὸν θεόν, καὶ θεὸς ἦν ὁ λόγος."
TEXTS = {
    "a": f"\ufeff😀𐤀 e\u0301te\u0301.\r\n{SHARED}",
    "b": f"学而时习之。🙂🙂\r\n\r\n{SHARED} Fin.",
}


def test_offsets_slice_strings():
    found = siglum.search(TEXTS, preset="quotations")
    match = found.to_pandas().iloc[0]
    assert TEXTS["a"][match.source_start : match.source_end] == SHARED
    assert TEXTS["b"][match.target_start : match.target_end] == SHARED
    step = found.to_dict()["matches"][0]["path"][0]["target"]
    assert TEXTS["b"][step["start"] : step["end"]] == SHARED[:-1]
    span = siglum.align({"a": TEXTS["a"]}, {"b": TEXTS["b"]}).to_dict()["links"][0]["target_span"]
    assert SHARED in TEXTS["b"][span["start"] : span["end"]]


def test_offsets_slice_the_texts_of_files(books):
    found = siglum.search([books / "Col.tsv", books / "Eph.tsv"])
    passages = found.to_pandas("clusters")
    assert len(passages) > 4
    for passage in passages.itertuples():
        assert found.text(passage.id)[passage.start : passage.end] == passage.text
    with pytest.raises(KeyError, match="both called"):
        siglum.search(source={"a": TEXTS["a"]}, target={"a": TEXTS["b"]}).text("a")


def test_the_main_table_is_the_csv(known, disputed, tmp_path):
    found = siglum.attribute(disputed, known=known, output=tmp_path / "who.csv")
    pd.testing.assert_frame_equal(found.to_pandas(), pd.read_csv(tmp_path / "who.csv"))
    assert set(found.to_pandas()["nearest"]) == {"Madison"}
    assert str(found).startswith(found.summary) and "runner_up" in str(found)
    with pytest.raises(
        siglum.UsageError, match="choose `table` from texts, places, limits, evidence"
    ):
        found.to_pandas("text")
    with pytest.raises(siglum.UsageError, match="no matrix"):
        found.to_numpy()


def test_a_frame_has_text_as_it_is_and_an_empty_one_its_columns():
    assert siglum.inspect({"=1+1": "a b"}).to_pandas()["id"][0] == "=1+1"
    nothing = siglum.search(["one two", "three four"]).to_pandas()
    assert nothing.empty and "source_start" in nothing.columns


def test_the_report_is_the_command_lines(papers, tmp_path):
    found = siglum.distances(papers, report=tmp_path / "a.html", svg=tmp_path / "figures")
    found.save_report(tmp_path / "b.html")
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
    assert found.figures()["map"] == (tmp_path / "figures" / "map.svg").read_text(encoding="utf-8")
    with pytest.raises(siglum.UsageError, match="no report"):
        siglum.inspect(papers).to_html()


def test_a_notebook_gets_one_frame_and_no_style():
    found = siglum.search({"<script>a": SHARED, '"></iframe>': SHARED}, preset="quotations")
    shown = found._repr_html_()
    assert re.findall("<[^ >]*", shown) == ["<iframe", "</iframe"]
    page = html.unescape(re.search('srcdoc="([^"]*)"', shown)[1])
    assert page.replace('<base href="about:srcdoc">', "") == found.to_html()
    assert "<script" not in siglum.inspect({"<script>a": "<script>"})._repr_html_()


def test_in_a_browser_the_notebook_keeps_its_style(papers, tmp_path):
    names = ["chromium", "chromium-browser", "google-chrome"]
    browser = next(filter(None, map(shutil.which, names)))
    probe = "<script>document.title = getComputedStyle(document.body).maxWidth</script>"
    found = siglum.cluster(papers)

    def widest(output):
        page = tmp_path / "notebook.html"
        page.write_text(f"<meta charset=utf-8><body>{output}{probe}", encoding="utf-8")
        flags = "--headless --disable-gpu --disable-background-networking"
        flags += " --disable-component-update --disable-sync --disable-quic --no-first-run"
        flags += " --no-sandbox" if os.geteuid() == 0 else ""
        profile = f"--user-data-dir={tmp_path / 'profile'}"
        command = [browser, *flags.split(), profile, "--dump-dom", page.as_uri()]
        dumped = subprocess.run(command, capture_output=True, check=True, encoding="utf-8")
        return re.search("<title>(.*?)</title>", dumped.stdout)[1]

    assert widest(found._repr_html_()) == "none"
    assert widest(re.search("<style>.*?</style>", found.to_html(), re.DOTALL)[0]) == "992px"


def test_a_model_is_the_command_lines_file(known, disputed, command_line, tmp_path):
    expected = command_line("attribute", "--known", known, disputed, "--save-model", tmp_path / "a")
    model = siglum.attribute(known=known).model
    model.save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert model == siglum.Model.load(tmp_path / "a") == copy.deepcopy(model)
    again = pickle.loads(pickle.dumps(model))
    assert again.kind == "attribution"
    assert siglum.attribute(disputed, model=again).to_dict()["texts"] == expected["texts"]


def test_a_file_that_is_no_model_is_refused(papers, tmp_path):
    (tmp_path / "model.json").write_text('{"format": "siglum-attribution-model", "version": 1}')
    with pytest.raises(siglum.DataError, match="damaged"):
        siglum.Model.load(tmp_path / "model.json")
    with pytest.raises(FileNotFoundError):
        siglum.Model.load(tmp_path / "absent.json")
    with pytest.raises(siglum.DataError, match="^`model`: this is a siglum-attribution-model file"):
        siglum.align("a b", "a b", model=siglum.attribute(known=papers).model)
    assert not hasattr(siglum.inspect(papers), "model")


def test_a_finding_can_be_pickled_with_all_that_it_shows():
    for found in (siglum.search(TEXTS, preset="quotations"), siglum.distances(TEXTS)):
        again = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(found))))
        assert (again.to_dict(), str(again)) == (found.to_dict(), str(found))
        assert again._repr_html_() == found._repr_html_()
        assert [it.kind for it in again.warnings] == [it.kind for it in found.warnings]
        for table in found.tables:
            pd.testing.assert_frame_equal(again.to_pandas(table), found.to_pandas(table))
    assert copy.deepcopy(siglum.search(TEXTS, preset="quotations")).text("a") == TEXTS["a"]


def test_an_empty_table_keeps_its_types():
    full = siglum.search(TEXTS, preset="quotations")
    empty = siglum.search({"a": "one two", "b": "three four"})
    assert len(empty.to_pandas()) == 0
    assert empty.to_polars().schema == full.to_polars().schema
    numbers = [frame.to_pandas().select_dtypes("number").dtypes for frame in (empty, full)]
    pd.testing.assert_series_equal(*numbers)
