"""`run_carom.py THREADS JOB` runs one job of bench.py in Carom, and prints what it measured as JSON."""

import json
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import carom


def state(world: carom.World) -> NDArray[np.float64]:
    balls = world.balls()
    return np.column_stack([balls[column] for column in ("x", "y", "vx", "vy", "radius", "mass")])


def impacts(world: carom.World) -> int:
    counts = world.impact_counts
    return counts["pair"] + counts["floor"] + counts["wall"] + counts["obstacle"]


def main() -> None:
    job = json.loads(Path(sys.argv[2]).read_text())
    world = carom.World(job["scene"], threads=int(sys.argv[1])).run(job["warm_up"])
    earlier, start = impacts(world), time.perf_counter()
    world.advance_to(job["warm_up"] + job["duration"])
    seconds = time.perf_counter() - start
    state(world).tofile(job["end"])
    print(json.dumps({"seconds": seconds, "impacts": impacts(world) - earlier}))


if __name__ == "__main__":
    main()
