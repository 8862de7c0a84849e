"""Runs one pile of bench.py in the given LAMMPS, and prints what it measured as JSON."""

import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

# In N/m. The overlap at the foot of the pile of 1,000 is then about 1e-3 radii, which is Carom's limit.
STIFFNESS = 1.6e7
STEPS_IN_A_CONTACT = 15


def script(job: dict[str, Any], balls: list[list[float]]) -> str:
    scene, (_, _, _, _, radius, mass) = job["scene"], balls[0]
    width, top = scene["box"]["right"], max(ball[1] for ball in balls) + 1
    steps = math.ceil(job["duration"] * STEPS_IN_A_CONTACT / (math.pi * math.sqrt(mass / 2 / STIFFNESS)))
    law = (
        f"hooke {STIFFNESS} {scene['restitution']} tangential linear_nohistory 0 0 damping coeff_restitution"
    )
    atoms = "\n".join(f"create_atoms 1 single {x} {y} 0 units box" for x, y, *_ in balls)
    return f"""
        units si
        dimension 2
        atom_style sphere
        boundary f f p
        comm_modify vel yes
        region box block 0 {width} 0 {top} -0.5 0.5
        create_box 1 box
        {atoms}
        set type 1 diameter {2 * radius}
        set type 1 mass {mass}
        pair_style granular
        pair_coeff * * {law}
        neighbor {0.4 * radius} bin
        neigh_modify every 10 delay 0 check yes
        fix sides all wall/gran granular {law} xplane 0 {width}
        fix floor all wall/gran granular {law} yplane 0 NULL
        fix gravity all gravity {-scene["gravity"][1]} vector 0 -1 0
        fix motion all nve
        fix plane all enforce2d
        timestep {job["duration"] / steps}
        run {steps}
        write_dump all custom "{job["end"]}" x y vx vy radius mass modify sort id header no format float %.17g
    """


def main() -> None:
    job = json.loads(Path(sys.argv[2]).read_text())
    text = script(job, np.fromfile(job["start"]).reshape(-1, 6).tolist())
    log = subprocess.check_output([sys.argv[1], "-log", "none"], input=text, text=True)
    np.loadtxt(job["end"]).tofile(job["end"])
    print(json.dumps({"seconds": float(log.partition("Loop time of")[2].split()[0])}))


if __name__ == "__main__":
    main()
