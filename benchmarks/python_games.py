#!/usr/bin/env python3
"""Random games of chess from Python: Boardwright's package beside python-chess, in processor time.

Both must be installed. Each plays the same loop: list the legal moves, choose one, play it, and ask whether it is over.
"""

import importlib
import random
import time
from collections.abc import Callable

from common import print_table

import boardwright

# It is no dependency of ours, so the type checker does not look for it.
chess = importlib.import_module("chess")


def our_game(lots: random.Random) -> int:
    game = boardwright.Game("chess")
    while not game.is_over:
        game.push(lots.choice(game.legal_moves))
    return len(game.moves)


def their_game(lots: random.Random) -> int:
    board = chess.Board()
    while not board.is_game_over():
        board.push(lots.choice(list(board.legal_moves)))
    return len(board.move_stack)


def plies_a_second(play: Callable[[random.Random], int], games: int, seed: int) -> float:
    lots = random.Random(seed)
    start = time.process_time()
    plies = sum(play(lots) for _ in range(games))
    return plies / (time.process_time() - start)


def main() -> None:
    # Taking turns evens out whatever else the machine is doing.
    rounds = [(plies_a_second(our_game, 300, seed), plies_a_second(their_game, 30, seed)) for seed in range(5)]
    print_table(["round", "Boardwright, plies a second", f"python-chess {chess.__version__}", "ratio"],
                [(number, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}×")
                 for number, (ours, theirs) in enumerate(rounds, 1)])


if __name__ == "__main__":
    main()
