# Generated from Rust by `cargo xtask types`. Do not edit.

from typing import Literal, NotRequired, TypeAlias, TypedDict, Union

from carom._arrays import Numbers


class ActingSide(TypedDict):
    """What a side of the box does. Its axis is x for a wall and y otherwise, and signs follow that axis."""

    amplitude: NotRequired[float]
    force: NotRequired[float]
    frequency: NotRequired[float]
    friction: NotRequired[float | None]
    mass: NotRequired[float | None]
    restitution: NotRequired[float | None]
    rolling_resistance: NotRequired[float | None]
    slide: NotRequired[float]
    temperature: NotRequired[float | None]
    velocity: NotRequired[float]


class ActingSides(TypedDict):
    """The `[side.left]`, `[side.right]`, `[side.floor]` and `[side.ceiling]`, for sides that the box has."""

    ceiling: NotRequired[ActingSide | None]
    floor: NotRequired[ActingSide | None]
    left: NotRequired[ActingSide | None]
    right: NotRequired[ActingSide | None]


class Arc(TypedDict):
    """Part of a ring, with ends like a rail's."""

    degrees: Numbers
    friction: NotRequired[float | None]
    measure: NotRequired[bool]
    pivot: NotRequired[Numbers | None]
    position: Numbers
    radius: float
    restitution: NotRequired[float | None]
    rolling_resistance: NotRequired[float | None]
    solid: NotRequired[bool]
    spin: NotRequired[float]
    velocity: NotRequired[Numbers]


Arrangement: TypeAlias = Literal["lattice", "random", "rack"]


AttractorLook: TypeAlias = Literal["plain", "planet", "sun"]


Backdrop: TypeAlias = Literal["plain", "cloth", "roads", "track"]


class BallSummary(TypedDict):
    """A ball in a [`Summary`]."""

    image: NotRequired[list[int]]
    mass: float
    name: str
    position: list[float]
    radius: float
    species: str
    spin: float
    velocity: list[float]


class Bath(TypedDict):
    """Andersen's heat bath: each ball gets a fresh Maxwell velocity at random times."""

    rate: float
    temperature: float


class Burst(TypedDict):
    """An explosion. The welds and rods among its balls go, and they fly apart from their centre of mass."""

    balls: list[str | int]
    energy: float
    time: float


ColorBy: TypeAlias = Literal["speed", "species", "psi6", "stress", "mass"]


class Columns(TypedDict):
    """Balls as a table: one list for each property, all of one length. An optional list may be empty."""

    mass: NotRequired[Numbers]
    name: NotRequired[list[str]]
    radius: NotRequired[Numbers]
    species: NotRequired[list[str]]
    spin: NotRequired[Numbers]
    vx: NotRequired[Numbers]
    vy: NotRequired[Numbers]
    x: Numbers
    y: Numbers


Comparison: TypeAlias = Literal["change", "percent"]


class ContactSummary(TypedDict):
    """A contact in a [`Summary`]."""

    between: list[str]
    force: float
    traction: NotRequired[float]


class Dissipated(TypedDict):
    """The energy that has gone into heat, in joules, by its cause."""

    friction: float
    impacts: float
    resistance: float


Distribution: TypeAlias = Literal["maxwell", "equal"]


class Energies(TypedDict):
    """The energy of the balls and the pistons by its form, in joules. The four add up to [`World::energy`](crate::World::energy)."""

    gravitational: float
    kinetic: float
    rotational: float
    spring: float


class Energy(TypedDict):
    """The energy in a [`Summary`]."""

    dissipated: Dissipated
    error: float
    final: float
    forms: Energies
    heat: float
    initial: float
    lost: float
    work: float


ForceKind: TypeAlias = Literal[
    "weight",
    "attraction",
    "applied",
    "normal",
    "friction",
    "tension",
    "spring",
    "drag",
    "resistance",
    "weld",
    "hand",
]


class Gate(TypedDict):
    """A line that counts the centres that cross it, and touches nothing."""

    points: list[Numbers]


class GateState(TypedDict):
    """What a gate has counted."""

    backward: int
    forward: int


class ImpactBall(TypedDict):
    """An [`ImpactBall`](crate::ImpactBall), by name."""

    after: list[float]
    before: list[float]
    name: str
    position: list[float]
    species: str
    spin_after: float
    spin_before: float


class ImpactCounts(TypedDict):
    """How many contacts were approaching when their impact began, since the start or the last grab."""

    floor: int
    joint: int
    obstacle: int
    pair: int
    wall: int


ImpactKind: TypeAlias = Literal["pair", "floor", "wall", "obstacle", "joint", "burst"]


ImpactLaw: TypeAlias = Literal["wave", "shared"]


JointKind: TypeAlias = Literal["string", "rod", "weld", "spring"]


class LessonValue(TypedDict):
    """A value of the scene that students are given, or are to find."""

    hidden: NotRequired[bool]
    key: str
    range: NotRequired[Numbers | None]
    step: NotRequired[float | None]


Look: TypeAlias = Literal["plain", "car", "cart", "planet", "moon", "pool"]


MeasureName: TypeAlias = Literal[
    "thermo",
    "psi6",
    "speeds",
    "rdf",
    "pair-correlation",
    "msd",
    "vacf",
    "profile-x",
    "profile-y",
    "packing",
    "g6",
    "structure-factor",
]


class Obstacle(TypedDict):
    """An obstacle in a [`Summary`]. Its fields are explained under [`ObstacleState`]."""

    angle: float
    angular_impulse: float
    impulse: list[float]
    name: str
    position: list[float]
    spin: float
    velocity: list[float]
    work: float


FabricItem: TypeAlias = list[float]


class Packing(TypedDict):
    """How the balls touch at one instant. Bodies count as touching if they are within a gap of each other."""

    contact_number: float | None
    contact_number_without_rattlers: float | None
    fabric: list[FabricItem] | None
    rattlers: int


class Pair(TypedDict):
    """Values for the contacts between two kinds of body. They come before those of the bodies and of the scene."""

    between: list[str]
    friction: NotRequired[float | None]
    restitution: NotRequired[float | None]
    rolling_resistance: NotRequired[float | None]
    solid: NotRequired[bool]


PassageKind: TypeAlias = Literal["source", "forward", "backward", "sink"]


class Peg(TypedDict):
    """A disc."""

    friction: NotRequired[float | None]
    measure: NotRequired[bool]
    pivot: NotRequired[Numbers | None]
    position: Numbers
    radius: float
    restitution: NotRequired[float | None]
    rolling_resistance: NotRequired[float | None]
    solid: NotRequired[bool]
    spin: NotRequired[float]
    velocity: NotRequired[Numbers]


class Rail(TypedDict):
    """A two-sided polyline without thickness."""

    friction: NotRequired[float | None]
    measure: NotRequired[bool]
    pivot: NotRequired[Numbers | None]
    points: list[Numbers]
    restitution: NotRequired[float | None]
    rolling_resistance: NotRequired[float | None]
    solid: NotRequired[bool]
    spin: NotRequired[float]
    velocity: NotRequired[Numbers]


class Ring(TypedDict):
    """A circle without thickness. Balls inside it stay inside, and others bounce off it."""

    friction: NotRequired[float | None]
    measure: NotRequired[bool]
    pivot: NotRequired[Numbers | None]
    position: Numbers
    radius: float
    restitution: NotRequired[float | None]
    rolling_resistance: NotRequired[float | None]
    solid: NotRequired[bool]
    spin: NotRequired[float]
    velocity: NotRequired[Numbers]


class RodJoint(TypedDict):
    """A rod without mass, hinged at both ends. It keeps its length."""

    ball: str | int
    length: NotRequired[float | None]
    to: Numbers | str | int


class Side(TypedDict):
    """A side in a [`Summary`]. Its fields are explained under [`SideState`]."""

    heat: float
    impulse: float
    position: float
    tangential_impulse: float
    velocity: float
    work: float


SideName: TypeAlias = Literal["left", "right", "floor", "ceiling"]


class SidePressures(TypedDict):
    """The normal force on each side over its length, in N/m. A side needs both its ends to have a length."""

    ceiling: float | None
    floor: float | None
    left: float | None
    right: float | None


class SideSummaries(TypedDict):
    """The sides in a [`Summary`]. One that the box lacks, or at which it wraps, is left out."""

    ceiling: NotRequired[Side]
    floor: NotRequired[Side]
    left: NotRequired[Side]
    right: NotRequired[Side]


class Sides(TypedDict):
    """Where the box's sides are. Each is optional."""

    ceiling: NotRequired[float | None]
    floor: NotRequired[float | None]
    left: NotRequired[float | None]
    periodic: NotRequired[bool]
    periodic_x: NotRequired[bool]
    periodic_y: NotRequired[bool]
    right: NotRequired[float | None]


class Sink(TypedDict):
    """A place that takes each ball at the moment that its centre enters."""

    position: NotRequired[Numbers | None]
    radius: NotRequired[float | None]
    region: NotRequired[list[Numbers] | None]


class SinkState(TypedDict):
    """What a sink has taken."""

    count: int
    mass: float


class Slider(TypedDict):
    """A value of the scene's start that the lab and a figure let the reader change. It has no effect on a run."""

    key: str
    label: NotRequired[str | None]
    range: Numbers
    step: NotRequired[float | None]


SourceRadius: TypeAlias = float | Numbers


class SourceState(TypedDict):
    """What a source has given."""

    count: int
    mass: float
    waiting: bool


class SpeciesSummary(TypedDict):
    """A species in a [`Summary`]."""

    name: str
    temperature: float | None


class SpringJoint(TypedDict):
    """A spring without mass, with a damper beside it. It pulls when it is stretched, and pushes when it is squeezed."""

    ball: str | int
    damping: NotRequired[float]
    length: NotRequired[float | None]
    stiffness: float
    to: Numbers | str | int


class StringJoint(TypedDict):
    """A string without mass. It only pulls, and may go slack."""

    ball: str | int
    length: NotRequired[float | None]
    over: NotRequired[list[Numbers]]
    restitution: NotRequired[float]
    to: Numbers | str | int


StressItem: TypeAlias = list[float]


Text: TypeAlias = str | dict[str, str]


Value: TypeAlias = float | bool | Numbers


When: TypeAlias = float | str


class Attractor(TypedDict):
    """A fixed point that pulls every ball, as a planet or a sun does. It has no surface: put a peg there for one."""

    look: NotRequired[AttractorLook]
    position: Numbers
    strength: float


class Ball(TypedDict):
    """One ball, as it starts."""

    color: NotRequired[str | None]
    cue: NotRequired[bool]
    drag: NotRequired[float | None]
    force: NotRequired[Numbers]
    friction: NotRequired[float | None]
    grabbable: NotRequired[bool]
    held: NotRequired[bool]
    inertia: NotRequired[float]
    look: NotRequired[Look]
    mass: NotRequired[float]
    name: NotRequired[str | None]
    position: Numbers
    quadratic_drag: NotRequired[float | None]
    radius: float
    restitution: NotRequired[float | None]
    rolling_resistance: NotRequired[float | None]
    species: NotRequired[str | None]
    spin: NotRequired[float]
    sticky: NotRequired[bool | None]
    turns: NotRequired[bool]
    velocity: NotRequired[Numbers]


class Fill(TypedDict):
    """Many balls: a `count` of them, placed without overlap after those that come before, or the rows of a table."""

    arrangement: NotRequired[Arrangement]
    box_from_file: NotRequired[bool]
    color: NotRequired[str | None]
    columns: NotRequired[Columns | None]
    count: NotRequired[int | None]
    distribution: NotRequired[Distribution]
    drag: NotRequired[float | None]
    file: NotRequired[str | None]
    force: NotRequired[Numbers]
    frame: NotRequired[int | None]
    friction: NotRequired[float | None]
    grabbable: NotRequired[bool]
    inertia: NotRequired[float]
    kelvin: NotRequired[float | None]
    look: NotRequired[Look]
    mass: NotRequired[float | dict[str, float]]
    quadratic_drag: NotRequired[float | None]
    radius: NotRequired[float | Numbers | dict[str, float]]
    region: NotRequired[list[Numbers] | None]
    restitution: NotRequired[float | None]
    rolling_resistance: NotRequired[float | None]
    seed: NotRequired[int]
    skip: NotRequired[list[str]]
    species: NotRequired[str | None]
    speed: NotRequired[float]
    sticky: NotRequired[bool | None]
    turns: NotRequired[bool]


class Force(TypedDict):
    """A [`Force`](crate::Force), by name."""

    kind: ForceKind
    source: str | None
    vector: list[float]


class FreeBody(TypedDict):
    """A [`FreeBody`](crate::FreeBody) with names in place of indices."""

    acceleration: list[float]
    forces: list[Force]
    mass: float
    name: str


class ImpactContact(TypedDict):
    """An [`ImpactContact`](crate::ImpactContact), by name."""

    approaching: bool
    between: list[str]
    impulse: float
    joint: str | None
    kind: ImpactKind
    normal: list[float]
    normal_speed: float
    point: list[float]
    slip: float
    sticks: bool
    tangential_impulse: float
    welds: bool
    work: NotRequired[float]


class ImpactSide(TypedDict):
    """The part in an [`Impact`] of a side that acts. Velocities are along its axis."""

    after: float
    before: float
    heat: float
    mass: float | None
    side: SideName
    slide: float
    temperature: float | None
    work: float


class Joint(TypedDict):
    """A joint in a [`Summary`]."""

    between: list[str]
    kind: JointKind
    tension: float


class Passage(TypedDict):
    """One ball at a source, a gate or a sink."""

    at: str
    id: int
    kind: PassageKind
    name: str
    position: list[float]
    species: str
    time: float
    velocity: list[float]


Question = TypedDict(
    "Question",
    {
        "as": NotRequired[Comparison | None],
        "bounds": NotRequired[Numbers],
        "choices": NotRequired[list[Text]],
        "of": NotRequired[str | None],
        "right": NotRequired[int | None],
        "text": NotRequired[Text | None],
        "tolerance": NotRequired[float | None],
        "when": NotRequired[When | None],
        "within": NotRequired[float | None],
        "working": NotRequired[Text | None],
    },
)


class SceneLabel(TypedDict):
    """Words in the picture, at a fixed place or beside a ball."""

    ball: NotRequired[str | None]
    position: NotRequired[Numbers | None]
    text: Text


SceneResult = TypedDict(
    "SceneResult",
    {
        "as": NotRequired[Comparison | None],
        "label": NotRequired[str | None],
        "of": str,
        "when": NotRequired[When | None],
    },
)


Setting: TypeAlias = Union[Value, dict[str, "Setting"]]


class Source(TypedDict):
    """A place where balls appear at a steady rate."""

    color: NotRequired[str | None]
    count: NotRequired[int | None]
    drag: NotRequired[float | None]
    force: NotRequired[Numbers]
    friction: NotRequired[float | None]
    grabbable: NotRequired[bool]
    inertia: NotRequired[float]
    mass: NotRequired[float]
    position: NotRequired[Numbers | None]
    quadratic_drag: NotRequired[float | None]
    radius: NotRequired[SourceRadius]
    rate: float
    region: NotRequired[list[Numbers] | None]
    restitution: NotRequired[float | None]
    rolling_resistance: NotRequired[float | None]
    seed: NotRequired[int]
    species: NotRequired[str | None]
    speed: NotRequired[float]
    start: NotRequired[float]
    sticky: NotRequired[bool | None]
    turns: NotRequired[bool]
    velocity: NotRequired[Numbers]


class Summary(TypedDict):
    """A whole world, in the shape that `carom run --json` prints."""

    angular_momentum: float
    area_fraction: float | None
    at_rest: bool
    balls: list[BallSummary]
    compressibility: float | None
    contact_number: float | None
    contact_number_without_rattlers: float | None
    contacts: list[ContactSummary]
    digest: str
    energy: Energy
    fabric: list[FabricItem] | None
    gates: NotRequired[list[GateState]]
    impacts: ImpactCounts
    joints: list[Joint]
    momentum: list[float]
    obstacles: NotRequired[list[Obstacle]]
    pressure: float | None
    side_pressures: SidePressures
    sides: SideSummaries
    sinks: NotRequired[list[SinkState]]
    sources: NotRequired[list[SourceState]]
    species: list[SpeciesSummary]
    stepped: float
    stress: list[StressItem] | None
    temperature: float
    time: float


class Change(TypedDict):
    """New values for some of a scene's keys, from a given time on."""

    set: dict[str, Setting]
    time: float


class Impact(TypedDict):
    """An [`Impact`](crate::Impact) with names in place of indices, as `carom run --events` writes it."""

    balls: list[ImpactBall]
    contacts: list[ImpactContact]
    restitution: float
    sides: NotRequired[list[ImpactSide]]
    time: float


class LessonStep(TypedDict):
    """One page of a lesson."""

    predict: NotRequired[bool]
    question: NotRequired[list[Question]]
    set: NotRequired[dict[str, Setting]]
    text: NotRequired[Text | None]


class Lesson(TypedDict):
    """What makes a scene a task."""

    handout: NotRequired[bool]
    step: NotRequired[list[LessonStep]]
    tries: NotRequired[int | None]
    value: NotRequired[list[LessonValue]]


class Scene(TypedDict):
    """Balls, their box and the constants of their physics."""

    arc: NotRequired[list[Arc]]
    attractor: NotRequired[list[Attractor]]
    backdrop: NotRequired[Backdrop]
    ball: NotRequired[list[Ball]]
    bath: NotRequired[Bath | None]
    box: NotRequired[Sides]
    burst: NotRequired[list[Burst]]
    change: NotRequired[list[Change]]
    color_by: NotRequired[ColorBy | None]
    crowd_overlap: NotRequired[float]
    description: NotRequired[str | None]
    drag: NotRequired[float]
    fill: NotRequired[list[Fill]]
    floor_resistance: NotRequired[float]
    follow: NotRequired[str | None]
    format: NotRequired[int]
    friction: NotRequired[float]
    gate: NotRequired[list[Gate]]
    gravity: NotRequired[Numbers]
    growth: NotRequired[float]
    impact_law: NotRequired[ImpactLaw]
    inherit_materials: NotRequired[bool]
    label: NotRequired[list[SceneLabel]]
    lesson: NotRequired[Lesson | None]
    pace: NotRequired[float]
    pair: NotRequired[list[Pair]]
    peg: NotRequired[list[Peg]]
    quadratic_drag: NotRequired[float]
    rail: NotRequired[list[Rail]]
    rest_speed: NotRequired[float]
    restitution: NotRequired[float]
    result: NotRequired[list[SceneResult]]
    ring: NotRequired[list[Ring]]
    rod: NotRequired[list[RodJoint]]
    rolling_resistance: NotRequired[float]
    seed: NotRequired[int]
    shear: NotRequired[float]
    side: NotRequired[ActingSides]
    sink: NotRequired[list[Sink]]
    slider: NotRequired[list[Slider]]
    source: NotRequired[list[Source]]
    spin_resistance: NotRequired[float]
    spring: NotRequired[list[SpringJoint]]
    sticky: NotRequired[bool]
    string: NotRequired[list[StringJoint]]
    table_resistance: NotRequired[float]
    throwable: NotRequired[bool]
    title: NotRequired[str | None]
    view: NotRequired[list[Numbers] | None]
