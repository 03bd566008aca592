"""Undo and correction: later actions are resolved again on their own dice. See docs/history.md."""

from rules.engine.replay.entries import Amendment, Entry, Revision, Settled, first_needed
from rules.engine.replay.walk import Answerer, Replay, Replayed, Unanswered, replay

__all__ = [
    "Amendment",
    "Answerer",
    "Entry",
    "Replay",
    "Replayed",
    "Revision",
    "Settled",
    "Unanswered",
    "first_needed",
    "replay",
]
