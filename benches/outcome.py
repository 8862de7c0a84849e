"""What a group of benchmarks has measured."""

import math
from dataclasses import dataclass, field

from race import Results
from trials import Trial


@dataclass(frozen=True)
class Target:
    """A measured value, and the range that is aimed for. The aim is shown in the terminal, but not in the docs."""

    name: str
    value: float
    at_least: float = -math.inf
    at_most: float = math.inf


@dataclass(frozen=True)
class Plot:
    """For each engine, a value at each number of balls."""

    label: str
    lines: dict[str, dict[int, float]]


@dataclass(frozen=True)
class Outcome:
    targets: list[Target]
    results: Results = field(default_factory=dict)
    plot: Plot | None = None
    # The rows of an extra table. Each maps the columns' headings to values.
    rows: list[dict[str, float]] = field(default_factory=list)


def speedup(results: Results, trial: Trial, peer: str, engine: str = "Carom") -> float:
    """How many times as fast as `peer` the engine is."""
    return results[trial, peer].seconds / results[trial, engine].seconds
