"""A walk that takes input and a clock, and all that it shows. It needs no bpy."""
