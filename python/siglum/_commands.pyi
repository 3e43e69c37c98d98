# Written by scripts/write_stubs.py. To change it, change a job's struct.

from collections.abc import Iterable, Mapping
from typing import Literal

from typing_extensions import TypedDict, Unpack

from ._encoder import Encoder
from ._finding import Finding
from ._functions import Figures, Names, Table
from ._matrix import Matrix
from ._model import Model
from ._progress import Listener
from ._texts import Path, Texts

class _Shared(TypedDict, total=False):
    progress: bool | Listener | None
    quiet: bool
    output: Path | None
    overwrite: bool
    format: Literal["table", "json", "csv"] | None
    seed: int | None
    threads: int | None
    metadata: Table | None
    label_from: str | None
    encoding: str | None
    keep: Names | None
    drop: Names | None
    split: str | None
    rows: Literal["texts", "units"] | None
    join_pages: bool
    ignore_scheme: bool
    skip_unreadable: bool
    spaced_words: bool
    split_elisions: bool
    keep_hyphens: bool
    join_hyphens: bool
    fold_accents: bool
    spellings: Table | None

def inspect(
    inputs: Texts | Matrix | None = None,
    *,
    units: bool = False,
    **options: Unpack[_Shared],
) -> Finding:
    """Show what was read from each file, and what looks wrong."""

def cluster(
    inputs: Texts | Matrix | None = None,
    *,
    table: Figures | None = None,
    k: int | None = None,
    method: str | None = None,
    distance: str | None = None,
    linkage: str | None = None,
    support: bool = False,
    colour_by: str | None = None,
    newick: Path | None = None,
    edges: Path | None = None,
    markers: Names | None = None,
    weight: Mapping[str, object] | None = None,
    scaling: str | None = None,
    norm: float | None = None,
    starts: int | None = None,
    features: str | None = None,
    sample_size: int | None = None,
    sample_step: int | None = None,
    random_samples: int | None = None,
    most_frequent: int | None = None,
    start_rank: int | None = None,
    culling: float | None = None,
    stop_words: Path | Iterable[str] | None = None,
    word_list: Path | Iterable[str] | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Group texts by author, and find how many authors there are."""

def consensus(
    inputs: Texts | Matrix | None = None,
    *,
    table: Figures | None = None,
    from_: int | None = None,
    step: int | None = None,
    min_support: float | None = None,
    distance: str | None = None,
    linkage: str | None = None,
    colour_by: str | None = None,
    newick: Path | None = None,
    edges: Path | None = None,
    features: str | None = None,
    sample_size: int | None = None,
    sample_step: int | None = None,
    random_samples: int | None = None,
    most_frequent: int | None = None,
    start_rank: int | None = None,
    culling: float | None = None,
    stop_words: Path | Iterable[str] | None = None,
    word_list: Path | Iterable[str] | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Find the groups that hold over a range of word counts: stylo's consensus tree and network."""

def attribute(
    inputs: Texts | Matrix | None = None,
    *,
    known: Texts | Matrix | None = None,
    split_known: str | None = None,
    known_table: Figures | None = None,
    table: Figures | None = None,
    model: Model | Path | None = None,
    save_model: Path | None = None,
    classifier: str | None = None,
    distance: str | None = None,
    complete: bool = False,
    someone_else: float | None = None,
    prior: Mapping[str, object] | None = None,
    features: str | None = None,
    sample_size: int | None = None,
    sample_step: int | None = None,
    random_samples: int | None = None,
    most_frequent: int | None = None,
    start_rank: int | None = None,
    culling: float | None = None,
    stop_words: Path | Iterable[str] | None = None,
    word_list: Path | Iterable[str] | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Name the author of each questioned text, or say that it is none of the known ones."""

def cross_validate(
    inputs: Texts | Matrix | None = None,
    *,
    table: Figures | None = None,
    folds: int | None = None,
    classifier: str | None = None,
    distance: str | None = None,
    features: str | None = None,
    sample_size: int | None = None,
    sample_step: int | None = None,
    random_samples: int | None = None,
    most_frequent: int | None = None,
    start_rank: int | None = None,
    culling: float | None = None,
    stop_words: Path | Iterable[str] | None = None,
    word_list: Path | Iterable[str] | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Test how often attribution is right on texts whose authors are known."""

def verify(
    inputs: Texts | Matrix | None = None,
    *,
    known: Texts | Matrix | None = None,
    split_known: str | None = None,
    known_table: Figures | None = None,
    table: Figures | None = None,
    model: Model | Path | None = None,
    problems: Path | None = None,
    truth: Path | None = None,
    answers: Path | None = None,
    candidate: str | None = None,
    prior_odds: float | None = None,
    method: str | None = None,
    trials: int | None = None,
    term_share: float | None = None,
    imposter_share: float | None = None,
    accept: float | None = None,
    reject: float | None = None,
    distance: str | None = None,
    features: str | None = None,
    sample_size: int | None = None,
    sample_step: int | None = None,
    random_samples: int | None = None,
    most_frequent: int | None = None,
    start_rank: int | None = None,
    culling: float | None = None,
    stop_words: Path | Iterable[str] | None = None,
    word_list: Path | Iterable[str] | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Weigh the evidence that one author wrote a text."""

def rolling(
    input: Texts | None = None,
    *,
    known: Texts | Matrix | None = None,
    split_known: str | None = None,
    window: int | None = None,
    step: int | None = None,
    classifier: str | None = None,
    distance: str | None = None,
    complete: bool = False,
    someone_else: float | None = None,
    prior: Mapping[str, object] | None = None,
    features: str | None = None,
    sample_size: int | None = None,
    sample_step: int | None = None,
    random_samples: int | None = None,
    most_frequent: int | None = None,
    start_rank: int | None = None,
    culling: float | None = None,
    stop_words: Path | Iterable[str] | None = None,
    word_list: Path | Iterable[str] | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Attribute a window that moves along one text, to find where the hand changes."""

def zeta(
    inputs: Texts | Matrix | None = None,
    primary: str | None = None,
    *,
    secondary: str | None = None,
    group_by: str | None = None,
    segment: int | None = None,
    list_length: int | None = None,
    features: str | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Find the words that one group of texts prefers and avoids, by Craig's Zeta."""

def frequencies(
    inputs: Texts | Matrix | None = None,
    *,
    table: Figures | None = None,
    stylo_table: Path | None = None,
    stylo_word_list: Path | None = None,
    features: str | None = None,
    sample_size: int | None = None,
    sample_step: int | None = None,
    random_samples: int | None = None,
    most_frequent: int | None = None,
    start_rank: int | None = None,
    culling: float | None = None,
    stop_words: Path | Iterable[str] | None = None,
    word_list: Path | Iterable[str] | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Count the most frequent words or n-grams, as percentages of each text."""

def distances(
    inputs: Texts | Matrix | None = None,
    *,
    table: Figures | None = None,
    distance: str | None = None,
    colour_by: str | None = None,
    stylo_distances: Path | None = None,
    edges: Path | None = None,
    features: str | None = None,
    sample_size: int | None = None,
    sample_step: int | None = None,
    random_samples: int | None = None,
    most_frequent: int | None = None,
    start_rank: int | None = None,
    culling: float | None = None,
    stop_words: Path | Iterable[str] | None = None,
    word_list: Path | Iterable[str] | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Measure the distance between every two texts."""

def map(
    inputs: Texts | Matrix | None = None,
    *,
    table: Figures | None = None,
    method: str | None = None,
    distance: str | None = None,
    components: int | None = None,
    colour_by: str | None = None,
    features: str | None = None,
    sample_size: int | None = None,
    sample_step: int | None = None,
    random_samples: int | None = None,
    most_frequent: int | None = None,
    start_rank: int | None = None,
    culling: float | None = None,
    stop_words: Path | Iterable[str] | None = None,
    word_list: Path | Iterable[str] | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Place texts on the axes along which they differ most: PCA or MDS."""

def align(
    source: Texts | None = None,
    target: Texts | None = None,
    *,
    translation: bool = False,
    encoder: Encoder | Path | None = None,
    dictionary: Table | None = None,
    method: str | None = None,
    model: Model | Path | None = None,
    threshold: float | None = None,
    features: Names | None = None,
    range: str | None = None,
    exact: bool = False,
    no_words: bool = False,
    decisions: Table | None = None,
    languages: Names | None = None,
    tmx: Path | None = None,
    lexicon: Path | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Find which verse, line or sentence of a text came from where."""

def train(
    source: Texts | None = None,
    target: Texts | None = None,
    hypothesis: Table | None = None,
    *,
    range: str | None = None,
    only: Mapping[str, object] | None = None,
    method: str | None = None,
    features: Names | None = None,
    save_model: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Fit the model of alignment to your own view of which passages came from where."""

def evaluate(
    result: Finding | Table | None = None,
    gold: Table | None = None,
    *,
    source: Texts | None = None,
    target: Texts | None = None,
    range: str | None = None,
    only: Mapping[str, object] | None = None,
    against: Finding | Table | None = None,
    at: int | Iterable[int] | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Score the result of an alignment or a search against the right answers."""

def search(
    inputs: Texts | Matrix | None = None,
    *,
    source: Texts | Matrix | None = None,
    target: Texts | Matrix | None = None,
    phrase: Names | None = None,
    index: Path | None = None,
    only: Names | None = None,
    memory: str | None = None,
    pairs: Table | None = None,
    within: bool = False,
    ignore: Texts | Matrix | None = None,
    library: Texts | Matrix | None = None,
    synonyms: Table | None = None,
    encoder: Encoder | Path | None = None,
    preset: str | None = None,
    min_score: float | None = None,
    max_gap: int | None = None,
    max_omission: int | None = None,
    max_repeats: int | None = None,
    max_matches: int | None = None,
    keep_overshadowed: bool = False,
    decisions: Table | None = None,
    columns: Names | None = None,
    group_by: str | None = None,
    edges: Path | None = None,
    nodes: Path | None = None,
    passim_pairs: Path | None = None,
    passim_clusters: Path | None = None,
    pan: Path | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Find the passages that the texts of a corpus share."""

def concordance(
    query: str | None = None,
    inputs: Texts | Matrix | None = None,
    *,
    index: Path | None = None,
    only: Names | None = None,
    sort: str | None = None,
    max_hits: int | None = None,
    context: int | None = None,
    group_by: str | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """List and count every place of a word or phrase."""

def collate(
    inputs: Texts | Matrix | None = None,
    *,
    table: Table | None = None,
    lacuna: int | None = None,
    base: str | None = None,
    with_spellings: bool = False,
    apparatus: Path | None = None,
    latex: Path | None = None,
    tei: Path | None = None,
    collatex: Path | None = None,
    nexus: Path | None = None,
    graph: Path | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Align the witnesses of one text word by word, and write their apparatus."""

def stemma(
    inputs: Texts | Matrix | None = None,
    *,
    table: Table | None = None,
    lacuna: int | None = None,
    root: str | None = None,
    dot: Path | None = None,
    newick: Path | None = None,
    report: Path | None = None,
    svg: Path | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Find which witnesses of a text were copied from which."""

def index(
    action: Literal["add", "remove", "list", "check"] | None = None,
    index: Path | None = None,
    inputs: Texts | Matrix | None = None,
    *,
    replace: bool = False,
    ids: Names | None = None,
    only: Names | None = None,
    memory: str | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Save a library as an index, which a search then reads in a moment."""

def datasets(
    folder: Path | None = None,
    *,
    download_novels: bool = False,
    mirror: str | None = None,
    **options: Unpack[_Shared],
) -> Finding:
    """Write the Federalist and the Greek New Testament to a folder, to have something to try."""
