"""The in-walk menu and its pointer events. Standard library only."""
