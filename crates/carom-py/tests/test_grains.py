"""Contacts, stress, structure and the files of other programs, against NumPy, gsd and ASE."""

import copy
import json
import re
from pathlib import Path

import ase.io
import gsd.hoomd
import numpy as np
import pandas as pd
import pytest

import carom

SIZE = np.array([12.0, 9.0])
MIXTURE = {
    "friction": 0.3,
    "box": {"left": 2, "right": 14, "floor": -1, "ceiling": 8, "periodic": True},
    "fill": [
        {"count": 40, "radius": 0.5, "mass": 3, "speed": 1, "seed": 1, "species": "heavy"},
        {"count": 50, "radius": 0.3, "speed": 2, "seed": 2, "species": "light"},
    ],
}


@pytest.fixture
def world():
    return carom.World(MIXTURE).run(3)


def table_of(world, name, **options):
    measure = world.measure(name, **options)
    measure.sample()
    return pd.DataFrame(measure.table())


def all_pairs(world):
    """The two indices of each pair, and the vector from the first to the nearest copy of the second."""
    a, b = np.triu_indices(world.ball_count, 1)
    offsets = world.positions[b] - world.positions[a]
    return a, b, offsets - SIZE * np.round(offsets / SIZE)


def test_contacts_within_a_gap_are_numpys(world):
    world.remove_ball(0)
    (a, b, offsets), radii = all_pairs(world), world.radii
    distances = np.hypot(*offsets.T)
    near = distances - radii[a] - radii[b] < 0.6 * (radii[a] + radii[b]) / 2
    contacts, normals = world.contacts(gap=0.6), offsets[near] / distances[near, None]
    assert near.sum() > 30 and len(world.contacts()["a"]) == 0
    assert (contacts["a"].tolist(), contacts["b"].tolist()) == (list(a[near] + 1), list(b[near] + 1))
    np.testing.assert_allclose(np.column_stack([contacts["nx"], contacts["ny"]]), normals, atol=1e-12)
    packing = world.packing(gap=0.6)
    assert packing["contact_number"] == 2 * near.sum() / 89
    np.testing.assert_allclose(packing["fabric"], normals.T @ normals / near.sum(), atol=1e-12)


def test_stress_of_a_heap_balances_its_weight():
    """Balance gives Σ area σyy = Σ m g y, since smooth walls push only along x."""
    box = {"left": 0, "right": 2, "floor": 0, "ceiling": 3}
    fill = {"count": 30, "radius": [0.12, 0.16], "arrangement": "random"}
    world = carom.World({"gravity": (0, -10), "restitution": 0.2, "box": box, "fill": [fill]}).run()
    assert world.at_rest
    virial = (np.pi * world.radii**2 * world.stresses()[:, 1, 1]).sum()
    assert virial == pytest.approx(10 * world.positions[:, 1].sum(), rel=0.02)
    assert table_of(world, "profile-y", bins=30)["stress_yy"].sum() * 2 * 0.1 == pytest.approx(virial)
    contacts = pd.DataFrame(world.contacts())
    assert contacts.query("b == -1 and b_name == 'floor'")["force"].sum() == pytest.approx(300, rel=0.02)


def test_kinetic_stress_is_numpys(world):
    rows, slabs = table_of(world, "profile-y", bins=3), (world.positions[:, 1] + 1) // 3
    for slab in range(3):
        masses, velocities = world.masses[slabs == slab], world.velocities[slabs == slab]
        flow = np.cov(velocities.T, aweights=masses, bias=True) * masses.sum() / 36
        written = rows.loc[slab, ["kinetic_xx", "kinetic_xy", "kinetic_yy", "stress_yx"]].tolist()
        assert written == pytest.approx([flow[0, 0], flow[0, 1], flow[1, 1], flow[1, 0]])
    assert rows["area_fraction"].mean() == pytest.approx(world.summary()["area_fraction"])


def test_structure_factor_is_numpys(world):
    n, m = np.mgrid[0:30, -30:30].reshape(2, -1)
    waves = 2 * np.pi * np.column_stack([n, m])[(n > 0) | (m > 0)] / SIZE
    values = np.abs(np.exp(1j * waves @ world.positions.T).sum(axis=1)) ** 2 / 90
    counts, sums = (np.histogram(np.hypot(*waves.T), 10, (0, 10), weights=w)[0] for w in (None, values))
    rows = table_of(world, "structure-factor", bins=10, wavenumber=10)
    assert rows["count"].tolist() == counts.tolist()
    np.testing.assert_allclose(rows["s"], sums / counts, rtol=1e-10)
    # One wide bin has too many waves to use them all.
    coarse = table_of(world, "structure-factor", bins=1, wavenumber=10)
    assert 100 < coarse["count"][0] <= 200 < counts.sum()
    assert coarse["s"][0] == pytest.approx(sums.sum() / counts.sum(), rel=0.25)


def test_g6_and_g_by_species_are_numpys(world):
    (a, b, offsets), order = all_pairs(world), world.hexatic_order()

    def histogram(weights):
        return np.histogram(np.hypot(*offsets.T), 4, (0, 4), weights=weights.astype(float))[0]

    g6 = histogram((order[a] * order[b].conj()).real) / histogram(a >= 0)
    np.testing.assert_allclose(table_of(world, "g6", bins=4, reach=4)["g6"], g6, atol=1e-12)
    rows, shares = table_of(world, "rdf", bins=4, reach=4), np.pi * np.diff(np.arange(5) ** 2) / SIZE.prod()
    pairs = {"heavy.heavy": b < 40, "heavy.light": (a < 40) & (b >= 40), "light.light": a >= 40}
    for name, is_pair in pairs.items():
        np.testing.assert_allclose(rows[f"g.{name}"], histogram(is_pair) / (is_pair.sum() * shares))


@pytest.fixture
def resumed(command, world):
    """Writes a trajectory from 3 s to 5 s, without the first ball. Gives the world at its end."""
    world.remove_ball(0)
    world.save("s.json")

    def write(name):
        command(f"run s.json --until 5 --every 0.5 --trajectory {name} --save {name}.json --save-every 1")
        return world.run(5)

    return write


def test_gsd_reads_a_trajectory(resumed):
    world = resumed("t.gsd")
    with gsd.hoomd.open("t.gsd") as frames:
        assert [frame.log["time"][0] for frame in frames] == [3, 3.5, 4, 4.5, 5]
        frame = frames[-1]
    frame.validate()
    balls = frame.particles
    assert (frame.configuration.step, frame.configuration.box.tolist()) == (10, [12, 9, 0, 0, 0, 0])
    assert frame.log["particles/id"].tolist() == world.ids.tolist() == list(range(1, 90))
    assert [balls.types[place] for place in balls.typeid] == world.balls()["species"].tolist()
    unwrapped = balls.position[:, :2] + balls.image[:, :2] * SIZE + [8, 3.5]
    np.testing.assert_allclose(unwrapped, world.unwrapped_positions, atol=1e-6)
    np.testing.assert_allclose(balls.velocity[:, :2], world.velocities, atol=1e-6)
    np.testing.assert_allclose(balls.diameter, 2 * world.radii, atol=1e-6)
    # The quaternion has twice the size of the angular momentum.
    energy = ((balls.angmom**2).sum(axis=1) / 8 / balls.moment_inertia[:, 2]).sum()
    assert energy == pytest.approx(world.energies["rotational"], rel=1e-5) and energy > 1


def test_gsd_reads_a_frame_without_balls(command):
    Path("s.json").write_text(json.dumps({"box": MIXTURE["box"]}))
    command("run s.json --until 1 --every 1 --trajectory t.gsd")
    with gsd.hoomd.open("t.gsd") as frames:
        assert [(frame.particles.N, len(frame.log["particles/id"])) for frame in frames] == [(0, 0)] * 2


def test_ase_reads_a_dump_and_the_ids_of_xyz(resumed):
    resumed("t.xyz")
    assert ase.io.read("t.xyz").arrays["id"].tolist() == list(range(1, 90))
    world = resumed("t.dump")
    frames = ase.io.read("t.dump", ":", format="lammps-dump-text", units="si")
    assert len(frames) == 5 and frames[-1].pbc.tolist() == [True, True, False]
    assert frames[-1].arrays["type"].tolist() == [1] * 39 + [2] * 50
    metre = 1e10  # ASE works in ångströms.
    np.testing.assert_allclose(frames[-1].cell.lengths()[:2] / metre, SIZE)
    np.testing.assert_allclose(frames[-1].positions[:, :2] / metre, world.positions, rtol=1e-9)


@pytest.mark.parametrize("precision", ["single", "double"])
def test_fill_reads_what_gsd_writes(precision):
    first = gsd.hoomd.Frame()
    first.configuration.box = [10, 8, 0, 0, 0, 0]
    balls = first.particles
    balls.N, balls.types, balls.typeid, balls.mass = 2, ["sand", "stone"], [1, 0], [2, 3]
    balls.position, balls.velocity = [[-2, 1, 0], [3, 0.5, 0]], [[1, 0, 0], [0, -2, 0]]
    # Half a turn, and an angular momentum of 1.5.
    balls.orientation, balls.angmom = [[0, 0, 0, 1], [1, 0, 0, 0]], [[-3, 0, 0, 0], [0, 0, 0, 0]]
    balls.moment_inertia = [[0, 0, 0.5]] * 2
    second, third = copy.deepcopy(first), copy.deepcopy(first)
    second.particles.position = [[-1, 1, 0], [3, -1.5, 0]]
    third.particles.position, third.particles.charge = [[0, 0, 1], [3, 0, 0]], [1, -1]
    with gsd.hoomd.open("h.gsd", "w", precision=precision) as file:
        file.extend([first, second, third])

    def opened(**keys):
        return carom.World({"fill": [{"file": "h.gsd", **keys}]})

    world = opened(frame=1, box_from_file=True)
    assert (world.positions.tolist(), world.velocities.tolist()) == ([[-1, 1], [3, -1.5]], [[1, 0], [0, -2]])
    assert (world.masses.tolist(), world.radii.tolist(), world.spins.tolist()) == ([2, 3], [0.5, 0.5], [3, 0])
    assert [world.scene["box"][key] for key in ["left", "ceiling", "periodic"]] == [-5, 4, True]
    assert opened(frame=0, radius={"sand": 0.1, "stone": 0.2}).radii.tolist() == [0.2, 0.1]
    with pytest.raises(carom.InputError, match="two-dimensional"):
        opened()
    with pytest.raises(carom.InputError, match="no frame 3"):
        opened(frame=3)
    with pytest.warns(UserWarning, match="charge"):
        assert opened(skip=["z"]).positions.tolist() == [[0, 0], [3, 0]]


def test_spins_masses_and_a_push_off_centre_do_work():
    world = carom.World({"ball": [{"position": (0, 0), "radius": 0.5, "inertia": 0.5}]})
    world.set_masses([4])
    world.set_spins([2])
    world.push(0, (2, 0), at=(0, -0.5))
    assert (world.velocities.tolist(), world.spins.tolist()) == ([[0.5, 0]], [4])
    assert world.work == world.energy == 0.5 * 4 * 0.5**2 + 0.5 * 0.5 * 4**2
    for wrong in ([1, 2], [[1]], [-1]):
        with pytest.raises(carom.InputError):
            world.set_masses(wrong)


def test_many_worlds_advance_in_one_call():
    worlds = [carom.World(MIXTURE | {"friction": friction}) for friction in (0, 0.1, 0.2, 0.3, 0.4)]
    alone = [copy.copy(world).run(2).digest for world in worlds]
    carom.advance_all(worlds, 2)
    assert [world.digest for world in worlds] == alone and len(set(alone)) > 2
    with pytest.raises(carom.InputError, match="twice"):
        carom.advance_all([worlds[0], worlds[0]], 3)
    with pytest.raises(carom.InputError, match="world 0 cannot run to 1 s"):
        carom.advance_all(worlds, 1)


def test_picture_is_coloured_by_any_array(world):
    groups = re.findall(r'<g fill="(#\w+)">(.*?)</g>', world.svg(color_by=world.masses))
    assert {color: discs.count("<circle") for color, discs in groups} == {"#2f62d9": 50, "#eda600": 40}
    assert "ψ6" in world.svg(color_by="psi6")
    assert world.figure(color_by=world.masses).color_by.split() == ["3.0"] * 40 + ["1.0"] * 50
    for wrong in ("mood", [1, 2], world.hexatic_order()):
        with pytest.raises(carom.InputError):
            world.svg(color_by=wrong)
