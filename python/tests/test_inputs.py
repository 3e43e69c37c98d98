"""Texts, matrices and tables as Python holds them."""

import datetime
import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import siglum

NOTICE = (
    "Lost on Tuesday between the harbour and the railway station, a brown leather satchel "
    "holding several letters of no value except to their owner."
)


def columns(papers):
    return {"id": list(papers), "text": list(papers.values())}


@pytest.mark.parametrize(
    "shape",
    [
        dict,
        pd.Series,
        lambda papers: [{"id": id, "text": text} for id, text in papers.items()],
        lambda papers: ({"ID": id, "Text": text} for id, text in papers.items()),
        lambda papers: pd.DataFrame(columns(papers)),
        lambda papers: pd.DataFrame(columns(papers)).set_index("id").rename_axis(None),
        lambda papers: pl.DataFrame(columns(papers)),
        lambda papers: pl.LazyFrame(columns(papers)),
        lambda papers: pa.table(columns(papers)),
    ],
)
def test_texts_in_memory_give_what_their_files_give(shape, papers, known):
    from_files = siglum.cluster([known / f"{id}.txt" for id in papers]).to_pandas()
    assert set(from_files["label"]) == {"Hamilton", "Jay", "Madison"}
    pd.testing.assert_frame_equal(siglum.cluster(shape(papers)).to_pandas(), from_files)


@pytest.mark.parametrize("shape", [list, tuple, iter, np.array, pd.Series, pl.Series])
def test_strings_without_names_are_numbered(shape):
    read = siglum.inspect(shape(["one two", "學而時習之"])).to_pandas()
    assert list(read["id"]) == ["text 1", "text 2"]
    assert list(read["words"]) == [2, 5]


@pytest.mark.parametrize(
    "mistyped", ["novels", "my novels/", "my novels/Emma.txt", "~/no such folder", "λόγοι", "./a b"]
)
def test_a_mistyped_path_is_not_studied_as_a_text(mistyped):
    with pytest.raises(FileNotFoundError, match="cannot be read"):
        siglum.inspect(mistyped)


def test_a_string_is_a_path_if_something_is_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my novels").mkdir()
    (tmp_path / "my novels" / "Emma.txt").write_text("handsome, clever and rich")
    assert list(siglum.inspect(["my novels"]).to_pandas()["id"]) == ["Emma"]
    assert list(siglum.inspect(["my novels/ and so on"]).to_pandas()["id"]) == ["text 1"]
    with pytest.raises(siglum.UsageError, match="'my novels', which may be a path"):
        siglum.inspect(["my novels", "and/or so"])
    assert list(siglum.inspect({"note": "my novels"}).to_pandas()["words"]) == [2]


@pytest.mark.parametrize("column", [pd.Series, pl.Series, np.array, pa.array])
def test_a_cell_is_never_a_path(column, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("one two three four")
    assert list(siglum.inspect(column(["notes.txt", "hello"])).to_pandas()["words"]) == [2, 1]
    assert "though they name files" in str(siglum.inspect(column(["notes.txt"])).warnings[0])


def test_a_mask_is_heeded():
    table = np.ma.masked_equal([[1.0, 2.0], [3.0, 9.0], [2.0, 1.0]], 9.0)
    for given in (table, list(table), siglum.Matrix(table)):
        with pytest.raises(siglum.DataError, match="masked"):
            siglum.distances(table=given)
    read = siglum.inspect(np.ma.array(["one two", "hidden"], mask=[False, True]))
    assert list(read.to_pandas()["words"]) == [2]
    assert "passed over" in str(read.warnings[0])


def test_further_columns_are_metadata():
    frame = pd.DataFrame(
        {
            "id": [7, 8],
            "text": [NOTICE, NOTICE],
            "author": ["Ann", None],
            "year": [1851, None],
            "date": [datetime.date(1852, 1, 1), datetime.date(1851, 3, 2)],
        }
    )
    match = siglum.search(frame, columns=["year", "label"]).to_pandas().iloc[0]
    assert (match.source_id, match.target_id) == ("8", "7")
    assert (match.target_year, match.target_label) == ("1851", "Ann")
    assert pd.isna(match.source_year)


def test_a_row_with_no_text_is_passed_over_with_a_warning():
    frame = pd.DataFrame({"id": ["a", "b", "c"], "text": [NOTICE, None, NOTICE]})
    with pytest.warns(siglum.SiglumWarning, match="no text: b"):
        assert len(siglum.search(frame).to_pandas()) == 1


def test_passims_records_read_as_from_their_file(tmp_path):
    locs = [{"loc": 1, "start": 0, "length": 60}, {"loc": 2, "start": 61, "length": 40}]
    records = [
        {"id": id, "series": id[0], "text": NOTICE, "locs": locs} for id in ("a1", "a2", "b")
    ]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    expected = siglum.search(tmp_path / "in.jsonl").to_pandas()
    assert list(expected["source_refs"]) == ["1–2", "1–2"]
    for given in (records, pd.DataFrame(records), pl.DataFrame(records)):
        pd.testing.assert_frame_equal(siglum.search(given).to_pandas(), expected)


def test_the_rows_of_a_frame_are_units_where_units_are_compared(books):
    paths = [books / "Col.tsv", books / "Eph.tsv"]
    expected = siglum.align(*paths).to_pandas()
    col, eph = (pd.read_csv(path, sep="\t", quoting=3) for path in paths)
    units = siglum.inspect(paths, units=True).to_pandas()
    for source, target in [
        ({"Col": col}, eph),
        (units[units["id"] == "Col"], units[units["id"] == "Eph"]),
    ]:
        pd.testing.assert_frame_equal(siglum.align(source, target).to_pandas(), expected)
    plain = siglum.align(col[["id", "text"]], {"Eph": dict(zip(eph["id"], eph["text"]))})
    assert ("Eph.6.22", "Col.4.8") in plain.to_pandas()[["target", "source"]].itertuples(False)


def test_matrices_go_out_and_in(papers):
    counted = siglum.frequencies(papers)
    matrix, expected = counted.to_matrix(), siglum.distances(papers).to_numpy()
    assert (matrix.values.shape, matrix.columns[0], matrix.ids) == ((15, 100), "the", list(papers))
    scores = (matrix.values - matrix.values.mean(0)) / matrix.values.std(0, ddof=1)
    np.testing.assert_allclose(expected, np.abs(scores[:, None] - scores).mean(2))
    frame = counted.to_pandas()
    for table in (
        counted,
        matrix,
        np.asfortranarray(matrix),
        frame,
        frame.set_index("id"),
        counted.to_polars(),
    ):
        np.testing.assert_array_equal(siglum.distances(table=table).to_numpy(), expected)
    assert siglum.cluster(matrix, k=3).to_dict() == siglum.cluster(table=frame, k=3).to_dict()
    assert siglum.map(matrix.values, components=np.int64(3)).to_numpy().shape == (15, 3)


def test_a_term_may_be_called_id():
    counted = siglum.frequencies({"a": "id est id", "b": "est est id"}, word_list=["id", "est"])
    assert list(counted.to_pandas().columns) == ["id", "id", "est"]
    assert list(counted.to_polars().columns) == ["id", "id_", "est"]
    again = siglum.frequencies(
        table=counted.to_pandas().set_index(pd.Index(["a", "b"])).iloc[:, 1:]
    )
    assert (again.to_matrix().ids, again.to_matrix().columns) == (["a", "b"], ["id", "est"])
    assert siglum.frequencies(table=counted.to_pandas()).to_dict()["terms"] == ["id", "est"]


def test_tables_stand_for_their_files():
    texts = {"a": "vnto the king", "b": "unto the queen"}
    keywords = {
        "spellings": {"vnto": "unto"},
        "metadata": pd.DataFrame({"id": ["a", "b"], "label": ['Ann, "the elder"', "Bob"]}),
    }
    found = siglum.frequencies(texts, **keywords)
    assert "vnto" not in found.to_matrix().columns
    assert found.to_dict() == siglum.frequencies(texts, **keywords).to_dict()
    assert "memory:spellings" in [file["path"] for file in found.provenance["inputs"]]
    assert siglum.inspect(texts, **keywords).to_pandas()["label"][0] == 'Ann, "the elder"'

    sides = {"source": {"a": NOTICE, "b": NOTICE}, "target": {"c": NOTICE}}
    assert list(siglum.search(**sides, pairs=[("c", "b")]).to_pandas()["source_id"]) == ["b"]
    sides = {"source": "rector pelagi", "target": "rector aquarum", "preset": "allusions"}
    assert (
        "pelagi → aquarum"
        in siglum.search(**sides, synonyms=[("pelagi", "aquarum")]).to_pandas()["words"][0]
    )
