"""The parts of a `Fight`: its memory, its trace, the GM's rulings and attack reports."""
