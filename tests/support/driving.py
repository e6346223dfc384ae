"""A walk behind its menu and pointer, with a clock that the test turns and a view that follows the eye."""

from math import radians, tan

import bpy
import numpy as np

from footfall.addon.blender.scene_settings import read_settings
from footfall.addon.blender.stage import Stage
from footfall.addon.blender.transforms import view_rotation
from footfall.addon.blender.walk.interface import Interface
from footfall.addon.controls import PadReading
from footfall.addon.walk.walk import Start, Walk


class Driver:
    def __init__(self, start=(0, 0, 0), frame_rate=60, **settings):
        scene = bpy.context.scene
        for name, value in settings.items():
            setattr(scene.footfall, name, value)
        stage = Stage(scene, bpy.context.view_layer, animate=scene.footfall.play_animation)
        self.walk = Walk(stage, read_settings(scene), Start(start), 0.0)
        self.interface = Interface(self.walk, stage, 0.0)
        self.frame_rate, self.now, self.pad, self.path = frame_rate, 0.0, PadReading(), []
        self.wait(0.1)

    @property
    def menu(self):
        return self.interface.menu

    def wait(self, seconds):
        for _ in range(round(seconds * self.frame_rate)):
            self._look()
            self.now += 1 / self.frame_rate
            self.interface.advance(self.now, self.pad)
            self.path.append(self.walk.state.position)

    def hold(self, *keys, seconds):
        for key in keys:
            self.interface.press(key)
        self.wait(seconds)
        for key in keys:
            self.interface.release(key)

    def tap(self, *keys):
        for key in keys:
            self.hold(key, seconds=0)
        self.wait(1 / self.frame_rate)

    def push(self, *buttons):
        for button in buttons:
            for down in ({button}, ()):
                self.pad = self.pad._replace(buttons=frozenset(down))
                self.wait(0.05)

    def point_at(self, x, y):
        now_x, now_y = self.interface.pointer
        self.interface.move_mouse(x - now_x, y - now_y)
        self.wait(2 / self.frame_rate)

    def point_in(self, rect, across=0.5):
        self.point_at(rect.x + rect.width * across, rect.y + rect.height / 2)

    def point_at_place(self, *place):
        screen = self.interface.screen
        x, y, _, w = screen.projection @ np.linalg.inv(screen.placement) @ (*place, 1)
        self.point_at((x / w + 1) / 2 * screen.size[0], (y / w + 1) / 2 * screen.size[1])

    def row(self, label):
        return next(row for row in self.menu.rows if row.spec.label == label)

    def _look(self):
        screen, (eye, heading, pitch) = self.interface.screen, self.walk.viewpoint
        screen.placement = np.array(view_rotation(heading, pitch).to_matrix().to_4x4(), dtype=float)
        screen.placement[:3, 3] = eye
        zoom, near = 1 / tan(radians(self.walk.settings.fov) / 2), 0.01
        screen.projection = np.array([[zoom * 9 / 16, 0, 0, 0], [0, zoom, 0, 0], [0, 0, -1, -2 * near], [0, 0, -1, 0]])
