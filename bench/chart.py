"""The ratios as an SVG bar chart on a logarithmic scale."""

from html import escape
from math import ceil, floor, log10

from measure import Row
from tables import ratio_of

WIDTH = 820
PLOT_LEFT = 220
PLOT_RIGHT = 650
PLOT_TOP = 62
ROW_HEIGHT = 20
AHEAD = "#2a6fb0"
BEHIND = "#c8552b"


def label(x: float, y: float, text: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'


def chart(rows: list[Row]) -> str:
    """One bar for each row with a peer. It starts at 1 and points left where we lose."""
    bars = [(row, log10(ratio), rival) for row in rows if (ratio := row.ratio()) and (rival := row.rival())]
    powers = [power for _, power, _ in bars]
    low, high = floor(min([0, *powers])), ceil(max([1, *powers]))
    bottom = PLOT_TOP + ROW_HEIGHT * len(bars)

    def x_of(power: float) -> float:
        return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (power - low) / (high - low)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 12}"',
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="12" y="26" font-size="15" font-weight="bold" fill="#222">',
        "How many times faster dlx is than the fastest peer, on one thread</text>",
    ]
    for decade in range(low, high + 1):
        stroke = "#222" if decade == 0 else "#ddd"
        parts.append(f'<path d="M{x_of(decade):.1f} {PLOT_TOP - 4}V{bottom}" stroke="{stroke}"/>')
        parts.append(label(x_of(decade), PLOT_TOP - 10, f"{10**decade:,g}", "middle", "#666"))
    for number, (row, power, rival) in enumerate(bars):
        top = PLOT_TOP + ROW_HEIGHT * number
        start, end = sorted((x_of(0), x_of(power)))
        colour = AHEAD if power >= 0 else BEHIND
        parts.append(label(PLOT_LEFT - 10, top + 13, row.name, "end"))
        parts.append(f'<rect x="{start:.1f}" y="{top + 2}" width="{end - start:.1f}" height="14" fill="{colour}"/>')
        parts.append(label(end + 6, top + 13, ratio_of(row) + ("" if rival.timed_out else f" ({rival.solver.name})")))
    return "\n".join([*parts, "</svg>", ""])
