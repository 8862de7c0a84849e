"""The figure and the lab in a browser: how soon they show something, and how smoothly they run."""

import json

from outcome import Outcome, Target
from race import HERE, TARGET, Race


def page(race: Race) -> Outcome:
    snippet, alone = race.folder / "snippet.html", race.folder / "alone.html"
    race.call([str(TARGET / "release/carom"), "render", "two-balls", "--out", str(alone), "--snippet", str(snippet)])
    found = json.loads(race.call(["node", str(HERE / "page.mjs"), str(snippet)]).stdout)
    targets = []
    for name, load in found["loading"].items():
        targets += [
            Target(f"The {name} at 1.6 Mbit/s: first picture, in s", load["picture"] / 1000, at_most=1),
            Target(f"The {name} at 1.6 Mbit/s: first live frame, in s", load["frame"] / 1000),
            Target(f"The {name}: cumulative layout shift", load["shift"], at_most=0),
        ]
    rows = [
        {
            "Balls": gas["count"],
            "ms to draw": gas["drawing"],
            "Figure: frames a second": gas["figure"]["rate"],
            "Lab: frames a second": gas["lab"]["rate"],
            "Longest wait, ms": max(gas["figure"]["wait"], gas["lab"]["wait"]),
        }
        for gas in found["gases"]
    ]
    largest, waits = found["gases"][-1], [scene["wait"] for scene in found["heavy"].values()]
    rate = min(largest["figure"]["rate"], largest["lab"]["rate"])
    targets += [
        Target("A gas of 100,000: frames a second", rate, at_least=30),
        Target("The heaviest built-in scenes: longest wait, in ms", max(waits), at_most=100),
        Target("`set` on a figure of two balls, in ms", found["set"], at_most=5),
    ]
    return Outcome(targets, rows=rows)
