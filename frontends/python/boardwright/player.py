"""Players, which search, and evaluators, which judge at a glance."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any

from . import _native
from ._calls import Config, Configured, Document, OnProgress, Scope, as_seed, given, label_of, listeners
from .game import Game
from .position import Position

Score = Callable[[Position], float]
"""An evaluator as a function: it gives White's lead in pawns. It may be called on any thread."""


@dataclass(frozen=True)
class Line:
    """Moves with their value for White, which a player that gives no score leaves as None."""

    pv: list[str]
    score: float | None
    pawns: float | None
    win_in_plies: int | None
    win_is_shortest: bool | None
    proven_draw: bool


@dataclass(frozen=True)
class Analysis(Line):
    """The best line, and what the search took. The fields are those of `analyse --json`."""

    best_move: str
    evaluator: str | None
    depth: int
    nodes: int
    seconds: float
    lines: list[Line]


@dataclass(frozen=True)
class Evaluation:
    """A static score for White, in units of which `pawn` make a pawn. The fields are those of `eval --json`."""

    evaluator: str
    score: float
    pawn: float
    terms: dict[str, float]

    @property
    def pawns(self) -> float:
        return self.score / self.pawn


def _fields_of(kind: Any, document: Document) -> Document:
    return {field.name: document[field.name] for field in fields(kind)}


def _label(value: object) -> str:
    if isinstance(value, Evaluator):
        return _label(value._config)
    if isinstance(value, Mapping):
        return str(value.get("name", "custom"))
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return label_of(value) if callable(value) else json.dumps(value) if isinstance(value, bool) else str(value)


def _with_settings(player: Config, settings: dict[str, Any]) -> Config:
    if not settings:
        return dict(player) if isinstance(player, Mapping) else player
    if isinstance(player, Mapping):
        return {**player, **settings}
    if isinstance(player, str) and "=" in player and not os.path.exists(player):
        raise _native.Error(f"{player}: give settings after the colon or as keywords, not both")
    name = _label(player) + ":" + ",".join(f"{key}={_label(value)}" for key, value in settings.items())
    return {"extends": player, "name": name, **settings}


class Player(Configured):
    """Chooses moves, in any variant. It is for one thread at a time.

    `player` is a built-in name, a path or a dict. The keywords are the keys of a player's file, such as `depth`, `elo`
    or `name`; its `evaluator` may also be a function. `seed` decides the lots that it draws.
    """

    def __init__(
        self,
        player: Config = "boardwright",
        *,
        evaluator: Config | Evaluator | Score | None = None,
        seed: int = 0,
        **settings: Any,
    ) -> None:
        self._config = _with_settings(player, {**given(evaluator=evaluator), **settings})
        self._scope = Scope()
        self._reference = self._scope.reference(self._config)
        self.name: str = self._scope.library.player_name(self._reference)
        self._seed = as_seed(seed)
        self._lock = threading.Lock()
        # The rules that it last played by, and the player that was started for them.
        self._started: tuple[str, _native.Player] | None = None

    def analyse(
        self,
        game: Game,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        movetime_ms: int | None = None,
        progress: OnProgress | None = None,
    ) -> Analysis:
        """Searches until the first limit is met; for a second, if neither these nor the player set one.

        Progress is in depths.
        """
        settings = self._scope.json(given(depth=depth, nodes=nodes, movetime_ms=movetime_ms))
        with self._playing(game) as player:
            document = json.loads(player.analyse(game._board, settings, *listeners(progress)))
        document["lines"] = [Line(**_fields_of(Line, line)) for line in document["lines"]]
        return Analysis(**_fields_of(Analysis, document))

    def evaluate(self, game: Game) -> Evaluation:
        """The score of the player's evaluator, without a search."""
        with self._playing(game) as player:
            return Evaluation(**_fields_of(Evaluation, json.loads(player.evaluate(game._board))))

    def new_game(self, seed: int | None = None) -> None:
        """Forgets earlier searches, so that the next ones depend only on their positions, their limits and the seed."""
        with self._alone():
            self._seed = self._seed if seed is None else as_seed(seed)
            if self._started is not None:
                self._started[1].new_game(self._seed)

    def close(self) -> None:
        """Frees its memory, or ends its external engine, until it is next used."""
        with self._alone():
            self._started = None

    def __enter__(self) -> Player:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Player({self.name!r})"

    def __reduce__(self) -> tuple[Callable[..., Player], tuple[object, ...]]:
        return _restore, (self._config, self._seed)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        # Waiting would never end for a call from the player's own evaluator or progress function.
        if not self._lock.acquire(blocking=False):
            raise _native.Error(f"{self.name} is searching already; each thread needs its own Player")
        try:
            yield
        finally:
            self._lock.release()

    @contextmanager
    def _playing(self, game: Game) -> Iterator[_native.Player]:
        rules = _board_of(game).definition()
        with self._alone():
            if self._started is None or self._started[0] != rules:
                self._started = None
                player = self._scope.library.player(self._reference, game._board)
                player.new_game(self._seed)
                self._started = rules, player
            yield self._started[1]


def _board_of(game: Game) -> _native.Game:
    if not isinstance(game, Game):
        raise TypeError(f"a Game is needed, not {type(game).__name__}")
    return game._board


def _restore(config: Config, seed: int) -> Player:
    return Player(config, seed=seed)


class Evaluator(Configured):
    """Judges positions without a search: by a built-in name, a path, a dict or a function."""

    def __init__(self, evaluator: Config | Score = "classic") -> None:
        self._config = evaluator
        self._player = Player(evaluator=evaluator, hash_mb=1)

    def evaluate(self, game: Game) -> Evaluation:
        return self._player.evaluate(game)

    def __repr__(self) -> str:
        return f"Evaluator({_label(self._config)!r})"
