"""Reads and writes a gun's stock: the count of the game system's item that the gun uses up."""

from rules.core.fighter import Fighter
from rules.core.scene.snapshot import stock_key


def stock_of(who: Fighter, gun: str) -> int | None:
    """Gives the grenades or spare rounds in the gun's item, or None if it has no such item."""
    key = stock_key(gun, who.holdings.guns.get(gun))
    if written := who.holdings.resources.get(key):
        return written[1]
    stored = who.token.sheet.get(key)
    return max(int(stored), 0) if isinstance(stored, int | float) else None


def set_stock(who: Fighter, gun: str, count: int) -> None:
    resources, key = who.holdings.resources, stock_key(gun, who.holdings.guns.get(gun))
    before = resources[key][0] if key in resources else stock_of(who, gun) or 0
    resources[key] = (before, max(count, 0))
