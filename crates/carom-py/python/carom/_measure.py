from carom import _engine
from carom._arrays import Table


class Measure:
    """A table that is computed from samples of one world. `World.measure` starts one."""

    def __init__(self, native: _engine.Measure, world: _engine.World) -> None:
        self._native, self._world = native, world

    def sample(self) -> None:
        """Takes a sample of the world as it is now. "msd" and "vacf" need evenly spaced times."""
        self._native.sample(self._world)

    def table(self) -> Table:
        """The result so far, as `carom run` writes it. A number that cannot be computed is NaN."""
        return self._native.table()
