"""The types of the columns of the tables that may have no row to show them."""

_SIDES = "source_start source_end target_start target_end"
_COUNTS = ("texts words hits", "per_10000")
# For each table, its columns of whole numbers and of other numbers. The rest hold text.
TABLES = {
    "matches": (f"cluster pieces directed {_SIDES}", "score similarity"),
    "clusters": ("cluster start end texts", ""),
    "pieces": (f"match {_SIDES}", ""),
    "path": (f"match words moved {_SIDES}", "bits"),
    "borrowings": ("directed matches words", "share"),
    "parties": ("texts words shared borrowed", "borrowed_share"),
    "links": (
        "block kept changed moved added dropped respelt",
        "confidence similarity score_similarity score_block score_proximity score_order",
    ),
    "decisions": (_SIDES, ""),
    "lexicon": ("count", "share"),
    "blocks": ("block links", ""),
    "hits": ("start end", ""),
    "forms": ("hits", ""),
    "authors": _COUNTS,
    "dates": _COUNTS,
    "texts": (
        "words hits units cluster next_cluster fold",
        "per_10000 score margin probability someone_else firmness",
    ),
    "variants": ("start end", ""),
    "mixed": ("readings further_readings", ""),
    "left_out": ("words", ""),
    "borders": ("first_word", "contrast"),
    "places": ("", "likeness"),
    "ratios": ("", "from to own strangers"),
    "sentences": ("", "weight"),
    "terms": ("", "weight in_text in_candidate in_others zeta primary secondary"),
}


def type_of(table: str, column: str) -> type:
    """That of the column's values."""
    whole, other = TABLES.get(table, ("", ""))
    return int if column in whole.split() else float if column in other.split() else str
