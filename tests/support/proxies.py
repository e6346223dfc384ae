"""Scenes of many walls, each with a numbered collision proxy."""

import bpy

from support.scenes import add_box, add_object

PROXY_ARRANGEMENTS = (
    "numbered",
    "drifted",
    "in one place",
    "apart",
    "excluded",
    "disabled",
    "excluded, mirrored",
    "disabled, mirrored",
)


def add_proxies(count, arrangement):
    """Drifted numbers fit another wall. Apart, the walls stand in one place and no proxy touches them."""
    template, holder = add_box("Template", (0, 0, 0), (1, 1, 1)), bpy.data.collections.new("Proxies")
    mesh = template.data
    bpy.data.objects.remove(template)
    walls = [bpy.data.objects.new(f"Wall.{index + 1:03}", mesh) for index in range(count)]
    for index, wall in enumerate(walls):
        number = index + count // 2 if arrangement in ("drifted", "in one place", "apart") else index
        proxy = add_object(f"UCX_Wall.{number + 1:03}", mesh, holder)
        if arrangement == "apart":
            proxy.location.x = 1.1
        elif arrangement != "in one place":
            wall.location = proxy.location = (index % 60 * 2, index // 60 * 2, 0)
        proxy.hide_viewport = "disabled" in arrangement
        if "mirrored" in arrangement:
            proxy.modifiers.new("Mirror", "MIRROR")
    for wall in walls:
        bpy.context.scene.collection.objects.link(wall)
    bpy.context.scene.collection.children.link(holder)
    bpy.context.view_layer.layer_collection.children["Proxies"].exclude = "excluded" in arrangement
    bpy.context.view_layer.update()
