"""Tables and plots, for the terminal and for docs/performance.md."""

import math
import os
import platform
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from outcome import Outcome, Plot, Target
from race import HERE, Result
from trials import Trial

PAGE = HERE.parent / "docs/performance.md"


def figure(value: float) -> str:
    """`value` with about three significant digits."""
    if math.isnan(value):
        return ""
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.3g}" if value == 0 or abs(value) >= 1e-3 else f"{value:.1e}"


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    cells = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def result_row(trial: Trial, engine: str, result: Result) -> list[str]:
    rest = (result.nanoseconds_per_impact, result.energy_change, result.overlap)
    scene = f"{trial.name}, {figure(trial.duration)} s"
    return [scene, engine, result.failure or figure(result.seconds), *map(figure, rest)]


def target_row(target: Target) -> list[str]:
    goal = f"≥ {target.at_least:g}" if math.isfinite(target.at_least) else f"≤ {target.at_most:g}"
    is_met = target.at_least <= target.value <= target.at_most
    has_aim = math.isfinite(target.at_least) or math.isfinite(target.at_most)
    aim = [goal, "met" if is_met else "missed"] if has_aim else ["", ""]
    return [target.name, figure(target.value) or "no result", *aim]


def tables(outcome: Outcome, *, with_aims: bool) -> str:
    header = ["Scene", "Engine", "Seconds", "ns an impact", "Energy change", "Overlap"]
    rows = [result_row(trial, engine, result) for (trial, engine), result in outcome.results.items()]
    measures = ["Measure", "Result", "Aim", ""][: None if with_aims else 2]
    targets = [target_row(target)[: len(measures)] for target in outcome.targets]
    extra = [[figure(value) for value in row.values()] for row in outcome.rows]
    parts = [(header, rows), ([*outcome.rows[0]] if extra else [], extra), (measures, targets)]
    return "\n\n".join(table(*part) for part in parts if part[1])


def draw(plot: Plot, path: Path) -> None:
    picture = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = picture.subplots()
    for (engine, points), marker in zip(plot.lines.items(), "os^Dv", strict=False):
        axes.loglog(list(points), list(points.values()), marker=marker, label=engine)
    axes.set(xlabel="balls", ylabel=f"{plot.label}\n(lower is better)")
    axes.grid(which="both", alpha=0.2)
    axes.legend()
    with mpl.rc_context({"svg.hashsalt": "carom", "svg.fonttype": "none"}):
        picture.savefig(path, metadata={"Date": None})


def machine() -> str:
    processors = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", processors.read_text() if processors.exists() else "")
    rust, node = (subprocess.check_output([tool, "--version"], text=True) for tool in ("rustc", "node"))
    return (
        f"Measured on {model[1] if model else platform.processor()} ({platform.machine()}, "
        f"{os.cpu_count()} cores) under {platform.system()}, with Rust {rust.split()[1]}, "
        f"Node {node.strip().lstrip('v')} and Python {platform.python_version()}."
    )


def replace_block(name: str, text: str) -> None:
    """Replaces the text between the page's two comments `<!-- name -->`."""
    before, _, after = PAGE.read_text(encoding="utf-8").split(marker := f"<!-- {name} -->")
    PAGE.write_text(f"{before}{marker}\n{text}\n\n{marker}{after}", encoding="utf-8")


def publish(name: str, outcome: Outcome) -> None:
    text = tables(outcome, with_aims=False)
    if outcome.plot:
        file = f"performance-{name}.svg"
        draw(outcome.plot, PAGE.with_name(file))
        text = f"![A plot of the table below: {outcome.plot.label}, by number of balls]({file})\n\n{text}"
    replace_block(name, text)
    replace_block("machine", machine())
