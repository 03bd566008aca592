"""F3: cover and concealment. The map proposes them, and the GM may call them otherwise."""

from typing import get_args

from rules.core import Place, choices, conditions
from rules.core.common import smoke
from rules.core.geometry.sight import Sight
from rules.core.text import text
from rules.faralchar.options import Concealment, Cover
from rules.faralchar.settings import Creature, Fight

#: Total cover counts as plain cover where the GM allows the shot after all.
AC_BONUS = {"none": 0, "cover": 4, "improved": 8, "total": 4}
REFLEX_BONUS = {"none": 0, "cover": 2, "improved": 4, "total": 2}
MISS_CHANCE = {"none": 0, "partial": 20, "total": 50}

_COVERS = choices("faralchar.option.cover", *get_args(Cover))
_CONCEALMENTS = choices("faralchar.option.concealment", *get_args(Concealment))


def _unseen_because(fight: Fight, looker: Creature, place: Place) -> str | None:
    """Names what hides `place` whatever the walls."""
    if conditions.has(looker, "blind"):
        return "blind"
    if isinstance(place, Creature) and conditions.has(place, "invisible"):
        return "invisible"
    return "smoke" if smoke.obscures(fight, looker, place) else None


def in_sight(fight: Fight, looker: Creature, place: Place) -> bool:
    return not _unseen_because(fight, looker, place) and fight.board.sight(looker, place).unseen < 4


def against_shot(fight: Fight, shooter: Creature, target: Creature, sight: Sight) -> Cover:
    """Proposes the cover from walls, or from a creature that stands between."""
    if (walls := fight.ruleset.cover_from(sight)) != "none":
        return walls
    between = fight.board.between(shooter, target, fight.fighters.values())
    screened = any(who.is_visible_and_active and not who.has("prone") for who in between)
    return "cover" if screened else "none"


def against_area(fight: Fight, sight: Sight) -> Cover:
    """Proposes the cover from walls alone. Whoever has total cover is not in the area (G5)."""
    return "none" if fight.ruleset.cover_from(sight) == "none" else "cover"


def ruled_cover(fight: Fight, victim: Creature, proposed: Cover) -> str:
    label = text("faralchar.lever.cover", who=victim.name)
    return fight.gm.choice("cover", label, proposed, _COVERS)


def ruled_concealment(
    fight: Fight, shooter: Creature, victim: Creature, sight: Sight, called: Concealment | None
) -> str:
    proposed = "none" if not sight.veiled else "total" if sight.unseen == 4 else "partial"
    if not called and (why := _unseen_because(fight, shooter, victim)):
        words = text(f"faralchar.unseen.{why}", who=victim.name)
        fight.note("X3" if why == "smoke" else "F3", words)
        proposed = "total"
    label = text("faralchar.lever.concealment", who=victim.name)
    return fight.gm.choice("concealment", label, called or proposed, _CONCEALMENTS)


def refuse_total(fight: Fight, cover: str | None) -> None:
    fight.require(cover != "total", "F3", text("faralchar.refuse.total_cover"))


def conceals(fight: Fight, miss_chance: int) -> bool:
    """Rolls the d100 after a hit. At or under the miss chance, the hit is a miss."""
    if not miss_chance:
        return False
    words = text("faralchar.roll.concealment", chance=miss_chance)
    return fight.roll("concealment", "F3", words, 1, 100).total <= miss_chance
