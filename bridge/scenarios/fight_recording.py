"""Writes a whole fight from a real table out as a scenario, with its undos and corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bridge.scenarios.dice import WatchedDice
from bridge.scenarios.format import Table
from bridge.scenarios.recording import opening_tables, scene_tables, step_table, tidy
from bridge.scenarios.squares import replies_to_squares
from bridge.scenarios.walls import changed_doors
from rules import MoveToken, Outcome, Snapshot, apply
from rules.core.slots import differing
from rules.engine.open_action import scene_as_fired
from rules.engine.replay import Amendment, Entry, Replay, first_needed, replay


def record_fight(entries: Sequence[Entry], title: str) -> Table:
    """Writes the entries as a scenario. It lists the faces rolled, never a seed."""
    watchers = {entry.id: WatchedDice(entry.dice) for entry in entries}
    entries = [replace(entry, dice=watchers[entry.id]) for entry in entries]
    steps: list[Table] = []
    numbers: dict[str, int] = {}
    before, previous = _scene_of(entries[0]), entries[0]
    opening = opening_tables(before, previous.settings, previous.rulings.answers, title)
    for place, entry in enumerate(entries):
        scene, numbers[entry.id] = _scene_of(entry), len(steps) + 1
        if entry.revision:
            step = _revision_step(entries[:place], entry, numbers)
        else:
            step = step_table(scene, entry.action, entry.settings, entry.dice, entry.rulings)
            # Later replays may roll more for this step, and add to the same table.
            step |= {"dice": None, "rolls": watchers[entry.id].rolls}
        had = _tables(_walked(before, entry, scene), previous)
        steps.append(step | {"scene": _edit(had, _tables(scene, entry)) or None})
        before, previous = apply(scene, entry.outcome.effects), entry
    steps = [step | {"rolls": step.get("rolls") or None} for step in steps]
    return dict(tidy(opening | {"steps": steps}))


def _tables(scene: Snapshot, entry: Entry) -> Table:
    return dict(tidy(scene_tables(scene, entry.settings, entry.rulings.answers, "")))


def _scene_of(entry: Entry) -> Snapshot:
    if entry.fired is None:
        return entry.snapshot
    setup = (entry.snapshot, entry.fired, entry.action, entry.settings)
    return scene_as_fired(*setup, entry.dice, entry.rulings)


def _walked(before: Snapshot, entry: Entry, scene: Snapshot) -> Snapshot:
    """Puts the mover of a `move` step in its new place, since that step needs no edit for it."""
    movers = (t for t in scene.tokens if t.id == entry.action.by and entry.action.do == "move")
    return apply(before, [MoveToken(token=t.id, to=(t.x, t.y), before=(t.x, t.y)) for t in movers])


def _edit(had: Table, has: Table) -> Table:
    """Gives a step's `scene`: the edits that turn the earlier tables into the later ones."""
    edit: Table = {}
    for key in ("tokens", "facts"):
        old, new = had.get(key, {}), has.get(key, {})
        if changed := {k: new.get(k, False) for k in differing(old, new)}:
            edit[key] = changed
    for key in ("walls", "grid", "settings", "weapons", "ammo"):
        if had.get(key) != has.get(key):
            edit[key] = has.get(key, [] if key == "walls" else {})
    if "walls" in edit and (doors := changed_doors(had.get("walls", []), edit["walls"])):
        del edit["walls"]
        edit["doors"] = doors
    old, new = had["clock"], has["clock"]
    if old != new:
        same_combat = old and new and old["combat"] == new["combat"] and old.keys() == new.keys()
        edit["clock"] = {k: v for k, v in new.items() if old[k] != v} if same_combat else new
    return edit


def _revision_step(earlier: Sequence[Entry], entry: Entry, numbers: Mapping[str, int]) -> Table:
    """Writes an undo or a correction. Replaying it here writes down the dice that it rolled."""
    revision = entry.revision
    assert revision
    needed = earlier[first_needed(earlier, revision.target) :]
    replayed = replay(needed, revision, entry.snapshot, lambda question: question.default)
    assert isinstance(replayed, Replay)
    result, amendments = replayed.target.result, dict(revision.amendments)
    offered = {lever.key for lever in result.levers} if isinstance(result, Outcome) else set()
    own = amendments.get(revision.target, Amendment())
    calls = {key: call for key, call in own.calls.items() if key in offered and call is not None}
    others = {key: call for key, call in own.calls.items() if key not in calls}
    amendments[revision.target] = Amendment(answers=own.answers, calls=others)
    later = {
        str(numbers[action]): {
            "answers": replies_to_squares(amendment.answers),
            "calls": replies_to_squares(amendment.calls),
            "lift": [key for key, call in amendment.calls.items() if call is None] or None,
        }
        for action, amendment in amendments.items()
        if action in numbers and (amendment.answers or amendment.calls)
    }
    return {
        "do": "undo" if revision.is_undo else "amend",
        "step": numbers[revision.target],
        "also": [numbers[each] for each in revision.undone if each != revision.target] or None,
        "calls": replies_to_squares(calls),
        "later": later or None,
    }
