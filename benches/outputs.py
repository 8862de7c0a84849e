"""What outputs, joints and friction cost in `carom run`, as multiples of the time of one plain gas."""

import json

from outcome import Outcome, Target
from race import COMMAND, Race
from trials import GRAVITY, Scene, dumbbells, gas, rod_chain, sticky_gas

GAS = gas(100_000, periodic=True)


def seconds(race: Race, *arguments: str) -> float:
    """The shortest time that `carom` takes with these arguments."""
    return min(race.wall_time(COMMAND, *arguments) for _ in range(race.rounds))


def seconds_of_run(race: Race, scene: Scene, until: float, *options: str) -> float:
    file = race.folder / "scene.json"
    file.write_text(json.dumps(scene))
    return seconds(race, "run", str(file), "--until", str(until), "--threads", "1", *options)


def outputs(race: Race) -> Outcome:
    plain = seconds_of_run(race, GAS, 1)

    def cost(option: str, file: str, *more: str) -> float:
        path = race.folder / file
        ratio = seconds_of_run(race, GAS, 1, option, str(path), *more) / plain
        path.unlink()
        return ratio

    name = "Gas of 100,000 with {}: time over the plain gas's"
    thermo, psi6 = cost("--thermo", "t.csv", "--every", "0.001"), cost("--psi6", "p.csv", "--every", "0.1")
    targets = [
        Target(name.format("`--thermo` every 0.001 s"), thermo, at_most=2),
        Target(name.format("`--psi6` every 0.1 s"), psi6, at_most=1.8),
        Target(name.format("`--structure-factor` once"), cost("--structure-factor", "s.csv")),
    ]
    for file in ("events.csv", "events.jsonl", "events.parquet"):
        targets.append(Target(name.format(f"`--events {file}`"), cost("--events", file), at_most=2.5))
    gif = seconds(race, "render", "gas", "--out", str(race.folder / "gas.gif"))
    return Outcome([*targets, Target("A GIF of `gas`, in seconds", gif)])


def bodies(race: Race) -> Outcome:
    plain = seconds_of_run(race, GAS, 1)

    def cost(scene: Scene, until: float) -> float:
        return seconds_of_run(race, scene, until) / plain

    name = "{}: time over that of the gas of 100,000 for 1 s"
    bathed = GAS | {"bath": {"temperature": 1, "rate": 10}}
    cooling = gas(10_000, periodic=True) | {"restitution": 0.7}
    targets = [
        Target(name.format("1,000 free dumbbells for 5 s"), cost(dumbbells(1_000), 5), at_most=1.5),
        Target(name.format("Chain of 500 rods for 3 s"), cost(rod_chain(500), 3), at_most=2),
        Target(name.format("Sticky gas of 10,000, to one body"), cost(sticky_gas(10_000), 10_000), at_most=4),
        Target(name.format("Gas of 100,000 with a bath for 1 s"), cost(bathed, 1)),
        Target(name.format("Gas of 2,000 with `drag = 0.1` for 1 s"), cost(gas(2_000) | {"drag": 0.1}, 1)),
        Target(name.format("Cooling gas of 10,000 for 100 s"), cost(cooling, 100)),
    ]
    return Outcome(targets)


def rough_pile(race: Race) -> Outcome:
    fill = {"count": 10_000, "radius": [0.04, 0.06], "region": [[0, 0], [12, 12]], "arrangement": "random"}
    box = {"left": 0, "right": 12, "floor": 0}
    scene = {"gravity": GRAVITY, "restitution": 0.3, "friction": 0.5, "box": box, "fill": [fill]}
    ratio = seconds_of_run(race, scene, 10) / seconds_of_run(race, GAS, 1)
    name = "Rough pile of 10,000 for 10 s: time over that of the gas of 100,000 for 1 s"
    return Outcome([Target(name, ratio, at_most=30)])
