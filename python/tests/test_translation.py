import numpy as np
import pytest

import siglum

GERMAN = (
    "Der Hund bellt die ganze Nacht. Ein Vogel singt vor dem Fenster. Das Pferd zieht den Wagen."
)
GREEK = "Το άλογο τραβάει το κάρο. Ο σκύλος γαβγίζει όλη τη νύχτα."
SENSES = [("Hund", "σκύλος"), ("Vogel",), ("Pferd", "άλογο")]


class Animals:
    def __init__(self):
        self.given = []

    def encode(self, texts):
        self.given += texts
        return np.array([[any(it in text for it in sense) for sense in SENSES] for text in texts])


def links(encoder):
    found = siglum.align({"de": GERMAN}, {"el": GREEK}, encoder=encoder)
    return [(link["source"], link["target"], link["basis"]) for link in found.to_dict()["links"]]


def test_any_object_with_encode_is_an_encoder():
    assert links(Animals()) == [("3", "1", "meaning"), ("1", "2", "meaning")]
    found = siglum.search(source={"de": GERMAN}, target={"el": GREEK}, encoder=Animals())
    assert [match["basis"] for match in found.to_dict()["matches"]] == ["meaning", "meaning"]


def test_an_encoder_with_a_key_is_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("SIGLUM_CACHE", str(tmp_path))
    first, second, other = Animals(), Animals(), Animals()
    first.cache_key = second.cache_key = "animals 1"
    assert links(first) == links(second) == links(other)
    assert (len(first.given), len(second.given), len(other.given)) == (5, 0, 5)


def test_a_unit_past_the_window_is_given_in_pieces():
    encoder = Animals()
    encoder.max_seq_length = 5
    encoder.tokenizer = lambda text, **_: {"input_ids": text.split()}
    links(encoder)
    assert max(len(text.split()) for text in encoder.given) <= 5
    assert sorted(" ".join(encoder.given).split()) == sorted(f"{GERMAN} {GREEK}".split())


def test_what_an_encoder_raises_or_gets_wrong_reaches_the_caller():
    encoder = Animals()
    encoder.encode = lambda texts: 1 / 0
    with pytest.raises(ZeroDivisionError):
        links(encoder)
    encoder.encode = lambda texts: [1.0] * len(texts)
    with pytest.raises(siglum.DataError, match="no vectors"):
        links(encoder)
    with pytest.raises(siglum.UsageError, match="no encoder"):
        links(object())
    with pytest.raises(FileNotFoundError, match="no name on the hub"):
        links("LaBSE")


def test_a_translation_takes_a_dict_as_its_dictionary():
    greek = (
        "Ο σκύλος γαβγίζει όλη τη νύχτα. Ένα πουλί τραγουδά στο παράθυρο. Το άλογο τραβάει το κάρο."
    )
    words = {
        "Hund": "σκύλος",
        "Nacht": "νύχτα",
        "Vogel": "πουλί",
        "Pferd": "άλογο",
        "Wagen": "κάρο",
    }
    found = siglum.align({"de": GERMAN}, {"el": greek}, translation=True, dictionary=words)
    groups = found.to_pandas()
    assert list(groups["source_refs"]) == list(groups["target_refs"]) == ["1", "2", "3"]


def test_decisions_may_be_a_list_of_dicts():
    decision = {"decision": "keep", "source_id": "de", "source": 3, "target_id": "el", "target": 1}
    found = siglum.align({"de": GERMAN}, {"el": GREEK}, encoder=Animals(), decisions=[decision])
    assert found.to_pandas()["decision"][0] == "keep"
    assert list(found.to_pandas("decisions")["fit"]) == ["same"]
