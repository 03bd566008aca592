"""Words a weapon's figures and state, a few words to each."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core import Pool, conditions
from rules.core.common.jams import is_jammed
from rules.core.errors import RulesError
from rules.core.text import Text, meters, text
from rules.faralchar.firearms import magazine
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import reach


def notes(fight: Fight, who: Creature, weapon: Weapon) -> Iterator[Text]:
    figures = [dice.text for dice in weapon.figures]
    if len(figures) > 1:
        yield text("faralchar.figures", near=figures[0], middle=figures[1], far=figures[2])
    elif weapon.damage:
        yield figures[0]
    yield from _extras(weapon)
    own = _melee_notes if weapon.melee else _power_notes if weapon.power else _ranged_notes
    yield from own(fight, who, weapon)


def _melee_notes(fight: Fight, who: Creature, weapon: Weapon) -> Iterator[Text]:
    if weapon.to_hit is not None:
        yield text("faralchar.note.to_hit", bonus=weapon.to_hit)
    if weapon.strikes and weapon.strikes > 1:
        yield text("faralchar.left.attacks", count=weapon.strikes)
    with suppress(RulesError):  # A blow reports what is wrong with the sheet.
        yield text("faralchar.note.reach", length=meters(reach.of(who, weapon)))


def _power_notes(fight: Fight, who: Creature, power: Weapon) -> Iterator[Text]:
    for key in ("range", "radius", "cone"):
        if length := getattr(power, key):
            yield text(f"faralchar.note.{key}", length=meters(length))
    if power.save_dc:
        yield text("faralchar.note.save_dc", dc=power.save_dc)
    if (left := magazine.shots_left(fight, who, power)) is not None:
        yield text("faralchar.note.uses", count=left, capacity=power.capacity or 0)


def _ranged_notes(fight: Fight, who: Creature, weapon: Weapon) -> Iterator[Text]:
    yield text("faralchar.increment", length=meters(weapon.increment or 0))
    if weapon.explosive:
        key, radius = "radius" if weapon.save_dc else "radius_only", meters(weapon.radius or 0)
        yield text(f"faralchar.{key}", radius=radius, dc=weapon.save_dc or 0)
    if not weapon.thrown:
        inside = magazine.loaded(fight, who, weapon)
        yield text("faralchar.loaded_of", count=inside, capacity=weapon.capacity or 0)
    if (left := magazine.spare(fight, who, weapon)) is not None:
        yield text("faralchar.spare", count=left)
    if is_jammed(fight, who, weapon.id):
        yield text("faralchar.status.jammed")
    if magazine.rounds_paid(fight, who, weapon):
        yield text("faralchar.half_reloaded")


def _extras(weapon: Weapon) -> Iterator[Text]:
    for key in ("extra_dice", "fire_dice"):
        if dice := getattr(weapon, key):
            yield text(f"faralchar.note.{key}", dice=Pool.parse(dice).text)
    if weapon.dr_ignored:
        yield text("faralchar.note.dr_ignored", dr=weapon.dr_ignored)
    if weapon.status:
        status = conditions.label(weapon.status)
        yield text("faralchar.note.lasting", what=status, count=weapon.status_rounds or 1)
    if weapon.smoke:
        yield text("faralchar.note.lasting", what=text("core.smoke"), count=weapon.smoke)
