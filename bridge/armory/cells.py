"""Reads one value as people type it: `4K6`, `12,5 m`, `40 ft`, `tak`, `SIM`."""

import math
import re
import unicodedata
from contextlib import suppress

from rules.core.dice import Pool
from rules.core.errors import RulesError
from rules.core.geometry.units import METERS_IN, recognize
from rules.core.text import text

YES = {"true", "yes", "y", "1", "tak", "t", "prawda", "sim", "s", "verdadeiro", "v"}
NO = {"false", "no", "n", "0", "nie", "falsz", "nao", "falso", "f"}
FOOTNOTE_MARKS = " *†‡¹²³⁴⁵⁶⁷⁸⁹"
MAX_ID = 64
_DASHES = str.maketrans("−–—‐", "----")
_NUMBER = re.compile(r"([+-]?[.,]?\d[\d., ]{0,50}(?:e[+-]?\d{1,3})?) ?(\D*)", re.ASCII)
_DICE = re.compile(r"\d* ?[dk] ?\d.*")


def quoted(value: object) -> str:
    """Gives enough of a value to find it by, on one line."""
    shown = "".join(c if c.isprintable() else " " for c in str(value)[:61])
    return shown if len(shown) <= 60 else f"{shown[:60]}…"


def fold(word: object) -> str:
    """Drops case, accents and punctuation: `Save DC` and `save_dc` fold alike."""
    return "_".join("".join(c if _is_letter(c) else " " for c in simplified(word)).split())


def simplified(cell: object) -> str:
    """Drops case, spare spaces and European accents, and makes every dash a hyphen."""
    letters = unicodedata.normalize("NFKD", str(cell)).casefold().replace("ł", "l")
    # The voicing marks of Japanese make another letter, so they stay.
    letters = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))
    return " ".join(letters.translate(_DASHES).split())


def _is_letter(character: str) -> bool:
    """Whether it is a letter, a digit, or a vowel or tone mark of a script such as Thai."""
    is_mark = unicodedata.category(character)[0] == "M" and "\u0590" <= character < "\u2000"
    return character.isalnum() or is_mark


def is_dash(cell: object) -> bool:
    """Whether a cell is a dash, a table's usual way to say that a figure does not apply."""
    return simplified(cell) == "-"


def words(cell: object) -> str:
    """Reads text as typed, on one line, with accents joined to their letters."""
    line = re.sub(r"\s", " ", unicodedata.normalize("NFC", str(cell))).strip()
    if any(unicodedata.category(c) == "Cc" for c in line):
        raise RulesError(text("armory.control", value=quoted(line)))
    return line


def gear_id(cell: object) -> str:
    gear = words(cell).lower()
    allowed = all(_is_letter(c) or c in "_ +-" for c in gear)
    if not (allowed and gear[:1].isalnum() and len(gear) <= MAX_ID):
        raise RulesError(text("armory.bad_id", value=quoted(cell), limit=MAX_ID))
    return gear


def notation(cell: object) -> str:
    """Turns dice such as `3K6 / 2k6` into `3d6/2d6`, and leaves other text to the ruleset."""
    parts = [part.strip() for part in simplified(cell).split("/")]
    if all(map(_DICE.fullmatch, parts)):
        return "/".join(str(Pool.parse(part)) for part in parts)
    return words(cell)


def flag(cell: object) -> bool:
    if fold(cell) not in YES | NO or simplified(cell).startswith("-"):
        raise RulesError(text("armory.not_flag", value=quoted(cell)))
    return fold(cell) in YES


def whole(cell: object) -> int:
    """Reads a count. A multiplier may keep its sign: `×3`."""
    amount, rest = _number(cell, besides="^[x×]")
    if rest or not amount.is_integer():
        raise RulesError(text("armory.not_whole", value=quoted(cell)))
    return int(amount)


def length(cell: object, unit: str) -> float:
    """Reads a length into meters. A unit in the cell outranks `unit`, which is its column's."""
    # Books often give a length twice: `9 m (30 ft)`.
    amount, written = _number(cell, besides=r"\(\d.{0,20}\)")
    if not (known := recognize(written or unit or "m")):
        raise RulesError(text("armory.unit", value=quoted(written or unit)))
    return round(amount * METERS_IN[known], 6)


def _number(cell: object, besides: str) -> tuple[float, str]:
    """Splits a cell, less what matches `besides`, into its number and the letters after it."""
    if match := _NUMBER.fullmatch(re.sub(besides, "", simplified(cell)).strip()):
        with suppress(ValueError):
            amount = float(_ungrouped(match[1].strip()) if isinstance(cell, str) else match[1])
            if math.isfinite(amount):
                return amount, match[2].strip()
    raise RulesError(text("armory.not_number", value=quoted(cell)))


def _ungrouped(digits: str) -> str:
    """Drops thousands marks, and makes a decimal comma a point."""
    if match := re.fullmatch(r"([+-]?[1-9]\d{0,2})([.,])(\d{3})", digits):
        front, mark, back = match.groups()
        small = digits.rstrip("0").removesuffix(mark) if back.endswith("0") else f"{digits}0"
        raise RulesError(text("armory.ambiguous", value=digits, large=front + back, small=small))
    grouped = re.fullmatch(r"([+-]?[1-9]\d{0,2}([., ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?", digits)
    if grouped:
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    return digits.replace(",", ".")
