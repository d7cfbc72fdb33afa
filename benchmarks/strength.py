#!/usr/bin/env python3
"""Measures how well the `boardwright` player plays, and prints the tables of docs/strength.md.

Games are played at a fixed time a move, one to a core, so nothing else should run meanwhile.
"""

import argparse
import json
import math
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from common import HERE, PANEL, PEER_VARIANTS, add_peer_options, boardwright, find_peer, peer_for, print_table

Row = list[object]
ADJUDICATION = {"win": True, "draw": True, "max_moves": 150}
# Those of PEER_VARIANTS, and games of the catalogue.
INVENTED = ["camelry", "summit", "sixhouse", "twocheck", "lastknight", "rampart"]
UNTRAINED = ["3check", "extinction", "racingkings", "knightmate", "makruk", "shatranj"]


def play(variants: list[str], players: list[object], games: int, movetime: int | None, **more: object) -> Any:
    """The results of a gauntlet of the first player."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "match.json"
        if movetime is not None:
            more["limit"] = {"movetime_ms": movetime}
        file.write_text(json.dumps({"variants": variants, "players": players, "format": "gauntlet", "games": games, **more}))
        return boardwright("tournament", file, "--out", Path(folder) / "out")


def score(name: str, pairing: Any) -> Row:
    pairs = pairing["pentanomial"]
    mean = sum(count * points / 4 for points, count in enumerate(pairs)) / sum(pairs)
    variance = sum(count * (points / 4 - mean) ** 2 for points, count in enumerate(pairs)) / sum(pairs)
    error = f" ± {196 * math.sqrt(variance / sum(pairs)):.0f}" if variance > 0 else ""
    elo = "" if pairing["elo_error"] is None else f"{pairing['elo']:+.0f} ± {pairing['elo_error']:.0f}"
    return [name, pairing["wins"], pairing["draws"], pairing["losses"], f"{100 * mean:.0f}%{error}", elo]


def report(title: str, results: Any, rows: list[Row]) -> None:
    print_table([title, "won", "drawn", "lost", "points", "Elo"], rows)
    forfeits = {player["player"]: player["forfeits"] for player in results["standings"] if player["forfeits"]}
    print(f"Forfeits: {forfeits or 'none'}\n")


def historic(options: argparse.Namespace) -> None:
    results = play(["chess", "microchess"], ["boardwright", "turing", "turochamp", "rcskak", "lubochess"],
                   options.games, 20)
    report("against", results, [score(f"{row['players'][1]}, {row['variant']}", row) for row in results["pairings"]])


def built_in_variants() -> list[str]:
    return [variant["name"] for variant in boardwright("list", "variants")]


def random(options: argparse.Namespace) -> None:
    variants = options.variants or built_in_variants()
    results = play(variants, ["boardwright", "random"], 2 * max(options.games // 20, 1), 2)
    imperfect = [score(row["variant"], row) for row in results["pairings"] if row["draws"] + row["losses"] > 0]
    report("against random", results, [*imperfect, score(f"all {len(variants)} variants", results["totals"][0])])


def tenth(options: argparse.Namespace) -> None:
    variants = options.variants or list(PANEL)
    players: list[object] = [{"extends": "boardwright", "name": f"{nodes} nodes", "nodes": nodes}
                             for nodes in (options.nodes, options.nodes // 10)]
    results = play(variants, players, options.games, None, adjudication={"max_moves": 200})
    rows = [score(row["variant"], row) for row in results["pairings"]]
    report("against a tenth of the nodes", results, [*rows, score("**all**", results["totals"][0])])


def classic(options: argparse.Namespace) -> None:
    results = play(options.variants or list(PANEL), [options.player, "boardwright:evaluator=classic"], options.games,
                   options.movetime, adjudication=ADJUDICATION)
    rows = [score(row["variant"], row) for row in results["pairings"]]
    report("against classic", results, [*rows, score("**all**", results["totals"][0])])


def against_fairy(players: Iterable[tuple[str, str]], options: argparse.Namespace) -> None:
    """Each of `players` is a variant and who plays it."""
    def rows() -> Iterator[Row]:
        pairs = [0] * 5
        total = {"wins": 0, "draws": 0, "losses": 0}
        for variant, player in players:
            engine = {"name": "Fairy-Stockfish", "command": [peer_for(variant, options)],
                      "options": {"Threads": 1, "Use NNUE": False, "VariantPath": str(PEER_VARIANTS)}}
            results = play([variant], [player, engine], options.games, options.movetime, adjudication=ADJUDICATION)
            pairing = results["pairings"][0]
            pairs = [one + other for one, other in zip(pairs, pairing["pentanomial"])]
            total = {key: count + pairing[key] for key, count in total.items()}
            forfeits = sum(sum(entrant["forfeits"].values()) for entrant in results["standings"])
            yield [*score(pairing["variant"], pairing), forfeits]
        yield [*score("**all**", {**total, "pentanomial": pairs, "elo_error": None}), ""]

    print_table(["against Fairy-Stockfish", "won", "drawn", "lost", "points", "Elo", "forfeits"], rows())


@contextmanager
def with_inventions(names: list[str]) -> Iterator[list[str]]:
    """The same variants, with files in place of those that are invented."""
    with tempfile.TemporaryDirectory() as folder:
        boardwright("import", PEER_VARIANTS, "--out", folder)
        yield [f"{folder}/{name}.json" if name in INVENTED else name for name in names]


def fairy(options: argparse.Namespace) -> None:
    against_fairy(((variant, options.player) for variant in options.variants or PANEL), options)


def untrained(options: argparse.Namespace) -> None:
    """The default player, or `classic` in a game that has weights of its own."""
    with with_inventions(options.variants or INVENTED + UNTRAINED) as variants:
        trained_already = {file.stem for file in (HERE.parent / "configs" / "weights").iterdir()}
        against_fairy(((variant, "boardwright:evaluator=classic" if variant in trained_already else "boardwright")
                       for variant in variants), options)


def trained(options: argparse.Namespace) -> None:
    with with_inventions(options.variants or INVENTED) as variants, tempfile.TemporaryDirectory() as folder:
        against_fairy(((variant, boardwright("train", "-v", variant, "--minutes", options.minutes,
                                             "--out", f"{folder}/{number}.json")["player"])
                       for number, variant in enumerate(variants)), options)


def stockfish(options: argparse.Namespace) -> None:
    engine = {"name": "Stockfish", "command": [find_peer("stockfish")], "options": {"Threads": 1}}
    results = play(["chess"], [options.player, engine], options.games, options.movetime, adjudication=ADJUDICATION)
    report("against Stockfish", results, [score("chess", results["totals"][0])])


def ladder(options: argparse.Namespace) -> None:
    """Each strength that `elo` can ask for against the next."""
    steps = range(600, 2601, 400)
    rows = [score(f"{high} against {low}", play(options.variants or ["chess"], [f"boardwright:elo={high}", f"boardwright:elo={low}"],
                                                options.games, 1000, adjudication={"max_moves": 200})["totals"][0])
            for low, high in zip(steps, steps[1:])]
    print_table(["limited strength", "won", "drawn", "lost", "points", "Elo"], rows)


def threads(options: argparse.Namespace) -> None:
    results = play(["chess"], ["boardwright:threads=2", "boardwright"], options.games, options.movetime,
                   adjudication={"win": True, "draw": True})
    report("two threads against one", results, [score("chess", results["totals"][0])])


def main() -> None:
    parts = {part.__name__: part for part in (historic, random, tenth, classic, fairy, untrained, trained, stockfish, ladder, threads)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--games", type=int, default=100, help="for each pairing and variant; a tenth against random")
    parser.add_argument("--movetime", type=int, default=10, help="milliseconds, where the time is not fixed")
    parser.add_argument("--player", default="boardwright", help="who meets classic and the peers")
    parser.add_argument("--nodes", type=int, default=3000, help="a move, for the stronger side in tenth")
    parser.add_argument("--minutes", type=float, default=5, help="of training, for trained")
    add_peer_options(parser)
    parser.add_argument("--variants", nargs="+", help="instead of the usual ones")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown parts: {', '.join(unknown)}")
    for name in options.parts or parts:
        parts[name](options)


if __name__ == "__main__":
    main()
