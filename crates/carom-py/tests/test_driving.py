import pickle

import numpy as np
import pytest

import carom

BALL = {"box": {"right": 4}, "ball": [{"position": (0.5, 0), "velocity": (2, 0), "radius": 0.5}]}


def test_side_that_is_set_going_does_work():
    world = carom.World(BALL)
    world.set("side.right.velocity", np.float32(-1))
    impact = world.next_impact(2)
    assert (impact["time"], impact["sides"][0]["work"]) == (1, 6)
    assert world.velocities.tolist() == [[-4, 0]]
    assert world.sides() == {
        "right": {"position": 3, "velocity": -1, "impulse": 6, "tangential_impulse": 0, "work": 6, "heat": 0}
    }


def test_keys_are_set_together_and_none_takes_one_away():
    world = carom.World(BALL)
    world.set({"side.right.force": -2, "side.right.mass": 4, "gravity": np.array([0, -1])})
    world = pickle.loads(pickle.dumps(world.run(1)))
    assert world.sides()["right"]["position"] == 4 - 0.5 * 2 / 4
    assert world.get("gravity") == [0, -1]
    world.set({"side.right.force": 0, "side.right.mass": None})
    assert world.get("side.right.mass") is False


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("side.right.velocty", 1, "did you mean `velocity`"),
        ("side.left.velocity", 1, "no `left`"),
        ("side.right.temperature", -1, "negative"),
        ("side.right.velocity", "fast", "a number"),
        ("box.right", 5, "cannot change"),
    ],
)
def test_bad_setting_names_its_cause_and_changes_nothing(key, value, cause):
    world = carom.World(BALL)
    before = world.snapshot()
    with pytest.raises(carom.InputError, match=cause):
        world.set(key, value)
    assert world.snapshot() == before


def test_side_that_would_crush_stops_with_a_warning():
    world = carom.World(BALL | {"box": {"left": 0, "right": 4}, "restitution": 0})
    world.set("side.right.velocity", -1)
    with pytest.warns(UserWarning, match="side.right stopped"):
        world.advance_to(5)
    assert world.sides()["right"]["position"] == pytest.approx(1, abs=5e-4)
