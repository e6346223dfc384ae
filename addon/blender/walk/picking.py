"""The scene's side of the event module: objects to hover over, click and drag."""

from collections.abc import Callable
from functools import cached_property

import bpy
from bpy.types import Object

from ...collision import Body
from ...menu.events import Element, Frame, Point
from ...vectors import Vec3
from ...walk.screen import Screen
from ...walk.walk import Walk
from ..level.names import naming_of
from ..level.pairing import render_meshes
from ..placements import why_fixed
from ..selection import select_only
from ..stage import Stage
from .dragging import Drag, first_hit
from .journal import Journal

_NOTCH = 15.0  # Degrees.
_FINE = 10  # Shift divides the grid and the notch by this.
_DRAG_THRESHOLD = 4.0  # The pointer can stray this far during a click without it becoming a drag.


class Picking(Element):
    """The parent of the objects' elements."""

    def __init__(self, walk: Walk, stage: Stage, journal: Journal, unhandled: Callable[[str], None]) -> None:
        """`unhandled` takes the events that an object has no use for."""
        self.walk, self._stage, self.journal, self._unhandled = walk, stage, journal, unhandled
        self.screen = Screen()
        self.can_move = self.fine = False
        self.grip: Vec3 = (0.0, 0.0, 0.0)  # Where the pointer last met the scene.
        self._elements: dict[str, Picked] = {}

    def element_at(self, point: Point) -> "Picked | None":
        settings = self.walk.settings
        origin, direction = self.screen.ray(point)
        hit = first_hit(
            self.walk.level.world, origin, direction, settings.far_clipping, settings.pointer_mask,
            lambda body: self._visible_object(body) is not None,
        )  # fmt: skip
        seen = hit and self._visible_object(hit.triangle.body)
        if hit is None or seen is None:
            return None
        self.grip = hit.point
        return self._elements.setdefault(seen.name, Picked(self, seen.name))

    def objects_of(self, name: str) -> list[Object]:
        """An object and its collision proxies."""
        own = self._stage.scene.objects[name]
        return [own, *(proxy for proxy, render in self._render_meshes.items() if render == own)]

    def on_move(self, _: Frame) -> None:
        self._unhandled("move")

    def on_cancel(self, _: Frame) -> None:
        self._unhandled("cancel")

    @cached_property
    def _render_meshes(self) -> dict[Object, Object]:
        """Each collision proxy's render mesh."""
        objects = list(self._stage.scene.objects)
        return dict(render_meshes([each for each in objects if naming_of(each.name).is_proxy], objects))

    def _visible_object(self, body: Body) -> Object | None:
        """A hidden roof still collides, but the pointer passes through it."""
        owner: Object = self._stage.view_layer.objects.get(body.owner) or self._stage.scene.objects.get(body.owner)
        shown = (each for each in (self._render_meshes.get(owner), owner) if each)
        return next((each for each in shown if each.visible_get(view_layer=self._stage.view_layer)), None)


class Picked(Element):
    parent: Picking

    def __init__(self, picking: Picking, name: str) -> None:
        self.parent, self.name = picking, name
        self.drag: Drag | None = None
        self._pressed: tuple[Vec3, tuple[Vec3, Vec3]] | None = None  # The grip and the ray, until the drag begins.

    @property
    def label(self) -> str:
        return f"{self.name}   {self.drag.description}" if self.drag else self.name

    def bodies(self) -> list[Body]:
        world, names = self.parent.walk.level.world, {each.name for each in self.parent.objects_of(self.name)}
        return [body for body in (*world.bodies, *world.moving) if body.owner in names]

    def on_select(self, _: Frame) -> None:
        """Makes it selectable, so that Cancel can put a dragged object back."""

    def on_click(self, _: Frame) -> None:
        picking = self.parent
        if select_only(bpy.context, [self.name]):
            picking.journal.shared_label = picking.journal.shared_label or "Select"
        else:
            picking.walk.tell(f"{self.name} cannot be selected")

    def on_begin_drag(self, frame: Frame) -> None:
        self._pressed = (self.parent.grip, self.parent.screen.ray(frame.pointer))

    def on_drag(self, frame: Frame) -> None:
        screen = self.parent.screen
        ray = screen.ray(frame.pointer)
        if self._pressed and _ray_distance(ray, self._pressed[1]) > _DRAG_THRESHOLD / screen.size[1]:
            self._start_drag()
        if self.drag:
            self.drag.follow(ray, screen.grid / (_FINE if self.parent.fine else 1))

    def on_scroll(self, frame: Frame) -> None:
        if self._pressed:
            self._start_drag()
        if self.drag:
            self.drag.turn += frame.scroll * _NOTCH / (_FINE if self.parent.fine else 1)
            self.on_drag(frame)

    def on_end_drag(self, _: Frame) -> None:
        self._end_drag(keep=True)

    def on_cancel(self, frame: Frame) -> None:
        if self.drag:
            self._end_drag(keep=False)
        else:
            self.parent.on_cancel(frame)

    def _start_drag(self) -> None:
        picking, pressed, self._pressed = self.parent, self._pressed, None
        objects = picking.objects_of(self.name)
        if refusal := self._refusal(objects):
            picking.walk.tell(refusal)
        elif pressed:
            self.drag = Drag(picking.walk, objects, *pressed)

    def _end_drag(self, keep: bool) -> None:
        drag, self.drag, self._pressed = self.drag, None, None
        if drag and (edit := drag.finish(keep)):
            self.parent.journal.add(edit)

    def _refusal(self, objects: list[Object]) -> str:
        picking, footing = self.parent, self.parent.walk.state.footing
        if not picking.can_move:
            return "To drag objects, turn on Move Objects in the menu"
        moving = (each.name for one in objects for each in (one, *one.children_recursive))
        if footing and footing.contact.triangle.body.owner in moving:
            return f"You are standing on {self.name}"
        if objects[0].hide_select:
            return f"{self.name} cannot be selected"
        if any(body.identity is not None for body in self.bodies()):
            return f"{self.name} is being moved by the scene's animation"
        return next((f"{each.name} {reason}" for each in objects if (reason := why_fixed(each))), "")


def _ray_distance(first: tuple[Vec3, Vec3], second: tuple[Vec3, Vec3]) -> float:
    """Roughly the angle between two rays, or how far the eye has gone in tens of metres."""
    origins, directions = (
        max(abs(a - b) for a, b in zip(*pair, strict=True)) for pair in zip(first, second, strict=True)
    )
    return max(origins / 10, directions)
