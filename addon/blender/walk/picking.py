"""The scene's side of the event module: objects to hover over, click and drag."""

from collections.abc import Callable
from functools import cached_property

import bpy
from bpy.types import Object

from ...collision import Body
from ...menu.events import Element, Frame, Point
from ...vectors import Vec3
from ..placements import why_fixed
from ..selection import select_only
from .dragging import Drag, first_hit, proxy_pairs
from .journal import Journal
from .screen import Screen
from .walk import Walk

_NOTCH = 15.0  # Degrees.
_FINE = 10  # Shift divides the grid and the notch by this.
_SLACK = 4.0  # The pointer can stray this far during a click without it becoming a drag.


class Picking(Element):
    """The parent of the objects' elements."""

    def __init__(self, walk: Walk, screen: Screen, journal: Journal, leave: Callable[[str], None]) -> None:
        """`leave` takes the events that an object has no use for."""
        self.walk, self.screen, self.journal, self._leave = walk, screen, journal, leave
        self.can_move = self.fine = False
        self.grip: Vec3 = (0.0, 0.0, 0.0)  # Where the pointer last met the scene.
        self._elements: dict[str, Picked] = {}

    def element_at(self, point: Point) -> "Picked | None":
        settings = self.walk.settings
        origin, direction = self.screen.ray(point)
        hit = first_hit(
            self.walk.level.world, origin, direction, settings.far_clipping, settings.pointer_mask,
            lambda body: self._seen_as(body) is not None,
        )  # fmt: skip
        seen = hit and self._seen_as(hit.triangle.body)
        if hit is None or seen is None:
            return None
        self.grip = hit.point
        return self._elements.setdefault(seen.name, Picked(self, seen.name))

    def objects_of(self, name: str) -> list[Object]:
        """An object and its collision proxies."""
        own = self.walk.stage.scene.objects[name]
        return [own, *(proxy for proxy, render in self._renders.items() if render == own)]

    def on_move(self, _: Frame) -> None:
        self._leave("move")

    def on_cancel(self, _: Frame) -> None:
        self._leave("cancel")

    @cached_property
    def _renders(self) -> dict[Object, Object]:
        return proxy_pairs(self.walk.stage.scene.objects)

    def _seen_as(self, body: Body) -> Object | None:
        """A roof that was hidden for the work still collides, but the pointer passes through it."""
        owner = self.walk.stage.view_layer.objects.get(body.owner) or self.walk.stage.scene.objects.get(body.owner)
        shown = (each for each in (self._renders.get(owner), owner) if each)
        return next((each for each in shown if each.visible_get(view_layer=self.walk.stage.view_layer)), None)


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
        """Takes the keys, so that Cancel can put a dragged object back."""

    def on_click(self, _: Frame) -> None:
        picking = self.parent
        if select_only(bpy.context, [self.name]):
            picking.journal.loose = picking.journal.loose or "Select"
        else:
            picking.walk.tell(f"{self.name} cannot be selected")

    def on_begin_drag(self, frame: Frame) -> None:
        self._pressed = (self.parent.grip, self.parent.screen.ray(frame.pointer))

    def on_drag(self, frame: Frame) -> None:
        screen = self.parent.screen
        ray = screen.ray(frame.pointer)
        if self._pressed and _apart(ray, self._pressed[1]) > _SLACK / screen.size[1]:
            self._take_hold()
        if self.drag:
            self.drag.follow(ray, screen.grid / (_FINE if self.parent.fine else 1))

    def on_scroll(self, frame: Frame) -> None:
        if self._pressed:
            self._take_hold()
        if self.drag:
            self.drag.turn += frame.scroll * _NOTCH / (_FINE if self.parent.fine else 1)
            self.on_drag(frame)

    def on_end_drag(self, _: Frame) -> None:
        self._let_go(keep=True)

    def on_cancel(self, frame: Frame) -> None:
        if self.drag:
            self._let_go(keep=False)
        else:
            self.parent.on_cancel(frame)

    def _take_hold(self) -> None:
        picking, pressed, self._pressed = self.parent, self._pressed, None
        objects = picking.objects_of(self.name)
        if refusal := self._refusal(objects):
            picking.walk.tell(refusal)
        elif pressed:
            self.drag = Drag(picking.walk, objects, *pressed)

    def _let_go(self, keep: bool) -> None:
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


def _apart(first: tuple[Vec3, Vec3], second: tuple[Vec3, Vec3]) -> float:
    """Roughly the angle between two rays, or how far the eye has gone in tens of metres."""
    origins, directions = (
        max(abs(a - b) for a, b in zip(*pair, strict=True)) for pair in zip(first, second, strict=True)
    )
    return max(origins / 10, directions)
