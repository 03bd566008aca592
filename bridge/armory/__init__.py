"""Armory files: a table's own weapons and ammunition, as TOML or as a table."""

from bridge.armory.reading import Reading, read_armory, read_file
from bridge.errors import ArmoryError

__all__ = ["ArmoryError", "Reading", "read_armory", "read_file"]
