"""Hashes of a random walk's trace and of the audit's report on real levels. A refactoring must change neither.

    python3 .ci/tasks.py bench hashes LEVELS_FOLDER [NAME ...] [--budget TICKS] [--keep FOLDER]

The folder holds a levels.json that gives each level's name, file, scale and spawn.
"""

import argparse
import hashlib
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

COMMAND = [sys.executable, "-P", "-c", "from footfall.addon.cli import main; main()"]
LEGS = 150


def random_route(spawn):
    """Mostly walks, and tries each of the other modes too."""
    rng, steps = random.Random(1), []
    for leg in range(LEGS):
        held = {name: rng.random() < odds for name, odds in (("run", 0.4), ("crouch", 0.1), ("jump", 0.3))}
        steps.append({"ticks": rng.randint(20, 90), "heading": rng.uniform(0, 360), "move": [0, 1], **held})
        if leg >= LEGS - 12 and leg % 2:
            steps[-1] |= [{"fly": True}, {"mode": "classic"}, {"mode": "helicopter", "rise": 1}][leg // 2 % 3]
    return {"format": "footfall.route", "version": 1, "spawn": spawn, "steps": steps}


def digest(output, *arguments):
    done = subprocess.run([*COMMAND, *map(str, arguments), output], capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return hashlib.sha256(output.read_bytes()).hexdigest()[:12]


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--budget", type=int, default=3_000_000, help="for each audit; 0 leaves the audits out")
    parser.add_argument("--keep", type=Path, help="an existing folder for the traces and reports")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        out, route = options.keep or Path(scratch), Path(scratch, "route.json")
        for level in json.loads((options.folder / "levels.json").read_text()):
            name, spawn = level["name"], level["spawn"]
            if options.names and name not in options.names:
                continue
            route.write_text(json.dumps(random_route(spawn)))
            opened = (options.folder / level["file"], "--scale", level["scale"])
            hashes = [digest(out / f"{name}-trace.json", "replay", *opened, "--route", route, "--trace")]
            if options.budget:
                flags = ("--spawn", ",".join(map(str, spawn)), "--budget", options.budget, "--report")
                hashes.append(digest(out / f"{name}-audit.json", "audit", *opened, *flags))
            print(name, *hashes, flush=True)


if __name__ == "__main__":
    main()
