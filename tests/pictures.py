"""Takes the manual's pictures, and the README's animation, in a real Blender window. It needs what window tests need.

python3 .ci/tasks.py pictures
"""

import subprocess
from pathlib import Path

import bpy
import numpy as np

import footfall
from support import window
from support.house import SPAWN, build_house

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
AUDIT = "module('addon.blender.runtime').runtime[module('addon.blender.audit.results').Audits]"
MANAGER = "bpy.context.window_manager"
WALL, FLOOR = (0.55, 0.62, 0.75, 1), (0.85, 0.75, 0.6, 1)
FRAME = 0.1  # Seconds.
# Drawing in software is too slow to film, so the walk gets a clock that moves one frame at a time.
OWN_CLOCK = """
    import types
    now = 0.0
    module('addon.blender.walk.session').time = types.SimpleNamespace(perf_counter=lambda: now)
"""


class Camera:
    def __init__(self, blender):
        self.blender, self.film, self._is_audit = blender, [], False

    def viewport(self):
        x, y, width, height = self.blender.ask("area().x, area().y, area().width, area().height")
        return self.blender.screenshot("picture")[window.HEIGHT - y - height : window.HEIGHT - y, x : x + width]

    def still(self, name):
        self.write(self.viewport(), IMAGES / f"{name}.png", "+dither", "-colors", "255")

    def hold(self, seconds, caption):
        path = self.blender.folder / f"frame-{len(self.film)}.png"
        banner = ("-background", "#151515", "-fill", "white", "-gravity", "south", "-splice", "0x38")
        self.write(self.viewport(), path, "-resize", "880x", *banner, "-pointsize", "20", "-annotate", "+0+7", caption)
        self.film += ["-delay", str(round(seconds * 100)), str(path)]

    def run(self, seconds, caption=None):
        for _ in range(round(seconds / FRAME)):
            self.blender.ask(f"now += {FRAME}")
            self.blender.wait_for("walk()._now == now")
            if caption:
                self.hold(FRAME, caption)

    def look(self, at, distance, tilt, turn=0.0):
        self.blender.ask(f"""
            own = space().region_3d
            own.view_perspective, own.view_location, own.view_distance = "PERSP", {at}, {distance}
            own.view_rotation = mathutils.Euler(({tilt}, 0, {turn})).to_quaternion()
        """)

    def audit(self):
        self.blender.ask("with in_viewport(): bpy.ops.footfall.audit('INVOKE_DEFAULT')")
        self.blender.wait_for(f"{AUDIT}.last is not None and {AUDIT}.running is None")

    def show_panel(self, is_audit):
        """Folds or unfolds the first panel, which moves the Audit panel into view."""
        if is_audit != self._is_audit:
            self._is_audit = is_audit
            self.blender.click(*self.blender.ask("region('UI').x + 60, region('UI').y + region('UI').height - 18"))
        self.blender.point_at_viewport()

    @staticmethod
    def write(pixels, path, *options):
        size = f"{pixels.shape[1]}x{pixels.shape[0]}"
        command = ["convert", "-size", size, "-depth", "8", "rgb:-", *options, "-strip", path]
        subprocess.run(command, input=pixels.astype(np.uint8).tobytes(), check=True)


def open_house(camera, steps, spawns):
    bpy.ops.wm.read_homefile(use_empty=True)
    build_house(steps, spawns)
    bpy.data.objects.remove(bpy.data.objects["Vault"])
    mesh = bpy.data.objects["House"].data
    for colour in (WALL, FLOOR):
        mesh.materials.append(bpy.data.materials.new("Paint"))
        mesh.materials[-1].diffuse_color = colour
    for face in mesh.polygons:
        face.material_index = abs(face.normal.z) > 0.5
    bpy.ops.wm.save_as_mainfile(filepath=str(camera.blender.folder / "house.blend"))
    camera.blender.ask("""
        bpy.ops.wm.open_mainfile(filepath=str(FOLDER / "house.blend"), load_ui=False)
        bpy.context.scene.footfall.show_spawn_preview = False
    """)


def walk_finding_and_fix(camera):
    blender = camera.blender
    open_house(camera, 8, (("Spawn", (9, 0.9, 0)),))
    blender.ask("""
        with in_viewport():
            helper('moving').add_cuboid('Trapdoor', (1.4, 1.4, 0.3), (2, 4, -0.15)).select_set(False)
        bpy.data.objects.remove(bpy.data.objects['Chest'])
        bpy.data.objects['Bell'].location = (9, 8.2, 3.6)
        bpy.data.objects['Trapdoor'].data.materials.append(bpy.data.objects['House'].data.materials[1])
        own = bpy.context.scene.footfall
        own.camera_mode, own.third_person_distance, own.shoulder_offset = 'third_person', 2.6, -0.9
    """)

    def walk(seconds, caption):
        blender.start_walk()
        blender.ask("walk().look.pitch = -14")
        with blender.holding("w"):
            camera.run(seconds, caption)
            camera.hold(1.8, caption)
        blender.end_walk()

    walk(1.2, "Walk: the player is stopped, and says why")
    camera.show_panel(is_audit=True)
    camera.look((8.2, 4.2, 0.6), 17, 0.85, -0.45)
    camera.audit()
    blender.ask(
        f"{MANAGER}.footfall_finding = [each.kind for each in {AUDIT}.last.report.findings].index('stairs_blocked')"
    )
    camera.hold(2.8, "Audit: the stairs shut off the gallery")
    camera.still("audit-overlay")
    blender.ask(f"""
        with in_viewport():
            bpy.ops.footfall.cover_with_ramp(position={AUDIT}.last.report.findings[{MANAGER}.footfall_finding].position)
    """)
    camera.audit()
    camera.hold(2.4, "Fix: Cover with Ramp, and the audit passes")
    walk(3.0, "Walk again")
    options = ("-loop", "0", "+dither", "-colors", "128", "-layers", "Optimize")
    subprocess.run(["convert", *camera.film, *options, IMAGES / "demo.gif"], check=True)


def live(camera):
    """In the house that the film has mended."""
    camera.blender.ask(f"{MANAGER}.footfall_audit_live = True; bpy.data.objects.remove(bpy.data.objects['Trapdoor'])")
    camera.blender.wait_for(f"{AUDIT}.running is None and len({AUDIT}.last.report.findings)")
    camera.look((6, 4.2, 0), 21, 0.6, -0.2)
    camera.still("live-audit")
    camera.blender.ask(f"{MANAGER}.footfall_audit_live = False")


def times(camera):
    open_house(camera, 12, (("Red", SPAWN), ("Blue", (6.5, 5.5, 0))))
    camera.look((6.6, 4.6, 0), 23, 0.5)
    camera.audit()
    camera.blender.ask(f"{MANAGER}.footfall_audit_overlay = 'TIME'")
    camera.still("times")
    camera.blender.ask(f"{MANAGER}.footfall_audit_overlay = 'ACCESS'")


def mission(camera):
    blender = camera.blender
    camera.show_panel(is_audit=False)
    blender.ask("bpy.ops.wm.read_homefile(use_empty=True, load_ui=False)")
    blender.ask("with in_viewport(): bpy.ops.footfall.mission_add()")
    camera.still("panel")
    blender.ask("space().show_region_ui = False")
    camera.look((15, 8.8, 0), 33, 0.55)
    camera.still("markers")
    camera.look((17, 4.5, 0.5), 15, 0.8, -0.1)
    blender.ask(f"{MANAGER}.footfall_show_markers = False")
    blender.ask("with in_viewport(): bpy.ops.footfall.jump_check('INVOKE_DEFAULT')")
    for point in ((11.5, 5.7, 0), (22.8, 5.5, 0)):
        blender.click(*blender.ask(f"""
            from bpy_extras.view3d_utils import location_3d_to_region_2d as project
            project(region(), space().region_3d, {point}) + Vector((region().x, region().y))
        """))  # fmt: skip
    camera.still("jump-check")
    blender.key("Escape")
    blender.ask("bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / 'mission.blend'))")
    camera.audit()
    blender.ask("bpy.ops.footfall.audit_export(filepath=str(FOLDER / 'mission.html'))")
    browser = ["chromium", "--headless", "--no-sandbox", "--window-size=1280,760"]
    page = (blender.folder / "mission.html").as_uri()
    subprocess.run([*browser, f"--screenshot={IMAGES / 'audit-page.png'}", page], check=True, capture_output=True)


def gym(camera):
    blender = camera.blender
    blender.ask("bpy.ops.wm.read_homefile(use_empty=True, load_ui=False)")
    blender.ask("""
        with in_viewport(): bpy.ops.footfall.gym_add()
        step = bpy.data.objects['Step 0.32 m']
        bpy.data.objects['Gym Spawn'].location.x = (step.matrix_world @ Vector(step.bound_box[0])).x + 0.7
    """)
    blender.start_walk()
    with blender.holding("w"):
        camera.run(2.5)
        blender.ask("walk().look.pitch = -25")
        camera.run(0.2)
    blender.key("Tab")
    camera.run(0.2)
    camera.still("menu")
    blender.key("Tab")
    blender.end_walk()


def main():
    window.WIDTH, window.HEIGHT = 1440, 900
    footfall.register()
    with window.started() as blender:
        blender.ask(OWN_CLOCK)
        blender.ask("bpy.context.preferences.system.viewport_aa = '8'")
        blender.ask("space().shading.show_cavity, space().shading.cavity_type = True, 'SCREEN'")
        blender.open_sidebar()
        camera = Camera(blender)
        for scene in (walk_finding_and_fix, live, times, mission, gym):
            scene(camera)


if __name__ == "__main__":
    main()
