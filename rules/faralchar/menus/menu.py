"""What the windows offer: fire modes, buttons, and a few words on each weapon."""

from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from rules.core import Aims, Choice, FormField, Mode, Offer, Pool, conditions, fields_of
from rules.core.common import overwatch
from rules.core.common.jams import is_jammed
from rules.core.errors import RulesError
from rules.core.resolution import stock
from rules.core.text import Text, meters, text
from rules.faralchar.firearms import magazine
from rules.faralchar.firearms.reload import UNLIMITED, Correct
from rules.faralchar.settings import Creature, Fight, Shoot, Weapon
from rules.faralchar.srd import reach, spend, turn
from rules.faralchar.srd.harm import Harm

_KEYS = ("shots", "rapid_shot", "rounds", "length", "opening", "cover", "concealment", "no_sight")
_FIELDS = {field.key: field for field in fields_of(Shoot, "faralchar.option", *_KEYS)}
_ROUNDS, _SPARE = fields_of(Correct, "faralchar.correct", "rounds", "spare")
_AMOUNT, *_HARM = fields_of(Harm, "faralchar.harm", "amount", "save_dc", "fire", "spell", "heal")
#: What the form starts with.
_SOME_HARM = 5


def modes(fight: Fight, who: Creature, weapon: Weapon) -> Iterator[Mode]:
    ammo, several = _ammo(fight, who, weapon), _several(fight, who, weapon)
    calls = (_FIELDS["cover"], _FIELDS["concealment"])
    lobbed = (*ammo, *several, _FIELDS["opening"], _FIELDS["no_sight"], _FIELDS["cover"])

    button = (
        None
        if weapon.ranged
        else text("faralchar.button.use" if weapon.power else "faralchar.button.strike")
    )
    allies = (one for one in fight.fighters.values() if one.allied_with(who))
    friends = tuple(one.id for one in allies if not one.token.is_machine) if weapon.heals else ()

    def mode(name: str, aims: Aims, *fields: FormField, label: str = "") -> Mode:
        options = {} if name == "single" else {"mode": name}
        words = text(f"faralchar.mode.{label or name}")
        return Mode(
            id=name,
            label=words,
            aims=aims,
            options=options,
            fields=fields,
            button=button,
            friends=friends,
        )

    if weapon.melee:
        yield mode("single", "token", *calls, label="melee")
    elif weapon.power:
        covered = [_FIELDS["cover"]] if weapon.save_dc and weapon.damage else []
        label = "cone" if weapon.cone else "power_area" if weapon.radius else "power"
        aims: Aims = "token" if label == "power" else "point"
        yield mode("single", aims, *covered, label="heal" if weapon.heals else label)
        if weapon.heals and aims == "token":
            yield mode("self", "none").but(options={"target": who.id})
    elif weapon.gun:
        yield mode("single", "token", *ammo, *several, *calls)
        if weapon.barrels > 1:
            yield mode("both_barrels", "token", *ammo, *several, *calls)
        if weapon.action == "auto":
            yield mode("burst", "token", *ammo, *several, *calls)
            rounds = _FIELDS["rounds"].but(minimum=10, default=10)
            length = _FIELDS["length"].but(maximum=weapon.increment)
            yield mode("area", "point", *ammo, rounds, length, *calls)
    elif weapon.kind == "flamethrower":
        yield mode("single", "point", *ammo, *several, *calls, label="flame")
    elif weapon.kind == "rocket":
        yield mode("single", "token", *ammo, *several, *calls, label="main_target")
        yield mode("square", "point", *lobbed)
    else:
        yield mode("single", "point", *lobbed, label="throw" if weapon.thrown else "square")


def _ammo(fight: Fight, who: Creature, weapon: Weapon) -> list[FormField]:
    carried = [a for a in fight.ammo if who.token.ammo is None or a in who.token.ammo]
    fitting = [fight.ammo[a] for a in carried if fight.ammo[a].fits == weapon.kind]
    among = tuple(Choice(value=ammo.id, label=ammo.label) for ammo in fitting)
    field = FormField(key="ammo", kind="choice", label=text("faralchar.option.ammo"), choices=among)
    return [field] if among else []


def _several(fight: Fight, who: Creature, weapon: Weapon) -> list[FormField]:
    """Offers declaring shots to those with several attacks, if the sheet has a base attack."""
    if weapon.action == "single" or "bab" not in who.token.sheet:
        return []
    spent = turn.current(fight, who)
    if weapon.id in spent.fired or not turn.has_time(who, spent.but(actions=()), "full_round"):
        return []  # It is too late to declare, or a walk has left no time for several.
    most = turn.attacks_a_turn(who) + who.extra_attacks + who.rapid_shot
    shots = [_FIELDS["shots"].but(maximum=most)] if most > 1 else []
    return [*shots, _FIELDS["rapid_shot"]] if who.rapid_shot and most > 2 else shots


def offers(fight: Fight, who: Creature) -> Iterator[Offer]:
    for weapon in fight.carried(who):
        yield from (_weapon_offers if weapon.ranged else _uses_offers)(fight, who, weapon)
    for what in get_args(spend.What) if fight.in_combat(who) else ():
        yield Offer(label=text(f"faralchar.offer.{what}"), do="spend", options={"what": what})
    label, amount = text("faralchar.offer.harm"), {"amount": _SOME_HARM}
    fields = (_AMOUNT.but(kind="text", default=str(_SOME_HARM)), *_HARM)
    yield (harm := Offer(label=label, do="harm", options=amount, fields=fields, gm_only=True))
    yield harm.but(label=text("faralchar.offer.harm_target"), aims="tokens")


def _uses_offers(fight: Fight, who: Creature, power: Weapon) -> Iterator[Offer]:
    if power.capacity:
        left, label = magazine.loaded(fight, who, power), text("faralchar.correct.uses")
        uses = _ROUNDS.but(label=label, default=left, maximum=power.capacity)
        label, this = text("faralchar.offer.correct_uses"), {"weapon": power.id}
        yield Offer(label=label, do="correct", options=this, fields=(uses,), gm_only=True)


def _weapon_offers(fight: Fight, who: Creature, weapon: Weapon) -> Iterator[Offer]:
    this, inside = {"weapon": weapon.id}, magazine.loaded(fight, who, weapon)
    if jammed := is_jammed(fight, who, weapon.id):
        yield Offer(
            label=text("faralchar.offer.clear_jam"), do="clear_jam", options=this, quick=True
        )
        lifted = {**this, "jammed": False}
        yield Offer(label=text("faralchar.offer.unjam"), do="correct", options=lifted, gm_only=True)
    if not weapon.thrown and inside != weapon.capacity:
        yield Offer(
            label=text("faralchar.offer.reload"), do="reload", options=this, quick=not jammed
        )
        one_handed = {**this, "one_handed": True}
        yield Offer(label=text("faralchar.offer.one_handed"), do="reload", options=one_handed)
    if weapon.gun or weapon.kind in ("rocket", "flamethrower"):
        yield Offer(label=text("faralchar.offer.aim"), do="aim", aims="token", options=this)
    if weapon.gun:
        yield from overwatch.offers(weapon)
    left = magazine.spare(fight, who, weapon)
    spare = _SPARE.but(default=UNLIMITED if left is None else left)
    if stock.stock_of(who, weapon.id) is not None:
        spare = spare.but(minimum=0, label=text("faralchar.correct.stock"))
    rounds = _ROUNDS.but(default=inside, maximum=weapon.capacity)
    fields = (spare,) if weapon.thrown else (rounds, spare)
    label = text("faralchar.offer.correct")
    yield Offer(label=label, do="correct", options=this, fields=fields, gm_only=True)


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
