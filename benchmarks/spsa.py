#!/usr/bin/env python3
"""Tunes the search's numbers on several variants at once, by simultaneous perturbation (SPSA).

Each round moves every number up or down by lot, and plays that player against its opposite. The numbers then take a step
toward the winner. They are a proposal, to be kept only if a sequential test accepts them.
"""

import argparse
import random
import time

from common import print_table
from strength import ADJUDICATION, play

VARIANTS = ["microchess", "losalamos", "minishogi", "3check", "breakthrough"]
# Of the distance at which the two players stand, for each game by which one leads.
LEARNING_RATE = 0.005


def start_of(word: str) -> tuple[str, float]:
    name, value = word.split("=")
    return name, float(value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="+", type=start_of, metavar="NAME=START", help="as in a player's parameters")
    parser.add_argument("--variants", nargs="+", default=VARIANTS)
    parser.add_argument("--nodes", type=int, default=5000, help="a move")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--spread", type=float, default=0.35, help="the share by which a number is moved either way")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    starts = dict(options.numbers)
    numbers = dict(starts)
    lots = random.Random(options.seed)
    games = 0
    end = time.monotonic() + 60 * options.minutes
    while time.monotonic() < end:
        shifts = {name: lots.choice([-1, 1]) * options.spread for name in numbers}
        players: list[object] = [
            {"extends": "boardwright", "name": side, "nodes": options.nodes, "hash_mb": 1,
             "parameters": {name: round(value * (1 + sign * shifts[name])) for name, value in numbers.items()}}
            for side, sign in (("plus", 1), ("minus", -1))]
        results = play(options.variants, players, 2, None, adjudication=ADJUDICATION, seed=lots.getrandbits(31))
        lead = results["totals"][0]["wins"] - results["totals"][0]["losses"]
        numbers = {name: value * (1 + LEARNING_RATE * lead * shifts[name]) for name, value in numbers.items()}
        games += results["games"]
    print_table([f"after {games:,} games", "start", "now"], ([name, round(starts[name]), round(numbers[name])] for name in numbers))


if __name__ == "__main__":
    main()
