"""Colliding balls in 2D, computed exactly.

>>> world = World("two-balls").run()
>>> world.at_rest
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
