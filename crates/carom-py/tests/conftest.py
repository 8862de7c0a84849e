import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the `carom` that the Rust tests built, and gives what it prints."""
    program = os.environ.get("CAROM", ROOT / "target/debug/carom")
    return lambda arguments: subprocess.check_output([program, *arguments.split()], text=True)
