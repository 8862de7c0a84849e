"""Runs one job of bench.py in pymunk, and prints what it measured as JSON."""

import json
import math
import sys
import time
from pathlib import Path

import numpy as np
import pymunk


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text())
    balls = np.fromfile(job["start"]).reshape(-1, 6)
    space = pymunk.Space()
    space.gravity = job["scene"]["gravity"]
    # The default slop is meant for pixels. This value is Box2D's default, in metres.
    space.collision_slop = 0.005
    # The hash is faster than the default tree on the gases, and slower on the piles.
    if space.gravity.y == 0:
        space.use_spatial_hash(4 * float(np.median(balls[:, 4])), 10 * len(balls))

    shapes: list[pymunk.Shape] = []
    for x, y, half_width, half_height in job["slabs"]:
        bounds = pymunk.BB(x - half_width, y - half_height, x + half_width, y + half_height)
        shapes.append(pymunk.Poly.create_box_bb(space.static_body, bounds))
    bodies = []
    for x, y, vx, vy, radius, mass in balls.tolist():
        body = pymunk.Body(mass, math.inf)
        body.position, body.velocity = (x, y), (vx, vy)
        bodies.append(body)
        shapes.append(pymunk.Circle(body, radius))
    for shape in shapes:
        # A contact's restitution is the product of its two shapes' elasticities.
        shape.elasticity = math.sqrt(job["scene"]["restitution"])
    space.add(*bodies, *shapes)

    def run(seconds: float) -> None:
        for _ in range(round(seconds * job["steps_per_second"])):
            space.step(1 / job["steps_per_second"])

    run(job["warm_up"])
    start = time.perf_counter()
    run(job["duration"])
    seconds = time.perf_counter() - start
    balls[:, :4] = [(*body.position, *body.velocity) for body in bodies]
    balls.tofile(job["end"])
    print(json.dumps({"seconds": seconds}))


if __name__ == "__main__":
    main()
