"""Measures how reading a level grows with its numbered collision proxies.

python3 .ci/tasks.py bench proxies
"""

from time import process_time

import bpy

import footfall
from footfall.addon.blender.level_files import open_empty_file
from support.bench import leave, print_table
from support.proxies import PROXY_ARRANGEMENTS, add_proxies
from support.scenes import level


def seconds(action):
    start = process_time()
    action()
    return process_time() - start


def measure(count, arrangement):
    """Processor time for a first reading, and for a second."""
    open_empty_file()
    add_proxies(count, arrangement)
    return seconds(level), seconds(level)


if __name__ == "__main__":
    footfall.register()
    measure(10, "drifted")
    rows = []
    for arrangement in PROXY_ARRANGEMENTS:
        (few, _), (many, again) = measure(300, arrangement), measure(3000, arrangement)
        rows.append((arrangement, f"{many:.2f} s", f"{many / few:.1f}", f"{again:.2f} s"))
    print(f"Blender {bpy.app.version_string}\n")
    print_table(("Proxies", "Reading 3,000", "Over reading 300", "Reading again"), rows)
    leave()
