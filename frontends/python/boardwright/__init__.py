"""Plays, rates and examines board games described in JSON."""

from . import _native
from ._calls import Config, Document, OnProgress, Progress
from ._native import Error
from .game import Game
from .laboratory import balance, solve, tournament, train
from .player import Analysis, Evaluation, Evaluator, Line, Player, Score
from .position import Piece, Position, Side, Variant

__version__: str = _native.version

__all__ = [
    "Analysis", "Config", "Document", "Error", "Evaluation", "Evaluator", "Game", "Line", "OnProgress", "Piece",
    "Player", "Position", "Progress", "Score", "Side", "Variant",
    "balance", "evaluators", "players", "solve", "tournament", "train", "variants",
]


def variants() -> list[str]:
    """The names of the built-in variants."""
    return _native.built_in("variant")


def players() -> list[str]:
    """The names of the built-in players."""
    return _native.built_in("player")


def evaluators() -> list[str]:
    """The names of the built-in evaluators."""
    return _native.built_in("evaluator")
