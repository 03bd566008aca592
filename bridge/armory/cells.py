"""Reads one value as people type it: `4K6`, `12,5 m`, `40 ft`, `tak`, `SIM`."""

import math
import re
import unicodedata

from bridge.armory.problems import quoted
from rules.core.dice import Pool
from rules.core.errors import RulesError
from rules.core.geometry.units import METERS_IN, recognize
from rules.core.text import text

YES = {"true", "yes", "y", "1", "tak", "t", "prawda", "sim", "s", "verdadeiro", "v"}
NO = {"false", "no", "n", "0", "nie", "falsz", "nao", "falso", "f"}
_DASHES = str.maketrans("−–—‐", "----")
_NUMBER = re.compile(r"([+-]?[.,]?\d[\d., ]*(?:e[+-]?\d{1,3})?) ?(\D*)", re.ASCII)
_DICE = re.compile(r"\d* ?[dk] ?\d.*")


def fold(word: str) -> str:
    """Drops case, accents and punctuation: `Save DC` and `save_dc` fold alike."""
    return "_".join("".join(c if is_letter(c) else " " for c in _unaccented(word)).split())


def is_letter(character: str) -> bool:
    """Digits count, and so do the vowel and tone marks of scripts such as Thai."""
    is_mark = unicodedata.category(character)[0] == "M" and "\u0590" <= character < "\u2000"
    return character.isalnum() or is_mark


def _unaccented(word: str) -> str:
    """Only European accents go. The voicing marks of Japanese make another letter, and stay."""
    letters = unicodedata.normalize("NFKD", word).casefold().replace("ł", "l")
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


def simplified(cell: object) -> str:
    """In lower case and without accents, with plain hyphens and `x` for a times sign."""
    return _unaccented(_plain(cell)[:200]).replace("×", "x")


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
    # Books often give a length twice: `9 m (30 ft)`.
    amount, written = _number(re.sub(r"\(\d.{0,20}\)", "", cell) if isinstance(cell, str) else cell)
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
