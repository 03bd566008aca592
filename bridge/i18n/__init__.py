"""Languages and messages. This file imports nothing: the launcher runs before any install."""
