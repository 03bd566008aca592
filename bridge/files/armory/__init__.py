"""Armory files: a table's own weapons and ammunition, as TOML or as a table."""

from bridge.errors import ArmoryError
from bridge.files.armory.reading import Reading, read_armory, read_file

__all__ = ["ArmoryError", "Reading", "read_armory", "read_file"]
