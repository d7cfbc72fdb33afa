#!/usr/bin/env python3
"""Compares the search speed of the Debian package with that of the build for this machine, by the CPU time of bench."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from statistics import median

from common import PROGRAM, print_table

# With this, glibc's loader acts as on a processor without AVX2.
AS_OLD_PROCESSOR = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2"}


def bench(program: str, environment: dict[str, str]) -> tuple[int, float]:
    """Nodes and CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output([program, "bench", "--json"], env=os.environ | environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return json.loads(output)["nodes"], after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", help="the .deb, built from the same commit as build/boardwright")
    parser.add_argument("--runs", type=int, default=7, help="runs of each, in turns")
    parser.add_argument("--old-processor", action="store_true", help="measure the code for plain x86-64")
    options = parser.parse_args()
    environment = AS_OLD_PROCESSOR if options.old_processor else {}
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["dpkg-deb", "--extract", options.package, folder], check=True)
        for _ in range(options.runs):
            native_nodes, native_seconds = bench(PROGRAM, {})
            nodes, seconds = bench(f"{folder}/usr/bin/boardwright", environment)
            if nodes != native_nodes:
                sys.exit(f"the package searches {nodes} nodes, and the native build {native_nodes}")
            ratios.append(native_seconds / seconds)
    print_table(["speed beside the native build", "median", "least", "most"],
                [["the package", *(f"{pick:.0%}" for pick in (median(ratios), min(ratios), max(ratios)))]])


if __name__ == "__main__":
    main()
