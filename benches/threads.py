"""The benchmarks that time one gas on several threads."""

import copy
import time

import carom
from outcome import Outcome, Target, speedup
from race import TWO_THREADS, Race
from trials import WARM_UP, Trial, gas


def two_threads(race: Race) -> Outcome:
    durations = {30_000: 10.0, 100_000: 3.0, 1_000_000: 0.6}
    trials = [Trial(f"Gas of {n:,}", gas(n), duration, WARM_UP) for n, duration in durations.items()]
    results = race.run(trials, ["Carom", TWO_THREADS])
    targets = [
        Target(
            f"{t.name}: speed on two threads over one",
            speedup(results, t, "Carom", TWO_THREADS),
            at_least=aim,
        )
        for t, aim in zip(trials, (1, 1, 1.7), strict=True)
    ]
    return Outcome(targets, results)


def many_threads(race: Race) -> Outcome:
    """Predicts the speed on many cores from processor time, which can be measured on a machine with few."""
    start = carom.World(gas(500_000), threads=1).run(WARM_UP)

    def seconds(threads: int) -> tuple[float, float]:
        """The processor time of all threads, and that of the calling thread, which does the serial work."""
        world = copy.copy(start)
        world.set_threads(threads)
        everyone, caller = time.process_time(), time.thread_time()
        world.advance_to(WARM_UP + 0.6)
        return time.process_time() - everyone, time.thread_time() - caller

    counts = (1, 4, 8, 16, 32, 64)
    rounds = [[seconds(threads) for threads in counts] for _ in range(race.rounds)]
    (alone, _), *shared = map(min, zip(*rounds, strict=True))
    rows = [
        {
            "Threads": threads,
            "Extra work, %": 100 * (work / alone - 1),
            "Serial share, %": 100 * serial / work,
            "Predicted speed over one core's": alone / (serial + (work - serial) / threads),
        }
        for threads, (work, serial) in zip(counts[1:], shared, strict=True)
    ]
    return Outcome([], rows=rows)
