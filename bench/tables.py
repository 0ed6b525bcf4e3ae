"""The results as Markdown."""

from statistics import geometric_mean

from cases import Question
from measure import Row, Timing


def table(title: str, header: list[str], rows: list[list[str]]) -> str:
    if not rows:
        return ""
    lines = [header, ["---"] + ["---:"] * (len(header) - 1), *rows]
    return f"### {title}\n\n" + "".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines
    )


def figure(value: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def time_of(timing: Timing, scale: float = 1) -> str:
    return timing.fault or ("over " if timing.timed_out else "") + figure(timing.seconds * scale)


def nodes_of(timing: Timing) -> str:
    return "" if timing.nodes is None else f"{timing.nodes:,}"


def memory_of(timing: Timing) -> str:
    return "" if timing.megabytes is None else f"{timing.megabytes:.1f}"


def ratio_of(row: Row) -> str:
    ratio, rival = row.ratio(), row.rival()
    return ("over " if rival.timed_out else "") + figure(ratio) if ratio and rival else ""


def against_fastest_peer(rows: list[Row]) -> str:
    lines = []
    for row in rows:
        rival = row.rival()
        ours = [time_of(row.ours), nodes_of(row.ours), memory_of(row.ours)]
        theirs = [rival.solver.name, time_of(rival), nodes_of(rival), memory_of(rival)] if rival else [""] * 4
        lines.append([row.name, row.answer or "unchecked", *ours, *theirs, ratio_of(row)])
    for group, remembers in (("won by remembering counts", True), ("searched by both", False)):
        members = [row for row in rows if row.remembers_against_enumeration() == remembers]
        if ratios := [ratio for row in members if (ratio := row.ratio())]:
            lines.append([f"geometric mean of {len(ratios)} {group}", *[""] * 8, figure(geometric_mean(ratios))])
    header = ["instance", "answer", "dlx, s", "nodes", "MB", "fastest peer", "s", "nodes", "MB", "ratio"]
    return table("Exact cover on one thread", header, lines)


def every_peer(rows: list[Row]) -> str:
    names = sorted({peer.solver.name for row in rows for peer in row.peers})
    lines = []
    for row in rows:
        if times := {peer.solver.name: time_of(peer) for peer in row.peers}:
            lines.append([row.name, time_of(row.ours), *(times.get(name, "") for name in names)])
    return table("Every solver's seconds", ["instance", "dlx", *names], lines)


def sudoku(rows: list[Row]) -> str:
    lines = []
    for row in rows:
        microseconds = 1e6 / row.input_lines
        ours = [time_of(row.ours, microseconds), nodes_of(row.ours), memory_of(row.ours)]
        theirs = [time_of(row.peers[0], microseconds), memory_of(row.peers[0])] if row.peers else [""] * 2
        name = row.name if row.answer else f"{row.name} (unchecked)"
        lines.append([name, f"{row.input_lines:,}", *ours, *theirs, ratio_of(row)])
    header = ["corpus", "puzzles", "dlx, µs each", "guesses", "MB", "tdoku, µs each", "MB", "ratio"]
    return table("Ordinary Sudoku on one thread", header, lines)


def two_threads(rows: list[Row]) -> str:
    lines = [
        [row.name, time_of(row.ours), time_of(two), figure(row.ours.seconds / two.seconds) if two.finished else ""]
        for row in rows
        if (two := row.two_threads)
    ]
    return table("Two threads", ["instance", "one thread, s", "two threads, s", "speed-up"], lines)


def report(rows: list[Row]) -> str:
    covers = [row for row in rows if row.question != Question.SUDOKU]
    corpora = [row for row in rows if row.question == Question.SUDOKU]
    return "\n".join(
        filter(None, [against_fastest_peer(covers), every_peer(covers), sudoku(corpora), two_threads(rows)])
    )
