"""The README's commands on a machine whose Python has no bpy wheel. uv is the real one, and stays offline."""

import os
import runpy
import shutil
import sys
from pathlib import Path

import pytest

from support.building import ROOT

pytestmark = pytest.mark.packaging


@pytest.fixture
def tasks(tmp_path, monkeypatch):
    """The script in a checkout of its own, which is the working directory."""
    uv = shutil.which("uv") or shutil.which("uv", path=Path(sys.executable).parent)
    if uv is None:
        pytest.skip("uv is not installed")
    (tmp_path / ".venv" / "uv").mkdir(parents=True)
    shutil.copytree(ROOT / ".ci", tmp_path / ".ci")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")
    for folder in (uv, sys.executable):
        monkeypatch.setenv("PATH", str(Path(folder).parent), prepend=os.pathsep)
    return runpy.run_path(".ci/tasks.py")


def test_uv_supplies_a_python_beside_the_checkouts_own_environments(tasks):
    assert Path(tasks["fetch_python"]("{}.{}".format(*sys.version_info))).is_file()


def test_when_uv_fails_the_message_says_what_to_install(tasks, capfd):
    tasks["PYTHONS"]["4.5"] = "3.99"
    with pytest.raises(SystemExit, match=r"needs Python 3\.99.*Install that Python"):
        tasks["choose_python"]("4.5")
    assert "3.99" in capfd.readouterr().err, "uv blamed something else"
