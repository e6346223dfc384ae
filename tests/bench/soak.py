"""Walks random players over each level, and fails if one ever sinks in over 5 mm or passes through a triangle.

    python3 .ci/tasks.py bench soak [LEVELS_JSON] [--ticks N] [--seed N] [--abilities]

The judge is `support.brute`, on triangles taken straight from Blender. Neither shares code with the product.
"""

import argparse
from pathlib import Path

from footfall.addon.cli import host
from support.bench import leave, levels, print_table
from support.soaking import soak

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("levels", nargs="?", type=Path)
    parser.add_argument("--ticks", type=int, default=200_000, help="on each level")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--abilities", action="store_true", help="with every ability, among volumes of every kind")
    options = parser.parse_args()
    host.start_blender()
    with host.silenced():
        results = [soak(level, options.ticks, options.seed, options.abilities) for level in levels(options.levels)]
    header = ["Level", "Ticks", "Kilometres", "Deepest, mm", "Passed through", "Went round within a tick", "Modes"]
    print_table(header, [row for row, _ in results])
    faults = [fault for _, some in results for fault in some]
    print("\n".join(faults) or "No faults")
    leave(bool(faults))
