"""M6: what fear, sickness and being entangled take off attacks, damage, saves and Dex."""

from rules.core import conditions
from rules.faralchar.settings import Creature, Fight

PENALTY = -2
#: Fear counts once, so a creature that is both has the first.
_FEAR = ("frightened", "shaken")


def uncounted(who: Creature, condition: str) -> bool:
    """Whether `who` has the condition, and the game system has left it out of the numbers."""
    return conditions.has(who, condition) and not conditions.is_counted(who, condition)


def _to_count(who: Creature, *groups: tuple[str, ...], on_sheet: bool = True) -> list[str]:
    """Picks one condition of `who` from each group, unless its sheet has that group's penalty."""
    if not (own := conditions.of(who)):
        return []
    return [
        held[0]
        for group in groups
        if (held := [condition for condition in group if condition in own])
        and not (on_sheet and conditions.is_counted(who, *held))
    ]


def on_attacks(who: Creature, on_sheet: bool) -> list[str]:
    """Lists the conditions that are -2 each to attack. A stat line is not `on_sheet`."""
    return _to_count(who, _FEAR, ("sickened",), ("entangled",), on_sheet=on_sheet)


def on_damage(who: Creature) -> list[str]:
    """Lists those that are -2 on a weapon's damage, which no number of the sheet holds."""
    return _to_count(who, ("sickened",), on_sheet=False)


def on_saves(who: Creature, save: str) -> list[str]:
    """Lists those that are -2 each on a save. The Dex that the entangled lose is in Reflex."""
    return _to_count(who, _FEAR, ("sickened",), ("entangled",) if save == "reflex" else ())


def listed(fight: Fight, held: list[str], on_damage: bool = False) -> int:
    """Lists the penalty of each of these conditions, and adds them up."""
    labels = map(conditions.label, held)
    return sum(fight.modifier("M6", label, PENALTY, on_damage=on_damage) for label in labels)


def on_dex(who: Creature) -> int:
    """Gives what the Dex modifier loses: -4 Dex is -2."""
    return PENALTY if uncounted(who, "entangled") else 0
