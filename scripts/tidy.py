"""Runs clang-tidy on C++ sources: tidy.py BUILD_FOLDER SOURCE...

Most of its time goes into the standard headers, so the sources that the build compiles as one unit are checked as one.
They are pasted together instead of included, because some checks and warnings look only at the main file.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Unit:
    sources: list[Path]
    #: Where the sources are pasted together, and how to compile that. A source that stands alone needs neither.
    pasted: Path | None = None
    flags: tuple[str, ...] = ()


def units(build: Path, wanted: set[Path]) -> Iterator[Unit]:
    for entry in json.loads((build / "compile_commands.json").read_text()):
        unity = Path(entry["file"])
        if unity.parent.name != "Unity":
            continue
        included = (Path(name).resolve() for name in re.findall(r'#include "(.*)"', unity.read_text()))
        if sources := [source for source in included if source in wanted]:
            wanted = wanted.difference(sources)
            words = shlex.split(entry["command"])
            flags = (*words[1 : words.index("-o")], "-iquote", str(sources[0].parent))
            yield Unit(sources, unity.with_suffix(".pasted.cpp"), flags)
    yield from (Unit([source]) for source in sorted(wanted))


def place(unit: Unit, line: int) -> str:
    """The source and line behind a line of the pasted file."""
    for source in unit.sources:
        length = source.read_bytes().count(b"\n")
        if line <= length:
            break
        line -= length
    return f"{source}:{line}"


def unused_usings(source: Path) -> Iterator[str]:
    """In a pasted file, misc-unused-using-decls takes a later source's use of a name for a use by this one."""
    text = source.read_text()
    for name in re.findall(r"^using [\w:]*::(\w+);", text, re.MULTILINE):
        if len(re.findall(rf"\b{name}\b", text)) == 1:
            yield f"{source}: error: the using-declaration of '{name}' is unused\n"


def passes(build: Path, unit: Unit) -> bool:
    if unit.pasted:
        unit.pasted.write_bytes(b"".join(source.read_bytes() for source in unit.sources))
        arguments = [str(unit.pasted), "--", *unit.flags]
    else:
        arguments = ["-p", str(build), str(unit.sources[0])]
    run = subprocess.run(["clang-tidy", "--quiet", *arguments], capture_output=True, text=True, check=False)
    report = re.sub(r"^\d+ warnings? generated\.\n", "", run.stdout + run.stderr, flags=re.MULTILINE)
    report = re.sub(rf"{re.escape(str(unit.pasted))}:(\d+)", lambda found: place(unit, int(found[1])), report)
    unused = "".join(message for source in unit.sources for message in unused_usings(source))
    print(report + unused, end="", flush=True)
    return run.returncode == 0 and not unused


def main() -> int:
    build, *sources = (Path(argument).resolve() for argument in sys.argv[1:])
    # The largest first, so that no core is left with a long one at the end.
    queue = sorted(units(build, set(sources)), key=lambda unit: -sum(each.stat().st_size for each in unit.sources))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda unit: passes(build, unit), queue))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
