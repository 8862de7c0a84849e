"""The benchmarks that time piles and other heaps."""

import math
import time
from collections.abc import Iterator

import carom
from outcome import Outcome, Target, speedup
from race import TWO_THREADS, Race
from trials import RADIUS, Scene, Trial, bouncing, pile, rough_heap, spinning_rack, stored, struck


def small_pile(race: Race) -> Outcome:
    trial = Trial("Pile of 1,000", pile(1_000, 4), 10)
    engines = ["Carom", "Box2D", "Box2D as shipped", "Box2D tuned", "Rapier", "pymunk"]
    results = race.run([trial], engines)
    targets = [
        Target(f"{trial.name}: speed over tuned Box2D's", speedup(results, trial, "Box2D tuned"), at_least=5),
        Target(f"{trial.name}: time over Box2D's", 1 / speedup(results, trial, "Box2D"), at_most=2),
        Target(
            f"{trial.name}: time over Box2D's as shipped",
            1 / speedup(results, trial, "Box2D as shipped"),
            at_most=1.2,
        ),
    ]
    return Outcome(targets, results)


def large_pile(race: Race) -> Outcome:
    """The time for one pile varies by a factor of three with how it happens to pack, so this sums four."""
    trials = [Trial(f"Pile of 10,000, seed {seed}", pile(10_000, 12, seed), 10) for seed in (1, 2, 3, 4)]
    results = race.run(trials, ["Carom", "Box2D"]) | race.run(trials[:1], [TWO_THREADS])
    own, peers = (sum(results[trial, engine].seconds for trial in trials) for engine in ("Carom", "Box2D"))
    gain = speedup(results, trials[0], "Carom", TWO_THREADS)
    targets = [
        Target("Piles of 10,000: time over Box2D's", own / peers, at_most=1.2),
        Target("Pile of 10,000: speed on two threads over one", gain, at_least=1.5),
    ]
    return Outcome(targets, results)


def lammps(race: Race) -> Outcome:
    trial = Trial("Pile of 1,000", pile(1_000, 4), 10)
    results = race.run([trial], ["Carom", "LAMMPS"])
    target = Target(f"{trial.name}: speed over LAMMPS's", speedup(results, trial, "LAMMPS"))
    return Outcome([target], results)


def heaps(race: Race) -> Outcome:
    """Compares each hard heap's slowest tenth of a second with the mean tenth of a plain pour of as many balls."""

    def tenths(scene: Scene, duration: float) -> list[float]:
        """The processor time of each tenth of a simulated second, in its fastest round."""

        def one_round() -> Iterator[float]:
            world = carom.World(scene, threads=1)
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
        count = carom.World(trial.scene).ball_count
        pour = tenths(pile(count, 0.12 * math.ceil(math.sqrt(count)) + RADIUS), 1)
        ratio = max(tenths(trial.scene, trial.duration)) / (sum(pour) / len(pour))
        targets.append(Target(f"{trial.name} of {count:,}: slowest tenth over a pour's", ratio, at_most=20))
    return Outcome(targets)


def sleeping(race: Race) -> Outcome:
    alone = Trial("One ball alone", bouncing(0), 500_000, 5)
    beside = Trial("One ball beside a pile of 10,011", bouncing(141), 500_000, 5)
    results = race.run([alone, beside])
    ratio = results[beside, "Carom"].seconds / results[alone, "Carom"].seconds
    return Outcome([Target("Time beside a sleeping pile over time alone", ratio, at_most=2)], results)
