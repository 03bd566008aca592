"""Resolves later actions again on their own dice, after an undo or a correction."""

from rules.engine.replay.entries import Amendment, Entry, Firing, Revision, Settled, first_needed
from rules.engine.replay.replaying import Replay, Replayed, Unanswered, replay

__all__ = [
    "Amendment",
    "Entry",
    "Firing",
    "Replay",
    "Replayed",
    "Revision",
    "Settled",
    "Unanswered",
    "first_needed",
    "replay",
]
