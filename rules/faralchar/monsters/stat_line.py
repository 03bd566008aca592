"""Reads a stat line as 3.5's and Pathfinder's books print it, in any of the three languages."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NoReturn

from rules.core import Pool
from rules.core.errors import RulesError, errors_in, validated
from rules.core.text import Text, text
from rules.faralchar.gear import Weapon
from rules.faralchar.monsters.routines import OwnWeapons, own_weapons

LONGEST = 1000
#: What each further attack with a held weapon loses (F7).
STEP = 5

#: Dashes, footnote marks, soft hyphens, and the times sign of a PDF's Symbol font.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"*": "", "\u00ad": "", "\uf0d7": "x"}
)
_OR, _AND = "or|lub|albo|ou", "and|plus|i|oraz|e"
_MELEE = "melee|(?:w walce )?wręcz|corpo[ -]a[ -]corpo"
_RANGED = (
    r"ranged|touch|incorporeal|dystans\w*|na dystans|dotyk\w*|(?:[àa] )?dist[âa]ncia|(?:de )?toque"
)
_FIRE = "fire|ogie[ńn]|(?:od )?ognia|(?:de )?fogo"
_ENERGY = (
    "cold|acid|electricity|sonic|(?:od )?(?:zimna|kwasu|elektryczności)"
    "|(?:de )?(?:frio|ácido|eletricidade)"
)


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


#: A book that prints both lines has the single attack first.
_FULL_ATTACK = _pattern(r"^.*\b(?:full at(?:tac)?k|(?:całkowity|pełny) atak|ataque total):?")
_HEADING = _pattern(rf"^(?:attacks?|atk|atak|ataque|{_MELEE}|(?P<ranged>{_RANGED}))(?::|(?= ))")
_JOINT = _pattern(rf"^[ ,;.]*(?:(?P<word>{_OR}|{_AND}) )?")
#: A bonus has its sort, its damage or a joint after it. The +1 of "+1 longsword" has none.
_ATTACK = _pattern(
    r"(?<![\d/])(?P<bonus>[+-] ?\d+(?: ?/ ?[+-] ?\d+)*)"
    rf"(?P<sort>(?: (?:{_MELEE}|{_RANGED})\b)*)"
    rf"(?: ?\((?P<damage>(?:[^()]|\([^()]*\))*)\)|(?= ?(?:$|[,;.]|(?:{_OR}|{_AND}) )))"
    # The epic monsters have their sort after the damage.
    rf"(?P<late>(?: (?:{_MELEE}|{_RANGED}))+(?= ?(?:$|[,;.]|(?:{_OR}|{_AND}) )))?"
)
_COUNT = _pattern(r"^(\d+) ?[x×]? (?=\D)")
_DICE = r"\d*[dk]\d+(?: ?[+-] ?\d+(?![dk\d]))?"
_DAMAGE = _pattern(rf"(?:(?:dano|obrażenia):? )?({_DICE})(?P<fire> (?:{_FIRE})\b)?")
#: What may follow the damage dice, by the weapon's key that it gives.
_DETAILS = {
    "threat": _pattern(r"(?:\bde[cs]\w*\.?:? ?)?(?<![\d+-])(\d+) ?- ?20\b"),
    "crit": _pattern(r"(?:\bde[cs]\w*\.?:? ?|/20)?(?<![a-z])[x×] ?(\d+)"),
    "fire_dice": _pattern(rf"(?:\+|plus|mais|and) ?({_DICE}) (?:{_FIRE})\b"),
    "extra_dice": _pattern(
        rf"(?:\+|plus|mais|and) ?({_DICE})(?: (?:{_FIRE}|{_ENERGY})\b|(?= ?(?:$|[,;/]|plus )))"
    ),
    "reach": _pattern(r"(?:reach |zasięg |alcance )?(\d+(?:[.,]\d+)?) ?(m|ft)\b\.?"),
}
_NUMBERS = ("to_hit", "strikes", "threat", "crit", "reach")
#: Dice that come off an ability score are no hit points.
_ABILITY = _pattern(r" ?(?:points? of )?(?:str|dex|con|int|wis|cha)")


@lru_cache(maxsize=256)
def read(line: str) -> OwnWeapons:
    """Reads the melee attacks. A dash stands for none. Raises for a line that makes no sense."""
    if len(line) > LONGEST:
        raise RulesError(text("core.cause.too_long", figure=LONGEST))
    line = _FULL_ATTACK.sub("", " ".join(line.translate(_PLAIN).split())).strip()
    if line == "-":
        return OwnWeapons()
    notes: list[Text] = []
    routines: list[list[Weapon]] = [[]]
    for name, is_alternative, is_melee, attack in _attacks(line, notes):
        if is_alternative:
            routines.append([])
        with errors_in(name):
            figures = _figures(name, attack["damage"], notes) if is_melee else None
            if figures is None:
                notes.append(text("faralchar.stat_line.passed_over", what=name))
            else:
                routines[-1] += _weapons(name, attack["bonus"], figures, first=not routines[-1])
    if not any(routines):
        raise RulesError(text("faralchar.stat_line.no_melee"))
    return own_weapons(map(_held_if_alone, routines), notes)


def _weapon(figures: dict[str, Any]) -> Weapon:
    """Checks a weapon. An error names its key as the weapon form does, since a line has no keys."""
    try:
        return validated(Weapon, figures)
    except RulesError as error:
        cause = error.text
        if cause.key != "core.error.invalid" or (key := cause.values["name"]) not in _NUMBERS:
            raise
        label = text(f"faralchar.gear.{key}")
        raise RulesError(cause.but(values=cause.values | {"name": label})) from None


def _attacks(line: str, notes: list[Text]) -> Iterator[tuple[str, bool, bool, re.Match[str]]]:
    """Yields each attack's name, whether it begins another routine, and whether it is melee."""
    end, under_ranged = 0, False
    for attack in _ATTACK.finditer(line):
        before, end = line[end : attack.start()], attack.end()
        joint = _JOINT.match(before)
        assert joint
        word, name = (joint["word"] or "").casefold(), before[joint.end() :].strip(" ,:")
        heading = _HEADING.match(name)
        if heading:
            under_ranged, name = bool(heading["ranged"]), name[heading.end() :].strip()
        if re.search(_DICE, name):
            _wrong("bonus", name)
        if not re.search(r"[^\W\d]", name) or (word and before == line[: attack.start()]):
            _wrong("name", before + attack[0])
        is_alternative = bool(heading) or word in _OR.split("|") or (not word and ";" in joint[0])
        sort = attack["sort"] + (attack["late"] or "")
        is_ranged = under_ranged or re.search(_RANGED, sort, re.IGNORECASE)
        yield name, is_alternative, not is_ranged, attack
    rest = _JOINT.sub("", line[end:]).strip(" .")
    if end and re.fullmatch(f"{_OR}|{_AND}", rest, re.IGNORECASE):
        _wrong("name", rest)
    if not end or re.search(r"[\d()]", rest):
        _wrong("damage" if re.search(r"[+-]\d+ ", rest) else "bonus", rest)
    if rest:
        notes.append(text("faralchar.stat_line.passed_over", what=rest))


def _wrong(field: str, part: str) -> NoReturn:
    raise RulesError(text(f"faralchar.stat_line.wrong_{field}", part=part[:60]))


def _figures(name: str, damage: str | None, notes: list[Text]) -> dict[str, Any] | None:
    """Reads what is in an attack's brackets. Gives None if that is no dice of damage."""
    if not damage or not damage.strip():
        _wrong("damage", name)
    dice = _DAMAGE.match(damage := damage.strip())
    if not dice and re.match(r"\d*[dk](?![^\W\d])|[+-]", damage, re.IGNORECASE):
        _wrong("damage", damage)
    if not dice or _ABILITY.match(damage, dice.end()):
        return None
    try:
        figures: dict[str, Any] = {"damage": str(Pool.parse(dice[1])), "fire": bool(dice["fire"])}
    except RulesError:
        _wrong("damage", damage)
    rest = damage[dice.end() :]
    for key, pattern in _DETAILS.items():
        if key == "fire_dice" and figures["fire"]:
            continue  # All of its damage is fire, and resistance comes off it once.
        if found := pattern.search(rest):
            figures[key] = _meters(*found.groups()) if key == "reach" else found[1]
            rest = rest.replace(found[0], "", 1)
    if re.match(r"[ ,;]*(?:[/x×] ?\d|[+-](?! ?(?:[^\W\d]{2}|\d+[dk])))|[^\W_]", rest):
        _wrong("damage", damage)
    if rest := rest.strip(" ,;/"):
        notes.append(text("faralchar.stat_line.passed_over", what=f"{name} ({rest})"))
    return figures


def _meters(length: str, unit: str) -> float:
    return round(float(length.replace(",", ".")) * (1 if unit.lower() == "m" else 0.3), 2)


def _weapons(name: str, bonus: str, figures: dict[str, Any], first: bool) -> list[Weapon]:
    """Makes one attack's weapons. Any but a routine's first strikes as a natural weapon does."""
    bonuses = [int(one) for one in bonus.replace(" ", "").split("/")]
    if bonuses != sorted(bonuses, reverse=True):
        _wrong("bonus", bonus)
    counted = _COUNT.match(name)
    times, name = (int(counted[1]), name[counted.end() :]) if counted else (1, name)
    figures |= {"kind": "melee", "name": name[0].upper() + name[1:]}
    in_steps = bonuses == [bonuses[0] - STEP * place for place in range(len(bonuses))]
    if first and times == 1 and len(bonuses) > 1 and in_steps:
        return [_weapon(figures | {"to_hit": bonuses[0], "strikes": len(bonuses)})]
    figures["natural"] = "primary" if first else "secondary"
    return [
        _weapon(figures | {"to_hit": to_hit, "strikes": times * strikes})
        for to_hit, strikes in Counter(bonuses).items()
    ]


def _held_if_alone(routine: list[Weapon]) -> list[Weapon]:
    """Takes a lone attack for a held weapon's, since a line does not say which it is."""
    is_alone = len(routine) == 1 and routine[0].strikes == 1
    return [routine[0].but(natural=None)] if is_alone else routine
