"""docs/equation-of-state.md, whose steps share a folder and so run together."""

import os
import re
import runpy
import subprocess
from pathlib import Path

import numpy as np
from conftest import ROOT


def blocks(language):
    page = (ROOT / "docs/equation-of-state.md").read_text("utf-8")
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL))


def test_page_ends_on_the_published_curve():
    program = os.environ.get("CAROM", ROOT / "target/debug/carom")
    script = 'carom() { "$0" "$@"; }\n' + blocks("bash")
    subprocess.run(["sh", "-ec", script, program], check=True, stdout=subprocess.DEVNULL)
    Path("plot.py").write_text(blocks("py"), "utf-8")
    names = runpy.run_path("plot.py")
    published, z, error = names["published"], names["z"], names["error"]
    np.testing.assert_allclose(
        published(np.array([0.1, 0.3, 0.5])), [1.236144, 2.063261, 4.106358], atol=1e-6
    )
    np.testing.assert_allclose(z, published(names["fraction"]), rtol=0.01)
    assert len(z) == 6
    assert ((error > 0) & (error < 0.005 * z)).all()
    assert Path("equation-of-state.png").stat().st_size > 0
