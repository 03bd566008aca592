"""Grids, shapes, walls and lines of sight. Nothing here knows a token."""
