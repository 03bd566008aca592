"""Reads a scene through its ruleset, without playing an action."""

from rules.core.dice import NoDice
from rules.core.fight import Fight
from rules.core.outcome.questions import Rulings
from rules.core.scene.snapshot import Action, Settings, Snapshot
from rules.engine.deadlines import AnyFight
from rules.engine.registry import find_ruleset


def look_at(snapshot: Snapshot, settings: Settings) -> AnyFight:
    """A fight in which nothing is done, for asking a ruleset how things stand."""
    ruleset, looking = find_ruleset(settings.ruleset), Action(id="look", do="look")
    return Fight(ruleset, snapshot, looking, settings, NoDice(), Rulings())
