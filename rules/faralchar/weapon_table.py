"""Weapon tables as d20 books print them: `19-20/x3`, `S, A`, `15 box`."""

import re
from collections.abc import Collection, Mapping

from rules.core.errors import RulesError
from rules.core.text import text
from rules.core.weapon_table import WeaponTable, listed
from rules.faralchar import table_rows

#: The armory's keys that a cell sets. See `CellReader`.
CellKeys = dict[str, object] | None

_CRITICAL = re.compile(r"(?:(\d\d)(?: ?- ?20|\+)?)?[ /,;(]*(?:x ?(\d+)|(\d+) ?x|(?<=/)(\d+))?\)?")
#: The fastest first.
_RATES = {
    "auto": "a, fa, auto, full auto, automatic, automatyczna, automatyczny, samoczynna, ciagly, "
    "automatica, automatico",
    "semi": "s, sa, semi, semi auto, semiauto, semi automatic, semiautomatic, samopowtarzalna, "
    "samopowtarzalny, polautomatyczna, polautomatyczny, semi automatica, semiautomatica, "
    "semi automatico, semiautomatico",
    "single": "single, single shot, ss, 1, bolt, pump, jednostrzalowa, jednostrzalowy, "
    "pojedynczy, powtarzalna, powtarzalny, tiro unico, unico, simples",
}
#: F11: only a box is changed whole. The rest are loaded round by round.
_FEEDS = {
    "box": "box, mag, magazine, clip, drum, magazynek, pudelkowy, caixa, pente, carregador",
    "belt": "belt, linked, tasma, cinta, fita",
    "loose": "cyl, cylinder, int, internal, tube, beben, bebenek, wewn, wewnetrzny, cil, "
    "cilindro, tambor, interno",
    "filler": "rd, rds, round, rounds, shots, shells, typically, naboi, naboje, nabojow, balas, "
    "tiros",
}
#: What a belt holds where a table gives no length. The figure is our own.
BELT_ROUNDS = 50
_SIZES = {
    "diminutive": "dim, drobna, diminuta",
    "tiny": "malutka, miuda",
    "small": "sm, sml, mala, peq, pequena",
    "medium": "med, medium-size, medium-sized, sr, srednia, media",
    "large": "lg, lrg, duza",
    "huge": "wielka",
    "gargantuan": "garg, olbrzymia, imensa",
}
_FIRE = listed("fire, ogien, ognia, fogo")
#: These make no difference to the rules.
_PHYSICAL = listed(
    "ballistic, piercing, slashing, bludgeoning, concussion, p, s, b, balistyczne, klute, ciete, "
    "obuchowe, balistico, balistica, perfurante, perfuracao, cortante, corte, concussao, impacto"
)
_KINDS = {
    "flamethrower": "flamethrower, flame thrower, miotacz ognia, lanca-chamas",
    "rocket": "rocket, rpg, bazooka, rakiet, rakieta, bazuka, foguete, foguetes, bazuca",
    "launcher": "launcher, granatnik, lancador, lanca-granadas",
    "grenade": "grenade, granat, granada",
    "shotgun": "shotgun, sawed-off, sawn-off, strzelba, srutowka, obrzyn, escopeta, espingarda",
}
_FIREARMS = listed(
    "pistol, handgun, revolver, rifle, carbine, smg, submachine gun, machine gun, assault rifle, "
    "longarm, pm, pistolet, rewolwer, karabin, karabinek, pistola, fuzil, carabina, "
    "metralhadora"
)


def _meaning(word: str, meanings: Mapping[str, str]) -> str | None:
    return next((meaning for meaning, words in meanings.items() if word in listed(words)), None)


def _parts(cell: str) -> list[str]:
    parts = re.split(r"[,;/+&]| (?:or|and|lub|i|ou|e) ", cell)
    return [part.strip(" .").replace("-", " ") for part in parts]


def _critical(cell: str, _: Collection[str]) -> CellKeys:
    """Reads `19-20/x3`. A bare number is a threat from 11 up, and below that a multiplier."""
    if cell in ("none", "brak", "nenhum"):
        return {}
    if double := re.fullmatch(r"x(\d+)/x\d+", cell):
        return {"crit": double[1], "note": text("faralchar.table.first_critical")}
    if cell == "10" or not (match := _CRITICAL.fullmatch(cell)):
        return None
    figures = {"threat": match[1], "crit": match[2] or match[3] or match[4]}
    return {key: figure for key, figure in figures.items() if figure} or None


def _rate_of_fire(cell: str, _: Collection[str]) -> CellKeys:
    """Takes the fastest of the rates listed."""
    rates = {_meaning(part, _RATES) for part in _parts(cell)}
    return None if None in rates else {"action": next(rate for rate in _RATES if rate in rates)}


def _magazine(cell: str, columns: Collection[str]) -> CellKeys:
    """Reads `15 box`. Beside a column of capacities, `1` and `0` mean yes and no."""
    counted = "capacity" in columns
    return None if cell == "0" or (cell == "1" and counted) else _capacity(cell, counted)


def _capacity(cell: str, counted_elsewhere: bool = False) -> CellKeys:
    counts = re.findall(r"-?\d+", cell)
    feeds = {_meaning(word, _FEEDS) for word in re.findall(r"[^\W\d]+", cell)} - {"filler"}
    if len(counts) > 1 or len(feeds) > 1 or None in feeds or not (counts or feeds):
        return None
    figures: dict[str, object] = {"capacity": counts[0]} if counts else {}
    if feeds == {"belt"} and not counts and not counted_elsewhere:
        note = text("faralchar.table.belt", rounds=BELT_ROUNDS)
        figures = {"capacity": BELT_ROUNDS, "note": note}
    return figures | {"magazine": feeds == {"box"}} if feeds else figures


def _misfire(cell: str, _: Collection[str]) -> CellKeys:
    """Takes the top of a range such as `1-2`, and passes over a radius after it: `(5 ft.)`."""
    match = re.fullmatch(r"(?:1 ?- ?)?(\d+)(?: ?\(.*\))?", cell)
    return {"misfire": match[1]} if match else None


def _to_hit(cell: str, _: Collection[str]) -> CellKeys:
    """Reads a stat line's `+16/+11`."""
    first, *further = cell.split("/")
    return {"to_hit": first, "strikes": 1 + len(further)} if further else None


def _range(cell: str, _: Collection[str]) -> CellKeys:
    if cell in ("touch", "dotyk", "toque"):
        return {"range": "1.5 m"}
    return {"kind": "melee"} if cell in ("melee", "wrecz", "corpo a corpo") else None


def _size(cell: str, _: Collection[str]) -> CellKeys:
    return {"size": size} if (size := _meaning(cell.rstrip("."), _SIZES)) else None


def _damage_type(cell: str, _: Collection[str]) -> CellKeys:
    parts = _parts(cell)
    if all(part in _FIRE or part in _PHYSICAL for part in parts):
        return {"fire": True} if any(part in _FIRE for part in parts) else {}
    raise RulesError(text("faralchar.table.damage_type", value=cell[:60]))


def _damage(cell: str, columns: Collection[str]) -> CellKeys:
    """Reads dice that are followed by their type: `3d6 fire`."""
    dice, _, kind = cell.rpartition(" ")
    if kind in _FIRE or kind in _PHYSICAL:
        return {"damage": dice, **(_damage_type(kind, columns) or {})}
    return None


def _kind(cell: str, columns: Collection[str]) -> CellKeys:
    """Reads a weapon's kind, or the type of its damage, which some books also head `Type`."""
    if cell in _FIREARMS:
        return {"kind": "firearm"}
    if all(part in _FIRE or part in _PHYSICAL for part in _parts(cell)):
        return _damage_type(cell, columns)
    return {"kind": kind} if (kind := _meaning(cell, _KINDS)) else None


def _blast(cell: str, _: Collection[str]) -> CellKeys:
    if match := re.fullmatch(r"(.+?) ?(?:/|, |;) ?(?:dc|st|cd)? ?(\d+)", cell):
        return {"radius": match[1], "save_dc": match[2]}
    raise RulesError(text("faralchar.table.blast", value=cell[:60]))


TABLE = WeaponTable(
    headings={
        "kind": "Weapon Type, Rodzaj broni, Typ broni, Tipo de arma",
        "damage": "Dmg, Obrażenia, OBR, Dano",
        "damage_type": "Dmg Type, Typ obrażeń, Rodzaj obrażeń, Tipo de dano",
        "crit": "Critical, Critical Hit, Multiplier, Crit Multiplier, Critical Multiplier, Krytyk, "
        "Kryt, Krytyczne, Trafienie krytyczne, Mnożnik, Crítico, Decisivo, Multiplicador",
        "threat": "Threat Range, Crit Range, Critical Range, Zagrożenie, Zakres zagrożenia, "
        "Ameaça, Margem de ameaça",
        "increment": "Range Increment, Range Inc, Range, Rng, Przyrost zasięgu, Przyrost, Zasięg, "
        "Incremento de distância, Incremento de alcance, Incremento, Alcance, Distância",
        "action": "Rate of Fire, Rate, RoF, Fire Mode, Firing Mode, Szybkostrzelność, Tryb ognia, "
        "Cadência de tiro, Cadência, Taxa de tiro, Modo de disparo, Ação",
        "magazine": "Mag, Clip, Magazine Size, Magazynek, Pente, Carregador",
        "capacity": "Magazine Capacity, Uses, Shots, Rounds, Pojemność, Pojemność magazynka, "
        "Naboje, Capacidade, Tiros",
        "size": "Rozmiar, Wielkość, Tamanho",
        "barrels": "Lufy, Liczba luf, Canos",
        "sniper": "Snajperska, Snajperka, Precisão",
        "radius": "Burst Radius, Blast Radius, Promień, Promień wybuchu, Raio, Raio de explosão",
        "save_dc": "Reflex DC, DC, ST, ST Refleksu, ST rzutu obronnego, CD, CD de Reflexos",
        "blast": "Burst / Reflex DC, Radius / DC, Promień / ST, Raio / CD",
        "attack_bonus": "Attack, To Hit, Premia do ataku, Atak, Bônus de ataque, Ataque",
        "reload": "Reload Time, Przeładowanie, Czas przeładowania, Recarga, Tempo de recarga",
        "fire": "Ogień, Fogo",
        "misfire": "Niewypał, Falha, Engasgo",
        "reach": "Zasięg ciosu, Alcance do golpe",
        "cone": "Stożek",
    },
    vague_headings={
        "kind": "Type, Type2, Typ, Rodzaj, Tipo",
        "capacity": "Ammo, Amunicja, Munição",
        "name": "Simple Weapons, Martial Weapons, Exotic Weapons, Melee Weapons, "
        "Broń prosta, Broń żołnierska, Broń egzotyczna, "
        "Armas simples, Armas comuns, Armas exóticas",
    },
    readers={
        "kind": _kind,
        "damage": _damage,
        "crit": _critical,
        "threat": lambda cell, columns: None if cell.isdigit() else _critical(cell, columns),
        "action": _rate_of_fire,
        "magazine": _magazine,
        "capacity": lambda cell, _: _capacity(cell),
        "misfire": _misfire,
        "size": _size,
        "to_hit": _to_hit,
        "range": _range,
        "increment": _range,
        "damage_type": _damage_type,
        "blast": _blast,
    },
    rule_words="magazine, capacity, reload, save, reflex, dc, dr, magazynek, magazynka, "
    "pojemność, st, capacidade, recarga, cd, rd",
    # Where a book gives two sizes' damage, the Medium one counts. In Polish, M stands for Small.
    harmless_headings="Purchase DC, ST zakupu, CD de compra, CD da compra, Dmg (S), Damage (S), "
    "Dano (P), OBR (M), Obrażenia (M)",
    flags={"sniper": "sniper, snajperski, snajperska, snajperka, wyborowy, de precisão"},
    kinds=_KINDS,
    finish=table_rows.finish,
    # What has a blast may be a grenade, a launcher or a rocket, so the table must say.
    usual_kind=lambda keys: None if "radius" in keys else "firearm",
)
