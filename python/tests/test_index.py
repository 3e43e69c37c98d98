"""A saved index."""

import pandas as pd
import pytest

import siglum


def test_an_index_is_made_searched_and_changed(books, command_line, tmp_path):
    folder = tmp_path / "index"
    siglum.index("add", folder, [books / "Col.tsv", books / "Mark.tsv"], memory="64MB")
    note = {"id": "note", "text": "Lost on Tuesday, a brown leather satchel.", "year": 1851}
    assert siglum.index("add", folder, note).to_dict()["added"] == ["note"]
    assert siglum.index("list", folder).to_dict() == command_line("index", "list", folder)
    for only in ("year>1800", {"year": 1851}):
        assert list(siglum.index(index=folder, only=only).to_pandas()["id"]) == ["note"]

    found = siglum.search(index=folder, phrase="brown leather satchel")
    match = found.to_pandas().iloc[0]
    with pytest.raises(KeyError, match="only extracts"):
        found.text("note")
    assert note["text"][match.source_start : match.source_end] == "brown leather satchel."
    hit = siglum.concordance("leath*", index=folder).to_pandas().iloc[0]
    assert note["text"][hit.start : hit.end] == hit.found == "leather"

    siglum.index("remove", folder, ids=["note", "Mark"])
    assert siglum.index("check", folder).to_dict()["size"]["texts"] == 1
    pd.testing.assert_frame_equal(
        siglum.search(index=folder, target=books / "Eph.tsv").to_pandas(),
        siglum.search(source=books / "Col.tsv", target=books / "Eph.tsv").to_pandas(),
    )
    with pytest.raises(siglum.UsageError, match='give `action="remove"`'):
        siglum.index("list", folder, ids="Col")
