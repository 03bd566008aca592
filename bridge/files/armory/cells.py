"""Reads one value as people type it: `4K6`, `12,5 m`, `40 ft`, `tak`, `SIM`."""

import math
import re
import unicodedata

from bridge.files.armory.problems import quoted
from rules.core.dice import Pool
from rules.core.errors import RulesError
from rules.core.text import text
from rules.core.units import METERS_IN, recognize

YES = {"true", "yes", "y", "1", "tak", "t", "prawda", "sim", "s", "verdadeiro", "v"}
NO = {"false", "no", "n", "0", "nie", "falsz", "nao", "falso", "f"}
_DASHES = str.maketrans("−–—‐", "----")
_NUMBER = re.compile(r"([+-]?[.,]?\d[\d., ]*(?:e[+-]?\d{1,3})?) ?(\D*)", re.ASCII)
_DICE = re.compile(r"\d* ?[dk] ?\d.*")


def fold(word: str) -> str:
    """Drops case, accents and punctuation: `Save DC` and `save_dc` fold alike."""
    letters = unicodedata.normalize("NFKD", word).casefold().replace("ł", "l")
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))


def _plain(cell: object) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(cell)).translate(_DASHES).lower().split())


def is_blank(cell: object) -> bool:
    return isinstance(cell, str) and not cell.strip()


def is_dash(cell: object) -> bool:
    """A table's usual way to say that a figure does not apply."""
    return _plain(cell) == "-"


def words(cell: object) -> str:
    """Text as typed, on one line, with accents joined to their letters."""
    line = re.sub(r"\s", " ", unicodedata.normalize("NFC", str(cell))).strip()
    if any(unicodedata.category(c) == "Cc" for c in line):
        raise RulesError(text("armory.control", value=quoted(line)))
    return line


def notation(cell: object) -> str:
    """Dice such as `3K6 / 2k6` become `3d6/2d6`. Other text is left for the ruleset to judge."""
    parts = [part.strip() for part in _plain(cell).split("/")]
    if all(map(_DICE.fullmatch, parts)):
        return "/".join(str(Pool.parse(part)) for part in parts)
    return words(cell)


def flag(cell: object) -> bool:
    word = fold(str(cell))
    if word not in YES | NO or _plain(cell).startswith("-"):
        raise RulesError(text("armory.not_flag", value=quoted(cell)))
    return word in YES


def whole(cell: object) -> int:
    """A multiplier may keep its sign: `×3`."""
    amount, rest = _number(re.sub(r"^\s*[xX×]", "", cell) if isinstance(cell, str) else cell)
    if rest or not amount.is_integer():
        raise RulesError(text("armory.not_whole", value=quoted(cell)))
    return int(amount)


def length(cell: object, unit: str = "m") -> float:
    """In meters. A unit in the cell outranks `unit`, which is its column's."""
    amount, written = _number(cell)
    return round(amount * METERS_IN[unit_named(written) if written else unit], 6)


def unit_named(written: str) -> str:
    if unit := recognize(written):
        return unit
    raise RulesError(text("armory.unit", value=quoted(written)))


def _number(cell: object) -> tuple[float, str]:
    """The number that a cell starts with, and the letters after it."""
    not_number = RulesError(text("armory.not_number", value=quoted(cell)))
    match = _NUMBER.fullmatch(_plain(cell)[:100])
    if not match or len(match[0]) == 100:
        raise not_number
    digits = match[1].strip()
    try:
        amount = float(_ungrouped(digits) if isinstance(cell, str) else digits)
    except ValueError:
        raise not_number from None
    if not math.isfinite(amount):
        raise not_number
    return amount, match[2].strip()


def _ungrouped(digits: str) -> str:
    """Without thousands marks, and with a decimal point."""
    if match := re.fullmatch(r"([+-]?[1-9]\d{0,2})([.,])(\d{3})", digits):
        front, mark, back = match.groups()
        small = digits.rstrip("0").removesuffix(mark) if back.endswith("0") else f"{digits}0"
        raise RulesError(text("armory.ambiguous", value=digits, large=front + back, small=small))
    grouped = re.fullmatch(r"([+-]?[1-9]\d{0,2}([., ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?", digits)
    if grouped:
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    return digits.replace(",", ".")
