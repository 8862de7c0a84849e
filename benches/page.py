"""The figure and the lab in a browser: how soon they show something, and how smoothly they run."""

import json

from outcome import Outcome, Target
from race import COMMAND, HERE, Race


def page(race: Race) -> Outcome:
    snippet, alone = race.folder / "snippet.html", race.folder / "alone.html"
    race.call([COMMAND, "render", "two-balls", "--out", str(alone), "--snippet", str(snippet)])
    found = json.loads(race.call(["node", str(HERE / "page.mjs"), str(snippet)]).stdout)
    targets = []
    for name, load in found["loading"].items():
        targets += [
            Target(f"The {name} at 1.6 Mbit/s: first picture, in s", load["picture"] / 1000, at_most=1),
            Target(f"The {name} at 1.6 Mbit/s: first live frame, in s", load["frame"] / 1000),
            Target(f"The {name}: cumulative layout shift", load["shift"], at_most=0),
        ]
    for gas in found["gases"]:
        name, wait = f"A gas of {gas['count']:,}", max(gas["figure"]["wait"], gas["lab"]["wait"])
        targets += [
            Target(f"{name}: drawing a frame, in ms", gas["drawing"]),
            Target(f"{name}: frames a second in a figure", gas["figure"]["rate"], at_least=30),
            Target(f"{name}: frames a second in the lab", gas["lab"]["rate"], at_least=30),
            Target(f"{name}: longest wait, in ms", wait, at_most=100),
        ]
    waits = [scene["wait"] for scene in found["heavy"].values()]
    targets += [
        Target("The heaviest built-in scenes: longest wait, in ms", max(waits), at_most=100),
        Target("`set` on a figure of two balls, in ms", found["set"], at_most=5),
    ]
    return Outcome(targets)
