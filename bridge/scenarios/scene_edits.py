"""A step's `scene` key: changes made by hand before the step, and not reported to the rules."""

from typing import Any

from bridge.scenarios.format import Table, inside
from bridge.scenarios.staging import build_scenario
from bridge.scenarios.steps import SceneEdit
from rules.core.errors import unknown
from rules.core.geometry.walls import DoorState
from rules.core.scene.snapshot import Settings, Snapshot
from rules.core.text import text


def edited(snapshot: Snapshot, settings: Settings, edit: SceneEdit) -> tuple[Snapshot, Settings]:
    """Applies an edit. It is read as a scenario, so its keys mean what they do at the top."""
    tables = {name: table for name, table in edit.tokens.items() if table is not False}
    current = {"settings": settings.options, **settings.armory.model_dump(exclude={"version"})}
    given = edit.model_dump(exclude={"tokens", "clock", "facts", "doors"}, exclude_none=True)
    file = {"ruleset": settings.ruleset, "clock": _clock(snapshot, edit), **current, **given}
    with inside("scene"):
        read = build_scenario(file | {"tokens": tables or {"nobody": {}}})
    tokens = {token.id: token for token in snapshot.tokens}
    tokens |= {token.id: token for token in read.snapshot.tokens if tables}
    update: dict[str, Any] = {
        "tokens": tuple(t for t in tokens.values() if edit.tokens.get(t.id) is not False),
        "facts": {
            k: fact for k, fact in (snapshot.facts | edit.facts).items() if fact is not False
        },
    }
    for key in ("clock", "walls", "grid"):
        if getattr(edit, key) is not None:
            update[key] = getattr(read.snapshot, key)
    with inside("scene"):
        update["doors"] = _doors(snapshot if edit.walls is None else read.snapshot, edit)
    return snapshot.model_copy(update=update), read.settings


def _doors(snapshot: Snapshot, edit: SceneEdit) -> dict[str, DoorState]:
    known = [name for name, wall in snapshot.walls.by_id().items() if wall.door]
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
