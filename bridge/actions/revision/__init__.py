"""Undo and Correct: plays a scene's history again with one action changed."""
