"""The command line's files, on their way through ASE and polars."""

import json
from pathlib import Path

import ase.io
import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

# ASE writes eight decimals.
ROUNDING = 1e-8


@pytest.fixture(params=[(0, 0, True), (-9, 5, True), (1000.5, -3, False)], ids=str)
def written(request, command):
    """The summary of a run in a box with that corner, which has also written t.xyz."""
    left, floor, periodic = request.param
    box = {"left": left, "right": left + 8, "floor": floor, "ceiling": floor + 6, "periodic": periodic}
    fill = {"count": 20, "radius": [0.2, 0.4], "speed": 1, "mass": 0.003}
    Path("s.json").write_text(json.dumps({"box": box, "fill": [fill]}))
    return json.loads(command("run s.json --until 2 --trajectory t.xyz --json")) | {"box": box}


def load(command, atoms, **options):
    """The summary of a scene that starts from what ASE writes of `atoms`."""
    ase.io.write("a.xyz", atoms, **options)
    Path("a.json").write_text(json.dumps({"fill": [{"file": "a.xyz", "box_from_file": True}]}))
    return json.loads(command("run a.json --until 0 --save end.json --json"))


def column(summary, key):
    return np.array([ball[key] for ball in summary["balls"]])


def assert_same_balls(loaded, written, keys):
    for key in keys:
        np.testing.assert_allclose(column(loaded, key), column(written, key), rtol=0, atol=ROUNDING)


def test_ase_passes_on_the_same_balls_in_the_same_box(command, written):
    for source in ("t.xyz", "a.xyz"):
        loaded = load(command, ase.io.read(source))
        assert_same_balls(loaded, written, ["position", "velocity", "radius", "mass"])
        assert json.loads(Path("end.json").read_text())["world"]["scene"]["box"] == written["box"]


def test_ase_may_write_only_some_columns(command, written):
    loaded = load(command, ase.io.read("t.xyz"), columns=["symbols", "positions", "radius"])
    assert_same_balls(loaded, written, ["position", "radius"])


def test_frame_of_the_first_release_passes_through_ase(command, written):
    Path("t.xyz").write_text(Path("t.xyz").read_text().replace(" positions_from=Origin", ""))
    assert_same_balls(load(command, ase.io.read("t.xyz")), written, ["position"])


def test_another_programs_origin_is_not_added_to_its_positions(command):
    comment = 'Lattice="8 0 0 0 6 0 0 0 1" Origin="-4 2 0" Properties=species:S:1:pos:R:3:radius:R:1'
    Path("o.xyz").write_text(f"1\n{comment}\nX -3 5 0 0.5\n")
    assert column(load(command, ase.io.read("o.xyz")), "position").tolist() == [[-3, 5]]


@pytest.mark.parametrize("changes", [["velocities"], ["masses"], ["masses", "velocities"]], ids=str)
def test_what_ase_has_set_is_read(command, written, changes):
    atoms, random = ase.io.read("t.xyz"), np.random.default_rng(1)
    if "masses" in changes:
        atoms.set_masses(random.integers(1, 9, len(atoms)))
    if "velocities" in changes:
        atoms.set_velocities(random.normal(size=(len(atoms), 3)) * [1, 1, 0])
    loaded = load(command, atoms)
    assert column(loaded, "mass").tolist() == atoms.get_masses().tolist()
    within = ROUNDING / atoms.get_masses().min()
    np.testing.assert_allclose(column(loaded, "velocity"), atoms.get_velocities()[:, :2], rtol=0, atol=within)
    assert_same_balls(loaded, written, ["position"])


def test_ase_writes_a_lammps_data_file(command):
    atoms = ase.Atoms("ArNe", [(1, 2, 0), (3, 2.5, 0)], cell=[6, 5, 1], pbc=True)
    ase.io.write("a.data", atoms, format="lammps-data", masses=True, specorder=["Ar", "Ne"])
    fill = {"file": "a.data", "box_from_file": True, "radius": {"1": 0.5, "2": 0.25}}
    Path("s.json").write_text(json.dumps({"fill": [fill]}))
    loaded = json.loads(command("run s.json --until 0 --json"))
    assert column(loaded, "position").tolist() == atoms.positions[:, :2].tolist()
    assert column(loaded, "radius").tolist() == [0.5, 0.25]
    np.testing.assert_allclose(column(loaded, "mass"), atoms.get_masses(), rtol=1e-6)


def test_polars_reads_the_rows_of_the_csv_from_parquet(command):
    for kind in ("csv", "parquet"):
        files = f"--every 0.1 --trajectory t.{kind} --thermo h.{kind} --events e.{kind} --save {kind}.json"
        command(f"run gas --until 0.2 {files}")
        command(f"run {kind}.json --until 0.4 {files}")
        command(f"sweep two-balls --vary B.radius=-1,0.2 --out r.{kind}")
    for name in "ther":
        rows = pl.read_parquet(f"{name}.parquet")
        # CSV cannot tell empty text from none.
        both = [table.fill_null("") for table in (rows, pl.read_csv(f"{name}.csv", schema=rows.schema))]
        assert_frame_equal(*both, check_exact=True)
    # A filter skips row groups by the least and greatest values that the footer gives.
    times = pl.scan_parquet("h.parquet").filter(pl.col("time") >= 0.2).collect()["time"]
    assert times.to_list() == [0.2, 0.3, 0.4]
