"""Carried guns: each has an id of its own, and may draw on an item that the game system counts."""

from rules.core.fighter import Fighter

#: Before a gun's id, it names the sheet's resource that is a linked item's quantity.
STOCK = "stock:"


def stock_of(who: Fighter, gun: str) -> int | None:
    """The grenades or spare rounds in the gun's linked item. None if it has no such item."""
    if written := who.holdings.resources.get(STOCK + gun):
        return written[1]
    stored = who.token.sheet.get(STOCK + gun)
    return max(int(stored), 0) if isinstance(stored, int | float) else None


def set_stock(who: Fighter, gun: str, count: int) -> None:
    resources, key = who.holdings.resources, STOCK + gun
    before = resources[key][0] if key in resources else stock_of(who, gun) or 0
    resources[key] = (before, max(count, 0))
