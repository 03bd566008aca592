"""Armory files: a table's own weapons and ammunition, as TOML or as a table."""

from bridge.armory.reading import Reading, read_file, read_form

__all__ = ["Reading", "read_file", "read_form"]
