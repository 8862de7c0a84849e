"""The package follows the schema of scenes, without a list of keys of its own."""

import json

import pytest

import carom
from carom import _types


@pytest.fixture
def tables(command):
    """The schema of each key, for the scene and for each kind of table in it."""
    schema = json.loads(command("schema"))
    del schema["properties"]["$schema"]
    parts = {"Scene": schema, **schema["definitions"]}
    return {name: part["properties"] for name, part in parts.items() if "properties" in part}


def test_every_key_of_the_schema_is_in_the_types(tables):
    assert {"Scene", "Ball", "Fill"} <= set(tables)
    for name, keys in tables.items():
        assert set(getattr(_types, name).__annotations__) == set(keys), name


def test_add_ball_takes_every_key_of_a_ball(tables):
    examples = {"number": 0.5, "array": [0.5, 2], "string": "red", "boolean": False}
    ball = {
        key: next(value for kind, value in examples.items() if kind in schema["type"])
        for key, schema in tables["Ball"].items()
        if key != "look"
    } | {"turns": True, "look": "planet"}
    added, listed = carom.World({}), carom.World({"ball": [ball]})
    added.add_ball(**ball)
    assert added.run(1).summary()["balls"] == listed.run(1).summary()["balls"]
