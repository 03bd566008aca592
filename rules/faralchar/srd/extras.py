"""X2 and X3: what a homebrew weapon and its ammunition add to a hit."""

from collections.abc import Iterable

from rules.core import Model, Pool
from rules.core.scene.snapshot import Modifier
from rules.core.text import text
from rules.faralchar.gear import Save
from rules.faralchar.settings import Ammo, Creature, Fight, Weapon


class Affliction(Model):
    """A status for some rounds, on a failed save."""

    status: str
    rounds: int
    save: Save
    dc: int


class Extras(Model):
    """What a hit adds. A live cone or a lit grenade stores them, in case the armory changes."""

    #: Rolled once on a hit. A critical and a burst do not multiply them.
    dice: tuple[str, ...] = ()
    dr_ignored: int = 0
    afflictions: tuple[Affliction, ...] = ()
    #: In rounds.
    smoke: int = 0

    @property
    def pools(self) -> list[Pool]:
        return list(map(Pool.parse, self.dice))


NONE = Extras()


def of(weapon: Weapon, ammo: Ammo | None) -> Extras:
    """Adds up the dice and statuses of both, and takes the greater piercing and smoke."""
    both: list[Weapon | Ammo] = [weapon, ammo] if ammo else [weapon]
    if not any(gear.extra_dice or gear.dr_ignored or gear.status or gear.smoke for gear in both):
        return NONE
    afflictions = {
        gear.status: Affliction(
            status=gear.status,
            rounds=gear.status_rounds or 1,
            save=gear.save or "fortitude",
            dc=gear.save_dc or 0,
        )
        for gear in both
        if gear.status
    }
    return Extras(
        dice=tuple(gear.extra_dice for gear in both if gear.extra_dice),
        dr_ignored=max(gear.dr_ignored or 0 for gear in both),
        afflictions=tuple(afflictions.values()),
        smoke=max(gear.smoke or 0 for gear in both),
    )


def with_dice(fight: Fight, who: Creature, extras: Extras, labelled: Iterable[Modifier]) -> Extras:
    """Lists and adds the dice of labelled modifiers, such as a sneak attack's."""
    for modifier in labelled:
        if modifier.dice:
            dice = Pool.parse(modifier.dice)
            words = text("faralchar.own_dice", name=modifier.label, dice=dice.text)
            fight.note("X2", words, secret=who)
            extras = extras.but(dice=(*extras.dice, str(dice)))
    return extras
