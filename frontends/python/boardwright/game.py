"""A variant, a start position and the moves made since."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._calls import Config, OnProgress, Scope, as_seed, listeners
from .position import Position, Side

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

Result = Literal["*", "1-0", "0-1", "1/2-1/2"]
_RESULTS: tuple[Result, ...] = ("*", "1-0", "0-1", "1/2-1/2")
_WINNERS: tuple[Side | None, ...] = (None, "white", "black", None)
_BUILT_IN = frozenset(_native.built_in("variant"))


# Compiling the rules takes longer than a whole random game. A file is read anew, since it may have changed.
@cache
def _built_in(name: str) -> _native.Game:
    return _native.Library().game(name)


class Game(Position):
    """A game of a variant. Moves go in as UCI or SAN, and come out as UCI. A call that raises leaves it as it was.

    `variant` is a built-in name or a path, either perhaps with ":key=value" after it; or a dict; or another game.
    `fen`, `setup` and `seed` are as for reset(). `moves` are then played: a list, or one text with spaces.
    """

    __slots__ = ()
    _board: _native.Game

    def __init__(
        self,
        variant: Config | Game = "chess",
        *,
        fen: str | None = None,
        setup: str | None = None,
        seed: int | None = None,
        moves: str | Iterable[str] = (),
    ) -> None:
        if isinstance(variant, Game):
            super().__init__(variant._board.copy())
        elif isinstance(variant, str) and variant in _BUILT_IN:
            super().__init__(_built_in(variant).copy())
        else:
            scope = Scope()
            super().__init__(scope.library.game(scope.reference(variant)))
        self.reset(fen, setup=setup, seed=seed)
        if moves:
            self._board.play_moves(moves if isinstance(moves, str) else " ".join(moves))

    def reset(self, fen: str | None = None, *, setup: str | None = None, seed: int | None = None) -> None:
        """Starts again from a FEN or a setup, by default the first. With a seed, a shuffled setup is drawn anew."""
        if fen is None:
            self._board.set_up(setup or "", None if seed is None else as_seed(seed))
        elif setup is None and seed is None:
            self._board.reset(fen)
        else:
            raise _native.Error("give a fen, or a setup and a seed, not both")

    def push(self, move: str) -> None:
        """Plays a whole turn; its steps are joined by commas."""
        self._board.play(move)

    def pop(self) -> str:
        """Takes back the last move, or the steps of an unfinished turn, and gives them."""
        taken = ",".join(self._board.steps_begun()) or self._board.last_move()
        self._board.undo()
        return taken

    @property
    def legal_moves(self) -> list[str]:
        """A draw by repetition, move count or material leaves them legal, so ask is_over for the end."""
        return self._board.legal_moves()

    @property
    def result(self) -> Result:
        """As PGN has it: "*" while the game goes on."""
        return _RESULTS[self._board.result()]

    @property
    def is_over(self) -> bool:
        return self._board.result() != 0

    @property
    def winner(self) -> Side | None:
        return _WINNERS[self._board.result()]

    @property
    def reason(self) -> str:
        """Why it is over, such as "checkmate"; empty until then."""
        return self._board.reason()

    @property
    def moves(self) -> list[str]:
        return self._board.moves()

    @property
    def start_fen(self) -> str:
        return self._board.start_fen()

    @property
    def pgn(self) -> str:
        return self._board.pgn()

    @property
    def key(self) -> int:
        """A hash that is equal for positions which count as a repetition of each other."""
        return self._board.key()

    def san(self, move: str) -> str:
        return self._board.san(move)

    def perft(self, depth: int, *, progress: OnProgress | None = None) -> int:
        """The number of move paths of that length. Progress is in first moves."""
        return self._board.perft(depth, *listeners(progress))

    @property
    def rules(self) -> list[str]:
        """The variant's rules, a sentence each."""
        return self._board.rules()

    @property
    def setups(self) -> list[str]:
        return self._board.setups()

    @property
    def definition(self) -> dict[str, Any]:
        """The variant's config, with all that it extends merged in."""
        definition: dict[str, Any] = json.loads(self._board.definition())
        return definition

    @property
    def action_count(self) -> int:
        """Each step of the variant has a fixed number below this. In most games a step is a whole move."""
        return self._board.action_count()

    @property
    def legal_actions(self) -> dict[int, str]:
        """The legal steps, by their numbers."""
        return dict(zip(self._board.legal_actions(), self._board.legal_steps()))

    def legal_mask(self) -> NDArray[numpy.bool_]:
        """For each number below action_count, whether that step is legal."""
        import numpy

        mask = numpy.zeros(self._board.action_count(), dtype=numpy.bool_)
        mask[self._board.legal_actions()] = True
        return mask

    def push_action(self, action: int | numpy.integer[Any]) -> None:
        """Plays one step. Until the turn is finished, whole moves can be neither listed, played nor searched."""
        self._board.play_action(action.__index__())

    @property
    def steps_begun(self) -> list[str]:
        """The steps of an unfinished turn."""
        return self._board.steps_begun()

    def svg(
        self,
        *,
        flip: bool = False,
        coordinates: bool = True,
        size: int | None = None,
        title: str | None = None,
        marks: Iterable[str] = (),
        arrows: Iterable[str] = (),
        animate: bool = False,
        delay_ms: int | None = None,
    ) -> Svg:
        """A picture of the position, or of all the moves in turn. `size` is the pixels of a square."""
        settings = {
            "flip": flip, "coordinates": coordinates, "size": size, "title": title, "animate": animate,
            "delay_ms": delay_ms, "marks": _listed(marks), "arrows": _listed(arrows),
        }
        return Svg(self._board.svg(Scope().json(settings)))

    def _repr_svg_(self) -> str:
        return self._board.svg("{}")

    def __str__(self) -> str:
        return self._board.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"Game({self.variant.name!r}, fen={self.fen!r})"

    def copy(self) -> Game:
        """The same game, with its moves, to be played on by itself."""
        other = object.__new__(type(self))
        other._board = self._board.copy()
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[object, ...]]:
        return _restore, (self._board.definition(), self.start_fen, self.moves, self.steps_begun)


class Svg(str):
    """The text of a picture, which a notebook shows as the picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def _listed(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _restore(definition: str, fen: str, moves: list[str], steps: list[str]) -> Game:
    game = Game(definition, fen=fen, moves=moves)
    for step in steps:
        game.push_action({text: number for number, text in game.legal_actions.items()}[step])
    return game
