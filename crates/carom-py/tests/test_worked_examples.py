"""The pages of the manual that go from a scene to a plot. Their steps share a folder, and so run together."""

import os
import re
import runpy
import subprocess
from pathlib import Path

import numpy as np
from conftest import ROOT


def run_page(name):
    """Runs a page's commands and then its Python, and gives the names that this defines."""
    page = (ROOT / "docs" / name).read_text("utf-8")

    def blocks(language):
        return "".join(re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL))

    program = os.environ.get("CAROM", ROOT / "target/debug/carom")
    script = 'carom() { "$0" "$@"; }\n' + blocks("bash")
    subprocess.run(["sh", "-ec", script, program], check=True, stdout=subprocess.DEVNULL)
    Path("plot.py").write_text(blocks("py"), "utf-8")
    return runpy.run_path("plot.py")


def test_the_silo_follows_beverloos_law():
    assert abs(run_page("flows.md")["exponent"] - 1.5) < 0.15
    assert Path("beverloo.png").stat().st_size > 0


def test_the_equation_of_state_ends_on_the_published_curve():
    names = run_page("equation-of-state.md")
    published, z, error = names["published"], names["z"], names["error"]
    np.testing.assert_allclose(
        published(np.array([0.1, 0.3, 0.5])), [1.236144, 2.063261, 4.106358], atol=1e-6
    )
    np.testing.assert_allclose(z, published(names["fraction"]), rtol=0.01)
    assert len(z) == 6
    assert ((error > 0) & (error < 0.005 * z)).all()
    assert Path("equation-of-state.png").stat().st_size > 0
