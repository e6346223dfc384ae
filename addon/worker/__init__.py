"""Runs audits away from the interface: in a background process, or failing that in slices."""
