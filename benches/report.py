"""Tables and plots, for the terminal and for the manual."""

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

DOCS = HERE.parent / "docs"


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


def tables(outcome: Outcome) -> str:
    header = ["Scene", "Engine", "Seconds", "ns an impact", "Energy change", "Overlap"]
    rows = [result_row(trial, engine, result) for (trial, engine), result in outcome.results.items()]
    measures = ["Measure", "Result", "Aim", ""]
    targets = [target_row(target) for target in outcome.targets]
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


def with_new_figures(text: str, targets: list[Target]) -> str:
    """Renews the second cell of each table row whose first cell is a target's name."""
    for target in targets:
        row = rf"(?m)^(\| {re.escape(target.name)} \|)[^|]*"
        text = re.sub(row, rf"\g<1> {figure(target.value)} ", text)
    return text


def with_this_machine(text: str) -> str:
    """Renews the text between the two comments `<!-- machine -->`, in a page that has them."""
    marker = "<!-- machine -->"
    return re.sub(f"(?s){marker}.*{marker}", lambda _: f"{marker}\n{machine()}\n\n{marker}", text)


def publish(name: str, outcome: Outcome) -> None:
    if outcome.plot:
        draw(outcome.plot, DOCS / f"performance-{name}.svg")
    for page in (DOCS / "performance.md", DOCS / "benchmarks.md"):
        text = with_new_figures(page.read_text(encoding="utf-8"), outcome.targets)
        page.write_text(with_this_machine(text), encoding="utf-8")
