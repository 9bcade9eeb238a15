"""Draws docs/images/gpu_time.png from the first table in docs/performance.md. Needs Matplotlib."""

import itertools
import math
from pathlib import Path

from matplotlib import pyplot, ticker

DOCS = Path(__file__).resolve().parents[2] / "docs"
SERIES = ["imdft", "cuFFT baseline", "PyTorch", "CuPy", "NPP"]


def first_table(page: Path) -> dict[str, list[str]]:
    """Each row's cells, by the row's first."""
    lines = itertools.dropwhile(lambda line: not line.startswith("|"), page.read_text().splitlines())
    rows = [[cell.strip(" *") for cell in line.split("|")[1:-1]] for line in itertools.takewhile(bool, lines)]
    return {row[0]: row[1:] for row in rows}


def main() -> None:
    table = first_table(DOCS / "performance.md")
    sides = [int(cell) for cell in table["Kernel"]]
    figure, axes = pyplot.subplots(figsize=(8, 4), layout="constrained")
    for name in SERIES:
        times = [float(cell) if cell else math.nan for cell in table[name]]
        axes.loglog(sides, times, marker="o", linewidth=3 if name == "imdft" else 1.2, label=name)
    axes.set_xticks(sides)
    axes.set_yticks([25, 50, 100, 200, 400, 800, 1600])
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(ticker.ScalarFormatter())
        axis.set_minor_locator(ticker.NullLocator())
    axes.set(title="Convolving 2160x3840 F32 on an H100", xlabel="kernel side", ylabel="microseconds")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right center")
    figure.savefig(DOCS / "images" / "gpu_time.png", dpi=100)


if __name__ == "__main__":
    main()
