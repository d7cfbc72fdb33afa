"""How Python's values reach the C++ library, and how its long calls answer."""

from __future__ import annotations

import json
import logging
import math
import os
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from . import _native
from .position import Position

Config = str | os.PathLike[str] | Mapping[str, Any]
"""A built-in name, the path of a JSON file, or what such a file would hold."""

Document = dict[str, Any]
"""What a command prints with --json."""


class Progress(NamedTuple):
    """How far a long call has got, in its own unit. `total` is None if the end cannot be foreseen."""

    done: int
    total: int | None
    status: str


OnProgress = Callable[[Progress], object]


def listeners(
    progress: OnProgress | None,
) -> tuple[Callable[[float, float, str], object] | None, Callable[[bytes], object]]:
    """The last two arguments of a long call."""

    def on_progress(done: float, total: float, status: str) -> None:
        assert progress is not None
        progress(Progress(math.ceil(done), math.ceil(total) or None, status))

    def on_note(sentence: bytes) -> None:
        logging.getLogger("boardwright").info("%s", os.fsdecode(sentence))

    return None if progress is None else on_progress, on_note


def as_seed(number: int) -> int:
    return number % 2**64


def given(**settings: object) -> dict[str, object]:
    return {key: value for key, value in settings.items() if value is not None}


class Configured:
    """What can stand for its own config inside another."""

    __slots__ = ()
    _config: object


class Scope:
    """A library that knows the Python functions which some configs hold. It keeps them alive."""

    def __init__(self) -> None:
        self.library = _native.Library()
        self._scorers: dict[str, tuple[object, Callable[[_native.Board], float]]] = {}

    def reference(self, config: object) -> str:
        """A name or a path as it is, and a mapping as JSON."""
        if isinstance(config, (str, os.PathLike)):
            return os.fsdecode(config)
        if not isinstance(config, Mapping):
            raise TypeError(f"a config is a name, a path or a dict, not {type(config).__name__}")
        return self.json(config)

    def json(self, value: object) -> str:
        try:
            return json.dumps(value, default=self._plain, ensure_ascii=False, allow_nan=False)
        except ValueError as error:
            raise _native.Error(f"{value!r} cannot be a config: {error}") from None

    def _plain(self, value: Any) -> object:
        if isinstance(value, Configured):
            return value._config
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if isinstance(value, Mapping):
            return dict(value)
        if callable(value):
            return self._name_of(value)
        # NumPy's arrays and numbers.
        if hasattr(value, "tolist"):
            return value.tolist()
        raise TypeError(f"a config cannot hold a {type(value).__name__}")

    def _name_of(self, function: Callable[[Position], float]) -> str:
        for name, (known, _) in self._scorers.items():
            if known is function:
                return name
        # The prefix keeps it from hiding a built-in evaluator.
        stem = "python_" + re.sub("[^a-z0-9]+", "_", label_of(function).lower()).strip("_")
        name, copy = stem, 1
        while name in self._scorers:
            copy += 1
            name = f"{stem}_{copy}"
        self._scorers[name] = function, _scorer(function)
        self.library.add_evaluator(name, self._scorers[name][1])
        return name


def label_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def _scorer(function: Callable[[Position], float]) -> Callable[[_native.Board], float]:
    def score(board: _native.Board) -> float:
        pawns = function(Position(board))
        if not hasattr(pawns, "__float__") or math.isnan(pawns):
            raise _native.Error(
                f"the evaluator {label_of(function)} gave {pawns!r}, and not a number, for {board.fen()}"
            )
        return float(pawns)

    return score
