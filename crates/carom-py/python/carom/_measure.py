from carom import _engine
from carom._arrays import Table


class Measure:
    """A table that is computed from samples of one world. `World.measure` starts one.

    >>> world = World({"ball": [{"position": (0, 0), "velocity": (2, 0), "radius": 1}]})
    >>> thermo = world.measure("thermo")
    >>> for time in (1, 2):
    ...     world.advance_to(time)
    ...     thermo.sample()
    >>> thermo.table()["energy"].tolist()
    [2.0, 2.0]
    """

    def __init__(self, native: _engine.Measure, world: _engine.World) -> None:
        self._native, self._world = native, world

    def sample(self) -> None:
        """Takes a sample of the world as it is now. "msd" and "vacf" need evenly spaced times."""
        self._native.sample(self._world)

    def table(self) -> Table:
        """The result so far, as a dict of columns. A number that cannot be computed is NaN."""
        return self._native.table()
