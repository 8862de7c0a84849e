import math
import pickle

import numpy as np
import pytest

import carom

HANGING = {
    "gravity": [0, -10],
    "ball": [{"name": "A", "position": [0, -1], "radius": 0.1, "mass": 2}],
    "spring": [{"ball": "A", "to": [0, 0], "stiffness": 50}],
}


def test_a_spring_gives_its_forces_and_its_energy():
    world = carom.World(HANGING).run(math.pi / 5)
    body = world.free_body("A")
    assert [(force["kind"], force["source"]) for force in body["forces"]] == [
        ("weight", None),
        ("spring", "spring 0"),
    ]
    np.testing.assert_allclose([force["vector"] for force in body["forces"]], [[0, -20], [0, 40]], atol=1e-9)
    np.testing.assert_allclose(world.accelerations, [[0, 10]], atol=1e-9)
    assert world.energies == pytest.approx(
        {"kinetic": 0, "rotational": 0, "gravitational": -36, "spring": 16}
    )
    assert world.joints() == [{"kind": "spring", "between": ["A", "spring 0"], "tension": pytest.approx(40)}]
    with pytest.raises(carom.InputError, match="no ball"):
        world.free_body(1)


def test_a_damper_that_is_set_in_a_run_brings_the_ball_to_rest_in_a_copy_too():
    world = carom.World(HANGING).run(1)
    world.set("spring.0.damping", 10)
    for each in (pickle.loads(pickle.dumps(world)), world):
        each.advance_to(60)
        assert each.at_rest
        assert each.summary()["energy"]["dissipated"]["resistance"] == pytest.approx(4)
