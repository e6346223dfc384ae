"""Where the capsule fits, sampled in bulk: columns on a grid, each cut into spans of free space.

A span is a node. Its floor is where the capsule would come to rest in that column, so walls, lips and slopes need no
cases of their own.
"""
