"""A step's `scene` key: changes made by hand before the step, and not reported to the rules."""

from typing import Any

from bridge.scenarios.format import Table, inside
from bridge.scenarios.staging import build_scenario
from bridge.scenarios.steps import SceneEdit
from rules.core.scene.snapshot import Settings, Snapshot


def edited(snapshot: Snapshot, settings: Settings, edit: SceneEdit) -> tuple[Snapshot, Settings]:
    """The edit is read as a scenario of its own, so its keys mean what they do at the top."""
    tables = {name: table for name, table in edit.tokens.items() if table is not False}
    current = {"settings": settings.options, **settings.armory.model_dump(exclude={"version"})}
    given = edit.model_dump(exclude={"tokens", "clock", "facts"}, exclude_none=True)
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
    return snapshot.model_copy(update=update), read.settings


def _clock(snapshot: Snapshot, edit: SceneEdit) -> Table | bool:
    """Unless it names a `combat`, it has only the keys that change."""
    if edit.clock is None or edit.clock is False:
        return False
    running = snapshot.clock.model_dump() if snapshot.clock and "combat" not in edit.clock else {}
    return running | edit.clock
