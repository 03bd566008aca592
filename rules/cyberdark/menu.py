"""The choices that a client shows: ways to fire a weapon, and a character's other actions."""

from collections.abc import Iterator

from rules.core.fields import Choice, FormField, fields_of
from rules.core.text import Text, dice, text
from rules.core.verbs import Aims, Mode, Offer
from rules.cyberdark.attack import COVERS, Shoot
from rules.cyberdark.character import Character
from rules.cyberdark.checks import CheckOptions
from rules.cyberdark.gear import Weapon, dice_in
from rules.cyberdark.jams import is_jammed
from rules.cyberdark.settings import Gunfight

_COVER = FormField(
    key="cover", kind="choice", label=text("cyberdark.option.cover"), choices=COVERS, gm_only=True
)
#: Players have labelled modifiers for this.
_DAMAGE_DICE = fields_of(Shoot, "cyberdark.option", "damage_dice")[0].model_copy(
    update={"gm_only": True}
)


def modes(fight: Gunfight, who: Character, weapon: Weapon) -> list[Mode]:
    damage = (*_ammo_field(fight, who, weapon), _DAMAGE_DICE)
    if weapon.explodes:
        return [_mode("blast", "point", damage), _mode("aimed", "point", damage, aim=True)]
    fields = (*damage, _COVER)
    found = [_mode("single", "token", fields), _mode("aimed", "token", fields, aim=True)]
    if weapon.kind == "automatic":
        found.append(_mode("autofire", "token", fields, mode="autofire"))
        found.append(_mode("suppress", "tokens", (), mode="suppress"))
    return found


def _mode(name: str, aims: Aims, fields: tuple[FormField, ...], **options: str | bool) -> Mode:
    label = text(f"cyberdark.mode.{name}")
    return Mode(id=name, label=label, aims=aims, options=options, fields=fields)


def _ammo_field(fight: Gunfight, who: Character, weapon: Weapon) -> Iterator[FormField]:
    """Only where there is a kind that would change something."""
    carried = fight.ammo if who.token.ammo is None else who.token.ammo
    kinds = [fight.ammo[ammo] for ammo in carried if ammo in fight.ammo]
    by_load = fight.settings.shotgun_split == "ammo"
    offered = tuple(
        Choice(value=ammo.id, label=ammo.label)
        for ammo in kinds
        if ammo.suits(weapon)
        and (by_load or ammo.dice_added or ammo.armor_ignored or not ammo.load)
    )
    if offered:
        label = text("cyberdark.option.ammo")
        yield FormField(key="ammo", kind="choice", label=label, choices=offered)


def offers(fight: Gunfight, who: Character) -> Iterator[Offer]:
    for weapon in who.token.weapons:
        if is_jammed(fight, who, weapon):
            yield _offer("clear_jam", weapon=weapon)
            yield _offer("correct", gm_only=True, weapon=weapon, jammed=False)
        elif weapon in fight.weapons and fight.weapons[weapon].can_jam:
            yield _offer("hack_jam", gm_only=True, weapon=weapon)
    if fight.in_combat(who):
        yield _offer("spend")
    skill, extra = fields_of(CheckOptions, "cyberdark.option")
    fields = (skill.model_copy(update={"default": "athletics"}), extra)
    yield _offer("check", skill="athletics").model_copy(update={"fields": fields})


def _offer(do: str, gm_only: bool = False, **options: str | bool) -> Offer:
    return Offer(label=text(f"cyberdark.offer.{do}"), do=do, options=options, gm_only=gm_only)


def notes(fight: Gunfight, who: Character, weapon: Weapon) -> Iterator[Text]:
    figures, *further = (dice(count, 6) for count in dice_in(weapon.damage))
    for figure in further:
        figures = text("cyberdark.figures", first=figures, second=figure)
    yield figures
    if is_jammed(fight, who, weapon.id):
        yield text("cyberdark.status.jammed")
