"""How a scenario ended, as `sidearm play --json` prints it."""

import math
from typing import Any

from bridge.scenarios.playing import Playthrough
from bridge.scenarios.squares import plain
from rules import Outcome, PlaceArea
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.geometry.grid import EPSILON
from rules.core.sheet import Resource
from rules.engine.looking import look_at
from rules.engine.replay.summary import refusal_of


def report(playthrough: Playthrough) -> dict[str, Any]:
    snapshot = playthrough.snapshot
    fight = look_at(snapshot, playthrough.settings)
    materials = fight.ruleset.materials
    return {
        "tokens": {who.id: _token(fight, who) for who in fight.fighters.values()},
        "areas": _areas(playthrough),
        "walls": {
            name: {
                "door": fight.walls.state(name) if wall.traits.door else None,
                "hp": fight.walls.hp(name) if wall.traits.material in materials else None,
                "broken": fight.walls.wear(name) == "broken",
            }
            for name, wall in snapshot.walls.named.items()
        },
        "refused": [number for number, result in playthrough.current() if refusal_of(result)],
    }


def _token(fight: AnyFight, who: Fighter) -> dict[str, Any]:
    resources = [key for key, field in who.sheet().items() if isinstance(field, Resource)]
    return {
        **{key: getattr(who, key) for key in resources},
        "at": [plain(axis) for axis in who.position],
        "statuses": sorted(who.token.statuses),
        "weapons": {
            weapon.id: dict(fight.ruleset.weapon_state(fight, who, weapon))
            for weapon in fight.carried(who)
        },
    }


def _areas(playthrough: Playthrough) -> list[dict[str, Any]]:
    """Lists every area placed, in order. One that was removed stays listed, as not live."""
    outcomes = [result for _, result in playthrough.current() if isinstance(result, Outcome)]
    areas: dict[str, dict[str, Any]] = {}
    for effect in (e for outcome in outcomes for e in outcome.effects if isinstance(e, PlaceArea)):
        if shape := effect.shape:
            areas[effect.area] = {
                "shape": shape.kind,
                "at": [math.floor(axis + EPSILON) for axis in shape.origin],
                "size": plain(round(shape.size * playthrough.snapshot.grid.distance, 6)),
            }
        if effect.area in areas:
            areas[effect.area]["live"] = effect.live
    return list(areas.values())
