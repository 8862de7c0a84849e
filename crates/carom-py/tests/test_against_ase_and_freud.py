"""The command line's trajectories and measures, read or computed again by independent libraries."""

import json
from pathlib import Path

import ase.io
import freud
import numpy as np
import pandas as pd
import pytest

WIDTH, HEIGHT, COUNT = 18, 14, 220
FILLS = [
    {"count": 120, "radius": 0.5, "mass": 3, "speed": 1, "seed": 1, "species": "heavy"},
    {"count": 100, "radius": 0.35, "speed": 2, "seed": 2, "species": "light"},
]


def write_scene(left, floor):
    box = {"left": left, "right": left + WIDTH, "floor": floor, "ceiling": floor + HEIGHT, "periodic": True}
    fills = [fill | {"arrangement": "random"} for fill in FILLS]
    Path("s.json").write_text(json.dumps({"box": box, "fill": fills}))


@pytest.mark.parametrize("corner", [(0, 0), (-9, 5)])
def test_ase_reads_velocities_masses_and_cell(command, corner):
    write_scene(*corner)
    end = json.loads(command("run s.json --until 3 --trajectory t.xyz --json"))
    balls, frame = pd.DataFrame(end["balls"]), ase.io.read("t.xyz")
    assert frame.get_masses().tolist() == balls["mass"].tolist()
    np.testing.assert_allclose(frame.get_velocities()[:, :2], balls["velocity"].tolist(), rtol=1e-15)
    assert frame.get_kinetic_energy() == pytest.approx(end["energy"]["final"], rel=1e-12)
    assert frame.cell.lengths()[:2].tolist() == [WIDTH, HEIGHT]
    in_cell = frame.get_scaled_positions(wrap=False)[:, :2]
    np.testing.assert_allclose(in_cell * [WIDTH, HEIGHT] + corner, balls["position"].tolist(), atol=1e-13)
    assert np.column_stack([frame.arrays["ix"], frame.arrays["iy"]]).tolist() == balls["image"].tolist()
    assert [end["species"][place]["name"] for place in frame.arrays["species_id"]] == balls[
        "species"
    ].tolist()


@pytest.fixture
def frames(command):
    """The trajectory of a run that also writes each measure, in a box around (0, 0) as freud has it."""
    write_scene(-WIDTH / 2, -HEIGHT / 2)
    measures = " ".join(f"--{name} {name}.csv" for name in ["psi6", "msd", "vacf", "rdf", "profile-x"])
    command(f"run s.json --until 30 --every 0.5 --bins 20 --reach 4 --trajectory t.csv {measures}")
    return pd.read_csv("t.csv")


def vectors(frames, x, y):
    return np.stack([frames[x], frames[y], 0 * frames[x]], axis=1).reshape(-1, COUNT, 3)


def test_psi6_is_freuds(frames):
    box, rows = freud.box.Box(WIDTH, HEIGHT, is2D=True), pd.read_csv("psi6.csv")
    orders = [
        freud.order.Hexatic(k=6).compute((box, points)).particle_order for points in vectors(frames, "x", "y")
    ]
    np.testing.assert_allclose(rows["real"] + 1j * rows["imaginary"], np.mean(orders, axis=1), atol=1e-5)
    np.testing.assert_allclose(rows["local"], np.mean(np.abs(orders), axis=1), atol=1e-5)


def test_pair_correlation_is_freuds(frames):
    rdf = freud.density.RDF(bins=20, r_max=4, normalization_mode="finite_size")
    for points in vectors(frames, "x", "y"):
        rdf.compute((freud.box.Box(WIDTH, HEIGHT, is2D=True), points), reset=False)
    np.testing.assert_allclose(pd.read_csv("rdf.csv")["g"], rdf.rdf, atol=1e-3)


def test_displacement_is_freuds(frames):
    images = vectors(frames, "ix", "iy").astype(int)
    assert images.min() < 0 < images.max()
    msd = freud.msd.MSD(freud.box.Box(WIDTH, HEIGHT, is2D=True)).compute(vectors(frames, "x", "y"), images)
    # Up to a lag of 16, every sample is an origin, as in freud.
    rows = pd.read_csv("msd.csv")[:17]
    np.testing.assert_allclose(rows["msd"], msd.msd[:17], atol=1e-4)
    np.testing.assert_allclose(rows["msd.light"], msd.particle_msd[:17, 120:].mean(axis=1), atol=1e-4)


def test_autocorrelation_is_numpys(frames):
    velocities, rows = vectors(frames, "vx", "vy"), pd.read_csv("vacf.csv")
    assert rows["lag"].max() == 30
    for lag, value in zip((2 * rows["lag"]).astype(int), rows["vacf"], strict=True):
        stride = 1 if lag <= 16 else 2 if lag <= 32 else 4
        products = velocities[: len(velocities) - lag : stride] * velocities[lag::stride]
        assert value == pytest.approx(products.sum(axis=2).mean(), abs=1e-12)


def test_profile_is_pandas(frames):
    rows = pd.read_csv("profile-x.csv")
    for place, slab in frames.groupby(np.floor((frames["x"] / WIDTH + 0.5) * 20).astype(int)):
        flow = np.average(slab[["vx", "vy"]], weights=slab["mass"], axis=0)
        energy = 0.5 * (slab["mass"] * ((slab[["vx", "vy"]] - flow) ** 2).sum(axis=1)).sum()
        heavy = (slab["species"] == "heavy").sum() / (61 * HEIGHT * WIDTH / 20)
        written = rows.loc[place, ["count", "vx", "vy", "temperature", "density.heavy"]].tolist()
        assert written == pytest.approx([len(slab), *flow, energy / (len(slab) - 1), heavy])
