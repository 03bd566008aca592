"""Lists the ways to use a weapon, each with its boxes in the fire window."""

from collections.abc import Iterable, Iterator

from rules.core import Aims, Choice, FormField, Mode, fields_of
from rules.core.text import text
from rules.faralchar.firearms.area_burst import FEWEST_BULLETS
from rules.faralchar.settings import Creature, Fight, Shoot, Weapon
from rules.faralchar.srd import turn

_KEYS = ("shots", "rapid_shot", "rounds", "length", "opening", "cover", "concealment", "no_sight")
_FIELDS = {field.key: field for field in fields_of(Shoot, "faralchar.option", *_KEYS)}
_CALLS = (_FIELDS["cover"], _FIELDS["concealment"])


def modes(fight: Fight, who: Creature, weapon: Weapon) -> Iterable[Mode]:
    if weapon.melee:
        blow = _mode("single", "token", *_CALLS, label="melee")
        return [blow.but(button=text("faralchar.button.strike"))]
    return (_power_modes if weapon.power else _ranged_modes)(fight, who, weapon)


def _mode(name: str, aims: Aims, *fields: FormField, label: str = "") -> Mode:
    options = {} if name == "single" else {"mode": name}
    words = text(f"faralchar.mode.{label or name}")
    return Mode(id=name, label=words, aims=aims, options=options, fields=fields)


def _power_modes(fight: Fight, who: Creature, power: Weapon) -> Iterator[Mode]:
    label = "cone" if power.cone else "power_area" if power.radius else "power"
    aims: Aims = "token" if label == "power" else "point"
    shown: dict[str, object] = {"button": text("faralchar.button.use")}
    if power.heals:
        allies = (one for one in fight.fighters.values() if one.allied_with(who))
        shown["friends"] = tuple(one.id for one in allies if not one.token.is_machine)
    covered = [_FIELDS["cover"]] if power.save_dc and power.damage else []
    yield _mode("single", aims, *covered, label="heal" if power.heals else label).but(**shown)
    if power.heals and aims == "token":
        yield _mode("self", "none").but(options={"target": who.id}, **shown)


def _ranged_modes(fight: Fight, who: Creature, weapon: Weapon) -> Iterator[Mode]:
    ammo, several = _ammo(fight, who, weapon), _several(fight, who, weapon)
    direct = (*ammo, *several, *_CALLS)
    lobbed = (*ammo, *several, _FIELDS["opening"], _FIELDS["no_sight"], _FIELDS["cover"])
    if weapon.gun:
        yield _mode("single", "token", *direct)
        if weapon.barrels > 1:
            yield _mode("both_barrels", "token", *direct)
        if weapon.action == "auto":
            yield _mode("burst", "token", *direct)
            rounds = _FIELDS["rounds"].but(minimum=FEWEST_BULLETS, default=FEWEST_BULLETS)
            length = _FIELDS["length"].but(maximum=weapon.increment)
            yield _mode("area", "point", *ammo, rounds, length, *_CALLS)
    elif weapon.kind == "flamethrower":
        yield _mode("single", "point", *direct, label="flame")
    elif weapon.kind == "rocket":
        yield _mode("single", "token", *direct, label="main_target")
        yield _mode("square", "point", *lobbed)
    else:
        yield _mode("single", "point", *lobbed, label="throw" if weapon.thrown else "square")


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
