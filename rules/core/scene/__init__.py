"""The scene that the rules are given, its clock, and the effects that change it."""
