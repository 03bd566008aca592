"""C12: grenades and a launcher's rounds are counted only where a number was given for them."""

from rules.core import Fact
from rules.core.resolution.stock import set_stock, stock_of
from rules.core.text import Text, text
from rules.cyberdark.settings import Character, Gunfight, Weapon


class Count(Fact):
    """Stored under the weapon's id. A linked item's quantity takes its place."""

    kind = "count"
    on_actor = True

    left: int

    def label(self) -> Text:
        return text("cyberdark.fact.count", count=self.left)


def left(fight: Gunfight, who: Character, weapon: Weapon) -> int | None:
    if not weapon.explodes:
        return None
    if (stock := stock_of(who, weapon.id)) is not None:
        return stock
    stored = fight.memory.recall(Count, who, weapon.id)
    return stored.left if stored else None


def store(fight: Gunfight, who: Character, weapon: Weapon, count: int | None) -> None:
    if stock_of(who, weapon.id) is not None:
        if count is not None:
            set_stock(who, weapon.id, count)
    elif count is None:
        fight.memory.forget(Count, who, weapon.id)
    else:
        fight.memory.remember(Count(left=count), who, weapon.id)


def require_one(fight: Gunfight, who: Character, weapon: Weapon) -> None:
    if left(fight, who, weapon) == 0:
        fight.require(False, "C12", text("cyberdark.refuse.none_left", weapon=weapon.label))


def spend_one(fight: Gunfight, who: Character, weapon: Weapon) -> None:
    if count := left(fight, who, weapon):
        store(fight, who, weapon, count - 1)
        fight.note("C12", text("cyberdark.fact.count", count=count - 1), secret=who)
