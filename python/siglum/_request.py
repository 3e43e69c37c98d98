"""A function's keywords, turned into a request and run."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import Any

from . import _matrix, _native, _texts
from ._declared import Job, Setting
from ._encoder import Adapter
from ._errors import SiglumError, SiglumWarning, UsageError, warn
from ._finding import Finding
from ._frames import is_a, written
from ._model import Model
from ._progress import listening
from ._scratch import Scratch

# What may be a path, and of those what is written to a file if it is not.
_FILES = {"table", "result", "model"}
_PATHS = {"path", "terms", "frequencies", "encoder", *_FILES}


def run(job: Job, arguments: Mapping[str, Any]) -> Finding:
    """Run a job on the arguments of its function."""
    keywords = dict(arguments)
    quiet, progress = keywords.pop("quiet", False), keywords.pop("progress", None)
    if quiet and progress is None:
        progress = False
    for texts, table in (("inputs", "table"), ("known", "known_table")):
        if table in job.settings and _matrix.is_matrix(keywords.get(texts)):
            if keywords.get(table) is not None:
                raise UsageError(f"`{texts}` is a matrix too; give it or `{table}`")
            keywords[table] = keywords.pop(texts)

    with closing(Scratch()) as scratch:
        request = Request(job, keywords, scratch)
        given = request.settings.keys() & {"known", "model", "table", "known_table"}
        fits = job.name == "train" or (job.name == "attribute" and given == {"known"})
        if fits and "save_model" not in request.settings:
            request.settings["save_model"] = str(scratch.place("save_model"))
        try:
            with listening(progress) as listener:
                found = _native.run(request.settings, scratch.folder, request.encoder, listener)
        except SiglumError as error:
            raise type(error)(scratch.reworded(error.parts)) from None
        warnings = request.warnings + [
            SiglumWarning(scratch.reworded(message), kind, texts)
            for message, kind, texts in json.loads(found.warnings())
        ]
        saved = request.settings.get("save_model", "")
        model = Model.load(saved) if os.path.isfile(saved) else None
    for warning in () if quiet else warnings:
        warn(warning)
    return Finding(found, warnings, model)


class Request:
    """The settings of a job, as plain values."""

    def __init__(self, job: Job, keywords: Mapping[str, Any], scratch: Scratch) -> None:
        self._scratch = scratch
        self.encoder: Adapter | None = None
        self.warnings: list[SiglumWarning] = []
        self.settings: dict[str, Any] = {"job": job.name}
        for keyword, value in keywords.items():
            if value is not None:
                setting = job.settings[keyword]
                self.settings[setting.name] = self._value(setting, value)

    def _value(self, setting: Setting, value: Any) -> object:
        name, takes = setting.keyword, setting.takes
        if takes in ("texts", "units"):
            reader = _texts.Reader(name, takes == "units")
            inputs = reader.all(value) if setting.is_list else reader.one(value)
            self.warnings += reader.warnings
            return inputs
        if takes in _PATHS and isinstance(value, str | os.PathLike):
            return _texts.path(value)
        if takes == "encoder":
            self.encoder = Adapter(value)
            return self.encoder.name
        if takes in _FILES:
            return self._scratch.file(name, value)
        if takes == "frequencies" and not isinstance(value, Mapping):
            matrix = value.to_matrix() if isinstance(value, Finding) else value
            return _matrix.table(matrix, name)
        if name == "only" and isinstance(value, Mapping):
            pairs = [[str(column), written(cell)] for column, cell in value.items()]
            return pairs if takes == "pair" else ["=".join(pair) for pair in pairs]
        return plain(value)


def plain(value: Any) -> object:
    """NumPy's numbers and arrays, and any other collection, as Python's own."""
    if is_a(value, "numpy", "generic") or is_a(value, "numpy", "ndarray"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return _texts.path(value)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    # The order of a set differs from run to run.
    if isinstance(value, set | frozenset):
        return [plain(item) for item in sorted(value, key=str)]
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [plain(item) for item in value]
    return value
