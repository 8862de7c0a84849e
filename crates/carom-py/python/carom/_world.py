import json
import operator
import os
import stat
import uuid
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, SupportsIndex, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom import _engine
from carom._arrays import Table
from carom._engine import InputError
from carom._measure import Measure
from carom._scene import to_json
from carom._types import (
    Energies,
    FreeBody,
    GateState,
    Impact,
    ImpactCounts,
    Joint,
    MeasureName,
    Obstacle,
    Packing,
    Passage,
    Scene,
    SideSummaries,
    SinkState,
    SourceState,
    Summary,
)

if TYPE_CHECKING:
    from carom._figure import Figure

# A notebook shows no picture of a larger world, since each would add megabytes to its file.
MOST_BALLS_SHOWN = 20_000
# The largest value of `threads`, as on the command line.
MOST_THREADS = 1024


class World:
    """A running scene: its balls at one moment, and all that is needed to go on from there.

    Run it with `run` or `advance_to`. Between two calls you can read it, as with `positions`, or change it,
    as with `push`. Cutting a run into several calls does not change its result.

    >>> world = World({"gravity": (0, -10), "ball": [{"position": (0, 20), "radius": 0.1}]})
    >>> world.advance_to(1)
    >>> world.positions.tolist()
    [[0.0, 15.0]]

    Methods take a ball by its name, or by its index in scene order. Arrays are copies, so writing to one does
    not change the world. A table is a dict of arrays, which `pandas.DataFrame` takes as it is.

    Bad input raises `InputError` and changes nothing. A run that cannot go on raises `RunError`, and the
    world stays readable. Long calls let other threads run, and stop at Ctrl-C with the world ready to go on.
    A pickle or a copy continues with the same bits as the original.
    """

    # The notebook figures that follow this world. A copy has none.
    _figures: tuple["Figure", ...] = ()

    def __init__(
        self, scene: Mapping[str, Any] | str | os.PathLike[str], *, threads: int | None = None
    ) -> None:
        """Starts from a dict, a scene file, a snapshot file or a built-in scene's name. See `set_threads`."""
        if isinstance(scene, Mapping):
            self._native = _engine.World.from_text(to_json(scene), False)
        else:
            self._native = _engine.World.open(scene)
        self.set_threads(threads)
        self._after_change()

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Starts from a scene in TOML or JSON, or from a `snapshot()`.

        >>> World.from_text("ball = [{ position = [0, 0], radius = 1 }]").ball_count
        1
        """
        world = cls.__new__(cls)
        world._native = _engine.World.from_text(text, True)
        world._after_change()
        return world

    def set_threads(self, threads: int | None) -> None:
        """Lets the world use up to this many threads, or with `None` one for each core.

        The world uses them only where that is faster, and no result depends on their number.
        """
        self._native.set_threads(_checked_threads(threads))

    def run(self, until: float | None = None) -> Self:
        """Releases any held balls, runs until the clock shows `until`, and returns the world.

        Without `until`, it runs until nothing moves, or for 10 more seconds times the scene's `pace`.
        """
        self.release()
        end = self.time + cast(float, self._read("usual_duration")) if until is None else until
        self._native.advance(end, until is None)
        self._after_change()
        return self

    def advance_to(self, time: float) -> None:
        """Runs until the clock shows `time`, in seconds from the start. A held ball stays held."""
        self._native.advance(time, False)
        self._after_change()

    def next_impact(self, until: float) -> Impact | None:
        """Runs to just after the next impact and returns it, or returns `None` at the time `until`.

        Impacts inside a dense heap, which moves in time steps, are only counted and are not returned.

        >>> ball = {"name": "cue", "position": (1, 0), "velocity": (2, 0), "radius": 0.5}
        >>> impact = World({"box": {"right": 4}, "ball": [ball]}).next_impact(until=10)
        >>> impact["time"], impact["contacts"][0]["between"]
        (1.25, ['cue', 'right'])
        """
        found = self._native.next_impact(until)
        self._after_change()
        return cast(Impact | None, json.loads(found))

    def impacts(self, until: float) -> Table:
        """Runs to `until`, and returns a table with a row for each contact of each impact.

        The columns include the `time`, the `kind`, the names `a` and `b` of the two bodies, the point `x` and
        `y`, the `impulse`, and the velocities before and after, such as `a_vx_after`.

        >>> ball = {"position": (1, 0), "velocity": (2, 0), "radius": 0.5}
        >>> World({"box": {"left": 0, "right": 4}, "ball": [ball]}).impacts(until=3)["time"].tolist()
        [1.25, 2.75]
        """
        table = self._native.impacts(until)
        self._after_change()
        return table

    def next_passage(self, until: float, at: str | None = None) -> Passage | None:
        """Runs to just after a ball next comes, goes or crosses a gate, or to `until` if none does by then.

        With `at`, such as "sink", "gate" or "gate 1", it stops only for a passage there.
        """
        found = self._native.next_passage(until, at)
        self._after_change()
        return cast(Passage | None, json.loads(found))

    def passages(self, until: float) -> Table:
        """Runs to `until`, and returns a table with a row for each ball at a source, a gate or a sink.

        The columns are `time`, `kind`, `at`, `ball`, `name`, `x`, `y`, `vx`, `vy` and `species`.

        >>> ball = {"position": (0, 0), "velocity": (2, 0), "radius": 0.5}
        >>> world = World({"ball": [ball], "sink": [{"region": [(3, -1), (4, 1)]}]})
        >>> world.passages(until=5)["time"].tolist()
        [1.5]
        """
        table = self._native.passages(until)
        self._after_change()
        return table

    def balls(self) -> Table:
        """A table with a row for each ball as it is now.

        The columns are `time`, `ball` (its id), `name`, `x`, `y`, `vx`, `vy`, `radius`, `mass`, `spin`,
        `angle`, `species`, and the counts `ix` and `iy` of its crossings of a periodic box.
        """
        return self._native.balls()

    def contacts(self, gap: float | None = None) -> Table:
        """A table with a row for each contact that carries a force.

        The columns include the ids `a` and `b`, the point `x` and `y`, the normal `nx` and `ny`, and the
        `force` and the `friction` in newtons. `b` is -1 for a side or an obstacle. With a `gap`, there is
        also a row for all other bodies within that many radii of each other.

        >>> ball = {"position": (0, 0.5), "radius": 0.5, "mass": 2}
        >>> World({"gravity": (0, -10), "box": {"floor": 0}, "ball": [ball]}).contacts()["force"].tolist()
        [20.0]
        """
        return self._native.contacts(gap)

    def packing(self, gap: float | None = None) -> Packing:
        """The contact number and the fabric tensor, for bodies within `gap` radii, or else `crowd_overlap`."""
        return cast(Packing, json.loads(self._native.packing(gap)))

    def stresses(self) -> NDArray[np.float64]:
        """Each ball's 2 x 2 stress from the contact forces on it, in N/m. Compression is positive."""
        return self._native.array("stresses").reshape(-1, 2, 2)

    def joints(self) -> list[Joint]:
        """The strings, the rods, the springs and then the welds, as they are now."""
        return cast(list[Joint], self._read("joints"))

    def free_body(self, ball: SupportsIndex | str) -> FreeBody:
        """A ball's acceleration now, and the forces on it, which add up to its mass times that.

        >>> world = World({"gravity": (0, -10), "ball": [{"position": (0, 0), "radius": 1, "mass": 2}]})
        >>> [(force["kind"], force["vector"]) for force in world.free_body(0)["forces"]]
        [('weight', [0.0, -20.0])]
        """
        return cast(FreeBody, self._read("free_body", str(self._index(ball))))

    def sides(self) -> SideSummaries:
        """Each solid side's position and velocity, and the impulse, work and heat that it has given so far."""
        return cast(SideSummaries, self._read("sides"))

    def obstacles(self) -> list[Obstacle]:
        """Each obstacle that moves, has moved or is measured: its place, and the impulse and work it has given."""
        return cast(list[Obstacle], self._read("obstacles"))

    def sources(self) -> list[SourceState]:
        """The count and the mass that each source has given."""
        return cast(list[SourceState], self._read("sources"))

    def sinks(self) -> list[SinkState]:
        """The count and the mass that each sink has taken."""
        return cast(list[SinkState], self._read("sinks"))

    def gates(self) -> list[GateState]:
        """The crossings that each gate has counted, forward and backward."""
        return cast(list[GateState], self._read("gates"))

    def summary(self) -> Summary:
        """The whole state as a dict: the balls, the energy account, the contacts, the pressure and more.

        `Summary` lists the keys. `stepped` and the `error` of `energy` tell how exact the run has been.
        """
        return cast(Summary, self._read("summary"))

    def measure(
        self,
        name: MeasureName,
        *,
        bins: int | None = None,
        reach: float | None = None,
        lags: int | None = None,
        gap: float | None = None,
        wavenumber: float | None = None,
    ) -> Measure:
        """Starts an empty `Measure`, which builds a table from the samples that you take.

        The names are:

        - "thermo": the temperature, the energy and the pressure, with error bars.
        - "speeds": the histogram of speeds.
        - "rdf", "g6": the pair correlation and the correlation of ψ6, out to `reach` metres.
        - "structure-factor": S(k), up to `wavenumber` in 1/m.
        - "psi6": the hexatic order.
        - "msd", "vacf": the mean squared displacement and the velocity autocorrelation, over `lags` samples.
        - "profile-x", "profile-y": the density, the velocity, the temperature and the stress along an axis.
        - "packing": the area fraction and the contact number, for bodies within `gap` radii.

        `bins` is the number of bins of a histogram or a profile, which is 100 by default.
        """
        if min(bins or 0, lags or 0) < 0:
            raise InputError("bins and lags cannot be negative")
        return Measure(_engine.Measure(name, self._native, bins, reach, lags, gap, wavenumber), self._native)

    def hexatic_order(self) -> NDArray[np.complex128]:
        """Each ball's ψ6, from its six nearest neighbours."""
        return self._native.array("hexatic_order").view(np.complex128)

    @property
    def time(self) -> float:
        """The clock, in seconds."""
        return self._native.time()

    @property
    def positions(self) -> NDArray[np.float64]:
        """A new array, with a row of x and y for each ball."""
        return self._native.array("positions").reshape(-1, 2)

    @property
    def unwrapped_positions(self) -> NDArray[np.float64]:
        """Like `positions`, but a ball that leaves a periodic box is not wrapped back into it."""
        return self._native.array("unwrapped_positions").reshape(-1, 2)

    @property
    def velocities(self) -> NDArray[np.float64]:
        """A new array, with a row of vx and vy for each ball."""
        return self._native.array("velocities").reshape(-1, 2)

    @property
    def accelerations(self) -> NDArray[np.float64]:
        """A new array, with a row of ax and ay for each ball."""
        return self._native.array("accelerations").reshape(-1, 2)

    @property
    def ids(self) -> NDArray[np.int64]:
        """Each ball's id, which it keeps while others come and go."""
        return self._native.array("ids").astype(np.int64)

    @property
    def radii(self) -> NDArray[np.float64]:
        """A new array with each ball's radius, in metres."""
        return self._native.array("radii")

    @property
    def masses(self) -> NDArray[np.float64]:
        """A new array with each ball's mass, in kilograms."""
        return self._native.array("masses")

    @property
    def spins(self) -> NDArray[np.float64]:
        """Each ball's spin, in rad/s anticlockwise."""
        return self._native.array("spins")

    @property
    def slide(self) -> float:
        """Under shear, how far along x the periodic copy above the box has slid."""
        return cast(float, self._read("slide"))

    @property
    def ball_count(self) -> int:
        """The number of balls now."""
        return self._native.ball_count()

    @property
    def impact_counts(self) -> ImpactCounts:
        """The number of impacts of each kind, since the start or the last grab."""
        return cast(ImpactCounts, self._read("impact_counts"))

    @property
    def energy(self) -> float:
        """The kinetic plus the potential energy, in joules."""
        return cast(float, self._read("energy"))

    @property
    def energies(self) -> Energies:
        """The `energy` by its forms: kinetic, rotational, gravitational and spring."""
        return cast(Energies, self._read("energies"))

    @property
    def angular_momentum(self) -> float:
        """The anticlockwise angular momentum about the origin, including the spins, in kg m²/s."""
        return cast(float, self._read("angular_momentum"))

    @property
    def work(self) -> float:
        """The joules that sides, machines, forces, changes, bursts, the hand, and new states or balls have put in."""
        return cast(float, self._read("work"))

    @property
    def heat(self) -> float:
        """The joules that thermal sides and the bath have put in."""
        return cast(float, self._read("heat"))

    @property
    def temperature(self) -> float:
        """kT in joules: the mean kinetic energy of a ball, without that of its spin."""
        return cast(float, self._read("temperature"))

    @property
    def at_rest(self) -> bool:
        """Whether nothing moves, and nothing in the scene is still to set a ball moving."""
        return cast(bool, self._read("at_rest"))

    @property
    def digest(self) -> str:
        """A hash of the state's bits, the same on every platform and in every language."""
        return cast(str, self._read("digest"))

    @property
    def scene(self) -> Scene:
        """A copy of the scene that the world started from."""
        return cast(Scene, self._read("scene"))

    def set(self, key: str | Mapping[str, object], value: object = None) -> None:
        """Changes a key of the scene now, or all keys of a dict together.

        A key is a dotted path, such as "gravity.y" or "spring.0.stiffness". `None` removes an optional
        number. Keys that describe only the start, such as a ball's radius, cannot change.

        >>> world = World({"box": {"right": 4}})
        >>> world.set("side.right.velocity", -1)
        >>> world.run(until=2).sides()["right"]["position"]
        2.0
        """
        keys = key if isinstance(key, Mapping) else {key: value}
        self._native.edit("set", to_json({name: False if new is None else new for name, new in keys.items()}))
        self._after_change()

    def get(self, key: str) -> float | bool | list[float]:
        """The value that a key which can change has now. An optional number that is not set is `False`."""
        return cast(float | bool | list[float], self._read("get", key))

    def set_positions(self, positions: ArrayLike) -> None:
        """Moves each ball to its row of x and y. As at the start, an overlap is removed with a warning."""
        self._native.set_positions(self._checked_rows("positions", positions))
        self._after_change()

    def set_velocities(self, velocities: ArrayLike) -> None:
        """Gives each ball its row of vx and vy. Spins stay as they are."""
        self._native.set_velocities(self._checked_rows("velocities", velocities))
        self._after_change()

    def set_spins(self, spins: ArrayLike) -> None:
        """Gives each ball its spin. One that is held, welded or a block must keep the spin that it has."""
        self._native.set_spins(_numbers("spins", spins))
        self._after_change()

    def set_masses(self, masses: ArrayLike) -> None:
        """Gives each ball its mass. Velocities and spins stay as they are."""
        self._native.set_masses(_numbers("masses", masses))
        self._after_change()

    def add_ball(self, position: ArrayLike, radius: float, **keys: object) -> int:
        """Adds a ball, which must overlap nothing, and returns its index.

        `keys` are the other keys of a ball in a scene, such as `velocity`, `mass` and `name`.
        """
        index = self._native.edit("add_ball", to_json({"position": position, "radius": radius, **keys}))
        self._after_change()
        return int(index)

    def remove_ball(self, ball: SupportsIndex | str) -> None:
        """Takes a ball away. The index of each later one falls by 1."""
        self._native.edit_ball("remove_ball", self._index(ball), [0, 0])
        self._after_change()

    def push(self, ball: SupportsIndex | str, impulse: ArrayLike, at: ArrayLike | None = None) -> None:
        """Applies an impulse, in N s, through a ball's centre, or `at` a point on or in the ball.

        >>> world = World({})
        >>> ball = world.add_ball((0, 0), 0.5, mass=2)
        >>> world.push(ball, (6, 0))
        >>> world.velocities.tolist()
        [[3.0, 0.0]]
        """
        if at is None:
            self._native.edit_ball("push", self._index(ball), _pair(impulse))
        else:
            self._native.push_at(self._index(ball), _pair(impulse), _pair(at))
        self._after_change()

    def ball_at(self, point: ArrayLike) -> int | None:
        """The index of the ball that covers `point`, or `None` if there is none."""
        return self._native.ball_at(_pair(point))

    def grab(self, ball: SupportsIndex | str) -> None:
        """Holds a ball still where it is, until `release`. This also restarts the impact counts."""
        self._native.edit_ball("grab", self._index(ball), [0, 0])
        self._after_change()

    def move_held(self, ball: SupportsIndex | str, position: ArrayLike) -> bool:
        """Moves a held ball, within the box and the view. False if it would overlap something there."""
        is_moved = self._native.edit_ball("move_held", self._index(ball), _pair(position))
        self._after_change()
        return bool(json.loads(is_moved))

    def drag_held(self, ball: SupportsIndex | str, position: ArrayLike) -> NDArray[np.float64]:
        """Drags a held ball towards `position`, sliding along what is in the way. Gives its new position."""
        end = self._native.edit_ball("drag_held", self._index(ball), _pair(position))
        self._after_change()
        return np.array(json.loads(end))

    def release(self) -> None:
        """Lets go of every held ball, with zero velocity."""
        self._native.edit("release", "")
        self._after_change()

    def snapshot(self) -> str:
        """The whole state as text, from which `World.from_text` continues bit for bit."""
        return self._native.snapshot()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a snapshot, from which `World(path)` continues. A failed write leaves the old file intact."""
        target = Path(path).resolve()
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        if mode is not None and not mode & stat.S_IWUSR:
            raise PermissionError(f"{path} is read-only; choose another name")
        temporary = target.with_name(f".carom{uuid.uuid4().hex}")
        try:
            with temporary.open("xb") as file:
                if mode is not None:
                    temporary.chmod(mode)
                file.write(self.snapshot().encode())
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)

    def svg(
        self,
        *,
        show: str = "",
        width: float = 640,
        theme: Literal["light", "dark"] = "light",
        color_by: str | ArrayLike = "",
    ) -> str:
        """A picture of the world as it is now. `show` names layers, as in "velocities forces".

        `color_by` is "speed", "species", "psi6", "stress", "mass", "own", or a number for each ball.
        """
        if isinstance(color_by, str):
            return self._native.svg(width, show, theme, color_by, None)
        return self._native.svg(width, show, theme, "", _numbers("color_by", color_by).tolist())

    def figure(self, *, show: str = "", color_by: str | ArrayLike = "") -> "Figure":
        """A live figure for a notebook, which shows this world and follows every change to it.

        It needs `carom[notebook]`. Playing the figure never changes the world. `show` and `color_by` are as for `svg`.
        """
        try:
            from carom._figure import Figure
        except ModuleNotFoundError as error:
            error.add_note("A live figure needs anywidget: pip install anywidget")
            raise
        if not isinstance(color_by, str):
            color_by = " ".join(str(number) for number in _numbers("color_by", color_by).tolist())
        figure = Figure(
            scene=self._native.read("scene", ""), state=self.snapshot(), show=show, color_by=color_by
        )
        self._figures = (*(earlier for earlier in self._figures if earlier.comm is not None), figure)
        return figure

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.ball_count <= MOST_BALLS_SHOWN else None

    def __repr__(self) -> str:
        balls = "1 ball" if self.ball_count == 1 else f"{self.ball_count} balls"
        return f"<carom.World: {balls}, {'at rest' if self.at_rest else 'moving'} at t = {self.time} s>"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return type(self).from_text, (self.snapshot(),)

    def __copy__(self) -> Self:
        world = type(self).__new__(type(self))
        world._native = self._native.copy()
        return world

    def _index(self, ball: SupportsIndex | str) -> int:
        index = self._read("find_ball", ball) if isinstance(ball, str) else operator.index(ball)
        if not isinstance(index, int) or not 0 <= index < self.ball_count:
            raise InputError(f"there is no ball {ball!r}; give a name, or an index under {self.ball_count}")
        return index

    def _checked_rows(self, name: str, rows: ArrayLike) -> NDArray[np.float64]:
        # The engine reads a contiguous copy, since other threads run meanwhile and may write to the original.
        array, shape = np.array(rows, dtype=np.float64, order="C"), (self.ball_count, 2)
        if array.shape != shape:
            raise InputError(f"{name} has the shape {array.shape}; give {shape}, a row for each ball")
        return array

    def _read(self, name: str, argument: str = "") -> object:
        return json.loads(self._native.read(name, argument))

    def _after_change(self) -> None:
        for figure in self._figures:
            figure.follow(self)
        for message in self._native.take_warnings():
            warnings.warn(message, stacklevel=3)


# A pickle stores the name of its class's module. This one stays valid if the class moves to another file.
World.__module__ = "carom"


def advance_all(worlds: Iterable[World], time: float, *, threads: int | None = None) -> None:
    """Runs each world until its clock shows `time`, on all cores or on up to `threads`.

    Each ends on the same bits as with its own `advance_to`. If a run fails, the others still finish.

    >>> worlds = [World({"gravity": (0, -g), "ball": [{"position": (0, 0), "radius": 1}]}) for g in (2, 10)]
    >>> advance_all(worlds, 1)
    >>> [world.positions.tolist() for world in worlds]
    [[[0.0, -1.0]], [[0.0, -5.0]]]
    """
    listed = list(worlds)
    if len({id(world) for world in listed}) < len(listed):
        raise InputError("a world is listed twice; give each once, or make a copy")
    _engine.advance_all([world._native for world in listed], time, _checked_threads(threads))
    for world in listed:
        world._after_change()


def _checked_threads(threads: int | None) -> int:
    """The number that the engine takes, for which 0 means one thread on each core."""
    if threads is not None and not 1 <= operator.index(threads) <= MOST_THREADS:
        raise InputError(f"threads is {threads}; give a number from 1 to {MOST_THREADS}, or None")
    return threads or 0


def _numbers(name: str, numbers: ArrayLike) -> NDArray[np.float64]:
    """A contiguous copy of a list of real numbers."""
    if np.ndim(numbers) != 1 or np.iscomplexobj(numbers):
        raise InputError(f"{name} should be a list with one real number for each ball")
    return np.array(numbers, dtype=np.float64)


def _pair(vector: ArrayLike) -> list[float]:
    numbers = np.asarray(vector, dtype=float)
    if numbers.shape != (2,):
        raise InputError(f"{vector!r} is not a pair such as (0, 1)")
    return [float(number) for number in numbers]
