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


def test_package_docstring_holds():
    assert doctest.testmod(carom) == (0, 2)
