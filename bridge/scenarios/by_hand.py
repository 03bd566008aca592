"""What a step changes by hand, as a GM would on the map, before the rules hear of it."""

from bridge.scenarios.format import MoveByHand, SceneEdit, Table
from bridge.scenarios.riders import with_riders
from bridge.scenarios.staging import build_scenario
from bridge.scenarios.steps import ParsedStep
from rules import Action, Settings, Snapshot, apply
from rules.core.errors import RulesError, errors_in, unknown
from rules.core.geometry.walls import DoorState
from rules.core.scene.effects import ChangeResource, Effect, MoveToken, SetStatus
from rules.core.text import text


def reported(snapshot: Snapshot, parsed: ParsedStep) -> tuple[Snapshot, Action]:
    """Makes the change of a `move` or `changed` step, and gives the action that reports it."""
    change, action = parsed.by_hand, parsed.action
    if change is None:
        return snapshot, action
    token = next((token for token in snapshot.tokens if token.id == parsed.step.by), None)
    if token is None:
        raise RulesError(text("core.refuse.gone"))
    effects: list[Effect] = []
    told: Table = {}
    if isinstance(change, MoveByHand):
        told["path"] = [(token.x, token.y), change.to]
        effects.append(MoveToken(token=token.id, to=change.to, before=(token.x, token.y)))
    else:
        if change.hp is not None:
            told["hp_before"] = old = int(token.sheet["hp"])
            delta = change.hp - old
            effects.append(ChangeResource(token=token.id, resource="hp", delta=delta, before=old))
        wanted = set(token.statuses if change.statuses is None else change.statuses)
        for status in wanted ^ set(token.statuses):
            effects.append(SetStatus(token=token.id, status=status, active=status in wanted))
    return apply(snapshot, effects), action.but(options=told | action.options)


def edited(snapshot: Snapshot, settings: Settings, edit: SceneEdit) -> tuple[Snapshot, Settings]:
    """Applies a step's `scene`. It is read as a scenario, so its keys mean what they do there."""
    tables = {name: table for name, table in edit.tokens.items() if table is not False}
    current = {"settings": settings.options, **settings.armory.model_dump(exclude={"version"})}
    given = edit.model_dump(exclude={"tokens", "clock", "facts", "doors"}, exclude_none=True)
    file = {"ruleset": settings.ruleset, "clock": _clock(snapshot, edit), **current, **given}
    with errors_in("scene"):
        read = build_scenario(file | {"tokens": tables or {"nobody": {}}})
        doors = _doors(snapshot if edit.walls is None else read.snapshot, edit)
    tokens = {token.id: token for token in snapshot.tokens}
    tokens |= {token.id: token for token in read.snapshot.tokens if tables}
    facts = snapshot.facts | edit.facts
    update: Table = {
        "tokens": tuple(t for t in tokens.values() if edit.tokens.get(t.id) is not False),
        "facts": {key: fact for key, fact in facts.items() if fact is not False},
        "doors": doors,
        "wear": (snapshot if edit.walls is None else read.snapshot).wear,
    }
    for key in ("clock", "walls", "grid"):
        if getattr(edit, key) is not None:
            update[key] = getattr(read.snapshot, key)
    return with_riders(snapshot.but(**update), read.settings, tables), read.settings


def _doors(snapshot: Snapshot, edit: SceneEdit) -> dict[str, DoorState]:
    known = [name for name, wall in snapshot.walls.named.items() if wall.traits.door]
    for door in edit.doors:
        if door not in known:
            raise unknown(text("scenario.what.door"), door, known)
    return {door: now for door, now in (snapshot.doors | edit.doors).items() if now != "closed"}


def _clock(snapshot: Snapshot, edit: SceneEdit) -> Table | bool:
    """Gives the edit's whole clock. One that names no `combat` lists only what changes."""
    if edit.clock is None or edit.clock is False:
        return False
    running = snapshot.clock.model_dump() if snapshot.clock and "combat" not in edit.clock else {}
    return running | edit.clock
