"""Sources, gates, sinks, obstacles that move, and shear."""

import pickle

import ase.io
import numpy as np
import pytest

import carom

# Ball k appears at k / 2 s, crosses the gate 1.25 s later, and is taken after 3 s.
STREAM = {
    "source": [{"position": [0, 0], "velocity": [1, 0], "radius": 0.1, "rate": 2, "count": 3}],
    "gate": [{"points": [[1.25, -1], [1.25, 1]]}],
    "sink": [{"region": [[3, -1], [4, 1]]}],
}


def test_a_world_runs_until_a_sink_fires():
    world = carom.World(STREAM)
    passage = world.next_passage(10, at="sink")
    assert (passage["time"], passage["id"], passage["at"]) == (3, 0, "sink 0")
    assert world.ids.tolist() == [1, 2]
    assert world.sinks() == [{"count": 1, "mass": 1}]
    assert world.gates() == [{"forward": 3, "backward": 0}]
    assert world.sources()[0]["count"] == 3
    assert pickle.loads(pickle.dumps(world)).passages(10)["time"].tolist() == [3.5, 4]
    assert world.next_passage(10, at="gate 0") is None
    with pytest.raises(carom.InputError, match="gate 0"):
        world.next_passage(20, at="pocket")


def test_a_peg_that_is_set_going_strikes_a_ball_at_twice_its_speed():
    world = carom.World(
        {"ball": [{"position": [3, 0], "radius": 0.5}], "peg": [{"position": [0, 0], "radius": 0.5}]}
    )
    world.set("peg.0.velocity", [1, 0])
    world.advance_to(3)
    assert world.velocities.tolist() == [[2, 0]]
    assert world.obstacles()[0]["work"] == world.work == 2


def test_the_copy_above_slides_by_the_shear():
    box = {"left": 0, "right": 10, "floor": 0, "ceiling": 4, "periodic": True}
    world = carom.World({"box": box, "shear": 0.25, "ball": [{"position": [1, 1], "radius": 0.5}]})
    assert world.run(2).slide == 2


def test_ase_finds_no_overlap_and_the_same_order_across_the_edges_of_a_sheared_box(command):
    box = {"left": 0, "right": 9, "floor": 0, "ceiling": 8, "periodic": True}
    world = carom.World({"box": box, "shear": 0.1, "fill": [{"count": 50, "radius": 0.5, "speed": 1}]}).run(4)
    world.save("sheared.json")
    for name in ("t.xyz", "t.dump"):
        command(f"run sheared.json --until 4 --trajectory {name}")
        atoms = ase.io.read(name, format="lammps-dump-text" if name == "t.dump" else None)
        bonds = atoms.get_all_distances(mic=True, vector=True) @ [1, 1j, 0]
        nearest = np.take_along_axis(bonds, np.argsort(abs(bonds))[:, 1:7], axis=1)
        assert abs(nearest).min() > 1 - 1e-9
        assert ((nearest / abs(nearest)) ** 6).mean(axis=1) == pytest.approx(world.hexatic_order())
