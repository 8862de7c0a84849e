"""The benchmarks that time gases."""

from outcome import Outcome, Plot, Target, speedup
from race import EDMD, Race, Results
from trials import GRAVITY, WARM_UP, Trial, gas, obstacle_course


def gases(race: Race) -> Outcome:
    durations = {1_000: 10.0, 10_000: 2.0, 100_000: 0.25}
    trials = {n: Trial(f"Gas of {n:,}", gas(n), duration, WARM_UP) for n, duration in durations.items()}
    engines = ["Carom", "Box2D", "Rapier", "pymunk"]
    results = race.run(trials.values(), engines)
    targets = [
        Target(f"{trials[n].name}: speed over {peer}'s", speedup(results, trials[n], peer), at_least=goal)
        for n in (10_000, 100_000)
        for peer, goal in (("Box2D", 20), ("pymunk", 8))
    ]
    lines = {e: {n: results[t, e].seconds / t.duration for n, t in trials.items()} for e in engines}
    return Outcome(targets, results, Plot("seconds for each simulated second", lines))


def periodic(race: Race) -> Outcome:
    durations = {1_000: 80.0, 10_000: 8.0, 100_000: 0.8, 1_000_000: 0.3}
    thin = {n: Trial(f"Periodic gas of {n:,}", gas(n, periodic=True), t) for n, t in durations.items()}
    dense = [
        Trial(f"Dense periodic gas of {n:,}", gas(n, 0.7, periodic=True), t)
        for n, t in ((1_000, 8), (10_000, 0.8))
    ]
    trials, engines = [*thin.values(), *dense], ["Carom", EDMD] if race.edmd else ["Carom"]
    results = race.run(trials, engines)
    cost = {entry: result.nanoseconds_per_impact for entry, result in results.items()}
    targets = [
        Target(f"{t.name}: impacts a second over {EDMD}'s", cost[t, EDMD] / cost[t, "Carom"], at_least=2)
        for t in trials
        if race.edmd
    ]
    growth = cost[thin[10**6], "Carom"] / cost[thin[10**4], "Carom"]
    targets.append(Target("Cost of an impact at 1,000,000 over 10,000", growth, at_most=3))
    return Outcome(targets, results)


def impact_cost(results: Results, trial: Trial, plain: Trial, at_most: float) -> Target:
    """How many times as long an impact takes in `trial` as in the `plain` gas."""
    ratio = results[trial, "Carom"].nanoseconds_per_impact / results[plain, "Carom"].nanoseconds_per_impact
    return Target(f"{trial.name}: cost of an impact over the plain gas's", ratio, at_most=at_most)


def variants(race: Race) -> Outcome:
    plain = Trial("Gas of 10,000", gas(10_000), 8, WARM_UP)
    limits = {
        Trial("Under gravity", gas(10_000) | {"gravity": GRAVITY}, 0.5, 2): 2,
        Trial("At an area fraction of 0.7", gas(10_000, 0.7), 1, WARM_UP): 2,
        Trial("With one ball 30 times as wide", gas(10_000, large=30), 8, WARM_UP): 2,
        Trial("With `friction = 0.01`", gas(10_000) | {"friction": 0.01}, 8, WARM_UP): 1.5,
        Trial("With `table_resistance = 0.01`", gas(10_000) | {"table_resistance": 0.01}, 8, WARM_UP): 3,
        Trial("Among 50 pegs and 50 rails", obstacle_course(10_000), 8, WARM_UP): 1.15,
    }
    results = race.run([plain, *limits])
    return Outcome([impact_cost(results, trial, plain, most) for trial, most in limits.items()], results)


def driven(race: Race) -> Outcome:
    targets = []
    for count, duration in ((1_000, 40), (10_000, 4)):
        scene = gas(count)
        # Henderson's equation of state gives the force that holds the piston where it starts.
        force = count * (1 + 0.3**2 / 8) / (1 - 0.3) ** 2 / scene["box"]["right"]
        sides = {
            "": {},
            " with a piston": {"side": {"right": {"mass": 100, "force": -force}}},
            " with a thermal side": {"side": {"floor": {"temperature": 1}}},
        }
        plain, *others = (
            Trial(f"Gas of {count:,}{name}", scene | keys, duration, 1) for name, keys in sides.items()
        )
        results = race.run([plain, *others])
        targets += [impact_cost(results, trial, plain, 1.2) for trial in others]
    return Outcome(targets)


def webassembly(race: Race) -> Outcome:
    trial, wasm = Trial("Gas of 10,000", gas(10_000), 2, 0.5), "Carom, WebAssembly"
    results = race.run([trial], ["Carom", wasm, "matter-js"])
    targets = [
        Target("WebAssembly's speed over native", speedup(results, trial, "Carom", wasm), at_least=0.5),
        Target(
            "WebAssembly's speed over matter-js's", speedup(results, trial, "matter-js", wasm), at_least=25
        ),
    ]
    return Outcome(targets, results)
