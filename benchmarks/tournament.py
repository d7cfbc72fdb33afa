#!/usr/bin/env python3
"""Measures the tournament runner: plies a second at depth 1, and how time and memory grow with the games.

Each figure covers a whole command: openings, play, refereeing, the journal and every output file.
The exit status is 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

LEAST_PLIES_A_SECOND = 100_000
MOST_MEGABYTES = 200
MOST_SLOWDOWN = 1.25
PLAYERS = ["boardwright", "boardwright:evaluator=material"]


@dataclass
class Run:
    games: int
    plies: int
    seconds: float
    megabytes: float

    @property
    def plies_a_second(self) -> float:
        return self.plies / self.seconds

    @property
    def ms_a_game(self) -> float:
        return 1000 * self.seconds / self.games


def play(options: argparse.Namespace, variant: str, games: int, folder: Path) -> Run:
    command = [str(options.program.resolve()), "tournament", "-v", variant, "--games", str(games), "--out", str(folder)]
    # Six plies give enough distinct openings for every pair of games.
    command += ["--depth", "1", "--random-plies", "6", "--concurrency", str(options.concurrency)]
    for player in PLAYERS:
        command += ["--player", player]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert process.stderr is not None
    messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{messages}")
    results = json.loads((folder / "results.json").read_text(encoding="utf-8"))
    return Run(results["games"], results["plies"], seconds, usage.ru_maxrss / 1024)


def measure(options: argparse.Namespace, variant: str, games: int) -> Run:
    """Plays the games, prints their row, and times the same command again with nothing left to play."""
    with tempfile.TemporaryDirectory(prefix="boardwright-") as name:
        folder = Path(name)
        run = play(options, variant, games, folder)
        again = play(options, variant, games, folder)
        report = folder / "report.html"
        report_size = f"{report.stat().st_size / 1e6:.1f}" if report.exists() else "n/a"
    print(
        f"| {variant} | {run.games:,} | {run.seconds:.1f} | {run.plies_a_second:,.0f} | {run.ms_a_game:.3f} "
        f"| {run.megabytes:.0f} | {again.seconds:.1f} | {report_size} |",
        flush=True,
    )
    return run


def missed_targets(runs: list[Run]) -> list[str]:
    missed: list[str] = []
    if min(run.plies_a_second for run in runs) < LEAST_PLIES_A_SECOND:
        missed.append(f"fewer than {LEAST_PLIES_A_SECOND:,} plies a second")
    if max(run.megabytes for run in runs) >= MOST_MEGABYTES:
        missed.append(f"{MOST_MEGABYTES} MB or more")
    if runs[-1].ms_a_game > MOST_SLOWDOWN * runs[0].ms_a_game:
        missed.append(f"time per game grows by more than {MOST_SLOWDOWN - 1:.0%}")
    return missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path(__file__).resolve().parent.parent / "build/boardwright")
    parser.add_argument("--variants", nargs="+", default=["microchess", "chess"])
    parser.add_argument("--games", nargs="+", type=int, default=[10_000, 100_000])
    parser.add_argument("--concurrency", type=int, default=2)
    options = parser.parse_args()
    if not options.program.is_file():
        parser.error(f"there is no program at {options.program}; run scripts/build")

    print("| variant | games | seconds | plies a second | ms a game | peak MB | seconds to resume | report MB |")
    print("|---|---|---|---|---|---|---|---|")
    missed: list[str] = []
    for variant in options.variants:
        runs = [measure(options, variant, games) for games in sorted(options.games)]
        missed += [f"{variant}: {target}" for target in missed_targets(runs)]
    print("\n" + ("\n".join(f"Missed in {line}" for line in missed) or "Every target is met."))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
