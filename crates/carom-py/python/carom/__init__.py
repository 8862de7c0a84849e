"""Colliding balls in 2D, with each impact at its true time.

A scene is a dict that describes the balls and their surroundings, and a `World` runs it. Units are SI, and y
points up. Here a ball of 3 kg hits one of 1 kg head on:

>>> heavy = {"position": (0, 0), "radius": 0.5, "velocity": (2, 0), "mass": 3}
>>> light = {"position": (2, 0), "radius": 0.5}
>>> world = World({"restitution": 0.5, "ball": [heavy, light]}).run(until=1)
>>> world.velocities.tolist()
[[1.25, 0.0], [2.25, 0.0]]

`Scene` lists the keys of a scene. `built_in_scenes` names ready-made ones, `load_scene` gives one as a dict
to change, and `scene_from_arrays` makes one from NumPy arrays.

>>> World("two-balls").run().at_rest
True
"""

from carom._arrays import Table
from carom._engine import VERSION as __version__
from carom._engine import InputError, RunError
from carom._measure import Measure
from carom._scene import built_in_scenes, load_scene, scene_from_arrays
from carom._types import Energies, FreeBody, Impact, Joint, Obstacle, Packing, Passage, Scene, Summary
from carom._world import World, advance_all

__all__ = [
    "Energies",
    "FreeBody",
    "Impact",
    "InputError",
    "Joint",
    "Measure",
    "Obstacle",
    "Packing",
    "Passage",
    "RunError",
    "Scene",
    "Summary",
    "Table",
    "World",
    "__version__",
    "advance_all",
    "built_in_scenes",
    "load_scene",
    "scene_from_arrays",
]
