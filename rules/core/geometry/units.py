"""A scene's unit is free text. Tables treat 5 ft as 1.5 m, so a foot is 0.3 m."""

import unicodedata

METERS_IN = {"m": 1.0, "ft": 0.3, "yd": 0.9}
_SPELLINGS = {
    "m": "m meter meters metre metres metr metry metrow metro metros mt mts",
    "ft": "ft ' \u2032 \u2019 foot feet pe pes stopa stopy stop",
    "yd": "yd yds yard yards jard jardy jardow jarda jardas",
}
_UNIT_OF = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}


def recognize(unit: str) -> str | None:
    """Finds the key in `METERS_IN` that `unit` spells, whatever its case, accents or full stop."""
    letters = unicodedata.normalize("NFD", unit.casefold().strip(" .\xa0"))
    return _UNIT_OF.get("".join(c for c in letters if not unicodedata.combining(c)))
