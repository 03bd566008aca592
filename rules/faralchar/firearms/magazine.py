"""F11: the bullets in a weapon, and those to spare. A power's uses (M3) are counted as bullets."""

from rules.core import Fact
from rules.core.common import jams
from rules.core.outcome.trace import HOUSE_RULE
from rules.core.resolution.stock import set_stock, stock_of
from rules.core.text import Text, text
from rules.faralchar.settings import Creature, Fight, Weapon


class Rounds(Fact):
    """A weapon's bullets. Without this fact it is full, with unlimited spare ammunition."""

    kind = "rounds"
    on_actor = True

    #: Null for grenades, which are only counted as `spare`, and only if the GM gives a number.
    loaded: int | None = None
    spare: int | None = None

    def label(self) -> Text:
        counts = {"loaded": self.loaded, "spare": self.spare}
        parts = [text(f"faralchar.{key}", count=n) for key, n in counts.items() if n is not None]
        return text("faralchar.list", parts=parts)


_FULL = Rounds()


class Reloading(Fact):
    """The full rounds paid towards a weapon's reload that takes several."""

    kind = "reloading"

    paid: int


class HiddenReloading(Reloading):
    """The same for a hidden token. On the scene, its key would name the weapon."""

    kind = "hidden_reloading"
    on_actor = True


def rounds_paid(fight: Fight, who: Creature, weapon: Weapon) -> int:
    """Counts the full rounds that `who` has paid towards reloading the weapon."""
    begun = (fight.memory.recall(kind, who, weapon.id) for kind in (Reloading, HiddenReloading))
    return max(fact.paid if fact else 0 for fact in begun)


def _stored(fight: Fight, who: Creature, weapon: Weapon) -> Rounds:
    return fight.memory.recall(Rounds, who, weapon.id) or _FULL


def loaded(fight: Fight, who: Creature, weapon: Weapon) -> int:
    """Counts the bullets in the weapon, up to its capacity, which homebrew may have shrunk."""
    capacity, stored = weapon.capacity or 0, _stored(fight, who, weapon).loaded
    return capacity if stored is None else max(min(stored, capacity), 0)


def spare(fight: Fight, who: Creature, weapon: Weapon) -> int | None:
    """Gives a linked item's quantity, or else the GM's number. None is unlimited."""
    stock = stock_of(who, weapon.id)
    return _stored(fight, who, weapon).spare if stock is None else stock


def store(fight: Fight, who: Creature, weapon: Weapon, inside: int, left: int | None) -> None:
    fight.memory.forget(Reloading, who, weapon.id)
    fight.memory.forget(HiddenReloading, who, weapon.id)
    if (stock := stock_of(who, weapon.id)) is not None:
        if left is not None and left != stock:
            set_stock(who, weapon.id, left)
        left = None  # The item keeps the count, so the fact holds no second copy of it.
    if left is None and (weapon.thrown or inside == weapon.capacity):
        fight.memory.forget(Rounds, who, weapon.id)
    else:
        rounds = Rounds(loaded=None if weapon.thrown else inside, spare=left)
        fight.memory.remember(rounds, who, weapon.id)


def shots_left(fight: Fight, who: Creature, weapon: Weapon) -> int | None:
    """Counts how often it can fire before a reload or a rest. None if nobody counts."""
    if weapon.thrown:
        return spare(fight, who, weapon)
    return loaded(fight, who, weapon) if weapon.capacity else None


def is_ready(fight: Fight, who: Creature, weapon: Weapon) -> bool:
    return shots_left(fight, who, weapon) != 0 and not jams.is_jammed(fight, who, weapon.id)


def is_used_up(fight: Fight, who: Creature, weapon: Weapon) -> bool:
    """Whether it is empty, and no reload would help."""
    if shots_left(fight, who, weapon) != 0:
        return False
    return not weapon.ranged or spare(fight, who, weapon) == 0


def require(fight: Fight, who: Creature, weapon: Weapon, bullets: int, rule: str) -> None:
    jams.require_clear(fight, who, weapon, HOUSE_RULE)
    if weapon.thrown:
        none_left = text("faralchar.refuse.no_spare", weapon=weapon.label)
        fight.require(spare(fight, who, weapon) != 0, "F11", none_left)
    elif not weapon.ranged:
        used_up = text("faralchar.refuse.no_uses", weapon=weapon.label)
        fight.require(shots_left(fight, who, weapon) != 0, "M3", used_up)
    elif (inside := loaded(fight, who, weapon)) == 0:
        fight.require(False, "F11", text("faralchar.refuse.empty", weapon=weapon.label))
    elif inside < bullets:
        fight.require(False, rule, text("faralchar.refuse.too_few", count=bullets, loaded=inside))


def spend(fight: Fight, who: Creature, weapon: Weapon, bullets: int) -> None:
    """Takes the bullets from the weapon, or one grenade from the count."""
    inside, left = max(loaded(fight, who, weapon) - bullets, 0), spare(fight, who, weapon)
    if weapon.thrown:
        store(fight, who, weapon, 0, None if left is None else max(left - 1, 0))
    elif weapon.capacity:
        store(fight, who, weapon, inside, left)
        rule, key = ("M3", "use_spent") if weapon.power else ("F11", "bullets_spent")
        words = text(f"faralchar.{key}", who=who.name, count=bullets, left=inside)
        fight.note(rule, words, secret=who)


def fill(fight: Fight, who: Creature, weapon: Weapon) -> None:
    """Loads it to its capacity, or as far as the spare ammunition goes."""
    if weapon.thrown or not weapon.capacity:
        return
    inside, left = loaded(fight, who, weapon), spare(fight, who, weapon)
    room = (weapon.capacity or 0) - inside
    added = room if left is None else min(room, left)
    store(fight, who, weapon, inside + added, None if left is None else left - added)
