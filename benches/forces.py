"""The benchmarks that time springs, drag and attractors, and compare each engine's end state with a reference."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import solve_ivp

from outcome import Outcome, Target, speedup
from race import Balls, Race
from trials import Scene, Trial, fill_at, gas

Positions = NDArray[np.float64]
WEBASSEMBLY = "Carom, WebAssembly"


def sheet(side: int) -> Scene:
    """A square net of springs with both diagonals, 0.25 m apart, and a bump in its middle that starts a wave."""
    sites = [(0.25 * (ball % side), 0.25 * (ball // side)) for ball in range(side * side)]
    middle = 0.125 * (side - 1)
    speeds = [0.5 * math.exp(-4 * math.dist(site, (middle, middle)) ** 2) for site in sites]
    springs = [
        {"ball": x + side * y, "to": x + dx + side * (y + dy), "stiffness": 400}
        for y in range(side)
        for x in range(side)
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
        if 0 <= x + dx < side and y + dy < side
    ]
    fill = fill_at(sites)
    fill["columns"] |= {"vx": [0] * len(sites), "vy": speeds}
    return {"fill": [fill], "spring": springs}


def volley(count: int) -> Scene:
    """Balls 1 m apart that are thrown up against linear drag, each at a speed of its own."""
    fill = fill_at([(ball, 0) for ball in range(count)])
    fill["columns"] |= {"vx": [5] * count, "vy": [5 + 20 * ball / count for ball in range(count)]}
    return {"gravity": [0, -9.81], "drag": 0.5, "fill": [fill]}


def planetary_ring(count: int) -> Scene:
    """Balls on circular orbits from 10 m to 15 m, forty to an orbit. The innermost goes round in 6.3 s."""
    radii = [10 + 5 * (ball // 40) / (count // 40) for ball in range(count)]
    angles = [math.tau * ball / 40 for ball in range(count)]
    orbits = [(r, math.sqrt(1000 / r), math.cos(a), math.sin(a)) for r, a in zip(radii, angles, strict=True)]
    fill = fill_at([(r * cos, r * sin) for r, _, cos, sin in orbits])
    fill["columns"] |= {
        "vx": [-v * sin for _, v, _, sin in orbits],
        "vy": [v * cos for _, v, cos, _ in orbits],
    }
    return {"attractor": [{"position": [0, 0], "strength": 1000}], "fill": [fill]}


def reference(trial: Trial, start: Balls) -> Positions:
    """The balls' last positions by SciPy's Runge-Kutta method of order 8. The balls have 1 kg, and never touch."""
    scene = trial.scene
    springs = scene.get("spring", [])
    near, far = (np.array([spring[end] for spring in springs], dtype=int) for end in ("ball", "to"))
    stiffness = np.array([spring["stiffness"] for spring in springs])
    lengths = np.linalg.norm(start[far, :2] - start[near, :2], axis=1)

    def slopes(_: float, state: NDArray[np.float64]) -> NDArray[np.float64]:
        positions, velocities = state.reshape(2, -1, 2)
        accelerations = np.array(scene.get("gravity", [0, 0])) - scene.get("drag", 0) * velocities
        lines = positions[far] - positions[near]
        pulls = lines * (stiffness * (1 - lengths / np.linalg.norm(lines, axis=1)))[:, None]
        np.add.at(accelerations, near, pulls)
        np.add.at(accelerations, far, -pulls)
        for attractor in scene.get("attractor", []):
            arms = positions - attractor["position"]
            accelerations -= attractor["strength"] * arms / np.linalg.norm(arms, axis=1)[:, None] ** 3
        return np.concatenate([velocities, accelerations]).ravel()

    first = np.concatenate([start[:, :2], start[:, 2:4]]).ravel()
    solution = solve_ivp(slopes, (0, trial.duration), first, method="DOP853", rtol=1e-13, atol=1e-13)
    last: Positions = solution.y[:, -1].reshape(2, -1, 2)[0]
    return last


def forces(race: Race) -> Outcome:
    everyone = ["Carom", WEBASSEMBLY, "Box2D"]
    # Box2D has springs and linear drag, but no attractor.
    trials = {
        Trial("Sheet of 20 × 20 on springs", sheet(20), 10): everyone,
        Trial("1,000 thrown under drag", volley(1_000), 10): everyone,
        Trial("1,000 round an attractor", planetary_ring(1_000), 10): everyone[:2],
    }
    targets = []
    for trial, engines in trials.items():
        results = race.run([trial], engines)
        wanted = reference(trial, results[trial, "Carom"].start)
        for engine in engines:
            result = results[trial, engine]
            error = math.nan if result.failure else np.linalg.norm(result.end[:, :2] - wanted, axis=1).max()
            least = 1 if engine == WEBASSEMBLY else -math.inf
            speed = trial.duration / result.seconds
            targets.append(Target(f"{trial.name}, {engine}: speed over real time", speed, at_least=least))
            targets.append(Target(f"{trial.name}, {engine}: largest error in m", error))
        if "Box2D" in engines:
            targets.append(Target(f"{trial.name}: time over Box2D's", 1 / speedup(results, trial, "Box2D")))
    # These balls collide, so there is no reference for their positions.
    colliding = Trial("Gas of 1,000 under drag", gas(1_000, 0.1) | {"drag": 0.1}, 10)
    results = race.run([colliding], everyone)
    for engine in everyone:
        speed = colliding.duration / results[colliding, engine].seconds
        least = 1 if engine == WEBASSEMBLY else -math.inf
        targets.append(Target(f"{colliding.name}, {engine}: speed over real time", speed, at_least=least))
        # Drag takes the same share of every ball's energy, and elastic impacts take none.
        error = (1 + results[colliding, engine].energy_change) / math.exp(-2 * 0.1 * colliding.duration) - 1
        targets.append(Target(f"{colliding.name}, {engine}: relative error of the energy", error))
    return Outcome(targets)
