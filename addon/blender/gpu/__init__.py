"""Helpers for drawing over a viewport with the gpu module."""
