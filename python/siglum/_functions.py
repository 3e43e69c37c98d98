"""A job as a function, with its signature and its docstring."""

import inspect
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from ._declared import Job
from ._errors import UsageError
from ._finding import Finding
from ._frames import Frame
from ._matrix import Matrix
from ._request import run
from ._texts import Path

Names: TypeAlias = str | Iterable[str]
Table: TypeAlias = Path | Frame | Mapping[Any, Any] | Iterable[Any]
Figures: TypeAlias = Table | Matrix | Finding

# What Python may give for each kind of value, besides what the command line takes.
_ALSO = {
    "texts": "Give paths, strings, a dict of id to string, or a frame.",
    "units": "The rows of a frame are the units of one text.",
    "frequencies": "It may be an array, a `Matrix`, a frame or a finding.",
    "terms": "Give a file, or a list of terms.",
    "table": "It may be a frame, a list of dicts, or pairs.",
    "result": "It may be a finding or a frame.",
    "model": "It may be a `Model`.",
    "encoder": "It may be any object with `encode`, such as a `SentenceTransformer`.",
    "pair": "Give a dict.",
}
_OF_PYTHON = {
    "progress": "Whether to show progress, or a function of the stage, the steps done and their "
    "total. By default it shows in a terminal or a notebook, after a second.",
    "quiet": "No progress and no warnings. The finding still has them.",
}


def function(job: Job) -> Callable[..., Finding]:
    """The function that runs `job`."""
    name = job.name.replace("-", "_")
    parameters = [
        _parameter(keyword, setting.leads, setting.takes == "flag")
        for keyword, setting in job.settings.items()
    ]
    parameters += [_parameter(keyword, False, keyword == "quiet") for keyword in _OF_PYTHON]
    signature = inspect.Signature(parameters, return_annotation=Finding)

    def command(*given: Any, **keywords: Any) -> Finding:
        refuse_others(name, keywords, list(signature.parameters))
        return run(job, signature.bind(*given, **keywords).arguments)

    command.__name__ = command.__qualname__ = name
    command.__module__, command.__doc__ = __package__, _docstring(job)
    vars(command)["__signature__"] = signature
    return command


def _parameter(name: str, leads: bool, is_flag: bool) -> inspect.Parameter:
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD if leads else inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=False if is_flag else None)


def _docstring(job: Job) -> str:
    meanings = {
        keyword: f"{setting.help} {_ALSO.get(setting.takes, '')}"
        + (f"One of {', '.join(setting.choices)}." if setting.choices else "")
        for keyword, setting in job.settings.items()
    }
    lines = [textwrap.fill(paragraph, 88) + "\n" for paragraph in job.about.split("\n\n")]
    lines += ["Args:"] + [
        textwrap.fill(f"{name}: {meaning}", 88, initial_indent=" " * 4, subsequent_indent=" " * 8)
        for name, meaning in (meanings | _OF_PYTHON).items()
    ]
    return "\n".join(lines)


def refuse_others(function: str, given: Iterable[str], known: list[str]) -> None:
    """Refuse a keyword that is not `known`, and suggest the nearest."""
    for name in given:
        if name not in known:
            import difflib

            near = difflib.get_close_matches(name, known, 1)
            mend = f"did you mean `{near[0]}`?" if near else "see its docstring"
            raise UsageError(f"`{function}()` has no keyword `{name}`; {mend}")
