import pickle

import numpy as np
import pandas as pd
import pytest

import carom


def test_glancing_balls_stick_and_keep_their_angular_momentum():
    scene = carom.scene_from_arrays([(-1.8, 0.6), (0, 0)], 0.5, [(2, 0), (0, 0)], sticky=True)
    world = carom.World(scene)
    assert world.joints() == []
    assert world.next_impact(1)["contacts"][0]["welds"]
    world.advance_to(3)
    # About the centre of mass L = -0.6, and I = 2 (0.5² + 0.4 · 0.5²).
    rate = -0.6 / 0.7
    assert world.balls()["spin"] == pytest.approx([rate, rate])
    assert world.angular_momentum == pytest.approx(-2 * 0.6)
    (weld,) = world.joints()
    assert (weld["kind"], weld["between"]) == ("weld", ["0", "1"])
    assert weld["tension"] == pytest.approx(rate**2 * 0.5, rel=1e-4)


def test_chain_is_tied_by_numpy_indices_and_each_string_carries_what_hangs_below():
    strings = [{"ball": 0, "to": np.zeros(2)}] + [{"ball": ball, "to": ball - 1} for ball in np.arange(1, 4)]
    positions = [(0, -y) for y in range(1, 5)]
    world = carom.World(carom.scene_from_arrays(positions, 0.1, gravity=(0, -10), string=strings)).run()
    assert world.at_rest
    assert pd.DataFrame(world.joints())["tension"].tolist() == pytest.approx([40, 30, 20, 10])
    assert world.summary()["joints"] == world.joints()


def test_elastic_string_turns_a_ball_back():
    ball = {"name": "A", "position": (1, 0), "velocity": (2, 0), "radius": 0.1}
    string = {"ball": "A", "to": (0, 0), "length": 2, "restitution": 0.5}
    world = carom.World({"ball": [ball], "string": [string]})
    (row,) = pd.DataFrame(world.impacts(1)).itertuples()
    assert (row.kind, row.joint, row.welds) == ("joint", "string 0", False)
    assert (row.time, row.impulse, row.a_vx_after) == pytest.approx((0.5, -3, -1))
    assert world.impact_counts["joint"] == 1


def test_pickle_keeps_a_burst_that_is_still_to_come():
    scene = carom.load_scene("recoil")
    scene["burst"][0]["energy"] = 120
    world = pickle.loads(pickle.dumps(carom.World(scene).run(0.5)))
    assert [contact["kind"] for contact in world.next_impact(2)["contacts"]] == ["burst", "burst"]
    # 40 kg and 80 kg get equal and opposite momenta.
    assert world.velocities[:, 0] == pytest.approx([-2, 1])
    assert world.work == pytest.approx(120)


def test_unknown_ball_is_refused():
    scene = carom.load_scene("ballistic-pendulum")
    scene["string"][0]["ball"] = "blok"
    with pytest.raises(carom.InputError, match=r'^string 0 .* did you mean "block"'):
        carom.World(scene)
