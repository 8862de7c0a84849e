"""The shapes of results. They are those of the command line's JSON, in SI units."""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

Table = dict[str, NDArray[Any]]
"""Columns of one length, as `pandas.DataFrame` takes them."""


def to_table(columns: Iterable[tuple[str, str, bytearray | list[str]]]) -> Table:
    return {
        name: np.array(values, kind) if isinstance(values, list) else np.frombuffer(values, kind)
        for name, kind, values in columns
    }


class Ball(TypedDict):
    name: str
    position: list[float]
    velocity: list[float]
    spin: float
    radius: float
    mass: float
    species: str
    image: NotRequired[list[int]]


class Dissipated(TypedDict):
    impacts: float
    friction: float
    resistance: float


class Energy(TypedDict):
    initial: float
    final: float
    work: float
    heat: float
    lost: float
    dissipated: Dissipated
    error: float


class Species(TypedDict):
    name: str
    temperature: float | None


class SidePressures(TypedDict):
    left: float | None
    right: float | None
    floor: float | None
    ceiling: float | None


SideName = Literal["left", "right", "floor", "ceiling"]


class Side(TypedDict):
    """A side's place and velocity along its axis, and the impulse, work and heat that it has given."""

    position: float
    velocity: float
    impulse: float
    work: float
    heat: float


class ImpactCounts(TypedDict):
    pair: int
    floor: int
    wall: int
    obstacle: int
    joint: int


class Contact(TypedDict):
    between: list[str]
    force: float
    traction: NotRequired[float]


class Joint(TypedDict):
    """A string, a rod or a weld. Its tension is in newtons, and negative where it pushes."""

    kind: Literal["string", "rod", "weld"]
    between: list[str]
    tension: float


class Summary(TypedDict):
    """What `carom run --json` prints."""

    time: float
    balls: list[Ball]
    energy: Energy
    momentum: list[float]
    angular_momentum: float
    temperature: float
    impacts: ImpactCounts
    contacts: list[Contact]
    joints: list[Joint]
    at_rest: bool
    stepped: float
    pressure: float | None
    compressibility: float | None
    stress: list[list[float]] | None
    side_pressures: SidePressures
    sides: dict[SideName, Side]
    species: list[Species]
    digest: str


class ImpactBall(TypedDict):
    name: str
    position: list[float]
    before: list[float]
    after: list[float]
    spin_before: float
    spin_after: float
    species: str


class ImpactContact(TypedDict):
    between: list[str]
    kind: str
    point: list[float]
    normal: list[float]
    normal_speed: float
    impulse: float
    approaching: bool
    slip: float
    tangential_impulse: float
    sticks: bool
    welds: bool
    joint: str | None


class ImpactSide(TypedDict):
    side: SideName
    before: float
    after: float
    slide: float
    mass: float | None
    temperature: float | None
    work: float
    heat: float


class Impact(TypedDict):
    """A line of `carom run --events FILE.jsonl`."""

    time: float
    restitution: float
    balls: list[ImpactBall]
    contacts: list[ImpactContact]
    sides: NotRequired[list[ImpactSide]]
