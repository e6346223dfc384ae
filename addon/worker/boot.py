"""The script that the background process runs: boot.py -- PACKAGE FOLDER

It loads Footfall from beside itself under the name that it has in Blender, so that no preferences need to be read.
"""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

if __name__ == "__main__":
    package, folder = sys.argv[-2:]
    spec = spec_from_file_location(package, Path(__file__).parents[2] / "__init__.py")
    assert spec and spec.loader
    sys.modules[package] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[package])
    import_module(f"{package}.addon.worker.serve").serve(Path(folder))
