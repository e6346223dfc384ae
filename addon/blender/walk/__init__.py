"""Ties a walk to Blender: its viewport, its drawing, and the edits that its menu and pointer make."""
