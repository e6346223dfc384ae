"""Builds Blender scenes for tests, and fingerprints them."""

import bpy
import numpy as np

from footfall.addon.blender.level.reader import read_level
from support.shapes import block


def add_mesh(name, triangles, collection=None):
    points, corners = np.unique(np.reshape(triangles, (-1, 3)), axis=0, return_inverse=True)
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points.tolist(), [], corners.reshape(-1, 3).tolist())
    return add_object(name, mesh, collection)


def add_object(name, data=None, collection=None):
    added = bpy.data.objects.new(name, data)
    (collection or bpy.context.scene.collection).objects.link(added)
    return added


def add_box(name, low=(-1, -1, 0), high=(1, 1, 1), collection=None):
    return add_mesh(name, block(low, high), collection)


def add_collection(name, parent=None):
    collection = bpy.data.collections.new(name)
    (parent or bpy.context.scene.collection).children.link(collection)
    return collection


def instance(collection, name="Instance", location=(0, 0, 0), into=None):
    empty = add_object(name, collection=into)
    empty.instance_type, empty.instance_collection, empty.location = "COLLECTION", collection, location
    return empty


def level():
    return read_level(bpy.context.scene, bpy.context.view_layer)


def fingerprint():
    """The data blocks, and everything about objects and collections that reading a level might disturb."""
    view_layer = bpy.context.view_layer
    view_layer.update()

    def layers(layer):
        return [layer.name, layer.exclude, layer.hide_viewport, [layers(child) for child in layer.children]]

    return {
        "blocks": sorted((type(block).__name__, block.name, block.users) for block in bpy.data.user_map()),
        "objects": [
            (each.name, each.hide_viewport, each.mode, [tuple(row) for row in each.matrix_basis], sorted(each.keys()))
            for each in bpy.data.objects
        ],
        "bases": sorted((each.name, each.hide_get(), each.select_get()) for each in view_layer.objects),
        "collections": [(each.name, each.hide_viewport, each.objects.keys()) for each in bpy.data.collections],
        "layers": layers(view_layer.layer_collection),
        "active": getattr(view_layer.objects.active, "name", None),
        "frame": bpy.context.scene.frame_current_final,
    }
