"""Any object with `encode`, as the encoder of a job."""

import hashlib
import inspect
from typing import Any, Protocol

from ._errors import DataError, UsageError


class Encoder(Protocol):
    """What gives one vector for each of a list of strings."""

    def encode(self, sentences: list[str], /) -> Any: ...


class Adapter:
    """What the native half asks of an encoder."""

    def __init__(self, model: Any) -> None:
        # Bytes and strings have an `encode` of another kind.
        if isinstance(model, str | bytes) or not callable(getattr(model, "encode", None)):
            raise UsageError(
                "`encoder` is no encoder; give a model's name or folder, or an object with `encode`"
            )
        self._model = model
        self.name = f"python:{type(model).__module__}.{type(model).__qualname__}"
        self.identity = _identity(model, self.name)
        self._prompt = _prompt(model)
        # The job has a bar of its own.
        has_bar = inspect.ismethod(model.encode) and (
            "show_progress_bar" in inspect.signature(model.encode).parameters
        )
        self._options = {"show_progress_bar": False} if has_bar else {}

    def encode(self, texts: list[str]) -> list[list[float]]:
        vectors = self._model.encode(texts, **self._options)
        try:
            rows = (row.tolist() if hasattr(row, "tolist") else row for row in vectors)
            return [[float(value) for value in row] for row in rows]
        except (TypeError, ValueError):
            raise DataError(
                "`encoder` gave no vectors; its `encode` must give a row of numbers for each string"
            ) from None

    def fits(self, text: str) -> bool:
        window = getattr(self._model, "max_seq_length", None)
        if not window:
            return True
        tokenizer = getattr(self._model, "tokenizer", None)
        if not callable(tokenizer):
            return bool(len(text.split()) <= window)
        tokens = tokenizer(self._prompt + text, truncation=True, max_length=window + 1)
        return bool(len(tokens["input_ids"]) <= window)


def _prompt(model: Any) -> str:
    """What a sentence-transformers model puts before every text."""
    name = getattr(model, "default_prompt_name", None)
    return str(model.prompts[name]) if name else ""


def _identity(model: Any, name: str) -> str | None:
    """What its vectors are cached under: its `cache_key`, or else the digest of its weights."""
    if (key := getattr(model, "cache_key", None)) is not None:
        return f"{name} {key}"
    if not callable(getattr(model, "state_dict", None)):
        return None
    settings = [getattr(model, it, None) for it in ("max_seq_length", "truncate_dim")]
    digest = hashlib.sha256(repr((name, model, _prompt(model), settings)).encode())
    try:
        for weights in model.state_dict().values():
            digest.update(weights.detach().cpu().float().contiguous().numpy().data)
    except (AttributeError, RuntimeError, TypeError):
        return None
    return digest.hexdigest() if model.state_dict() else None
