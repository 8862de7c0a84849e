"""The list of all groups of benchmarks, and the groups that are about neither gases nor piles."""

import gzip
import json
import sys
import time
import timeit
from collections.abc import Callable

import carom
from flows import flows, long_flow, machines
from forces import forces
from gases import driven, gases, periodic, variants, webassembly
from outcome import Outcome, Target
from outputs import bodies, outputs, rough_pile
from page import page
from piles import heaps, lammps, large_pile, sleeping, small_pile
from race import COMMAND, HERE, Race, Results
from threads import many_threads, two_threads
from trials import RADIUS, WARM_UP, Trial, chain, gas, maze, pile, sticky_gas


def memory(race: Race) -> Outcome:
    count, scene = 1_000_000, race.folder / "million.json"
    scene.write_text(json.dumps(gas(count, periodic=True)))

    def bytes_per_ball(until: float, *options: str, threads: int = 2) -> float:
        command = [COMMAND, "run", str(scene), "--until", str(until), "--threads", str(threads), *options]
        return int(race.call([sys.executable, str(HERE / "peak_memory.py"), *command]).stdout) / count

    files = ["--json", "--trajectory", str(race.folder / "t.parquet"), "--rdf", str(race.folder / "g.csv")]
    sizes = {
        "to 0.1 s": bytes_per_ball(0.1),
        "to 1 s": bytes_per_ball(1),
        "to 1 s on one thread": bytes_per_ball(1, threads=1),
        "with `--json`, `--trajectory` and `--rdf`": bytes_per_ball(0.1, *files),
        "with `--save`": bytes_per_ball(0.1, "--save", str(race.folder / "saved.json")),
    }
    name = "Bytes a ball in `carom run` of 1,000,000, {}"
    targets = [Target(name.format(run), size, at_most=300) for run, size in sizes.items()]
    return Outcome([*targets, Target(name.format("to 1 s on 16 threads"), bytes_per_ball(1, threads=16))])


def joints(race: Race) -> Outcome:
    few, many = (Trial(f"Sticky gas of {n:,}", sticky_gas(n), 10_000) for n in (1_000, 10_000))
    links = Trial("Chain of 50", chain(50), 10)
    results = race.run([few, many, links])
    growth = results[many, "Carom"].seconds / results[few, "Carom"].seconds / 10
    speed = links.duration / results[links, "Carom"].seconds
    targets = [
        Target("Sticky gas: cost of a ball at 10,000 over 1,000", growth, at_most=2),
        Target("Chain of 50: speed over real time", speed, at_least=1),
    ]
    return Outcome(targets, results)


def changes(race: Race) -> Outcome:
    world, count = carom.World(gas(100_000), threads=1).run(WARM_UP), 2_000
    earlier, start = world.impact_counts["pair"], time.process_time()
    world.advance_to(3 * WARM_UP)
    impact = (time.process_time() - start) / (world.impact_counts["pair"] - earlier)
    indices = range(count * 40, 0, -40)
    positions, start = world.positions[indices].tolist(), time.process_time()
    for index in indices:
        world.remove_ball(index)
    removed = time.process_time()
    for position in positions:
        world.add_ball(position=position, radius=RADIUS)
    costs = {"Removing": removed - start, "Adding": time.process_time() - removed}
    name = "{} a ball from Python in a gas of 100,000, in impacts"
    targets = [Target(name.format(what), cost / count / impact, at_most=20) for what, cost in costs.items()]
    heap = carom.World(pile(3_000, 6.6) | {"friction": 0.4}, threads=1).run(1)
    start = time.process_time()
    heap.set_masses(2 * heap.masses)
    cost = (time.process_time() - start) / heap.ball_count / impact
    return Outcome([*targets, Target("Setting a ball's mass in a flowing heap of 3,000, in impacts", cost)])


def obstacles(race: Race) -> Outcome:
    counts, targets = (100, 10_000), []
    results: Results = {}
    for kind, things in (("peg", "pegs"), ("rail", "rail segments")):
        few, many = (Trial(f"100 balls among {n:,} {things}", maze(kind, n), 1_500, 50) for n in counts)
        results |= race.run([few, many])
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

    def one_round() -> list[float]:
        wheel = float(race.call([sys.executable, "-c", script, str(scene)]).stdout)
        run = race.wall_time(COMMAND, "run", str(scene), "--until", "20")
        return [wheel, run, race.wall_time(*sweep, "1"), race.wall_time(*sweep, "2")]

    wheel, run, one, two = map(min, zip(*(one_round() for _ in range(race.rounds)), strict=True))
    pool, count = carom.load_scene("pool"), 1_000
    start = min(timeit.repeat(lambda: carom.World(pool), number=count, repeat=race.rounds)) / count
    targets = [
        Target("`World(dict)` for a pool table, in µs", 1e6 * start),
        Target("Gas of 10,000: time from Python over `carom run`'s", wheel / run, at_most=1.1),
        Target("`carom sweep`: speed on two cores over one", one / two, at_least=1.7),
    ]
    return Outcome(targets)


def sizes(_: Race) -> Outcome:
    targets = []
    for name in ("carom.js", "carom-lab.js", "world.js", "elements.js"):
        script = (HERE.parent / "web/dist" / name).read_bytes()
        targets.append(Target(f"`{name}`, in kB", len(script) / 1000))
        targets.append(Target(f"`{name}` gzipped, in kB", len(gzip.compress(script)) / 1000))
    return Outcome(targets)


GROUPS: dict[str, Callable[[Race], Outcome]] = {
    "gas": gases,
    "periodic": periodic,
    "variants": variants,
    "driven": driven,
    "wasm": webassembly,
    "threads": two_threads,
    "many-threads": many_threads,
    "memory": memory,
    "pile": small_pile,
    "large-pile": large_pile,
    "rough-pile": rough_pile,
    "lammps": lammps,
    "heaps": heaps,
    "joints": joints,
    "bodies": bodies,
    "outputs": outputs,
    "forces": forces,
    "flows": flows,
    "machines": machines,
    "long-flow": long_flow,
    "changes": changes,
    "sleeping": sleeping,
    "obstacles": obstacles,
    "packages": packages,
    "page": page,
    "sizes": sizes,
}
