"""Scenes are plain dicts, with the keys of a scene file."""

import json
import math
import os
from collections.abc import Iterable, Mapping
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from carom import _engine
from carom._engine import InputError
from carom._types import Scene


def built_in_scenes() -> list[str]:
    """The names of the scenes that ship with Carom."""
    return _engine.built_in_names()


def load_scene(source: str | os.PathLike[str]) -> Scene:
    """Returns a TOML or JSON file, or a built-in scene, as a dict with its defaults written out.

    Change the dict, and pass it to `World`:

    >>> scene = load_scene("two-balls")
    >>> scene["restitution"] = 0.9
    >>> World(scene).get("restitution")
    0.9
    """
    return cast(Scene, json.loads(_engine.World.open(source).read("scene", "")))


def scene_from_arrays(
    positions: ArrayLike,
    radius: ArrayLike,
    velocities: ArrayLike = (0, 0),
    mass: ArrayLike = 1,
    **keys: object,
) -> Scene:
    """Returns a scene with one ball for each row of `positions`.

    The other arrays have a value for each ball, or one for all. `keys` are the scene's other keys, such as
    `box` and `gravity`.

    >>> scene = scene_from_arrays([(0, 1), (2, 1)], radius=0.5, mass=[1, 3], gravity=(0, -10))
    >>> World(scene).masses.tolist()
    [1.0, 3.0]
    """
    centres = np.array(positions, dtype=float)
    if centres.ndim != 2 or centres.shape[1] != 2:
        raise InputError(f"positions has the shape {centres.shape}; give one row of x and y for each ball")
    if "fill" in keys:
        raise InputError("the arrays become the scene's first fill; append others to scene['fill']")

    def for_each_ball(name: str, values: ArrayLike, shape: tuple[int, ...]) -> np.ndarray:
        given = np.asarray(values, dtype=float)
        if given.shape not in (shape, shape[1:]):
            raise InputError(f"{name} has the shape {given.shape}; give {shape}, or one value for all")
        return np.broadcast_to(given, shape).copy()

    x, y = centres.T
    vx, vy = for_each_ball("velocities", velocities, centres.shape).T
    radii, masses = for_each_ball("radius", radius, x.shape), for_each_ball("mass", mass, x.shape)
    columns = {"x": x, "y": y, "vx": vx, "vy": vy, "radius": radii, "mass": masses}
    return cast(Scene, {**keys, "fill": [{"columns": columns}]})


def to_json(keys: Mapping[str, object]) -> str:
    try:
        return json.dumps(keys, allow_nan=False)
    except (TypeError, ValueError):
        # Some value needs converting, or an error must name it. That takes five times as long.
        return json.dumps(_plain(keys, ""))


def _plain(value: object, path: str) -> object:
    """Converts `value` to the types that JSON has. An error names it by `path`, such as "ball.0.radius"."""
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.dtype.kind in "biuf" and np.isfinite(array).all():
            return array.tolist()
        value = array.tolist()
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"{path} is {value}; it must be a finite number")
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item, f"{path}.{key}".lstrip(".")) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, set | frozenset | bytes):
        return [_plain(item, f"{path}.{index}") for index, item in enumerate(value)]
    raise InputError(f"{path} is a {type(value).__name__}; a scene holds numbers, text, lists and dicts")
