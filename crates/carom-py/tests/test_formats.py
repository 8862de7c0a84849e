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
    assert frames[-1].positions[:, :2].tolist() == [ball["position"] for ball in end["balls"]]
    assert frames[-1].arrays["velo"][:, :2].tolist() == [ball["velocity"] for ball in end["balls"]]
    assert frames[-1].pbc.tolist() == [True, True, False]
    assert frames[-1].cell[0, 0] == box["right"] - box["left"]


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
