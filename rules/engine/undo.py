"""Reverses outcomes against today's scene, for callers that have no history to replay.

It is right for the latest outcomes. `rules.engine.replay` is right for any.
"""

from collections.abc import Sequence

from rules.core.areas import Area
from rules.core.facts import FactKey
from rules.core.model import Model
from rules.core.outcome.results import Outcome
from rules.core.scene.effects import StoreFact
from rules.core.scene.snapshot import Settings, Snapshot
from rules.core.slots import Slots, apply
from rules.engine.registry import find_ruleset
from rules.engine.replay.difference import Difference
from rules.engine.replay.summary import undo_outcome


class Conflict(Model):
    """Facts that something later has rewritten. Undo that first, or together with this."""

    facts: tuple[StoreFact, ...]


def undo(snapshot: Snapshot, settings: Settings, outcomes: Sequence[Outcome]) -> Outcome | Conflict:
    """Reverses `outcomes`, given oldest first, as one."""
    scene, conflicts = snapshot, []
    for outcome in reversed(outcomes):
        table, difference = Slots(scene), Difference(settings)
        for effect in outcome.effects:
            if (stated := table.stated(effect)) is None:
                continue
            slot, (before, after) = stated
            if effect.kind == "fact" and (now := table.read(slot)) not in (before, after):
                if FactKey.on_scene(effect.key).kind == Area.kind:
                    after = now  # A template that was pinned or removed since is no conflict.
                else:
                    conflicts.append(effect)
            difference.note(slot, after, before)
        scene = apply(scene, difference.settle(table))
    if conflicts:
        return Conflict(facts=tuple(conflicts))
    table, kinds = Slots(snapshot), find_ruleset(settings.ruleset).fact_kinds
    return undo_outcome(outcomes, table.effects(table.changes_to(scene), kinds))
