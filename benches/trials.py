"""The scenes that are timed."""

import cmath
import math
import random
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RADIUS = 0.05
GRAVITY = [0, -9.81]
# The simulated seconds before a gas is timed. Its starting lattice has melted by then, since each ball is hit 24
# times a second.
WARM_UP = 0.1

Scene = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Trial:
    """A Carom scene. It runs for `warm_up` simulated seconds, and is then timed for `duration`."""

    name: str
    scene: Scene
    duration: float
    warm_up: float = 0

    def slabs(self) -> list[list[float]]:
        """The box as thick slabs, for the other engines: each slab's centre, and half its width and height."""
        box = self.scene.get("box", {})
        if "right" not in box:
            return []
        width, height = box["right"], box.get("ceiling", 100)
        sides = [[x, height / 2, 1, height / 2 + 2] for x in (-1, width + 1)]
        levels = [-1, height + 1] if "ceiling" in box else [-1]
        return sides + [[width / 2, y, width / 2 + 2, 1] for y in levels]


def gas(count: int, fraction: float = 0.3, *, periodic: bool = False, large: float = 0) -> Scene:
    """Equal balls on a lattice at kT = 1 J, around one ball `large` times as wide."""
    side = math.sqrt((count + large**2) * math.pi * RADIUS**2 / fraction)
    intruder = {"position": [side / 2, side / 2], "radius": large * RADIUS, "mass": large**2}
    return {
        "box": {"left": 0, "right": side, "floor": 0, "ceiling": side, "periodic": periodic},
        "ball": [intruder] if large else [],
        "fill": [{"count": count, "radius": RADIUS, "speed": 1, "seed": 1}],
    }


def obstacle_course(count: int) -> Scene:
    """A gas among pegs and short rails, which alternate on a lattice of 10 by 10."""
    scene = gas(count)
    step = scene["box"]["right"] / 10
    sites = [
        [(step * (x + 0.5), step * (y + 0.5)) for x in range(10) for y in range(10) if (x + y) % 2 == odd]
        for odd in (0, 1)
    ]
    return scene | {
        "peg": [{"position": site, "radius": 2 * RADIUS} for site in sites[0]],
        "rail": [{"points": [(x - 0.3, y - 0.2), (x + 0.3, y + 0.2)]} for x, y in sites[1]],
    }


def fill_at(centres: list[tuple[float, float]]) -> Scene:
    x, y = zip(*centres, strict=True)
    return {"columns": {"x": x, "y": y, "radius": [RADIUS] * len(centres)}}


def pile(count: int, width: float, seed: int = 1) -> Scene:
    """Balls at rest on a jittered 0.12 m lattice, about to fall."""
    columns, jitter = int(width / 0.12), random.Random(seed)

    def coordinate(step: int) -> float:
        return 0.12 * (step + 0.5) + jitter.uniform(-0.005, 0.005)

    return {
        "gravity": GRAVITY,
        "restitution": 0.3,
        "box": {"left": 0, "right": width, "floor": 0},
        "fill": [
            fill_at([(coordinate(ball % columns), coordinate(ball // columns)) for ball in range(count)])
        ],
    }


def bouncing(rows: int) -> Scene:
    """One elastic ball, beside a pyramid of `rows` rows that the floor's resistance holds."""
    pyramid = [
        (RADIUS * (2 * column + row), RADIUS * (1 + math.sqrt(3) * row))
        for row in range(rows)
        for column in range(rows - row)
    ]
    return {
        "gravity": GRAVITY,
        "floor_resistance": 1e5,
        "box": {"floor": 0},
        "ball": [{"position": [-1, 0.5], "radius": RADIUS}],
        "fill": [fill_at(pyramid) | {"restitution": 0.3}] if rows else [],
    }


def stored(name: str) -> Scene:
    """One of the heaps that the engine's tests keep."""
    folder = Path(__file__).resolve().parent.parent / "crates/carom/tests/heaps"
    return tomllib.loads((folder / f"{name}.toml").read_text())


def rough_heap() -> Scene:
    fill = {"count": 150, "radius": [0.04, 0.07], "region": [[0, 0], [2, 3]], "arrangement": "random"}
    return {
        "gravity": GRAVITY,
        "restitution": 0.5,
        "friction": 0.4,
        "box": {"left": 0, "right": 2, "floor": 0},
        "fill": [fill | {"speed": 1}],
    }


def spinning_rack() -> Scene:
    return {
        "restitution": 0.5,
        "friction": 0.5,
        "impact_law": "shared",
        "table_resistance": 0.1,
        "box": {"left": 0, "right": 4, "floor": 0, "ceiling": 2},
        "fill": [{"count": 210, "radius": 0.03, "arrangement": "rack", "region": [[2, 0], [4, 2]]}],
        "ball": [{"position": [0.5, 1.01], "radius": 0.03, "velocity": [2, 0], "spin": 50}],
    }


def struck(kind: str, count: int) -> Scene:
    """Elastic balls that touch in a rack or a row, and one that strikes them."""
    rack = {"count": count, "radius": RADIUS, "arrangement": "rack", "region": [[0, -10], [20, 10]]}
    return {
        "ball": [{"position": [-1, 0], "radius": RADIUS, "velocity": [50, 0]}],
        "fill": [rack if kind == "rack" else fill_at([(2 * RADIUS * ball, 0) for ball in range(count)])],
    }


def sticky_gas(count: int) -> Scene:
    scene = gas(count, 0.1, periodic=True)
    return scene | {"sticky": True, "fill": [scene["fill"][0] | {"arrangement": "random"}]}


def chain(count: int) -> Scene:
    """Balls on strings, level and at rest, from a point at half their length above a rough floor."""
    height = 1.25 * RADIUS * count
    return {
        "gravity": GRAVITY,
        "restitution": 0.3,
        "friction": 0.3,
        "floor_resistance": 1,
        "box": {"floor": 0},
        "fill": [fill_at([(2.5 * RADIUS * (link + 1), height) for link in range(count)])],
        "string": [{"ball": link, "to": link - 1 if link else [0, height]} for link in range(count)],
    }


def rod_chain(count: int) -> Scene:
    """Balls on rods, level and at rest, from a fixed point."""
    return {
        "gravity": GRAVITY,
        "fill": [fill_at([(2.5 * RADIUS * (link + 1), 0) for link in range(count)])],
        "rod": [{"ball": link, "to": link - 1 if link else [0, 0]} for link in range(count)],
    }


def dumbbells(count: int) -> Scene:
    """Pairs of balls on rods three radii long, on a lattice in a box of 20 m. They fly and spin at about kT = 1 J."""
    columns, draws, balls = math.ceil(math.sqrt(count)), random.Random(1), []
    for site in range(count):
        centre = complex(site % columns + 0.5, site // columns + 0.5) * 20 / columns
        direction = cmath.rect(1, draws.uniform(0, math.pi))
        turning = 0.7j * draws.gauss(0, 1) * direction
        drift = complex(draws.gauss(0, 0.7), draws.gauss(0, 0.7))
        for end in (-1, 1):
            position, velocity = centre + end * 1.5 * RADIUS * direction, drift + end * turning
            motion = {"position": [position.real, position.imag], "velocity": [velocity.real, velocity.imag]}
            balls.append({"radius": RADIUS, **motion})
    return {
        "box": {"left": 0, "right": 20, "floor": 0, "ceiling": 20},
        "ball": balls,
        "rod": [{"ball": 2 * pair, "to": 2 * pair + 1} for pair in range(count)],
    }


def maze(kind: str, count: int) -> Scene:
    """100 balls among `count` pegs or short rails, 1 m apart on a square lattice."""
    side = math.isqrt(count)
    sites = [(x + 0.5, y + 0.5) for x in range(side) for y in range(side)]
    if kind == "peg":
        obstacles: list[Scene] = [{"position": site, "radius": 0.3} for site in sites]
    else:
        obstacles = [{"points": [(x - 0.3, y - 0.2), (x + 0.3, y + 0.2)]} for x, y in sites]
    return {
        "box": {"left": 0, "right": side, "floor": 0, "ceiling": side},
        kind: obstacles,
        "fill": [{"count": 100, "radius": RADIUS, "arrangement": "random", "speed": 1, "seed": 1}],
    }
