"""Runs engines on trials, each in a process of its own, and measures the errors in their final states."""

import itertools
import json
import math
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

import carom
from run_carom import state
from trials import Trial

HERE = Path(__file__).resolve().parent
TARGET = HERE.parent / "target"
COMMAND = str(TARGET / "release/carom")
PEERS = str(TARGET / "bench/release/carom-bench")
LAMMPS = str(TARGET / "lammps/bin/lmp")
STEPS_PER_SECOND = 120
# A run longer than this, in seconds, is steady enough to be made once.
LONG_RUN = 10

TWO_THREADS = "Carom, 2 threads"
# Each engine's command. It takes the job's file as its last argument.
COMMANDS = {
    "Carom": [sys.executable, str(HERE / "run_carom.py"), "1"],
    TWO_THREADS: [sys.executable, str(HERE / "run_carom.py"), "2"],
    "Box2D": [PEERS, "box2d"],
    "Box2D as shipped": [PEERS, "box2d-shipped"],
    "Box2D tuned": [PEERS, "box2d-tuned"],
    "Rapier": [PEERS, "rapier"],
    "pymunk": [sys.executable, str(HERE / "run_pymunk.py")],
    "LAMMPS": [sys.executable, str(HERE / "run_lammps.py"), LAMMPS],
    "Carom, WebAssembly": ["node", str(HERE / "run_node.mjs"), "carom"],
    "matter-js": ["node", str(HERE / "run_node.mjs"), "matter"],
}
EDMD = "Graphical-EDMD"

# One row for each ball: x, y, vx, vy, radius, mass.
Balls = NDArray[np.float64]


@dataclass(frozen=True)
class Result:
    """One engine's run of one trial. NaN stands for what was not measured."""

    seconds: float = math.nan
    impacts: float = math.nan
    energy_change: float = math.nan
    overlap: float = math.nan
    failure: str = ""
    start: Balls = field(default_factory=lambda: np.empty((0, 6)))
    end: Balls = field(default_factory=lambda: np.empty((0, 6)))

    @property
    def nanoseconds_per_impact(self) -> float:
        return 1e9 * self.seconds / self.impacts if self.impacts else math.nan


# By trial and engine.
Results = dict[tuple[Trial, str], Result]


@dataclass(frozen=True)
class Race:
    rounds: int
    time_limit: float
    edmd: str | None
    folder: Path

    def run(self, trials: Iterable[Trial], engines: Sequence[str] = ("Carom",)) -> Results:
        """Runs every trial in every engine, round after round, and keeps the fastest run of each pair."""
        best: Results = {}
        for _, trial, engine in itertools.product(range(self.rounds), trials, engines):
            earlier = best.get((trial, engine))
            if earlier is None or earlier.seconds < LONG_RUN:
                result = self.attempt(trial, engine)
                outcome = result.failure or f"{result.seconds:.3f} s"
                print(f"{trial.name}, {engine}: {outcome}", file=sys.stderr)
                if earlier is None or not result.seconds > earlier.seconds:
                    best[trial, engine] = result
        return best

    def attempt(self, trial: Trial, engine: str) -> Result:
        try:
            return self.time_edmd(trial) if engine == EDMD else self.time_engine(trial, engine)
        except subprocess.TimeoutExpired:
            return Result(failure=f"over {self.time_limit:g} s")
        except subprocess.CalledProcessError as error:
            print(error.stderr, file=sys.stderr)
            return Result(failure="failed")

    def wall_time(self, *command: str) -> float:
        """The seconds that one call of `command` takes by the clock."""
        start = time.perf_counter()
        self.call(command)
        return time.perf_counter() - start

    def call(self, command: Sequence[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=self.time_limit)

    def time_engine(self, trial: Trial, engine: str) -> Result:
        job, start, end = (self.folder / name for name in ("job.json", "start", "end"))
        times = {"steps_per_second": STEPS_PER_SECOND, "warm_up": trial.warm_up, "duration": trial.duration}
        files = {"start": str(start), "end": str(end)}
        scene = {"gravity": [0, 0], "restitution": 1} | trial.scene
        job.write_text(json.dumps({"scene": scene, "slabs": trial.slabs(), **times, **files}))
        state(carom.World(trial.scene)).tofile(start)
        measured = json.loads(self.call([*COMMANDS[engine], str(job)]).stdout)
        before, after = (np.fromfile(file).reshape(-1, 6) for file in (start, end))
        change = energy(trial, after) / energy(trial, before) - 1
        impacts = measured.get("impacts", math.nan)
        return Result(measured["seconds"], impacts, change, overlap(trial, after), start=before, end=after)

    def time_edmd(self, trial: Trial) -> Result:
        fill, side = trial.scene["fill"][0], trial.scene["box"]["right"]
        fraction = fill["count"] * math.pi * (fill["radius"] / side) ** 2
        done = self.call([*shlex.split(self.edmd or ""), str(fill["count"]), f"{fraction:g}"])
        measured = dict(re.findall(r"(\w+)=(\S+)", done.stdout + done.stderr))
        return Result(float(measured["seconds"]), float(measured["impacts"]))


def energy(trial: Trial, balls: Balls) -> float:
    _, y, vx, vy, radius, mass = balls.T
    down = -trial.scene.get("gravity", [0, 0])[1]
    return math.fsum(mass * (0.5 * (vx**2 + vy**2) + down * (y - radius)))


def overlap(trial: Trial, balls: Balls) -> float:
    """The deepest overlap, in the smallest ball's radii. A ball that has left the box counts as very deep."""
    box, centres, radii = trial.scene.get("box", {}), balls[:, :2], balls[:, 4]
    depths = [0.0]
    period = box["right"] if box.get("periodic") else None
    if period is None:
        for side, axis, outward in (("left", 0, -1), ("right", 0, 1), ("floor", 1, -1), ("ceiling", 1, 1)):
            if side in box:
                depths.append((radii + outward * (centres[:, axis] - box[side])).max())
    else:
        # The remainder is taken twice, since a tiny negative number first wraps to the period itself.
        centres = centres % period % period
    # The other balls have much the same size, so a ball's deepest overlap is with one of its nearest neighbours.
    distances, nearest = KDTree(centres, boxsize=period).query(centres, k=range(2, 8))
    others = radii[np.minimum(nearest, len(radii) - 1)]
    depths.append((radii[:, None] + others - distances).max())
    return float(max(depths) / radii.min())
