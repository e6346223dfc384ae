"""Development tasks. Each sets up what it needs under .venv/, from only Python and pip.

python3 .ci/tasks.py demo | test | build | bench | docs | pictures | lint  [--blender 4.5|5.2] [arguments for the task]
"""

from __future__ import annotations

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = {"5.2": "3.13", "4.5": "3.11"}  # Each bpy wheel is tied to one Python.
VERSIONS = ROOT / ".ci" / "requirements.txt"


def run(*command: object, **options: object) -> None:
    status = subprocess.call([str(word) for word in command], **options)
    if status:
        sys.exit(status)


def find_python(version: str) -> str | None:
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [[sys.executable], [f"python{version}"], ["py", f"-{version}"]]
    candidates += [[str(path)] for path in sorted(pyenv.glob(f"versions/{version}.*/bin/python"))]
    return next(filter(None, (python_run_by(command, version) for command in candidates)), None)


def python_run_by(command: list[str], version: str, **options: object) -> str | None:
    """The path of the Python that `command` starts, if it has this version."""
    if not shutil.which(command[0]):
        return None
    question = "import sys; print('%d.%d' % sys.version_info[:2], sys.executable)"
    options = {"stderr": subprocess.DEVNULL, **options}
    answer = subprocess.run([*command, "-c", question], stdout=subprocess.PIPE, text=True, **options).stdout.strip()
    return answer.split(" ", 1)[1] if answer.startswith(version + " ") else None


def fetch_python(version: str) -> str | None:
    """uv downloads it into .venv/ the first time, and says why if it cannot."""
    try:
        uv = shutil.which("uv") or environment("uv", sys.executable, "uv") / "uv"
    except SystemExit as failure:
        if isinstance(failure.code, str):
            print(failure.code, file=sys.stderr)
        return None
    variables = {"UV_PYTHON_INSTALL_DIR": str(ROOT / ".venv" / "pythons"), **os.environ}
    command = [str(uv), "run", "--no-project", "--python", version, "python"]
    with tempfile.TemporaryDirectory() as elsewhere:  # In the checkout, uv would blame any failure on .venv/.
        return python_run_by(command, version, stderr=None, env=variables, cwd=elsewhere)


def choose_python(blender: str | None) -> tuple[str, str]:
    running = f"{sys.version_info.major}.{sys.version_info.minor}"
    wanted = [blender] if blender else sorted(PYTHONS, key=lambda each: PYTHONS[each] != running)
    for each in wanted:
        python = find_python(PYTHONS[each])
        if python:
            return each, python
    python = fetch_python(PYTHONS[wanted[0]])
    if python:
        return wanted[0], python
    needed = " or ".join(PYTHONS[each] for each in wanted)
    sys.exit(
        f"Blender's Python module (bpy) needs Python {needed}, and this is {running}. "
        "Install that Python from python.org or with pyenv, and run this again."
    )


def environment(name: str, python: str, *packages: object) -> Path:
    """Returns the folder of the environment's programs."""
    folder = ROOT / ".venv" / name
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    recipe = (ROOT / "pyproject.toml").read_bytes() + VERSIONS.read_bytes() + repr(packages).encode()
    stamp = folder / f"ready-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if not stamp.exists():
        print(f"Setting up {folder}. The first time takes a few minutes.", flush=True)
        if subprocess.call([python, "-m", "venv", str(folder)]):
            sys.exit(
                "Python could not create an environment. On Debian or Ubuntu run: sudo apt-get install python3-venv"
            )
        run(programs / "python", "-m", "pip", "install", "--quiet", "--constraint", VERSIONS, *packages)
        stamp.touch()
    return programs


def with_bpy(blender: str | None) -> Path:
    version, python = choose_python(blender)
    tools = ("pytest", "jsonschema", "build", "pysdl2-dll", "uv")
    programs = environment(f"blender-{version}", python, "--editable", ROOT, *tools)
    run(programs / "python", ROOT / ".ci" / "check_bpy.py")
    return programs


def lint() -> None:
    tools = ("ruff", "mypy", "import-linter", "fake-bpy-module", "numpy==2.2.*")
    programs = environment("lint", choose_python(None)[1], *tools)
    run(programs / "ruff", "check", ".", ".ci", cwd=ROOT)
    run(programs / "ruff", "format", "--check", ".", ".ci", cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        # Both tools take the package's name from its folder, and a checkout may be called anything.
        source = Path(folder, "footfall")
        for name in ("addon", "operators", "panels"):
            shutil.copytree(ROOT / name, source / name)
        shutil.copy(ROOT / "__init__.py", source)
        config = ROOT / "pyproject.toml"
        run(programs / "mypy", "--config-file", config, "footfall", cwd=folder)
        run(programs / "lint-imports", config, "--no-cache", cwd=folder, env={**os.environ, "PYTHONPATH": folder})


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("task", choices=("demo", "test", "build", "bench", "docs", "pictures", "lint", "setup"))
    parser.add_argument("--blender", choices=sorted(PYTHONS), help="default: whichever this Python can run")
    options, rest = parser.parse_known_args()
    if options.task == "lint":
        lint()
        return
    programs, paths = with_bpy(options.blender), {**os.environ, "PYTHONPATH": str(ROOT / "tests")}
    if options.task == "demo":
        run(programs / "footfall", "demo", *rest)
    elif options.task == "test":
        run(programs / "python", "-m", "pytest", *rest, cwd=ROOT)
    elif options.task == "build":
        run(programs / "python", ROOT / ".ci" / "build_zip.py", *rest)
    elif options.task == "docs":
        run(programs / "python", ROOT / ".ci" / "settings_page.py")
    elif options.task == "pictures":
        run(programs / "python", ROOT / "tests" / "pictures.py", env=paths)
    elif options.task == "bench":
        name, *arguments = rest or ["tick"]
        if name == "tick":  # No other task needs the rival engines, which are large.
            run(programs / "python", "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[bench]")
        run(programs / "python", "-P", ROOT / "tests" / "bench" / f"{name}.py", *arguments, env=paths)


if __name__ == "__main__":
    main()
