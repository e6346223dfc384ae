"""Drives a real Blender window on a virtual screen, with real key and mouse events."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import textwrap
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from support.building import build_zip

WIDTH, HEIGHT = 1280, 800
PROGRAMS = ("blender", "Xvfb", "xdotool", "import")
PATIENCE = 90  # Seconds. Software drawing on a busy machine is slow, so tests wait on state and never on time.


def missing_programs():
    return [name for name in PROGRAMS if not shutil.which(name)]


@contextmanager
def virtual_screen():
    """Yields the value for DISPLAY."""
    read, write = os.pipe()
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", str(write), "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp", "-noreset"],
        pass_fds=[write], stderr=subprocess.DEVNULL,
    )  # fmt: skip
    os.close(write)
    try:
        with os.fdopen(read) as pipe:
            yield ":" + pipe.readline().strip()
    finally:
        server.terminate()
        server.wait()


def install(archive, folder):
    """Installs the zip into a clean profile. Returns the environment in which Blender uses that profile."""
    environment = {**os.environ, "BLENDER_USER_RESOURCES": str(folder / "profile")}
    environment.pop("WAYLAND_DISPLAY", None)
    (folder / "profile").mkdir(parents=True, exist_ok=True)
    command = ["blender", "--command", "extension", "install-file", "--repo", "user_default", "--enable", str(archive)]
    subprocess.run(command, env=environment, cwd=folder, check=True, capture_output=True, timeout=300)
    return environment


@contextmanager
def started():
    """Yields a window with the extension installed, in a folder and on a screen of its own."""
    with tempfile.TemporaryDirectory() as name, virtual_screen() as display:
        folder = Path(name)
        blender = Blender(folder, {**install(build_zip(folder), folder), "DISPLAY": display})
        try:
            blender.start()
            yield blender
        finally:
            blender.stop()


class Blender:
    def __init__(self, folder, environment):
        self.folder = Path(folder)
        self.environment = {**environment, "FOOTFALL_MAILBOX": str(folder), "PYTHONUNBUFFERED": "1"}
        self.process = None
        self._log_read = 0

    def start(self, *flags):
        shutil.copy(Path(__file__).with_name("window_agent.py"), self.folder / "agent.py")
        for helper in ("pad.py", "moving.py"):
            shutil.copy(Path(__file__).with_name(helper), self.folder)
        quiet = "import bpy; p = bpy.context.preferences; p.view.show_splash = False; p.view.smooth_view = 0"
        fast = "p.system.viewport_aa = 'OFF'; p.view.filebrowser_display_type = 'SCREEN'"
        arguments = [
            "-p",
            "0",
            "0",
            str(WIDTH),
            str(HEIGHT),
            "--python-expr",
            f"{quiet}; {fast}",
            "--python",
            "agent.py",
        ]
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                ["blender", *flags, *arguments], env=self.environment, cwd=self.folder, stdout=log, stderr=log,
                start_new_session=True,
            )  # fmt: skip
        self.ask("1")
        self.focus()

    def stop(self):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def new_log(self):
        """What Blender has printed since the last call."""
        text = (self.folder / "log").read_text()
        new, self._log_read = text[self._log_read :], len(text)
        return new

    def ask(self, code):
        """Runs code in Blender, and returns the value of its last expression. See window_agent.py for its helpers."""
        (self.folder / "unsent").write_text(textwrap.dedent(code))
        (self.folder / "unsent").rename(self.folder / "question")
        answer, deadline = self.folder / "answer", time.monotonic() + PATIENCE
        while not answer.exists():
            assert not self.process or self.process.poll() is None, f"Blender ended:\n{self.new_log()}"
            assert time.monotonic() < deadline, f"Blender did not answer:\n{self.new_log()}"
            time.sleep(0.005)
        reply = json.loads(answer.read_text())
        answer.unlink()
        assert "error" not in reply, reply.get("error")
        return reply["value"]

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE / 3
        while not (value := self.ask(condition)):
            assert time.monotonic() < deadline, f"never true: {condition}\n{self.new_log()}"
        return value

    def settle(self):
        """Lets a few rounds of events and drawing pass."""
        for _ in range(4):
            self.ask("1")

    def xdo(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.environment, check=True, capture_output=True, text=True).stdout

    def focus(self):
        self.xdo("search", "--sync", "--onlyvisible", "--class", "Blender", "windowfocus")
        self.settle()

    def key(self, name):
        self.xdo("key", name)
        self.settle()

    @contextmanager
    def holding(self, *names):
        self.xdo("keydown", *names)
        try:
            yield
        finally:
            self.xdo("keyup", *names)

    def point_at(self, x, y):
        """In Blender's window coordinates, which run up from the bottom."""
        self.xdo("mousemove", int(x) - 1, HEIGHT - int(y))
        self.xdo("mousemove", int(x), HEIGHT - int(y))
        self.settle()

    def click(self, x, y):
        self.point_at(x, y)
        self.xdo("click", 1)
        self.settle()

    def point_at_viewport(self):
        self.point_at(*self.ask("region().x + region().width // 3, region().y + region().height // 2"))

    def open_sidebar(self):
        self.ask("space().show_region_ui = True")
        self.wait_for("region('UI').width > 1 and region('UI').active_panel_category not in ('', 'UNSUPPORTED')")
        self.ask("region('UI').active_panel_category = 'Footfall'; area().tag_redraw()")
        self.settle()

    def start_walk(self):
        self.point_at_viewport()
        self.key("ctrl+shift+w")
        self.wait_for("session() is not None")

    def end_walk(self, key="Escape"):
        self.key(key)
        self.wait_for("session() is None")

    def colours_at(self, name, *points):
        """Where these points of the scene are in a screenshot."""
        places = self.ask(f"""
            from bpy_extras.view3d_utils import location_3d_to_region_2d as project
            [project(region(), space().region_3d, each) + Vector((region().x, region().y)) for each in {points}]
        """)
        pixels = self.screenshot(name)
        return [pixels[HEIGHT - 1 - round(y), round(x)] for x, y in places]

    def screenshot(self, name):
        """Returns the screen's pixels, and keeps a picture of them where FOOTFALL_SCREENSHOTS says."""
        self.settle()
        command = ["import", "-window", "root", "-depth", "8", "rgb:-"]
        raw = subprocess.run(command, env=self.environment, check=True, capture_output=True).stdout
        if keep := os.environ.get("FOOTFALL_SCREENSHOTS"):
            Path(keep).mkdir(parents=True, exist_ok=True)
            command = ["convert", "-size", f"{WIDTH}x{HEIGHT}", "-depth", "8", "rgb:-", f"{keep}/{name}.png"]
            subprocess.run(command, input=raw, check=True)
        return np.frombuffer(raw, np.uint8).reshape(HEIGHT, WIDTH, 3).astype(int)
