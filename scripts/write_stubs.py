"""Prints python/siglum/_commands.pyi, from the declarations of the siglum that is installed."""

from siglum._declared import JOBS, Job, Setting

TYPES = {
    "count": "int",
    "number": "float",
    "name": "str",
    "pair": "Mapping[str, object]",
    "texts": "Texts | Matrix",
    "units": "Texts",
    "frequencies": "Figures",
    "terms": "Path | Iterable[str]",
    "path": "Path",
    "table": "Table",
    "result": "Finding | Table",
    "model": "Model | Path",
    "encoder": "Encoder | Path",
}
LISTS = {"count": "int | Iterable[int]", "name": "Names"}
HEAD = """# Written by scripts/write_stubs.py. To change it, change a job's struct.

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
    quiet: bool"""


def annotation(setting: Setting) -> str:
    if setting.takes == "flag":
        return "bool"
    if setting.choices:
        return "Literal[" + ", ".join(f'"{choice}"' for choice in setting.choices) + "] | None"
    return (TYPES | LISTS if setting.is_list else TYPES)[setting.takes] + " | None"


def stub(job: Job, shared: list[str]) -> str:
    own = [setting for keyword, setting in job.settings.items() if keyword not in shared]
    parameters = [
        f"{one.keyword}: {annotation(one)} = {False if one.takes == 'flag' else None}"
        for one in own
    ]
    if keyword_only := sum(not one.leads for one in own):
        parameters.insert(-keyword_only, "*")
    listed = "".join(f"    {one},\n" for one in [*parameters, "**options: Unpack[_Shared]"])
    summary = job.about.split("\n")[0]
    return f'\ndef {job.name.replace("-", "_")}(\n{listed}) -> Finding:\n    """{summary}"""'


def main() -> None:
    first, *others = JOBS.values()
    shared = [
        keyword
        for keyword, setting in first.settings.items()
        if setting.is_shared and all(keyword in job.settings for job in others)
    ]
    print(HEAD)
    for keyword in shared:
        print(f"    {keyword}: {annotation(first.settings[keyword])}")
    for job in JOBS.values():
        print(stub(job, shared))


if __name__ == "__main__":
    main()
