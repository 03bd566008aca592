"""Tries whatever a token can do, and whatever lasts, against each other feature.

`samples.py` lists what is tried. Each test file is one feature, and runs over every sample.
"""
