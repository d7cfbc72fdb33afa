"""The commands of the same names. Each gives what its command prints with --json.

They release the GIL, call `progress` on the calling thread, and stop at Ctrl-C or at what `progress` raises.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from ._calls import Config, Document, OnProgress, Scope, given, listeners
from .game import Game
from .player import Player

Path = str | os.PathLike[str]
Variants = Config | Game | Iterable[Config | Game]


def _document(text: str) -> Document:
    document: Document = json.loads(text)
    return document


def _listed(variants: Variants) -> list[Config | Game]:
    return [variants] if isinstance(variants, (str, os.PathLike, Mapping, Game)) else list(variants)


def _name_in(scope: Scope, variant: Config | Game) -> Path:
    if isinstance(variant, (str, os.PathLike)):
        return variant
    game = Game(variant)
    scope.library.add_variant(game._board)
    return game.variant.name


def tournament(
    config: Config | None = None,
    *,
    variants: Variants | None = None,
    players: Iterable[Config | Player] | None = None,
    games: int | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    movetime_ms: int | None = None,
    clock: str | None = None,
    out: Path | None = None,
    progress: OnProgress | None = None,
    **settings: Any,
) -> Document:
    """Plays a tournament, and rates the players. Progress is in games.

    `config` is a built-in tournament, a path or a dict. The keywords are laid over it; any key of a tournament's file
    is one. With `out`, the games, the results and a report are kept in that folder, and a stopped run carries on there.
    """
    scope = Scope()
    parent = {} if config is None else config
    if isinstance(parent, Mapping):
        variants = parent.get("variants") if variants is None else variants
        parent = {key: value for key, value in parent.items() if key != "variants"}
    if variants is not None:
        settings["variants"] = [_name_in(scope, variant) for variant in _listed(variants)]
    if players is not None:
        settings["players"] = players if isinstance(players, str) else list(players)
    limit = {"depth": depth, "nodes": nodes, "movetime_ms": movetime_ms, "clock": clock}
    if given(**limit):
        # Its Nones remove the other limits of `config`.
        settings["limit"] = {**limit, **settings.get("limit", {})}
    changes = scope.json({**settings, **given(games=games, out=out)})
    return _document(scope.library.tournament(scope.reference(parent), changes, *listeners(progress)))


def balance(
    variants: Variants,
    *,
    player: Config | Player | None = None,
    games: int | None = None,
    setup: str | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    movetime_ms: int | None = None,
    clock: str | None = None,
    max_moves: int | None = None,
    random_plies: int | None = None,
    win_nodes: int | None = None,
    seed: int | None = None,
    concurrency: int | None = None,
    out: Path | None = None,
    progress: OnProgress | None = None,
) -> Document:
    """Finds out by self-play whether one or more variants are fair, decisive and rich. Progress is in games.

    With `out`, the games and a report are written into that folder.
    """
    scope = Scope()
    settings = given(
        player=player, games=games, setup=setup, depth=depth, nodes=nodes, movetime_ms=movetime_ms, clock=clock,
        max_moves=max_moves, random_plies=random_plies, win_nodes=win_nodes, seed=seed, concurrency=concurrency,
        out=out,
    )
    boards = [Game(variant)._board for variant in _listed(variants)]
    return _document(scope.library.balance(boards, scope.json(settings), *listeners(progress)))


def train(
    variant: Config | Game,
    out: Path,
    *,
    minutes: float | None = None,
    start: Config | Player | None = None,
    anew: bool = False,
    seed: int | None = None,
    concurrency: int | None = None,
    progress: OnProgress | None = None,
) -> Document:
    """Learns an evaluator by self-play, and writes it as the player `out`. Progress is in seconds.

    It goes on from an earlier result there, or else from the weights of the player `start`.
    """
    scope = Scope()
    settings = given(out=out, minutes=minutes, anew=anew, seed=seed, concurrency=concurrency, **{"from": start})
    return _document(scope.library.train(Game(variant)._board, scope.json(settings), *listeners(progress)))


def solve(
    game: Config | Game,
    *,
    shortest: bool = False,
    mate: int | None = None,
    helpmate: int | None = None,
    selfmate: int | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    tables: Path | None = None,
    checkpoint: Path | None = None,
    concurrency: int | None = None,
    memory_mb: int | None = None,
    progress: OnProgress | None = None,
) -> Document:
    """Proves a game's position, or a variant's start, won, lost or drawn; or solves a problem. Progress is in nodes.

    With `checkpoint`, unfinished work is kept in that file, and the same call carries on from it.
    """
    scope = Scope()
    settings = given(
        shortest=shortest, mate=mate, helpmate=helpmate, selfmate=selfmate, seconds=seconds, nodes=nodes, tables=tables,
        checkpoint=checkpoint, concurrency=concurrency, memory_mb=memory_mb,
    )
    board = (game if isinstance(game, Game) else Game(game))._board
    return _document(scope.library.solve(board, scope.json(settings), *listeners(progress)))
