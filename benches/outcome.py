"""What a group of rows has found."""

import math
from dataclasses import dataclass, field

from race import Entry, Result
from trials import Trial


@dataclass(frozen=True)
class Target:
    """A figure, and the range that is aimed for. Only the terminal shows that."""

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
    results: dict[Entry, Result] = field(default_factory=dict)
    plot: Plot | None = None
    # A table of its own, with a figure under each heading.
    rows: list[dict[str, float]] = field(default_factory=list)


def lead(results: dict[Entry, Result], trial: Trial, peer: str, engine: str = "Carom") -> float:
    """How many times as fast as `peer` the engine is."""
    return results[trial, peer].seconds / results[trial, engine].seconds
