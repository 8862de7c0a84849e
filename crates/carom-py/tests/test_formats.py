"""The command line's files, read by the programs that they are meant for."""

import json
import tomllib
from pathlib import Path

import ase.io
import jsonschema
import pandas as pd
import pyarrow.parquet
import pytest

import carom


def test_ase_reads_a_trajectory(command):
    box = {"left": 1, "right": 4, "floor": 0, "ceiling": 2, "periodic": True}
    Path("s.json").write_text(json.dumps({"box": box, "fill": [{"count": 50, "radius": 0.1, "speed": 1}]}))
    end = json.loads(command("run s.json --until 0.2 --every 0.1 --trajectory t.xyz --json"))
    frames = ase.io.read("t.xyz", ":")
    assert [frame.info["Time"] for frame in frames] == [0, 0.1, 0.2]
    # ASE's cell starts at (0, 0).
    in_cell = [[x - box["left"], y - box["floor"]] for x, y in (ball["position"] for ball in end["balls"])]
    assert frames[-1].positions[:, :2].tolist() == in_cell
    assert frames[-1].arrays["velo"][:, :2].tolist() == [ball["velocity"] for ball in end["balls"]]
    assert frames[-1].pbc.tolist() == [True, True, False]
    assert frames[-1].cell[0, 0] == box["right"] - box["left"]


def test_trajectory_starts_a_scene_with_the_same_bits(command):
    box = {"left": 1, "right": 4, "floor": -1, "ceiling": 2, "periodic": True}
    fill = {"count": 50, "radius": [0.05, 0.1], "speed": 1, "mass": 3}
    Path("s.json").write_text(json.dumps({"box": box, "fill": [fill]}))
    end = json.loads(command("run s.json --until 2 --every 1 --trajectory t.xyz --json"))
    command("run s.json --until 2 --trajectory t.csv")
    from_xyz = carom.World({"fill": [{"file": "t.xyz", "box_from_file": True}]})
    assert from_xyz.scene["box"] == box
    for world in (from_xyz, carom.World({"box": box, "fill": [{"file": "t.csv"}]})):
        assert (world.digest, world.energy) == (end["digest"], pytest.approx(end["energy"]["final"]))


def test_fill_reads_what_ase_writes():
    atoms = ase.Atoms(
        "ArNe", [(1, 2, 0), (3, 2.5, 0)], cell=[6, 5, 1], pbc=[True, True, False], masses=[2, 4]
    )
    atoms.set_velocities([(1, -0.5, 0), (0.25, 0, 0)])
    ase.io.write("a.extxyz", [atoms[::-1], atoms])
    world = carom.World({"fill": [{"file": "a.extxyz", "radius": 0.5, "box_from_file": True}]})
    assert world.positions.tolist() == atoms.positions[:, :2].tolist()
    assert world.velocities.tolist() == atoms.get_velocities()[:, :2].tolist()
    assert world.scene["box"] == {"left": 0, "right": 6, "floor": 0, "ceiling": 5, "periodic": True}
    assert world.scene["fill"][0]["columns"]["species"] == ["Ar", "Ne"]


def test_parquet_and_csv_hold_the_same_rows(command):
    for kind in ("csv", "parquet"):
        # More rows than one group of the file holds.
        command(f"run gas --until 0.2 --every 0.001 --trajectory t.{kind}")
    assert pyarrow.parquet.ParquetFile("t.parquet").num_row_groups > 1
    written = pd.read_csv("t.csv", dtype={"name": "str"})
    pd.testing.assert_frame_equal(pd.read_parquet("t.parquet"), written, check_exact=True)


def test_failed_run_of_a_sweep_has_nulls(command):
    command("sweep two-balls --vary B.radius=-1,0.2 --out r.parquet")
    failed, done = pyarrow.parquet.read_table("r.parquet").to_pylist()
    assert (failed["pair"], failed["at_rest"], done["error"], done["at_rest"]) == (None, None, None, True)


def test_schema_takes_every_built_in_scene_and_no_slip(command):
    schema = json.loads(command("schema"))
    jsonschema.Draft7Validator.check_schema(schema)
    for name in carom.built_in_scenes():
        jsonschema.validate(tomllib.loads(command(f"scenes {name}")), schema)
        jsonschema.validate(carom.load_scene(name), schema)
    for slip in ({"gravty": [0, 1]}, {"ball": [{"radius": 1}]}, {"impact_law": "waves"}, {"gravity": [0]}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(slip, schema)
    linked = {"$schema": "scene.schema.json", "fill": [{"columns": {"x": [0], "y": [0], "radius": [1]}}]}
    jsonschema.validate(linked, schema)
    assert carom.World(linked).ball_count == 1


def test_schema_refuses_the_values_that_carom_does(command):
    validator = jsonschema.Draft7Validator(json.loads(command("schema")))
    ball, fill = {"position": [0, 0], "radius": 1}, {"count": 1, "radius": 1, "region": [[0, 0], [9, 9]]}
    assert validator.is_valid({"restitution": 0, "friction": 100, "ball": [ball], "fill": [fill]})
    assert validator.is_valid({"fill": [{"file": "a.xyz", "frame": -1}, {"file": "b.csv", "skip": ["z"]}]})
    assert validator.is_valid({"fill": [{"file": "a.xyz", "radius": {"Ar": 1}, "mass": {"Ar": 40}}]})
    for scene in (
        {"restitution": 5},
        {"rest_speed": -1},
        {"crowd_overlap": 0},
        {"format": 2},
        {"gravity": [0, 1e21]},
        {"ball": [ball | {"mass": 0}]},
        {"ball": [ball | {"friction": 101}]},
        {"ball": [ball | {"name": 101 * "a"}]},
        {"fill": [fill | {"radius": [-1, 1]}]},
        {"fill": [fill | {"count": 10**9}]},
        {"fill": [{"columns": {"x": [0], "y": [0], "species": ["a"]}, "radius": {"a": -1}}]},
        {"fill": [{"columns": {"x": [0], "y": [0], "radius": [0]}}]},
        {"rail": [{"points": [[0, 0]]}]},
    ):
        assert not validator.is_valid(scene), scene
        with pytest.raises(carom.InputError):
            carom.World(scene)
