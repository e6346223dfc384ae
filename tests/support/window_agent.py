"""Runs inside Blender. Answers the questions that the test leaves in a folder, between two events."""

import ast
import importlib
import json
import os
import runpy
import traceback
import types
from pathlib import Path

import bpy
import mathutils

FOLDER = Path(os.environ["FOOTFALL_MAILBOX"])


def module(name):
    return importlib.import_module(f"bl_ext.user_default.footfall.{name}")


def helper(name):
    """One of the test suite's modules that were copied beside this one."""
    return types.SimpleNamespace(**runpy.run_path(str(FOLDER / f"{name}.py")))


def window():
    return bpy.context.window_manager.windows[0]


def area():
    return max((each for each in window().screen.areas if each.type == "VIEW_3D"), key=lambda each: each.width)


def region(kind="WINDOW"):
    return [each for each in area().regions if each.type == kind][-1]


def space():
    return area().spaces.active


def in_viewport():
    return bpy.context.temp_override(window=window(), area=area(), region=region())


def session():
    return module("addon.blender.walk.session").running_session()


def walk():
    return session().walk


def interface():
    return session().interface


def gamepads():
    return module("addon.blender.runtime").runtime[module("addon.controls.sdl").Gamepads]


def lines():
    return [line.text for line in module("addon.walk.readout").display_lines(walk())]


def view():
    own = space().region_3d
    return [
        *own.view_location, *own.view_rotation, own.view_distance, own.view_perspective,
        space().lens, space().clip_start, space().clip_end, space().show_gizmo, space().overlay.show_text,
        space().overlay.show_overlays, space().show_region_toolbar, space().show_region_header,
    ]  # fmt: skip


SCOPE = {**globals(), "Vector": mathutils.Vector}


def evaluate(code):
    """The value of the last expression."""
    tree = ast.parse(code)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<test>", "exec"), SCOPE)
    return eval(compile(ast.Expression(last.value), "<test>", "eval"), SCOPE) if last else None


def answer():
    question = FOLDER / "question"
    if question.exists():
        code = question.read_text()
        question.unlink()
        try:
            reply = json.dumps({"value": evaluate(code)}, default=list)
        except Exception:
            reply = json.dumps({"error": traceback.format_exc()})
        (FOLDER / "draft").write_text(reply)
        (FOLDER / "draft").rename(FOLDER / "answer")
    return 0.01


bpy.app.timers.register(answer, persistent=True)
