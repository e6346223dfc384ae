"""Every test runs on the real bpy, in a profile of its own."""

import ctypes
import os
import shutil
import sys
import tempfile

import pytest

_PROFILE = tempfile.mkdtemp(prefix="footfall-profile-")
os.environ["BLENDER_USER_RESOURCES"] = _PROFILE  # Read when bpy is imported.

import bpy  # noqa: E402

import footfall  # noqa: E402


@pytest.fixture(scope="session", autouse=True)
def _enabled():
    footfall.register()
    yield
    footfall.unregister()


@pytest.fixture
def scene():
    """An empty scene, with the add-on's preferences at their defaults."""
    bpy.ops.wm.read_homefile(use_empty=True)
    addons = bpy.context.preferences.addons
    if "footfall" in addons:
        addons.remove(addons["footfall"])
    addons.new().module = "footfall"
    return bpy.context.scene


def pytest_sessionfinish(session, exitstatus):
    session.config.exit_status = int(exitstatus)


@pytest.hookimpl(trylast=True)
def pytest_unconfigure(config):
    """The bpy module can hang while the interpreter shuts down, so the process ends before that."""
    shutil.rmtree(_PROFILE, ignore_errors=True)
    shutil.rmtree(bpy.app.tempdir, ignore_errors=True)
    if hasattr(config, "exit_status"):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(config.exit_status)


@pytest.fixture(autouse=True)
def flush_blenders_output():
    """Blender prints through C's buffer, which would otherwise empty into a later test's captured output."""
    yield
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
