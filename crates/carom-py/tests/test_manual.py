import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

import carom

PAGES = {
    page.name: blocks
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if page.exists()
    and (blocks := re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL))
}


@pytest.mark.parametrize(
    "example",
    [pytest.param(block, id=f"{page}-{n}") for page in PAGES for n, block in enumerate(PAGES[page])],
)
def test_example_runs_and_prints_what_its_comments_say(example):
    Path("example.py").write_text(example, "utf-8")
    printed = subprocess.check_output([sys.executable, "example.py"], text=True, timeout=120)
    for claim in re.findall(r"print\(.*\)  # (.*)", example):
        assert claim in printed.splitlines()


@pytest.mark.parametrize("name", ["", "World", "Measure", "advance_all", "load_scene", "scene_from_arrays"])
def test_docstring_examples_hold(name):
    documented = getattr(carom, name) if name else carom
    finder, runner = doctest.DocTestFinder(recurse=bool(name)), doctest.DocTestRunner()
    # `module=False` also finds the methods of `World`, whose module is not that of their class.
    for test in finder.find(documented, name or "carom", module=False, globs=vars(carom)):
        runner.run(test)
    assert runner.failures == 0
    assert runner.tries > 0


def test_every_public_method_has_a_docstring():
    for kind in (carom.World, carom.Measure):
        assert [name for name in vars(kind) if name[0] != "_" and not getattr(kind, name).__doc__] == []
