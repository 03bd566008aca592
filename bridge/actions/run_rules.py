"""Calls the rules with a record's inputs. Play and replay both come through here."""

from bridge.journal.records import Inputs
from rules import Conflict, Dice, Outcome, Questions, Refusal, Snapshot, resolve, undo
from rules.engine.undo import amend


def resolved(
    inputs: Inputs, snapshot: Snapshot, dice: Dice
) -> Outcome | Questions | Refusal | Conflict:
    """`snapshot`, and `inputs.then` if there is one, must have their walls' segments."""
    if inputs.kind == "act":
        return resolve(snapshot, inputs.action, inputs.settings, dice, inputs.rulings)
    outcomes = [earlier.outcome for earlier in inputs.reverses]
    if inputs.then is None:
        return undo(snapshot, inputs.settings, outcomes)
    return amend(
        snapshot, inputs.then, outcomes, inputs.action, inputs.settings, dice, inputs.rulings
    )
