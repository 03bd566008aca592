"""Runs rehearsals on every core. They change nothing, and are never journaled."""
