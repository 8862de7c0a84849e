"""`<carom-scene>` as a notebook widget."""

from importlib.resources import files

import anywidget
import traitlets

from carom import _engine


class Figure(anywidget.AnyWidget):
    """The engine runs in the browser, so the figure never changes the world that made it."""

    _esm = _engine.page_script() + "\n" + files("carom").joinpath("figure.js").read_text(encoding="utf-8")

    scene = traitlets.Unicode(help="A scene in TOML or JSON.").tag(sync=True)
    show = traitlets.Unicode(help="The layers that are on, as in 'velocities trails'.").tag(sync=True)
    color_by = traitlets.Unicode(help="What the colours show: a name, or each ball's number.").tag(sync=True)
