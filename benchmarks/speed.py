#!/usr/bin/env python3
"""Measures Boardwright beside Stockfish and Fairy-Stockfish, and prints the tables of docs/speed.md.

Every figure is the median of runs that take turns with the peer's, so a noisy machine slows both alike.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from statistics import geometric_mean, median

from common import HERE, PANEL, PROGRAM, Peer, add_peer_options, boardwright, peer, peer_for, print_table

Row = list[object]
SEARCH_MS = 1000
HASH_MB = 16


def in_turns(runs: int, *measures: Callable[[], float]) -> list[float]:
    return [median(figures) for figures in zip(*([measure() for measure in measures] for _ in range(runs)))]


def our_perft(variant: str, depth: int) -> float:
    result = boardwright("perft", "-v", variant, "--depth", depth)
    return float(result["nodes"] / result["seconds"])


def our_search(variant: str, threads: int = 1, evaluator: str = "strongest") -> float:
    result = boardwright("analyse", "-v", variant, "--player", f"boardwright:threads={threads},evaluator={evaluator}",
                         "--movetime", SEARCH_MS)
    return float(result["nodes"] / result["seconds"])


def compare_perft(engine: Peer, variant: str, depth: int, runs: int) -> list[float]:
    expected = boardwright("perft", "-v", variant, "--depth", depth)["nodes"]

    def theirs() -> float:
        nodes, seconds = engine.perft(depth)
        if nodes != expected:
            sys.exit(f"{variant}: the peer counts {nodes} nodes and we count {expected}")
        return nodes / seconds

    return in_turns(runs, lambda: our_perft(variant, depth), theirs)


def over_panel(measure: Callable[[Peer, str], list[float]], unit: float, options: argparse.Namespace) -> Iterator[Row]:
    """`measure` gives one or more speeds of ours, and last the peer's."""
    def row(name: str, *speeds: float) -> Row:
        return [name, *(f"{speed / unit:,.0f}" for speed in speeds), *(f"{ours / speeds[-1]:.1f}×" for ours in speeds[:-1])]

    figures = []
    for variant in PANEL:
        with peer(peer_for(variant, options), variant) as engine:
            figures.append(measure(engine, variant))
        yield row(variant, *figures[-1])
    yield row("**geometric mean**", *map(geometric_mean, zip(*figures)))


def perft(options: argparse.Namespace) -> None:
    print_table(["perft, million nodes/s", "Boardwright", "Fairy-Stockfish", "ratio"],
                over_panel(lambda engine, variant: compare_perft(engine, variant, PANEL[variant], options.runs), 1e6, options))


def chess(options: argparse.Namespace) -> None:
    with peer("stockfish") as engine:
        ours, theirs = compare_perft(engine, "chess", 6, options.runs)
    print_table(["perft 6, million nodes/s", "Boardwright", "Stockfish", "ratio"],
                [["chess", f"{ours / 1e6:.0f}", f"{theirs / 1e6:.0f}", f"{ours / theirs:.2f}×"]])


def beside_chess(options: argparse.Namespace) -> None:
    def row(variant: str, depth: int) -> Row:
        ours, orthodox = in_turns(options.runs, lambda: our_perft(variant, depth), lambda: our_perft("chess", 6))
        return [variant, depth, f"{ours / 1e6:.0f}", f"{orthodox / 1e6:.0f}", f"{ours / orthodox:.2f}×"]

    depths = {"grasshopper": 5, "nightrider": 5, "berolina": 5, "checkers": 11, "draughts": 9, "duck": 3, "amazons": 3}
    print_table(["perft, million nodes/s", "depth", "the variant", "chess", "ratio"], map(row, depths, depths.values()))


def search(options: argparse.Namespace) -> None:
    def measure(engine: Peer, variant: str) -> list[float]:
        return in_turns(options.runs, lambda: our_search(variant, evaluator="classic"), lambda: our_search(variant),
                        lambda: engine.search_speed(SEARCH_MS))

    print_table(["search, thousand nodes/s", "classic", "learned", "Fairy-Stockfish", "classic's ratio", "learned's ratio"],
                over_panel(measure, 1e3, options))


def threads(options: argparse.Namespace) -> None:
    def row(variant: str) -> Row:
        program = peer_for(variant, options)
        with peer(program, variant) as single, peer(program, variant, threads=2) as double:
            speeds = in_turns(options.runs, lambda: our_search(variant), lambda: our_search(variant, threads=2),
                              lambda: single.search_speed(SEARCH_MS), lambda: double.search_speed(SEARCH_MS))
        return [variant, f"{speeds[1] / speeds[0]:.2f}×", f"{speeds[3] / speeds[2]:.2f}×"]

    print_table(["nodes/s on two threads over one", "Boardwright", "Fairy-Stockfish"],
                map(row, ["chess", "crazyhouse", "xiangqi"]))


def footprint(options: argparse.Namespace) -> None:
    def run(*words: object) -> tuple[float, float]:
        start = time.perf_counter()
        with subprocess.Popen([PROGRAM, *map(str, words)], stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"{words} failed")
        return time.perf_counter() - start, usage.ru_maxrss / 1024

    def row(variant: str) -> Row:
        seconds = median(run("show", "-v", variant)[0] for _ in range(5 * options.runs))
        _, megabytes = run("analyse", "-v", variant, "--player", f"boardwright:hash_mb={HASH_MB}", "--movetime", 2000)
        return [os.path.basename(variant), f"{1000 * seconds:.1f}", f"{megabytes - HASH_MB:.1f}"]

    print_table(["variant", "`show`, ms", "search memory beyond the hash table, MB"],
                map(row, ["chess", "shogi", "xiangqi", str(HERE / "variants" / "largest.json")]))


def main() -> None:
    parts = {part.__name__: part for part in (perft, chess, beside_chess, search, threads, footprint)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--runs", type=int, default=3, help="runs for each figure")
    add_peer_options(parser)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown parts: {', '.join(unknown)}")
    for name in options.parts or parts:
        parts[name](options)


if __name__ == "__main__":
    main()
