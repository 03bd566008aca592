"""What a turn holds (F11), how many attacks (F7), and their recoil (F8).

Each function checks and returns the turn as it would be; `record` makes it so.
"""

from typing import Literal, NamedTuple

from rules.core.facts import Fact
from rules.core.text import text
from rules.faralchar.creature import SIZES, Creature
from rules.faralchar.gear import Weapon
from rules.faralchar.options import Shoot
from rules.faralchar.settings import Fight

Time = Literal["move", "standard", "full_round"]
FURTHER_ATTACK = -5
RAPID_SHOT = -2


class Turn(Fact):
    """What a creature has spent since its turn last started."""

    kind = "turn"
    kept_if_hidden = frozenset({"fired", "declared"})

    stamp: str
    actions: tuple[Time, ...] = ()
    attacks: int = 0
    #: Weapons fired, and those for which several shots were declared.
    fired: tuple[str, ...] = ()
    declared: tuple[str, ...] = ()
    rapid_shot: bool = False
    #: It makes no attacks of opportunity until its next turn (F10, F12).
    absorbed: bool = False

    def but(self, **changes: object) -> "Turn":
        return self.model_copy(update=changes)


def current(fight: Fight, who: Creature) -> Turn:
    stamp, turn = fight.this_turn(who), fight.memory.recall(Turn, who)
    return turn if turn and turn.stamp == stamp else Turn(stamp=stamp)


def record(fight: Fight, who: Creature, turn: Turn) -> None:
    """Stores the turn. Outside combat every action is a turn, so only a full attack needs it."""
    if fight.in_combat(who) or fight.action.do == "full_attack":
        fight.memory.remember(turn, who)


def _fits(actions: tuple[Time, ...]) -> bool:
    """A standard and a move action, two moves, or one full-round action."""
    return len(actions) == 1 or sorted(actions) in (["move", "standard"], ["move", "move"])


def has_time(turn: Turn, time: Time) -> bool:
    return _fits((*turn.actions, time))


def _holding(fight: Fight, who: Creature, time: Time, *actions: Time) -> tuple[Time, ...]:
    if not _fits((*actions, time)):
        named = text(f"faralchar.time.{time}")
        fight.require(False, "F11", text("faralchar.refuse.time", who=who.name, time=named))
    return (*actions, time)


def with_action(fight: Fight, who: Creature, time: Time) -> Turn:
    turn = current(fight, who)
    return turn.but(actions=_holding(fight, who, time, *turn.actions))


def full_round_without_reactions(fight: Fight, who: Creature) -> Turn:
    """A full-round action that also gives up attacks of opportunity."""
    return with_action(fight, who, "full_round").but(absorbed=True)


def attacks_a_turn(who: Creature) -> int:
    """One, and one more at each of base attack +6, +11 and +16."""
    return min(max((who.bab + 4) // 5, 1), 4)


def with_attack(fight: Fight, who: Creature) -> Turn:
    turn = current(fight, who)
    actions, rapid_shot = _attacking(fight, who, turn, 1, rapid_shot=False)
    return turn.but(actions=actions, attacks=turn.attacks + 1, rapid_shot=rapid_shot)


def _attacking(
    fight: Fight, who: Creature, turn: Turn, declared: int, rapid_shot: bool
) -> tuple[tuple[Time, ...], bool]:
    """F7: one attack is a standard action, and several are a full-round action.

    Returns the turn's actions after one more attack, and whether it uses Rapid Shot.
    """
    allowed = attacks_a_turn(who)
    if turn.attacks == 0:
        rapid_shot = rapid_shot or (declared > allowed and who.rapid_shot)
    else:
        rapid_shot = turn.rapid_shot
    allowed += rapid_shot
    if max(turn.attacks + 1, declared) > allowed:
        too_many = text("faralchar.refuse.attack_limit", who=who.name, count=allowed)
        fight.require(False, "F7", too_many)
    if turn.attacks == 0:
        time: Time = "full_round" if declared > 1 else "standard"
        actions = _holding(fight, who, time, *turn.actions)
    else:
        # The first attack's action grows into a full attack, if no move was taken beside it.
        moves = (action for action in turn.actions if action == "move")
        actions = _holding(fight, who, "full_round", *moves)
    return actions, rapid_shot


def with_attacks_made(fight: Fight, who: Creature, count: int) -> Turn:
    """Counts attacks that have happened already, whether or not the turn had room for them."""
    turn = current(fight, who)
    attacks, moves = turn.attacks + count, [time for time in turn.actions if time == "move"]
    whole_round = attacks > 1 or "full_round" in turn.actions
    return turn.but(attacks=attacks, actions=(*moves, "full_round" if whole_round else "standard"))


def attacks_left(fight: Fight, who: Creature) -> int:
    """The attacks left in this turn with any weapons, Rapid Shot included."""
    turn = current(fight, who)
    if turn.attacks:
        allowed = attacks_a_turn(who) + turn.rapid_shot
        return 0 if "move" in turn.actions else max(allowed - turn.attacks, 0)
    if has_time(turn, "full_round"):
        return attacks_a_turn(who) + who.rapid_shot
    return int(has_time(turn, "standard"))


def shots_left(fight: Fight, who: Creature, weapon: Weapon) -> int:
    """The attacks that F7 and F8 still allow with this weapon."""
    turn = current(fight, who)
    if not (left := attacks_left(fight, who)):
        return 0
    if weapon.id not in turn.fired:
        return min(left, 1) if weapon.action == "single" else left
    undeclared = recoil(who, weapon) and weapon.id not in turn.declared
    return 0 if weapon.action == "single" or undeclared else left


def recoil(who: Creature, weapon: Weapon) -> int:
    """F8: 0 for a weapon smaller than its user, -2 for the same size, -4 for a larger one."""
    larger_by = SIZES.index(weapon.size) - SIZES.index(who.size)
    return 0 if larger_by < 0 else -2 if larger_by == 0 else -4


class Firing(NamedTuple):
    turn: Turn
    penalty: int = 0


def with_shot(fight: Fight, who: Creature, weapon: Weapon, options: Shoot) -> Firing:
    if options.rapid_shot:
        fight.require(who.rapid_shot, "F7", text("faralchar.refuse.rapid_shot", who=who.name))
    declared = max(options.shots, 2 if options.rapid_shot else 1)
    turn = current(fight, who)
    actions, rapid_shot = _attacking(fight, who, turn, declared, options.rapid_shot)
    number = turn.attacks + 1
    # After a weapon that fires only once, the shots that were declared come from another.
    more_to_come = declared > number and weapon.action != "single"
    again = weapon.id in turn.fired
    penalty = _sequence_penalty(fight, number, rapid_shot)
    if again or more_to_come:
        if weapon.action == "single":
            fight.require(False, "F7", text("faralchar.refuse.once", weapon=weapon.label))
        kick = recoil(who, weapon)
        if again and kick:
            undeclared = text("faralchar.refuse.undeclared", weapon=weapon.label)
            fight.require(weapon.id in turn.declared, "F8", undeclared)
        penalty += fight.modifier("F8", text("faralchar.recoil"), kick)
    fired = turn.but(
        actions=actions,
        attacks=number,
        fired=turn.fired if again else (*turn.fired, weapon.id),
        declared=(*turn.declared, weapon.id) if more_to_come and not again else turn.declared,
        rapid_shot=rapid_shot,
    )
    return Firing(fired, penalty)


def _sequence_penalty(fight: Fight, number: int, rapid_shot: bool) -> int:
    """F7: each further attack is at -5. Rapid Shot adds one at the best bonus, and costs all -2."""
    penalty = 0
    if (further := number - 1 - rapid_shot) > 0:
        words = text("faralchar.further_attack", number=number)
        penalty = fight.modifier("F7", words, FURTHER_ATTACK * further)
    if rapid_shot:
        penalty += fight.modifier("F7", text("faralchar.sheet.rapid_shot"), RAPID_SHOT)
    return penalty
