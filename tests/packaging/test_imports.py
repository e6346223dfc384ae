"""No circle between files, and one place at which imports are deferred."""

import ast
from graphlib import TopologicalSorter

from support.building import ROOT

FILES = [
    ROOT / "__init__.py",
    *(path for top in ("addon", "operators", "panels") for path in (ROOT / top).rglob("*.py")),
]
TREES = {path: ast.parse(path.read_text("utf-8")) for path in FILES}


def file_of(module):
    return next((path for path in (module.with_suffix(".py"), module / "__init__.py") if path in TREES), None)


def imported_by(path):
    for node in ast.walk(TREES[path]):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            yield from (file_of(module / alias.name) or file_of(module) for alias in node.names)


def test_no_files_import_each_other():
    graph = {path: set(imported_by(path)) for path in FILES}
    assert sum(map(len, graph.values())) > len(FILES) and not any(None in each for each in graph.values())
    TopologicalSorter(graph).prepare()  # Raises, and names the circle.


def test_imports_are_deferred_only_where_bpy_is_first_loaded():
    functions = [
        (path, node) for path, tree in TREES.items() for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)
    ]
    deferring = {
        path.relative_to(ROOT).as_posix()
        for path, function in functions
        if any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(function))
    }
    # Both load bpy, which the pip package needs before mathutils.
    assert deferring == {"__init__.py", "addon/collision/tree.py"}
