"""The examples of the manual and of the docstrings. As a script, which needs no pytest, it runs the README's."""

import contextlib
import doctest
import re
import subprocess
import sys
from pathlib import Path

import dlx

SOURCE = Path(__file__).parents[2]


def run_examples(page: str) -> None:
    # Empty lines take the place of all else, so that a failure names the right line.
    parts = re.split(r"(?s)(?<=```pycon)(.*?)(?=```)", (SOURCE / page).read_text("utf-8"))
    text = "".join(part if place % 2 else "\n" * part.count("\n") for place, part in enumerate(parts))
    examples = doctest.DocTestParser().get_doctest(text.replace("…", "..."), {}, page, page, 0)
    with contextlib.chdir(SOURCE):
        failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > 0 and failed == 0


def test_the_readme() -> None:
    run_examples("README.md")


def test_the_guide() -> None:
    run_examples("docs/python.md")


def test_the_gallery() -> None:
    run_examples("docs/gallery.md")


def test_the_docstrings() -> None:
    assert doctest.testmod(dlx) == (0, 2)
    for module in dlx, dlx.sudoku, dlx.tiling:
        assert all(getattr(module, name).__doc__ for name in module.__all__)


def test_a_program_for_release_one_one() -> None:
    import pytest

    program = SOURCE / "../shared/stored-1.1.0/program.py"
    if not program.exists():
        pytest.skip("../shared/stored-1.1.0 is missing")
    assert subprocess.check_output([sys.executable, program]) == program.with_suffix(".py.out").read_bytes()


def test_the_version_is_the_projects() -> None:
    assert f'\nversion = "{dlx.__version__}"\n' in (SOURCE / "pyproject.toml").read_text("utf-8")


def test_the_stub_names_what_the_module_has() -> None:
    package = Path(dlx.__file__).parent
    stubbed = set(re.findall(r"(?m)^(?:def |class )?([a-zA-Z]\w*)[(:]", (package / "_core.pyi").read_text("utf-8")))
    assert stubbed == {name for name in dir(dlx._core) if not name.startswith("_")}
    assert (package / "py.typed").exists()


if __name__ == "__main__":
    test_the_readme()
