"""The choices that a client shows: ways to fire a weapon, and a character's other actions."""

from collections.abc import Iterator

from rules.core import Aims, Choice, FormField, Mode, Offer, Scalar, conditions, fields_of
from rules.core.common import overwatch, vehicles
from rules.core.common.jams import is_jammed
from rules.core.text import Text, dice, text
from rules.cyberdark import grenade_count
from rules.cyberdark.attack import COVERS, Shoot
from rules.cyberdark.checks import CheckOptions
from rules.cyberdark.corrections import UNCOUNTED, Correction
from rules.cyberdark.gear import dice_in
from rules.cyberdark.harm import Harm
from rules.cyberdark.settings import Character, Gunfight, Weapon

_COVER = FormField(
    key="cover", kind="choice", label=text("cyberdark.option.cover"), choices=COVERS, gm_only=True
)
#: Players have labelled modifiers for this.
_DAMAGE_DICE = fields_of(Shoot, "cyberdark.option", "damage_dice")[0].but(gm_only=True)
_OPENING = fields_of(Shoot, "cyberdark.option", "opening")[0]
_POOL_DICE = 3
_POOL = fields_of(Harm, "cyberdark.option", "pool")[0].but(default=_POOL_DICE)
_HEALING = fields_of(Harm, "cyberdark.option", "amount")[0].but(default=1)
_SPARE = fields_of(Correction, "cyberdark.option", "spare")[0]


def modes(fight: Gunfight, who: Character, weapon: Weapon) -> list[Mode]:
    damage = (*_ammo_field(fight, who, weapon), _DAMAGE_DICE)
    if weapon.explodes:
        damage += (_OPENING,) if vehicles.sealed_vehicles(fight) else ()
        return [_mode("blast", "point", damage), _mode("aimed", "point", damage, aim=True)]
    fields = (*damage, _COVER)
    found = [_mode("single", "token", fields), _mode("aimed", "token", fields, aim=True)]
    if weapon.kind == "melee":
        found[0] = found[0].but(label=text("cyberdark.mode.blow"))
        found = [mode.but(button=text("cyberdark.button.strike")) for mode in found]
    if weapon.kind == "automatic":
        found.append(_mode("autofire", "token", fields, mode="autofire"))
        found.append(_mode("suppress", "tokens", (), mode="suppress"))
    return found


def _mode(name: str, aims: Aims, fields: tuple[FormField, ...], **options: str | bool) -> Mode:
    label = text(f"cyberdark.mode.{name}")
    return Mode(id=name, label=label, aims=aims, options=options, fields=fields)


def _ammo_field(fight: Gunfight, who: Character, weapon: Weapon) -> Iterator[FormField]:
    """Offers a choice of ammunition, if a kind that `who` carries would change something."""
    carried = fight.ammo if who.token.ammo is None else who.token.ammo
    kinds = [fight.ammo[ammo] for ammo in carried if ammo in fight.ammo]
    by_load = fight.settings.shotgun_split == "ammo"
    offered = tuple(
        Choice(value=ammo.id, label=ammo.label)
        for ammo in kinds
        if ammo.suits(weapon)
        and (by_load or ammo.dice_added or ammo.armor_ignored or ammo.status or not ammo.load)
    )
    if offered:
        label = text("cyberdark.option.ammo")
        yield FormField(key="ammo", kind="choice", label=label, choices=offered)


def offers(fight: Gunfight, who: Character) -> Iterator[Offer]:
    for weapon in fight.carried(who):
        yield from _weapon_offers(fight, who, weapon)
    if fight.in_combat(who):
        yield _offer("spend")
    skill, extra = fields_of(CheckOptions, "cyberdark.option")
    fields = (skill.but(default="athletics"), extra)
    yield _offer("check", skill="athletics").but(fields=fields)
    harm = _offer("harm", gm_only=True, pool=_POOL_DICE).but(fields=(_POOL,))
    yield harm
    yield harm.but(label=text("cyberdark.offer.harm_target"), aims="tokens")
    heal = _offer("harm", gm_only=True, heal=True, amount=1).but(fields=(_HEALING,))
    yield heal.but(label=text("cyberdark.offer.heal"))
    yield heal.but(label=text("cyberdark.offer.heal_target"), aims="tokens")


def _weapon_offers(fight: Gunfight, who: Character, weapon: Weapon) -> Iterator[Offer]:
    if is_jammed(fight, who, weapon.id):
        yield _offer("clear_jam", weapon=weapon.id).but(quick=True)
        yield _offer("correct", gm_only=True, weapon=weapon.id, jammed=False)
    elif weapon.can_jam:
        yield _offer("hack_jam", gm_only=True, weapon=weapon.id)
    if weapon.explodes:
        left = grenade_count.left(fight, who, weapon)
        spare = _SPARE.but(default=UNCOUNTED if left is None else left)
        correct = _offer("correct", gm_only=True, weapon=weapon.id)
        yield correct.but(label=text("cyberdark.offer.count"), fields=(spare,))
    elif not is_jammed(fight, who, weapon.id):
        yield from overwatch.offers(weapon)


def _offer(do: str, gm_only: bool = False, **options: Scalar) -> Offer:
    return Offer(label=text(f"cyberdark.offer.{do}"), do=do, options=options, gm_only=gm_only)


def notes(fight: Gunfight, who: Character, weapon: Weapon) -> Iterator[Text]:
    if weapon.damage:
        figures, *further = (dice(count, 6) for count in dice_in(weapon.damage))
        for figure in further:
            figures = text("cyberdark.figures", first=figures, second=figure)
        yield figures
    if weapon.status:
        yield conditions.label(weapon.status)
    if weapon.smoke:
        yield text("core.smoke")
    if state := badge(fight, who, weapon):
        yield state


def badge(fight: Gunfight, who: Character, weapon: Weapon) -> Text | None:
    if is_jammed(fight, who, weapon.id):
        return text("cyberdark.status.jammed")
    left = grenade_count.left(fight, who, weapon)
    return None if left is None else text("cyberdark.fact.count", count=left)
