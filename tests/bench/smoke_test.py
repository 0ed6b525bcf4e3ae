"""Runs the benchmark on tiny instances, with shell scripts for peers. The variable DLX names the program."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

BENCH = Path(__file__).parents[2] / "bench"


class BenchmarkTest(unittest.TestCase):
    program: tuple[str | Path, ...]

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
        command = [sys.executable, "-B", *self.program, "--dlx", os.environ["DLX"], *arguments]
        done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr


class Smoke(BenchmarkTest):
    program = (BENCH / "run.py", "--repeats", "1")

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
            "latin-4-100-1": "576",
            "steiner-7-3": "30",
            "golfers-2-2-3": "2",
            "colouring-4-5-6-1": "120",
            "formula-3-1-1": "7",
            "nonogram-5-100-1": "1",
            "rota-3-2-1-100-1": "12",
            "bars-3-3-6": "6",
            "mate-3-1": "1",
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

    def test_remembered_counts_have_their_own_mean(self) -> None:
        instances = ("dominoes-2-4", "partitions-3", "bars-2-2-4")
        report = self.bench(*instances, "--peers", self.script("links_baseline", "echo 5"))
        self.assertIn("mean of 2 won by remembering counts", report)
        self.assertIn("mean of 1 searched by both", report)
        report = self.bench(*instances, "--peers", self.script("dlx6", "echo Altogether 5 solutions"))
        self.assertIn("mean of 3 searched by both", report)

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


class Hard(BenchmarkTest):
    program = (BENCH / "hard.py",)

    def problem(self, text: str) -> Path:
        (self.folder / "problems").mkdir()
        (self.folder / "problems/small.dlx").write_text(text)
        return self.folder / "problems"

    def test_solutions_and_refutations(self) -> None:
        answers = dict.fromkeys(("latin-9-50-1", "nonogram-6-50-1", "rota-5-4-1-90-1"), "solution")
        answers |= dict.fromkeys(("pigeons-4", "mutilated-4", "mate-2-1", "hexominoes-2-3-1"), "none")
        report = self.bench(*answers)
        for name, answer in answers.items():
            self.assertIn(f"| {name} | {answer} |", report)

    def test_a_peer_is_checked(self) -> None:
        problems = self.problem("2|a b | x\na x:1\na b x:1\na x:2\n")
        replies = {
            "a x:1\nb x:1 a": r"[\d.]+",
            "a x:2\na b x:1": "wrong",
            "a b x:1": "wrong",
            "a x:1\na x:1\nb": "wrong",
        }
        for reply, cell in replies.items():
            peer = self.script("peer", f"echo '1:\n{reply}'; echo Altogether 1 solution >&2")
            self.assertRegex(self.bench(problems, "--ssmcc", peer), rf"\| solution \| [\d.]+ \| {cell} \|")
        self.assertIn(
            "| wrong |", self.bench(problems, "--ssmcc", self.script("peer", "echo Altogether 0 solutions >&2"))
        )
        self.assertIn("| failed |", self.bench(problems, "--ssmcc", self.script("peer", "exit 3")))

    def test_kissat_names_options_by_number(self) -> None:
        stub = self.script("stub", "echo a b")
        peer = self.script("kissat", "echo s SATISFIABLE; echo v -1 2; echo v 3 0; exit 10")
        report = self.bench(self.problem("a b\na\na b\n"), "--dlx", stub, "--kissat", peer)
        self.assertRegex(report, r"\| solution( \| [\d.]+){3} \|")

    def test_a_time_out_counts_as_the_limit(self) -> None:
        spin = self.script("spin", "while :; do :; done")
        report = self.bench("pigeons-2", "--dlx", spin, "--ssxcc", spin, "--time-limit", "0.1")
        self.assertIn("| not known | over 0.1 | over 0.1 |", report)
        self.assertIn("| 1.00 of 1 |", report)

    def test_a_wrong_answer_of_ours_fails(self) -> None:
        self.assertIn("| wrong |", self.bench("pigeons-2", "--dlx", self.script("stub", "echo P0 H0"), status=1))


class Optimise(BenchmarkTest):
    program = (BENCH / "optimise.py",)

    def test_peers_are_read_and_a_false_optimum_fails(self) -> None:
        problem = self.folder / "small.dlx"
        problem.write_text("1:any|a 1:any|b\na |1.5\na b |2.5\nb |2\n")
        cbc = self.script("cbc", "echo Result - Stopped on time limit; echo Objective value: 3.50")
        highs = self.script("highs", r"printf 'Report\n  Status  Optimal\n  Primal bound  3.5\n'")
        self.assertRegex(self.bench(problem, "--cbc", cbc), r"\| small \| 2.5 proved in [\d.]+ s \| 3.5 \|")
        self.assertIn("HiGHS claims that 3.5 is optimal", self.bench(problem, "--highs", highs, status=1))
        self.assertRegex(
            self.bench(problem, "--cbc", cbc, "--proofs"), r"\| small \| [\d.]+ \| over [\d.]+ \| [\d.]+ \|"
        )


class Variants(BenchmarkTest):
    program = (BENCH / "variants.py",)

    def test_kept_times_are_read_and_a_wrong_count_fails(self) -> None:
        puzzles = self.folder / "small.tsv"
        puzzles.write_text(".Shape~4x4.Cage~3~R1C1~R1C2\t2+\n")
        arguments = (puzzles, "--iss", self.folder, "--keep", self.folder)
        (self.folder / "small.txt").write_text("2 30\n")
        self.assertRegex(self.bench(*arguments), r"\| small \| 1 \| [\d.]+ \| 30.0 \|.* \| 0 \|")
        (self.folder / "small.txt").write_text("1 30\n")
        self.bench(*arguments, status=1)


if __name__ == "__main__":
    unittest.main()
