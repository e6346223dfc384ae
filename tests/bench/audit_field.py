"""Audits a square, fenced field with one hole: time and peak memory (Linux only).

python3 .ci/tasks.py bench audit_field [METRES ...] [--hills]
"""

import argparse
import os
import sys
import time
from pathlib import Path

import bpy  # noqa: F401  Its memory is no part of the audit's.
import numpy as np

from footfall.addon.audit.batch import batch_work
from footfall.addon.audit.input import AuditInput, Goal
from footfall.addon.audit.run import Audit
from footfall.addon.collision import Body, Mesh, World
from footfall.addon.settings import Settings
from support.audit_levels import sheet


def field(size, hills):
    """Hills have a vertex every 2 m, and a flat field every 50 m. The hole is one quad."""
    line = np.linspace(-size / 2, size / 2, int(size / (2 if hills else 50)) + 1)
    x, y = np.meshgrid(line, line, indexing="ij")
    points = np.dstack([x, y, hills * 3 * np.sin(x / 17) * np.sin(y / 23)])
    a, b, c, d = points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]
    quads = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 2, 3, 3)
    ground = np.delete(quads, len(quads) * 3 // 4 + len(line) // 4, axis=0).reshape(-1, 3, 3)
    corners = [(line[i], line[j]) for i, j in ((0, 0), (-1, 0), (-1, -1), (0, -1), (0, 0))]
    fence = np.concatenate([sheet(*corners[at : at + 2], low=-9, high=12) for at in range(4)])
    world = World(
        [Body(name, Mesh.of_triangles(each), np.eye(4)) for name, each in (("Ground", ground), ("Fence", fence))]
    )
    return AuditInput(world, Settings(), (0, -size / 4, 0.1), [Goal("Exit", (0, size / 4, 0))])


def megabytes(name):
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[name].split()[0]) / 1024


@batch_work()
def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[400, 1500])
    parser.add_argument("--hills", action="store_true")
    options, right = parser.parse_args(), True
    for size in options.sizes:
        audit_input, before = field(size, options.hills), megabytes("VmRSS")
        Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
        start = time.process_time()
        report = Audit(audit_input).run()
        print(
            f"{size} m: {time.process_time() - start:.1f} s, {megabytes('VmHWM') - before:.0f} MB, "
            f"{report.ticks:,} ticks, complete {report.complete}, {report.tally}",
            flush=True,
        )
        right &= report.complete and [finding.kind for finding in report.findings] == ["fall"]
    return 0 if right else 1


if __name__ == "__main__":
    status = main()
    sys.stdout.flush()
    os._exit(status)  # The bpy module can hang while the interpreter shuts down.
