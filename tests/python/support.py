import contextlib
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import boardwright

SOURCE = Path(__file__).resolve().parents[2]


def run(*words):
    return subprocess.run([os.environ["BOARDWRIGHT_PROGRAM"], *map(str, words)], capture_output=True, text=True)


def command(*words):
    """What the program prints with --json."""
    done = run(*words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def timeless(document):
    return {key: value for key, value in document.items() if key != "seconds"}


class Test(unittest.TestCase):
    """Each test runs in an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    @contextlib.contextmanager
    def refused(self, message):
        with self.assertRaises(boardwright.Error) as caught:
            yield
        self.assertIn(message, str(caught.exception))
