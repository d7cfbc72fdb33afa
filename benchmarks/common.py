"""What the benchmarks share: the panel of variants, and ways to drive Boardwright and its peers."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROGRAM = os.environ.get("BOARDWRIGHT", str(HERE.parent / "build" / "boardwright"))
PEER_VARIANTS = HERE / "variants" / "peer.ini"

# The variants on which Debian's Fairy-Stockfish has the same rules as we do, each with its perft depth.
PANEL = {
    "chess": 5, "microchess": 7, "losalamos": 6, "capablanca": 5, "kingofthehill": 5, "antichess": 5,
    "horde": 7, "crazyhouse": 5, "minishogi": 6, "xiangqi": 4, "breakthrough": 5, "clobber": 5,
}


def boardwright(*words: object) -> Any:
    """Runs a command and gives its JSON."""
    if not os.access(PROGRAM, os.X_OK):
        sys.exit(f"{PROGRAM} is not built; run scripts/build")
    done = subprocess.run([PROGRAM, *map(str, words), "--json"], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def find_peer(name: str) -> str:
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    if path is None:
        sys.exit(f"{name} is missing; install the Debian package of that name")
    return path


def add_peer_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--peer", default="fairy-stockfish", help="Fairy-Stockfish, built for large boards")
    parser.add_argument("--small", help="its faster build, for boards of up to 8x8")


def peer_for(variant: str, options: argparse.Namespace) -> str:
    """The faster of the peer's builds that can play a variant."""
    ranks = boardwright("show", "-v", variant)["fen"].split()[0].split("[")[0].split("/")
    files = sum(int(token) if token.isdigit() else 1 for token in re.findall(r"\d+|[A-Za-z*]", ranks[0]))
    return find_peer(options.small if options.small and max(files, len(ranks)) <= 8 else options.peer)


class Peer:
    """A running UCI engine."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def send(self, line: str) -> None:
        assert self.process.stdin is not None
        print(line, file=self.process.stdin, flush=True)

    def ask(self, line: str, last: str) -> list[str]:
        """The answer to a command, through the line that starts with `last`."""
        assert self.process.stdout is not None
        self.send(line)
        lines = []
        for answer in self.process.stdout:
            lines.append(answer)
            if answer.startswith(last):
                return lines
        sys.exit(f"{self.process.args!r} ended while answering {line!r}")

    def perft(self, depth: int) -> tuple[int, float]:
        """Nodes and seconds; the engine's start-up is not timed."""
        self.ask("isready", "readyok")
        start = time.perf_counter()
        total = self.ask(f"go perft {depth}", "Nodes searched")[-1]
        return int(total.split()[-1]), time.perf_counter() - start

    def search_speed(self, milliseconds: int) -> float:
        self.send("ucinewgame")
        self.send("position startpos")
        self.ask("isready", "readyok")
        words = [line for line in self.ask(f"go movetime {milliseconds}", "bestmove") if " nps " in line][-1].split()
        return float(words[words.index("nps") + 1])


@contextmanager
def peer(name: str, variant: str | None = None, threads: int = 1) -> Iterator[Peer]:
    with subprocess.Popen([find_peer(name)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        engine = Peer(process)
        engine.ask("uci", "uciok")
        engine.send(f"setoption name Threads value {threads}")
        if variant is not None:
            engine.send(f"setoption name VariantPath value {PEER_VARIANTS}")
            engine.send(f"setoption name UCI_Variant value {variant}")
        engine.send("position startpos")
        try:
            yield engine
        finally:
            engine.send("quit")


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, a row at a time."""
    print("| " + " | ".join(heads) + " |\n|---" + "|--:" * (len(heads) - 1) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
