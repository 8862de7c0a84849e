"""Each group of rows: what it runs, and the ratios that it aims for."""

import json
import math
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import carom
from race import EDMD, HERE, TARGET, Entry, Race, Result
from trials import (
    GRAVITY,
    RADIUS,
    Scene,
    Trial,
    bouncing,
    chain,
    gas,
    maze,
    pile,
    rough_heap,
    spinning_rack,
    sticky_gas,
    stored,
    struck,
)

COMMAND = str(TARGET / "release/carom")
# The lattice has melted by then: each ball is hit 24 times a second.
WARM_UP = 0.1


@dataclass(frozen=True)
class Target:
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


def lead(results: dict[Entry, Result], trial: Trial, peer: str, engine: str = "Carom") -> float:
    """How many times as fast as `peer` the engine is."""
    return results[trial, peer].seconds / results[trial, engine].seconds


def gases(race: Race) -> Outcome:
    durations = {1_000: 10.0, 10_000: 2.0, 100_000: 0.25}
    trials = {n: Trial(f"Gas of {n:,}", gas(n), duration, WARM_UP) for n, duration in durations.items()}
    engines = ["Carom", "Box2D", "Rapier", "pymunk"]
    results = race.run([(trial, engine) for trial in trials.values() for engine in engines])
    targets = [
        Target(f"{trials[n].name}: speed over {peer}'s", lead(results, trials[n], peer), at_least=goal)
        for n in (10_000, 100_000)
        for peer, goal in (("Box2D", 20), ("pymunk", 10))
    ]
    lines = {e: {n: results[t, e].seconds / t.duration for n, t in trials.items()} for e in engines}
    return Outcome(targets, results, Plot("seconds for each simulated second", lines))


def periodic(race: Race) -> Outcome:
    durations = {1_000: 80.0, 10_000: 8.0, 100_000: 0.8, 1_000_000: 0.3}
    trials = {n: Trial(f"Periodic gas of {n:,}", gas(n, periodic=True), t) for n, t in durations.items()}
    engines = ["Carom", EDMD] if race.edmd else ["Carom"]
    results = race.run([(trial, engine) for trial in trials.values() for engine in engines])
    costs = {e: {n: results[t, e].nanoseconds_per_impact for n, t in trials.items()} for e in engines}
    own = costs["Carom"]
    targets = [
        Target(f"{trials[n].name}: impacts a second over {EDMD}'s", cost / own[n], at_least=1.5)
        for n, cost in costs.get(EDMD, {}).items()
    ]
    targets.append(Target("Cost of an impact at 1,000,000 over 10,000", own[10**6] / own[10**4], at_most=3))
    return Outcome(targets, results, Plot("nanoseconds for each impact", costs))


def variants(race: Race) -> Outcome:
    plain = Trial("Gas of 10,000", gas(10_000), 8, WARM_UP)
    others = [
        Trial("Under gravity", gas(10_000) | {"gravity": GRAVITY}, 0.5, 2),
        Trial("At an area fraction of 0.7", gas(10_000, 0.7), 1, WARM_UP),
        Trial("With one ball 30 times as wide", gas(10_000, large=30), 8, WARM_UP),
    ]
    results = race.run([(trial, "Carom") for trial in [plain, *others]])
    cost = {trial: result.nanoseconds_per_impact for (trial, _), result in results.items()}
    name = "{}: cost of an impact over the plain gas's"
    return Outcome([Target(name.format(t.name), cost[t] / cost[plain], at_most=2) for t in others], results)


def driven(race: Race) -> Outcome:
    trials, targets = [], []
    for count, duration in ((1_000, 40), (10_000, 4)):
        scene = gas(count)
        # Henderson's equation of state gives the force that holds the piston where it starts.
        force = count * (1 + 0.3**2 / 8) / (1 - 0.3) ** 2 / scene["box"]["right"]
        sides = {
            "": {},
            " with a piston": {"side": {"right": {"mass": 100, "force": -force}}},
            " with a thermal side": {"side": {"floor": {"temperature": 1}}},
        }
        trials.append(
            [Trial(f"Gas of {count:,}{name}", scene | keys, duration, 1) for name, keys in sides.items()]
        )
    results = race.run([(trial, "Carom") for group in trials for trial in group])
    cost = {trial: result.nanoseconds_per_impact for (trial, _), result in results.items()}
    for plain, *others in trials:
        name = "{}: cost of an impact over the plain gas's"
        targets += [Target(name.format(t.name), cost[t] / cost[plain], at_most=1.2) for t in others]
    return Outcome(targets)


def webassembly(race: Race) -> Outcome:
    trial, wasm = Trial("Gas of 10,000", gas(10_000), 2, 0.5), "Carom, WebAssembly"
    results = race.run([(trial, engine) for engine in ("Carom", wasm, "matter-js")])
    targets = [
        Target("WebAssembly's speed over native", lead(results, trial, "Carom", wasm), at_least=0.5),
        Target("WebAssembly's speed over matter-js's", lead(results, trial, "matter-js", wasm), at_least=25),
    ]
    return Outcome(targets, results)


def memory(race: Race) -> Outcome:
    count, scene = 1_000_000, race.folder / "million.json"
    scene.write_text(json.dumps(gas(count, periodic=True)))

    def bytes_per_ball(*options: str) -> float:
        command = [COMMAND, "run", str(scene), *options]
        return int(race.call([sys.executable, str(HERE / "peak_memory.py"), *command]).stdout) / count

    files = ["--json", "--trajectory", str(race.folder / "t.parquet"), "--rdf", str(race.folder / "g.csv")]
    runs = {
        "to 0.1 s": ["--until", "0.1"],
        "to 1 s": ["--until", "1"],
        "with `--json`, `--trajectory` and `--rdf`": ["--until", "0.1", *files],
    }
    runs["with `--save`"] = ["--until", "0.1", "--save", str(race.folder / "saved.json")]
    name = "Bytes a ball in `carom run` of 1,000,000, {}"
    return Outcome([Target(name.format(run), bytes_per_ball(*runs[run]), at_most=300) for run in runs])


def small_pile(race: Race) -> Outcome:
    trial = Trial("Pile of 1,000", pile(1_000, 4), 10)
    engines = ["Carom", "Box2D", "Box2D as shipped", "Box2D tuned", "Rapier", "pymunk"]
    results = race.run([(trial, engine) for engine in engines])
    targets = [
        Target(f"{trial.name}: speed over tuned Box2D's", lead(results, trial, "Box2D tuned"), at_least=5),
        Target(f"{trial.name}: time over Box2D's", 1 / lead(results, trial, "Box2D"), at_most=2),
    ]
    return Outcome(targets, results)


def large_pile(race: Race) -> Outcome:
    trial = Trial("Pile of 10,000", pile(10_000, 12), 10)
    results = race.run([(trial, engine) for engine in ("Carom", "Box2D")])
    target = Target(f"{trial.name}: time over Box2D's", 1 / lead(results, trial, "Box2D"), at_most=2)
    return Outcome([target], results)


def heaps(race: Race) -> Outcome:
    def tenths(scene: Scene, duration: float) -> list[float]:
        """The processor time of each tenth of a simulated second, in its fastest round."""

        def one_round() -> Iterator[float]:
            world = carom.World(scene)
            for tenth in range(1, round(10 * duration) + 1):
                start = time.process_time()
                world.advance_to(tenth / 10)
                yield time.process_time() - start

        return [min(costs) for costs in zip(*(one_round() for _ in range(race.rounds)), strict=True)]

    trials = [
        Trial("Rough stack", stored("rough-stack"), 4),
        Trial("Tilted stack", stored("tilted-stack"), 4),
        Trial("Smooth pile", stored("smooth-pile"), 25),
        Trial("Struck rough row", stored("struck-row"), 10),
        Trial("Elastic necklace", stored("elastic-necklace"), 5),
        Trial("Mixture", stored("mixture"), 1),
        Trial("Rough heap", rough_heap(), 10),
        Trial("Spinning rack", spinning_rack(), 300),
        Trial("Elastic rack", struck("rack", 2_016), 1),
        Trial("Elastic row", struck("row", 10_000), 1),
    ]
    targets = []
    for trial in trials:
        count = len(carom.World(trial.scene).positions)
        pour = tenths(pile(count, 0.12 * math.ceil(math.sqrt(count)) + RADIUS), 1)
        ratio = max(tenths(trial.scene, trial.duration)) / (sum(pour) / len(pour))
        targets.append(Target(f"{trial.name} of {count:,}: dearest tenth over a pour's", ratio, at_most=20))
    return Outcome(targets)


def joints(race: Race) -> Outcome:
    few, many = (Trial(f"Sticky gas of {n:,}", sticky_gas(n), 10_000) for n in (1_000, 10_000))
    links = Trial("Chain of 50", chain(50), 10)
    results = race.run([(trial, "Carom") for trial in (few, many, links)])
    growth = results[many, "Carom"].seconds / results[few, "Carom"].seconds / 10
    speed = links.duration / results[links, "Carom"].seconds
    targets = [
        Target("Sticky gas: cost of a ball at 10,000 over 1,000", growth, at_most=2),
        Target("Chain of 50: speed over real time", speed, at_least=1),
    ]
    return Outcome(targets, results)


def changes(race: Race) -> Outcome:
    world, count = carom.World(gas(100_000)).run(WARM_UP), 2_000
    earlier, start = world.impact_counts["pair"], time.process_time()
    world.advance_to(3 * WARM_UP)
    impact = (time.process_time() - start) / (world.impact_counts["pair"] - earlier)
    indices = range(count * 40, 0, -40)
    places, start = world.positions[indices].tolist(), time.process_time()
    for index in indices:
        world.remove_ball(index)
    removed = time.process_time()
    for place in places:
        world.add_ball(position=place, radius=RADIUS)
    costs = {"Removing": removed - start, "Adding": time.process_time() - removed}
    name = "{} a ball from Python in a gas of 100,000, in impacts"
    return Outcome(
        [Target(name.format(what), cost / count / impact, at_most=20) for what, cost in costs.items()]
    )


def sleeping(race: Race) -> Outcome:
    alone = Trial("One ball alone", bouncing(0), 500_000, 5)
    beside = Trial("One ball beside a pile of 10,011", bouncing(141), 500_000, 5)
    results = race.run([(alone, "Carom"), (beside, "Carom")])
    ratio = results[beside, "Carom"].seconds / results[alone, "Carom"].seconds
    return Outcome([Target("Time beside a sleeping pile over time alone", ratio, at_most=2)], results)


def obstacles(race: Race) -> Outcome:
    counts, targets = (100, 10_000), []
    results: dict[Entry, Result] = {}
    for kind, things in (("peg", "pegs"), ("rail", "rail segments")):
        few, many = (Trial(f"100 balls among {n:,} {things}", maze(kind, n), 1_500, 50) for n in counts)
        results |= race.run([(few, "Carom"), (many, "Carom")])
        ratio = results[many, "Carom"].nanoseconds_per_impact / results[few, "Carom"].nanoseconds_per_impact
        targets.append(Target(f"Cost of an impact among 10,000 {things} over 100", ratio, at_most=2))
    return Outcome(targets, results)


def packages(race: Race) -> Outcome:
    scene, rows = race.folder / "gas.json", str(race.folder / "rows.csv")
    scene.write_text(json.dumps(gas(10_000)))
    script = (
        "import carom, sys, time; t = time.time(); carom.World(sys.argv[1]).run(20); print(time.time() - t)"
    )
    sweep = [COMMAND, "sweep", "gas", "--vary", "seed=1:40", "--until", "20", "--out", rows, "--threads"]

    def seconds(*command: str) -> float:
        start = time.perf_counter()
        race.call(command)
        return time.perf_counter() - start

    def one_round() -> list[float]:
        wheel = float(race.call([sys.executable, "-c", script, str(scene)]).stdout)
        run = seconds(COMMAND, "run", str(scene), "--until", "20")
        return [wheel, run, seconds(*sweep, "1"), seconds(*sweep, "2")]

    wheel, run, one, two = map(min, zip(*(one_round() for _ in range(race.rounds)), strict=True))
    targets = [
        Target("Gas of 10,000: time from Python over `carom run`'s", wheel / run, at_most=1.1),
        Target("`carom sweep`: speed on two cores over one", one / two, at_least=1.7),
    ]
    return Outcome(targets)


GROUPS: dict[str, Callable[[Race], Outcome]] = {
    "gas": gases,
    "periodic": periodic,
    "variants": variants,
    "driven": driven,
    "wasm": webassembly,
    "memory": memory,
    "pile": small_pile,
    "large-pile": large_pile,
    "heaps": heaps,
    "joints": joints,
    "changes": changes,
    "sleeping": sleeping,
    "obstacles": obstacles,
    "packages": packages,
}
