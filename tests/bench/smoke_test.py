"""Runs the benchmark on tiny instances, with shell scripts for peers. The variable DLX names the program."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

BENCHMARK = Path(__file__).parents[2] / "bench/run.py"


class Smoke(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def script(self, name: str, body: str) -> Path:
        path = self.folder / name
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    def bench(self, *arguments: str | Path, status: int = 0) -> str:
        command = [sys.executable, "-B", BENCHMARK, "--dlx", os.environ["DLX"], "--repeats", "1", *arguments]
        done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def test_every_family_gives_its_answer(self) -> None:
        answers = {
            "queens-6": "4",
            "langford-4": "2",
            "partitions-5": "52",
            "dominoes-4-4": "36",
            "pentominoes-2-30": "0",
            "ypentominoes-5-10": "10",
            "tetrominoes-2-4-0-2": "4",
            "holes-2-0-1": "288",
            "planted-30-1-1": "1",
            "crosswords-2-2-4-1": "16",
            "pricedqueens-5-1": r"\d+",
            "first-dominoes-2-10": "a solution",
        }
        report = self.bench(*answers)
        for name, answer in answers.items():
            self.assertRegex(report, rf"\| {name} \| {answer} \|")

    def test_files_corpora_and_threads(self) -> None:
        (self.folder / "crews.txt").write_text("2 3\n5 2 1 2\n1 1 1\n2 1 2\n")
        (self.folder / "sudoku.txt").write_text("# The empty grid.\n" + "0" * 81 + "\n")
        report = self.bench(self.folder / "crews.txt", "--sudoku", self.folder / "sudoku.txt", "--threads-above", "0")
        self.assertIn("| crews | 3 |", report)
        self.assertIn("| sudoku, ten times | 10 |", report)
        self.assertIn("speed-up", report)

    def test_a_wrong_or_broken_peer_is_no_rival(self) -> None:
        self.script("links_baseline", "echo 92")
        self.script("dlx1", "echo Altogether 91 solutions >&2")
        self.script("ssxcc", "exit 1")
        report = self.bench("queens-8", "--peers", self.folder)
        self.assertRegex(report, r"\| 92 \|.*\| links_baseline \|")
        self.assertRegex(report, r"\| wrong \| [\d.]+ \| failed \|")

    def test_a_peer_that_hangs_is_stopped(self) -> None:
        stub = self.script("stub", "echo 92")
        report = self.bench("queens-8", "--dlx", stub, "--peers", self.script("dlx1", "sleep 99"), "--time-limit", "1")
        self.assertIn("| dlx1 | over 1.00 |", report)

    def test_a_wrong_answer_of_ours_fails(self) -> None:
        stub = self.script("stub", 'case "$*" in *links*) echo 4 ;; *) echo 5 ;; esac')
        for instance in ("queens-8", "queens-6", "first-queens-6"):
            self.assertIn("| wrong |", self.bench(instance, "--dlx", stub, status=1))

    def test_a_name_stays_text_in_the_chart(self) -> None:
        (self.folder / "<&>.dlx").write_text("a\na\n")
        peer = self.script("links_baseline", "echo 1")
        self.bench(self.folder / "<&>.dlx", "--peers", peer, "--chart", self.folder / "chart.svg")
        self.assertIn("<&>", ElementTree.parse(self.folder / "chart.svg").getroot().itertext())

    def test_an_unknown_instance_is_named(self) -> None:
        self.assertIn("kings-8: neither a file nor a family", self.bench("kings-8", status=2))


if __name__ == "__main__":
    unittest.main()
