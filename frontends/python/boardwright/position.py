"""What a game shows of its board, and a search shows to an evaluator."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from . import _native

# NumPy takes longer to import than all the rest, so only the calls that need it do so.
if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

Side = Literal["white", "black"]
_SIDES: tuple[Side, Side] = ("white", "black")


class Piece(NamedTuple):
    side: Side
    kind: str


class Variant(NamedTuple):
    name: str
    width: int
    height: int
    kinds: tuple[str, ...]


@lru_cache
def _numbered_pieces(kinds: tuple[str, ...]) -> tuple[Piece, ...]:
    return tuple(Piece(side, kind) for side in _SIDES for kind in kinds)


def _is_black(side: Side) -> bool:
    if side not in _SIDES:
        raise _native.Error(f'a side is "white" or "black", not {side!r}')
    return side == "black"


class Position:
    """A board and the side to move. Squares are named as in moves: "e4"."""

    __slots__ = ("_board",)

    def __init__(self, board: _native.Board) -> None:
        self._board = board

    @property
    def variant(self) -> Variant:
        name, width, height, kinds = self._board.variant()
        return Variant(name, width, height, tuple(kinds))

    @property
    def turn(self) -> Side:
        return _SIDES[self._board.is_blacks_turn()]

    @property
    def fen(self) -> str:
        return self._board.fen()

    @property
    def in_check(self) -> bool:
        return self._board.in_check()

    @property
    def pieces(self) -> dict[str, Piece]:
        """All the men on the board, by square."""
        numbered = _numbered_pieces(self.variant.kinds)
        return {square: numbered[number] for square, number in self._board.pieces().items()}

    @property
    def walls(self) -> list[str]:
        """The squares of neutral men, such as the duck."""
        return list(self._board.walls())

    def piece_at(self, square: str) -> Piece | None:
        number = self._board.piece_at(square)
        return None if number is None else _numbered_pieces(self.variant.kinds)[number]

    def hand(self, side: Side) -> dict[str, int]:
        """How many of each kind the side holds, less the kinds of which it has none."""
        is_black = _is_black(side)
        counts = ((kind, self._board.in_hand(is_black, number)) for number, kind in enumerate(self.variant.kinds))
        return {kind: count for kind, count in counts if count > 0}

    def is_attacked(self, square: str, by: Side) -> bool:
        """Whether a man of that side could capture an enemy there, by its movement alone."""
        return self._board.is_attacked(square, _is_black(by))

    def coordinates(self, square: str) -> tuple[int, int]:
        """Its file and rank, from 0."""
        return self._board.coordinates(square)

    @property
    def plane_names(self) -> list[str]:
        """What each of the planes shows. They depend on the variant alone."""
        return self._board.plane_names()

    def planes(self) -> NDArray[numpy.float32]:
        """The position as a network's input, indexed by plane, rank and file."""
        import numpy

        _, width, height, _ = self._board.variant()
        return numpy.frombuffer(self._board.planes(), dtype=numpy.float32).reshape(-1, height, width)
