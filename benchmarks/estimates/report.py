"""The recorded estimates and timings, and the table and the plot that the manual makes of them."""

import json
import math
import statistics
from dataclasses import asdict, dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PAGE = ROOT / "docs/reference/estimates.md"
PLOT = ROOT / "docs/reference/figures/accuracy.svg"
START, END = "<!-- from benchmarks/estimates -->\n", "<!-- end -->"
GROUPS = {"kernels": "held-out kernels", "answers": "held-out answers", "development": "development set"}


@dataclass
class Row:
    """Times are in seconds."""

    group: str
    name: str
    estimated: float
    least: float
    most: float
    limit: str
    measured: float | None = None
    verdict: str = ""
    status: str = ""
    """Of the speed check, on the card. It is `wrong-result` if that failed for another reason than speed."""

    @property
    def is_misjudged(self) -> bool:
        return (self.verdict, self.status) in {("too-slow", "passed"), ("fast-enough", "failed")}


def load(card: str) -> dict[str, Row]:
    path = HERE / f"{card}.json"
    return {row["name"]: Row(**row) for row in json.loads(path.read_text())} if path.exists() else {}


def save(card: str, rows: dict[str, Row]) -> None:
    def rounded(value: object) -> object:
        return float(f"{value:.4g}") if isinstance(value, float) else value

    lines = [json.dumps({key: rounded(value) for key, value in asdict(row).items()}) for row in rows.values()]
    (HERE / f"{card}.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")


def summary(rows: list[Row]) -> list[str]:
    timed = [(row, row.measured) for row in rows if row.measured is not None]
    errors = [max(row.estimated / seconds, seconds / row.estimated) for row, seconds in timed]
    judged = [row for row in rows if row.status in ("passed", "failed")]
    too_close = sum(row.verdict == "too-close" for row in judged)
    return [
        str(len(timed)),
        f"{statistics.median(errors):.2f} \u00d7",
        f"{sum(error <= 2 for error in errors) / len(timed):.0%}",
        f"{sum(row.least <= seconds <= row.most for row, seconds in timed) / len(timed):.0%}",
        f"{sum(row.is_misjudged for row in judged)} wrong and {too_close} too close, of {len(judged)}"
        if judged
        else "",
    ]


def table() -> str:
    rows = [["card", "set", "timed", "median error", "within 2 \u00d7", "in range", "verdicts"], ["---"] * 7]
    for card in ("h200", "h100"):
        for group, title in GROUPS.items():
            if chosen := [row for row in load(card).values() if row.group == group]:
                rows.append([card.upper(), title, *summary(chosen)])
    return "".join("| " + " | ".join(row) + " |\n" for row in rows)


def plot() -> str:
    """The H200's held-out rows, on logarithmic axes from 10 µs to 1 s."""
    labels = ["10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"]
    left, bottom, decade, lowest = 90, 420, 80, -5
    side = decade * (len(labels) - 1)

    def along(seconds: float) -> float:
        return (math.log10(seconds) - lowest) * decade

    double = math.log10(2) * decade
    top, right = bottom - side, left + side
    shapes = [
        f'<rect class="line" x="{left}" y="{top}" width="{side}" height="{side}"/>',
        f'<path class="line" d="M{left} {bottom}L{right} {top}"/>',
        f'<path class="line gone" d="M{left} {bottom - double:.0f}L{right - double:.0f} {top}"/>',
        f'<path class="line gone" d="M{left + double:.0f} {bottom}L{right} {top + double:.0f}"/>',
        f'<text x="{left + side / 2}" y="{bottom + 50}" text-anchor="middle">measured</text>',
        f'<text transform="translate(18 {bottom - side / 2}) rotate(-90)" text-anchor="middle">estimated</text>',
        f'<text class="a" x="{left + 14}" y="{top + 26}">● held-out kernels</text>',
        f'<text class="b" x="{left + 14}" y="{top + 48}">○ held-out answers</text>',
    ]
    for i, label in enumerate(labels):
        shapes.append(
            f'<text class="small" x="{left + i * decade}" y="{bottom + 22}" text-anchor="middle">{label}</text>'
        )
        shapes.append(
            f'<text class="small" x="{left - 8}" y="{bottom - i * decade + 5}" text-anchor="end">{label}</text>'
        )

    for row in load("h200").values():
        if row.measured is not None and row.group != "development":
            x, y = left + along(row.measured), bottom - along(row.estimated)
            shapes.append(
                f'<circle class="{"a" if row.group == "kernels" else "line b"}" cx="{x:.0f}" cy="{y:.0f}" r="3"/>'
            )
    return '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 520 480">\n' + "\n".join(shapes) + "\n</svg>\n"


def current_texts() -> dict[Path, str]:
    """The page and the plot, as they should read."""
    before, _, rest = PAGE.read_text().partition(START)
    return {PAGE: f"{before}{START}\n{table()}\n{rest[rest.index(END) :]}", PLOT: plot()}


def publish() -> None:
    for path, text in current_texts().items():
        path.write_text(text)
