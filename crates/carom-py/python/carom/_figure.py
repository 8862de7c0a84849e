"""`<carom-scene>` as a notebook widget."""

import time
from importlib.resources import files
from typing import Protocol

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from carom import _engine

# A loop that changes a world spends at most about this share of its time on sending it to a figure.
SENDING_SHARE = 0.1
# The least time between two states that are sent, in seconds.
SHORTEST_PAUSE = 1 / 30


class Followed(Protocol):
    """What a figure needs of its world."""

    def snapshot(self) -> str: ...


class Figure(anywidget.AnyWidget):
    """The engine runs in the browser, so the figure never changes the world that made it."""

    _esm = _engine.page_script() + "\n" + files("carom").joinpath("figure.js").read_text(encoding="utf-8")

    scene = traitlets.Unicode(help="A scene in TOML or JSON.").tag(sync=True)
    state = traitlets.Unicode(help="A snapshot of the world, which is shown in place of the scene.").tag(
        sync=True
    )
    show = traitlets.Unicode(help="The layers that are on, as in 'velocities trails'.").tag(sync=True)
    color_by = traitlets.Unicode(help="What the colours show: a name, or each ball's number.").tag(sync=True)

    _next_sending = 0.0
    _unsent: Followed | None = None

    def follow(self, world: Followed) -> None:
        """Shows `world` as it is now. In a quick series of changes some are skipped, but never a cell's last."""
        shell = get_ipython()
        if shell is None or time.monotonic() >= self._next_sending:
            self._send_world(world)
        elif self._unsent is None:
            self._unsent = world
            shell.events.register("post_execute", self._after_cell)

    def _after_cell(self) -> None:
        if shell := get_ipython():
            shell.events.unregister("post_execute", self._after_cell)
        world, self._unsent = self._unsent, None
        if world is not None:
            self._send_world(world)

    def _send_world(self, world: Followed) -> None:
        start = time.monotonic()
        self.state = world.snapshot()
        self._next_sending = start + max(SHORTEST_PAUSE, (time.monotonic() - start) / SENDING_SHARE)
