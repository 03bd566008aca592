"""X6: a gun changes hands, with its rounds and its jam. It takes no action."""

from rules.core import Id, Plan, Verb, WeaponOptions, conditions
from rules.core.armory import free_id
from rules.core.facts import Fact, FactKey
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.resolution.stock import set_stock, stock_of
from rules.core.scene.snapshot import stock_key
from rules.core.text import text

RULE = "X6"


class Give(WeaponOptions):
    to: Id


class Take(WeaponOptions):
    holder: Id


def _give(fight: AnyFight, who: Fighter, give: Give) -> Plan:
    receiver = fight.fighter(give.to)
    _require_held(fight, who, receiver, give.weapon)
    fight.title = text("core.title.give", who=who.name, target=receiver.name)
    _require_a_free_hand(fight, who)
    return Plan(lambda: _hand_over(fight, who, receiver, give.weapon))


def _take(fight: AnyFight, who: Fighter, take: Take) -> Plan:
    holder = fight.fighter(take.holder)
    if fight.action.from_player:  # Before the gun is looked up, so that a refusal names none.
        _require_a_free_hand(fight, who)
        down = fight.is_down(holder) or conditions.is_helpless(holder)
        fight.require(down, RULE, text("core.refuse.still_up", who=holder.name))
    _require_held(fight, holder, who, take.weapon)
    fight.title = text("core.title.take", who=who.name, target=holder.name)

    def run() -> None:
        label = fight.weapon(holder, take.weapon).label
        words = text("core.ask.take", who=who.name, target=holder.name, weapon=label)
        leave = fight.question("take", RULE, words, who).but(gm_only=True)
        if not fight.action.from_player or fight.ask(leave)[0]:
            _hand_over(fight, holder, who, take.weapon)
        else:
            fight.result(RULE, text("core.not_taken", who=who.name), "miss")

    return Plan(run)


def _require_a_free_hand(fight: AnyFight, who: Fighter) -> None:
    """Refuses a player whose character cannot act. The GM may move any token's guns."""
    able = not fight.action.from_player or fight.is_able(who)
    fight.require(able, RULE, text("core.refuse.no_hand", who=who.name))


def _require_held(fight: AnyFight, holder: Fighter, receiver: Fighter, weapon: str) -> None:
    if holder.holdings is receiver.holdings:
        fight.forbid(RULE, text("core.refuse.same_sheet"))
    if weapon not in holder.holdings.guns:
        fight.forbid(RULE, text("core.refuse.no_longer_held", who=holder.name))
    held = fight.weapon(holder, weapon)
    innate = text("core.refuse.innate", weapon=held.label)
    fight.require(not fight.ruleset.is_innate(held), RULE, innate)


def _hand_over(fight: AnyFight, giver: Fighter, receiver: Fighter, old: str) -> None:
    label, theirs = fight.weapon(giver, old).label, receiver.holdings
    new = free_id(old, theirs.guns)
    theirs.guns[new] = giver.holdings.guns[old].but(count=1)
    if (stock := stock_of(giver, old)) is not None:
        share = stock // _guns_sharing_stock(giver, old)
        set_stock(giver, old, stock - share)
        set_stock(receiver, new, (stock_of(receiver, new) or 0) + share)
    del giver.holdings.guns[old]
    _move_facts(fight, giver, receiver, old, new)
    with fight.concerning(giver):
        fight.result(RULE, text("core.handed_over", who=receiver.name, weapon=label))


def _guns_sharing_stock(who: Fighter, gun_id: str) -> int:
    """Counts the guns that draw on this one's ammunition, itself included."""
    guns = who.holdings.guns
    if guns[gun_id].item and guns[gun_id].item == guns[gun_id].supply:
        return 1  # Grenades are their own stock, and go whole.
    key = stock_key(gun_id, guns[gun_id])
    return sum(gun.count for other, gun in guns.items() if stock_key(other, gun) == key)


def _move_facts(fight: AnyFight, giver: Fighter, receiver: Fighter, old: str, new: str) -> None:
    for name, kind in fight.ruleset.fact_kinds.items():
        if not kind.on_actor:
            fight.memory.forget(kind, giver, old)  # Such as a reload that was half done.
            continue
        # What the receiver remembers of a gun that had this id before must not pass to this one.
        stale = receiver.holdings.facts.pop(key := str(FactKey(name, None, new)), None)
        if stored := giver.holdings.facts.pop(str(FactKey(name, None, old)), None):
            receiver.holdings.facts[key] = stored
        if stored or stale:
            show_status(giver, kind)
            show_status(receiver, kind)


def show_status(who: Fighter, kind: type[Fact]) -> None:
    """Sets the status of a kind of fact, such as a jam, while any gun of `who` has one."""
    if kind.on_actor and kind.status:
        held = (FactKey.on_actor(key).kind for key in who.holdings.facts)
        who.set_status(kind.status, kind.kind in held)


VERBS = {"give": Verb(Give, _give, any_time=True), "take": Verb(Take, _take, any_time=True)}
