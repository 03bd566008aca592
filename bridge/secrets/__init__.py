"""Removes from each reply what its reader may not know."""
