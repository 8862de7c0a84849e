"""The shapes of results. They are those of the command line's JSON, in SI units."""

from typing import Any, NotRequired, TypedDict

from numpy.typing import NDArray

Table = dict[str, NDArray[Any]]
"""Columns of one length, as `pandas.DataFrame` takes them."""


class Ball(TypedDict):
    name: str
    position: list[float]
    velocity: list[float]
    spin: float
    radius: float
    mass: float


class Energy(TypedDict):
    initial: float
    final: float


class ImpactCounts(TypedDict):
    pair: int
    floor: int
    wall: int
    obstacle: int


class Contact(TypedDict):
    between: list[str]
    force: float
    traction: NotRequired[float]


class Summary(TypedDict):
    """What `carom run --json` prints."""

    time: float
    balls: list[Ball]
    energy: Energy
    momentum: list[float]
    temperature: float
    impacts: ImpactCounts
    contacts: list[Contact]
    at_rest: bool
    stepped: float
    pressure: float | None
    digest: str


class ImpactBall(TypedDict):
    name: str
    position: list[float]
    before: list[float]
    after: list[float]
    spin_before: float
    spin_after: float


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


class Impact(TypedDict):
    """A line of `carom run --events FILE.jsonl`."""

    time: float
    restitution: float
    balls: list[ImpactBall]
    contacts: list[ImpactContact]
