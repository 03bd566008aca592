"""Reads a scene through its ruleset, without playing an action."""

from rules.core.dice import NoDice
from rules.core.fight import AnyFight, Fight
from rules.core.outcome.questions import Rulings
from rules.core.scene.snapshot import Action, Settings, Snapshot
from rules.engine.registry import find_ruleset

_LOOKING = Action(id="look", do="look")


def look_at(snapshot: Snapshot, settings: Settings, action: Action = _LOOKING) -> AnyFight:
    """Makes a fight with no dice, for asking a ruleset how things stand."""
    return Fight(find_ruleset(settings.ruleset), snapshot, action, settings, NoDice(), Rulings())
