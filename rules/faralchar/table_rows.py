"""Tells a weapon table's blades from its guns, and fits each row's figures to its kind."""

import re

from rules.core.text import text
from rules.core.weapon_table import TableRow, listed

#: A row with any of these figures is no blade and no bow.
_OF_GUNS = {"capacity", "action", "magazine", "radius"}
_OF_BLADES = {"reach", "two_handed", "natural", "strikes"}
_MELEE = "melee, unarmed, wrecz, biala, corpo a corpo, desarmado, desarmados"
_TWO_HANDED = "two handed, dwureczna, dwureczne, duas maos"
_RANGED = "ranged, dystansowa, dystansowe, a distancia"
_BLADES = (
    "sword, longsword, greatsword, rapier, scimitar, katana, machete, dagger, knife, axe, club, "
    "mace, hammer, spear, miecz, szabla, sztylet, noz, topor, maczuga, mlot, wlocznia, espada, "
    "adaga, faca, machado, clava, maca, martelo"
)
_BOWS = (
    "bow, longbow, shortbow, crossbow, sling, arrows, bolts, luk, kusza, proca, arco, besta, funda"
)
#: The SRD marks its reach weapons only with a footnote. Their reach is in meters.
_LONG = {"longspear, glaive, guisarme, lance, ranseur, chain spiked, spiked chain": 3, "whip": 4.5}
#: A raised footnote mark is pasted as a plain digit, so that 1d6³ becomes 1d63.
_MARKED_DICE = re.compile(r"(\d+d(?:[23468]|1[02]))[1-9]")


def _says(words: str, signs: str) -> bool:
    return any(re.search(rf"\b{sign}\d?\b", words) for sign in listed(signs))


def finish(row: TableRow) -> bool:
    """Mends the row's figures. Returns False for a weapon that the rules cannot play."""
    figures = row.figures
    if "kind" not in figures and _OF_GUNS.isdisjoint(figures):
        has_guns = not _OF_GUNS.isdisjoint(row.columns)
        if _says(row.words, _BOWS) or (_says(row.caption, _RANGED) and not has_guns):
            row.notes.append(text("faralchar.table.passed_over", name=row.name))
            return False
        if _says(row.caption, _MELEE):
            figures["kind"] = "melee"
        elif _says(row.words, _BLADES) or not _OF_BLADES.isdisjoint(figures):
            figures["kind"] = "melee"
            row.notes.append(text("armory.guessed", name=row.name, key="kind", value="melee"))
    if figures.get("kind") == "melee":
        _as_a_blade(row)
    elif figures.get("kind") == "power":
        _rename(row, "increment", "range")
    else:
        _rename(row, "range", "increment")
        _rename(row, "to_hit", "attack_bonus")
    return True


def _rename(row: TableRow, key: str, meant: str) -> None:
    """Reads a heading such as `Range` as the key that it stands for in this kind of weapon."""
    if key in row.figures and meant not in row.figures:
        row.figures[meant] = row.figures.pop(key)


def _as_a_blade(row: TableRow) -> None:
    figures, notes, name = row.figures, row.notes, row.name
    if any([figures.pop("increment", None), figures.pop("range", None)]):
        notes.append(text("faralchar.table.not_thrown", name=name))
    if "to_hit" in figures and "natural" not in row.columns:
        notes.append(text("faralchar.table.whole_bonus", name=name, bonus=figures["to_hit"]))
    damage, double, _ = str(figures.get("damage")).partition("/")
    if double:
        figures["damage"] = damage
        notes.append(text("faralchar.table.double", name=name))
    if marked := _MARKED_DICE.fullmatch(damage):
        figures["damage"] = marked[1]
        notes.append(text("faralchar.table.footnote", name=name, value=damage, damage=marked[1]))
    if _says(row.caption, _MELEE) and "name" in figures:
        figures["name"] = re.sub(r"(?<=[a-z])[\d¹²³⁴-⁹]$", "", figures["name"])
    if _says(row.caption, _TWO_HANDED):
        figures.setdefault("two_handed", True)
    for signs, reach in () if "reach" in row.columns else _LONG.items():
        if _says(row.words, signs):
            figures["reach"] = reach
            notes.append(text("armory.guessed", name=name, key="reach", value=reach))
