"""The command in a process of its own: pipes, exit statuses, wildcards and signals."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import bpy
import pytest

from support.command import PROGRAM, footfall, is_searching
from support.scenes import add_box, add_mesh
from support.shapes import slab

AUDIT = ["audit", "a.blend", "斥候.blend", "--spawn", "0,0,0"]
# A shell starts its background jobs with SIGINT ignored.
HEEDS_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full or /proc")


def save_levels(size):
    add_mesh("Floor", slab(half=size))
    add_box("段差", (-1, 0.6, 0), (1, 1, 0.34))
    for name in AUDIT[1:3]:
        bpy.ops.wm.save_as_mainfile(filepath=str(Path(name).absolute()))


def children_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


@pytest.fixture(autouse=True)
def _folder(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_changes_neither_the_status_nor_the_files(jobs):
    save_levels(1)
    read_end, write_end = os.pipe()
    os.close(read_end)
    done = subprocess.run(
        [*PROGRAM, *AUDIT, "--report", "out", "--jobs", jobs], stdout=write_end, stderr=subprocess.PIPE
    )
    os.close(write_end)
    assert (done.returncode, done.stderr, len(os.listdir("out"))) == (1, b"", 2)


@on_linux
def test_a_closed_pipe_is_no_fault_where_sigpipe_is_fatal_as_in_blender():
    read_end, write_end = os.pipe()
    os.close(read_end)
    script = f"from signal import *; signal(SIGPIPE, SIG_DFL); {PROGRAM[-1]}"
    assert subprocess.call([*PROGRAM[:-1], script, "preset", "show"], stdout=write_end) == 0
    os.close(write_end)


@on_linux
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("preset show >/dev/full", 2, "footfall: cannot write to standard output: No space left on device\n"),
        ("--help >/dev/full", 2, "footfall: cannot write to standard output: No space left on device\n"),
        ("preset show absent.json 2>/dev/full", 2, ""),
        ("audit a.blend --spawn 0,0,0 <&- >&- 2>&-", 1, ""),
    ],
)
def test_a_full_or_closed_stream_gives_no_traceback(line, status, message):
    save_levels(1)
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *PROGRAM], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", message)


def test_a_pipe_gets_the_result_alone_as_utf8_whatever_the_code_page():
    save_levels(1)
    route = {"format": "footfall.route", "version": 1, "spawn": [0, 0, 0], "steps": [{"ticks": 60, "move": [0, 1]}]}
    Path("r.json").write_text(json.dumps({**route, "鍵": 1}))
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = footfall("replay", "a.blend", "--route", "r.json", env=environment)
    assert done.stdout.endswith(": 段差\n") and '"鍵"' in done.stderr
    levels = ["*.blend"] if sys.platform == "win32" else AUDIT[1:3]
    done = footfall("audit", *levels, "--spawn", "0,0,0", "--jobs", "2", env=environment)
    assert [line.partition(":")[0] for line in done.stdout.splitlines() if line[:1] != " "] == AUDIT[1:3]


@on_linux
def test_sigterm_ends_the_jobs():
    save_levels(400)
    with subprocess.Popen([*PROGRAM, *AUDIT, "--jobs", "2", "--budget", "60s"], stderr=subprocess.PIPE) as parent:
        while len(children := children_of(parent)) < 2:
            assert parent.poll() is None
            time.sleep(0.05)
        parent.terminate()
        assert (parent.wait(), parent.stderr.read()) == (143, b"")
    assert not any(Path("/proc", child).exists() for child in children)


def test_a_job_ends_when_its_parent_is_gone():
    """A killed parent runs no code: all that its children see is the end of their standard input."""
    save_levels(400)
    done = footfall(*AUDIT, "--job=a.blend", "--budget", "60s", input="")
    assert (done.returncode, done.stdout) == (143, "")


@on_linux
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGINT", 130)])
@pytest.mark.parametrize("again", [False, True])
def test_no_job_outlives_a_signal_that_comes_as_it_starts_or_as_the_others_are_ended(name, status, again):
    save_levels(400)
    script = f"""
{HEEDS_CTRL_C}
import subprocess
started = []
class Popen(subprocess.Popen):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        started.append(str(self.pid))
        if len(started) == 2:
            open("jobs", "w").write(" ".join(started))
            signal.raise_signal(signal.{name})
    def kill(self):
        if {again}:
            signal.raise_signal(signal.{name})
        super().kill()
subprocess.Popen = Popen
{PROGRAM[-1]}"""
    done = subprocess.run([*PROGRAM[:-1], script, *AUDIT, "--jobs", "2", "--budget", "60s"], capture_output=True)
    alive = [job for job in Path("jobs").read_text().split() if Path("/proc", job).exists()]
    assert (done.returncode, done.stderr, alive) == (status, b"", [])


@on_linux
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGINT", 130)])
def test_a_signal_that_comes_as_a_job_is_polled_ends_the_command(name, status):
    """An exception just after `Popen.poll` has taken its lock would leave that held."""
    save_levels(400)
    script = f"""
{HEEDS_CTRL_C}
import subprocess, threading
class Lock:
    def __init__(self):
        self.own = threading.Lock()
        self.release = self.own.release
    def acquire(self, blocking):
        is_taken = self.own.acquire(blocking)
        signal.raise_signal(signal.{name})
        return is_taken
    def __enter__(self):
        assert self.own.acquire(False), "deadlock"
    def __exit__(self, *_):
        self.release()
class Popen(subprocess.Popen):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._waitpid_lock = Lock()
subprocess.Popen = Popen
{PROGRAM[-1]}"""
    done = subprocess.run([*PROGRAM[:-1], script, *AUDIT, "--jobs", "2", "--budget", "60s"], capture_output=True)
    assert (done.returncode, done.stderr) == (status, b"")


@on_linux
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGINT", 130)])
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_an_interrupted_audit_saves_its_cache(name, status, jobs):
    save_levels(4000)
    command = [*PROGRAM[:-1], f"{HEEDS_CTRL_C}; {PROGRAM[-1]}", *AUDIT, "--jobs", jobs, "--cache", "cache"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as parent:
        while sum(map(is_searching, [parent.pid] if jobs == "1" else children_of(parent))) < int(jobs):
            assert parent.poll() is None
            time.sleep(0.05)
        parent.send_signal(getattr(signal, name))
        assert (parent.wait(), parent.stderr.read()) == (status, b"")
    assert [path.suffix for path in Path("cache").iterdir()] == [".footfall-cache"] * int(jobs)
