"""The benchmarks of machines and flows: a drum and a silo beside LAMMPS, shear, growth, and a long flow."""

import math
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import carom
from outcome import Outcome, Target
from race import LAMMPS, Balls, Race, overlap
from run_carom import state
from run_lammps import STEPS_IN_A_CONTACT, STIFFNESS
from trials import GRAVITY, WARM_UP, Scene, Trial, gas

GRAINS: Scene = {"gravity": GRAVITY, "restitution": 0.3, "friction": 0.5}
RADII = [0.04, 0.06]
DRUM_RADIUS, DRUM_SPIN = 2.8, 0.5
SILO_WIDTH, OPENING, SILO_DEPTH = 3.0, 1.0, 0.5
SAMPLES_IN_A_SECOND = 20

# One row for each sample: the time, the number of grains, and x and y of their centre of mass.
Samples = NDArray[np.float64]


@dataclass(frozen=True)
class Flow:
    """One experiment as both engines run it. `walls` has LAMMPS's regions, and `result` reads its samples."""

    name: str
    scene: Scene
    corners: list[list[float]]
    walls: list[str]
    duration: float
    quantity: str
    result: Callable[[Samples], float]


def settled(scene: Scene, region: list[list[float]], count: int) -> Scene:
    """A fill of grains that have been poured into `scene`, and lie still."""
    fill = {"count": count, "radius": RADII, "region": region, "arrangement": "random"}
    world = carom.World(GRAINS | scene | {"fill": [fill]}).run(3)
    x, y = world.positions.T.tolist()
    return {"columns": {"x": x, "y": y, "radius": world.radii.tolist()}}


def drum() -> Flow:
    def angle(samples: Samples) -> float:
        """The mean angle of the centre of mass from straight down, once the flow is steady."""
        _, _, x, y = samples[samples[:, 0] > 3].T
        return float(np.degrees(np.arctan2(x, -y)).mean())

    ring, corners = {"position": [0, 0], "radius": DRUM_RADIUS}, [[-DRUM_RADIUS] * 2, [DRUM_RADIUS] * 2]
    scene = GRAINS | {
        "ring": [ring | {"spin": DRUM_SPIN}],
        "fill": [settled({"ring": [ring]}, corners, 1_000)],
    }
    wall = f"cylinder z 0 0 {DRUM_RADIUS} INF INF side in rotate v_turned 0 0 0 0 0 1"
    return Flow("Drum of 1,000", scene, corners, [wall], 10, "angle in degrees", angle)


def silo() -> Flow:
    def rate(samples: Samples) -> float:
        """The grains that leave in a second, while the silo is from nine tenths to four tenths full."""
        share = samples[:, 1] / samples[0, 1]
        steady = samples[(share > 0.4) & (share < 0.9)]
        return float(-np.polyfit(steady[:, 0], steady[:, 1], 1)[0])

    side, edge, top = SILO_WIDTH / 2, OPENING / 2, 8
    fill = settled({"box": {"left": -side, "right": side, "floor": 0}}, [[-side, 0], [side, top]], 1_500)
    scene = GRAINS | {
        "box": {"left": -side, "right": side},
        "rail": [{"points": [[x * side, 0], [x * edge, 0], [x * edge, -0.1]]} for x in (-1, 1)],
        "sink": [{"region": [[-side, -2], [side, -SILO_DEPTH]]}],
        "fill": [fill],
    }
    walls = [
        f"block {-side} {side} -9 99 -9 9 side in",
        f"block -9 {-edge} -0.1 0 -9 9 side out",
        f"block {edge} 9 -0.1 0 -9 9 side out",
    ]
    return Flow(
        "Silo of 1,500", scene, [[-side, -SILO_DEPTH], [side, top]], walls, 5, "grains a second", rate
    )


def run_in_carom(flow: Flow) -> tuple[float, Samples, Balls]:
    """The seconds that the run took, its samples, and the balls at its end."""
    world, samples, start = carom.World(flow.scene, threads=1), [], time.process_time()
    for sample in range(round(flow.duration * SAMPLES_IN_A_SECOND) + 1):
        world.advance_to(sample / SAMPLES_IN_A_SECOND)
        samples.append([world.time, world.ball_count, *world.positions.mean(axis=0)])
    return time.process_time() - start, np.array(samples), state(world)


def run_in_lammps(flow: Flow, folder: Path) -> tuple[float, Samples, Balls]:
    """Like `run_in_carom`. Grains that leave LAMMPS's box are dropped."""
    steps = math.ceil(STEPS_IN_A_CONTACT / (math.pi * math.sqrt(0.5 / STIFFNESS)) / SAMPLES_IN_A_SECOND)
    law = (
        f"hooke {STIFFNESS} {GRAINS['restitution']} tangential linear_history {2 / 7 * STIFFNESS} 1"
        f" {GRAINS['friction']} damping coeff_restitution"
    )
    atoms = [
        f"create_atoms 1 single {x} {y} 0\nset atom {index + 1} diameter {2 * radius}"
        for index, (x, y, _, _, radius, _) in enumerate(state(carom.World(flow.scene)).tolist())
    ]
    walls = [
        f"region wall{index} {wall}\nfix wall{index} all wall/gran/region granular {law} region wall{index}"
        for index, wall in enumerate(flow.walls)
    ]
    (left, floor), (right, top) = flow.corners
    lines = "\n".join([*atoms, *walls])
    script = f"""
        units si
        dimension 2
        atom_style sphere
        boundary f f p
        newton off
        comm_modify vel yes
        region box block {left} {right} {floor} {top} -0.5 0.5
        create_box 1 box
        timestep {1 / (steps * SAMPLES_IN_A_SECOND)}
        variable turned equal {DRUM_SPIN}*time
        pair_style granular
        pair_coeff * * {law}
        {lines}
        set type 1 mass 1
        neighbor 0.02 bin
        neigh_modify every 10 delay 0 check yes
        fix gravity all gravity {-GRAVITY[1]} vector 0 -1 0
        fix motion all nve/sphere
        fix plane all enforce2d
        fix samples all print {steps} "$(time) $(count(all)) $(xcm(all,x)) $(xcm(all,y))" &
            file "{folder / "samples"}" screen no
        thermo_modify lost ignore
        run {round(steps * SAMPLES_IN_A_SECOND * flow.duration)}
        write_dump all custom "{folder / "end"}" x y vx vy radius mass modify header no format float %.17g
    """
    log = subprocess.check_output([LAMMPS, "-log", "none"], input=script, text=True)
    seconds = float(log.partition("Loop time of")[2].split()[0])
    return seconds, np.loadtxt(folder / "samples"), np.loadtxt(folder / "end")


def flows(race: Race) -> Outcome:
    targets = []
    for flow in (drum(), silo()):
        runs = {"Carom": run_in_carom(flow), "LAMMPS": run_in_lammps(flow, race.folder)}
        for engine, (seconds, samples, end) in runs.items():
            name = f"{flow.name}, {engine}"
            targets += [
                Target(f"{name}: {flow.quantity}", flow.result(samples)),
                Target(f"{name}: deepest overlap at the end, in radii", overlap(Trial("", {}, 0), end)),
                Target(f"{name}: seconds for {flow.duration} s", seconds),
            ]
        ours, theirs = runs.values()
        agreement = flow.result(ours[1]) / flow.result(theirs[1])
        targets.append(Target(f"{flow.name}: result over LAMMPS's", agreement, at_least=0.9, at_most=1.1))
        targets.append(Target(f"{flow.name}: speed over LAMMPS's", theirs[0] / ours[0], at_least=5))
    return Outcome(targets)


def machines(race: Race) -> Outcome:
    plain = Trial("Plain", gas(10_000, periodic=True), 10, WARM_UP)
    sheared = Trial("Sheared", plain.scene | {"shear": 0.05}, 10, WARM_UP)
    growing = Trial("Growing", plain.scene | {"growth": 0.002}, 10, WARM_UP)
    results = race.run([plain, sheared, growing])
    costs = {trial: results[trial, "Carom"].nanoseconds_per_impact for trial in (plain, sheared, growing)}
    name = "{} gas of 10,000: cost of an impact over a plain one's"
    targets = [
        Target(name.format(trial.name), costs[trial] / costs[plain], at_most=1.3)
        for trial in (sheared, growing)
    ]

    turning = Trial("Drum of 1,000", drum().scene, 10)
    seconds = race.run([turning], ["Carom, WebAssembly"])[turning, "Carom, WebAssembly"].seconds
    targets.append(Target("Drum of 1,000 in WebAssembly: speed over real time", 10 / seconds, at_least=1))
    return Outcome(targets)


def long_flow(_: Race) -> Outcome:
    """Compares the last twentieth of a million grains through a small silo with the second twentieth."""
    rate, batch = 100, 50_000
    source = {"region": [[-0.9, 0.8], [0.9, 1.2]], "radius": RADII, "rate": rate, "velocity": [0, -2]}
    scene = GRAINS | {
        "rail": [{"points": [[x, 2], [x, 0.6], [0.4 * x, 0]]} for x in (-1, 1)],
        "source": [source],
        "sink": [{"region": [[-9, -9], [9, -0.1]]}],
    }
    world, seconds, memory = carom.World(scene, threads=1), [], []
    while world.sinks()[0]["count"] < 20 * batch:
        start = time.process_time()
        world.advance_to(world.time + batch / rate)
        seconds.append(time.process_time() - start)
        memory.append(int(Path("/proc/self/statm").read_text().split()[1]))
    name = "Silo after a million grains: {} over that after 100,000"
    targets = [
        Target(name.format("time for a simulated second"), seconds[-1] / seconds[1], at_most=1.1),
        Target(name.format("memory of the process"), memory[-1] / memory[1], at_most=1.01),
    ]
    return Outcome(targets)
