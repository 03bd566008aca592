"""What a turn holds (F11, M5), how many attacks (F7), and their recoil (F8).

Each function checks and returns the turn as it would be; `record` makes it so.
"""

import math
from typing import Literal

from rules.core import Fact, Model, Point
from rules.core.text import meters, text
from rules.faralchar.creature import SIZES
from rules.faralchar.options import MOST_SHOTS
from rules.faralchar.settings import Creature, Fight, Shoot, Weapon

Time = Literal["move", "standard", "full_round"]
FURTHER_ATTACK = -5
RAPID_SHOT = -2


class Stop(Model):
    """A place that a creature has walked to in its turn, or where it set out."""

    at: Point
    #: All that it had walked by then.
    meters: float = 0
    #: That was more than a 5-foot step.
    is_move: bool = False
    #: How many other actions it had taken by then.
    actions: int = 0


class Turn(Fact):
    """What a creature has spent since its turn last started."""

    kind = "turn"
    kept_if_hidden = frozenset({"fired", "declared", "natural", "stops"})

    stamp: str
    actions: tuple[Time, ...] = ()
    attacks: int = 0
    #: Weapons fired, and those for which several shots were declared.
    fired: tuple[str, ...] = ()
    declared: tuple[str, ...] = ()
    #: The natural weapon behind each attack that was made with one (M1).
    natural: tuple[str, ...] = ()
    rapid_shot: bool = False
    #: It makes no attacks of opportunity until its next turn (F10, F12).
    absorbed: bool = False
    stops: tuple[Stop, ...] = ()

    def walk_to(self, position: Point) -> Stop:
        """Gives the walk so far. A move that was undone on the map is no part of it."""
        here = (stop for stop in reversed(self.stops) if math.dist(stop.at, position) < 0.01)
        return next(here, self.stops[-1]) if self.stops else Stop(at=position)

    @property
    def held_attacks(self) -> int:
        """The attacks that count against those that the base attack gives."""
        return self.attacks - len(self.natural)


def current(fight: Fight, who: Creature) -> Turn:
    stamp, turn = fight.this_turn(who), fight.memory.recall(Turn, who)
    return turn if turn and turn.stamp == stamp else Turn(stamp=stamp)


def record(fight: Fight, who: Creature, turn: Turn) -> None:
    """Stores the turn. Outside combat every action is a turn, so only a full attack needs it."""
    if fight.in_combat(who) or fight.action.do == "full_attack":
        fight.memory.remember(turn, who)


def fits(who: Creature, *actions: Time) -> bool:
    """Whether a turn holds them: a standard and a move action, two moves, or any one.

    A disabled creature has one move or standard action.
    """
    if who.has("disabled"):
        return actions in (("move",), ("standard",))
    return len(actions) == 1 or sorted(actions) in (["move", "standard"], ["move", "move"])


def _fits_with_walk(who: Creature, turn: Turn, *actions: Time) -> bool:
    """M5: whether they fit beside the walk so far: a move action, or two beyond one's speed."""
    if turn.stops and (walk := turn.walk_to(who.position)).is_move:
        return fits(who, "move", *actions) and walk.meters <= who.speed
    return fits(who, *actions)


def has_time(who: Creature, turn: Turn, time: Time) -> bool:
    return _fits_with_walk(who, turn, *turn.actions, time)


def _holding(fight: Fight, who: Creature, time: Time, *actions: Time) -> tuple[Time, ...]:
    turn = current(fight, who)
    if not _fits_with_walk(who, turn, *actions, time):
        named = text(f"faralchar.time.{time}")
        if who.has("disabled"):
            rule, why = "M5", text("faralchar.refuse.disabled", who=who.name)
        elif fits(who, *actions, time):
            walked = meters(turn.walk_to(who.position).meters)
            rule, why = "M5", text("faralchar.refuse.walked", who=who.name, far=walked, time=named)
        else:
            rule, why = "F11", text("faralchar.refuse.time", who=who.name, time=named)
        fight.require(False, rule, why)
    return (*actions, time)


def with_action(fight: Fight, who: Creature, time: Time) -> Turn:
    turn = current(fight, who)
    return turn.but(actions=_holding(fight, who, time, *turn.actions))


def full_round_without_reactions(fight: Fight, who: Creature) -> Turn:
    """Adds a full-round action that also gives up attacks of opportunity."""
    return with_action(fight, who, "full_round").but(absorbed=True)


def attacks_a_turn(who: Creature) -> int:
    """Gives one attack, and one more at each of base attack +6, +11 and +16."""
    return min(max((who.bab + 4) // 5, 1), 4)


def extra_attacks(fight: Fight, who: Creature) -> int:
    """M5: counts the sheet's extra attacks, but for those made with a natural weapon."""
    if not who.extra_attacks:
        return 0
    struck = current(fight, who).natural
    beyond = (struck.count(weapon.id) - (weapon.strikes or 1) for weapon in fight.carried(who))
    return max(who.extra_attacks - sum(count for count in beyond if count > 0), 0)


def _natural_strikes(fight: Fight, who: Creature) -> int:
    return sum(weapon.strikes or 1 for weapon in fight.carried(who) if weapon.natural)


def with_attack(
    fight: Fight,
    who: Creature,
    declared: int = 1,
    rapid_shot: bool = False,
    blows: int | None = None,
) -> Turn:
    """F7: adds an attack. One is a standard action, and several are a full-round action.

    A melee weapon gives the number of its `blows`, and has no use for Rapid Shot.
    """
    turn = current(fight, who)
    allowed = (blows or attacks_a_turn(who)) + extra_attacks(fight, who)
    held = declared - _natural_strikes(fight, who) if declared > allowed else declared
    if turn.attacks:
        rapid_shot = turn.rapid_shot
    elif held > allowed and who.rapid_shot and not blows:
        rapid_shot = True
    if max(turn.held_attacks + 1, held) > allowed + rapid_shot:
        too_many = text("faralchar.refuse.attack_limit", who=who.name, count=allowed + rapid_shot)
        fight.require(False, "F7", too_many)
    time: Time = "full_round" if turn.attacks or declared > 1 else "standard"
    # The first attack's action grows into a full attack, if no move was taken beside it.
    beside = (taken for taken in turn.actions if taken == "move" or not turn.attacks)
    actions = _holding(fight, who, time, *beside)
    return turn.but(actions=actions, attacks=turn.attacks + 1, rapid_shot=rapid_shot)


def with_attacks_made(fight: Fight, who: Creature, count: int) -> Turn:
    """Counts attacks that have happened already, whether or not the turn had room for them."""
    turn = current(fight, who)
    attacks, moves = turn.attacks + count, [time for time in turn.actions if time == "move"]
    whole_round = attacks > 1 or "full_round" in turn.actions
    return turn.but(attacks=attacks, actions=(*moves, "full_round" if whole_round else "standard"))


def room_for_attacks(who: Creature, turn: Turn) -> int:
    """Counts the attacks that the turn has time for: none, one, or a full attack's."""
    if turn.attacks:
        full_attack = "move" not in turn.actions and _fits_with_walk(who, turn, "full_round")
        return MOST_SHOTS if full_attack else 0
    return MOST_SHOTS if has_time(who, turn, "full_round") else int(has_time(who, turn, "standard"))


def attacks_left(fight: Fight, who: Creature) -> int:
    """Counts the attacks left in this turn with any weapons, Rapid Shot included."""
    turn = current(fight, who)
    if (room := room_for_attacks(who, turn)) < 2:
        return room
    allowed = attacks_a_turn(who) + (turn.rapid_shot if turn.attacks else who.rapid_shot)
    return max(allowed + extra_attacks(fight, who) - turn.held_attacks, 0)


def shots_left(fight: Fight, who: Creature, weapon: Weapon) -> int:
    """Counts the attacks that F7 and F8 still allow with this weapon."""
    turn = current(fight, who)
    if not (left := attacks_left(fight, who)):
        return 0
    if weapon.id not in turn.fired:
        return min(left, 1) if weapon.action == "single" else left
    undeclared = recoil(who, weapon) and weapon.id not in turn.declared
    return 0 if weapon.action == "single" or undeclared else left


def recoil(who: Creature, weapon: Weapon) -> int:
    """F8: gives 0 for a weapon smaller than its user, -2 for the same size, -4 for a larger."""
    larger_by = SIZES.index(weapon.size) - SIZES.index(who.size)
    return 0 if larger_by < 0 else -2 if larger_by == 0 else -4


def with_shot(fight: Fight, who: Creature, weapon: Weapon, options: Shoot) -> tuple[Turn, int]:
    """Adds a shot. Also returns its penalty, for its place in the turn (F7) and its recoil (F8)."""
    if options.rapid_shot:
        fight.require(who.rapid_shot, "F7", text("faralchar.refuse.rapid_shot", who=who.name))
    declared = max(options.shots, 2 if options.rapid_shot else 1)
    turn = with_attack(fight, who, declared, options.rapid_shot)
    penalty = sequence_penalty(fight, who, turn)
    if weapon.id in turn.fired:
        if weapon.action == "single":
            fight.require(False, "F7", text("faralchar.refuse.once", weapon=weapon.label))
        if recoil(who, weapon) and weapon.id not in turn.declared:
            fight.require(False, "F8", text("faralchar.refuse.undeclared", weapon=weapon.label))
    elif declared > turn.attacks and weapon.action != "single":
        turn = turn.but(fired=(*turn.fired, weapon.id), declared=(*turn.declared, weapon.id))
    else:  # It fires once, so it has no recoil. Any other declared shots come from another weapon.
        return turn.but(fired=(*turn.fired, weapon.id)), penalty
    return turn, penalty + fight.modifier("F8", text("faralchar.recoil"), recoil(who, weapon))


def sequence_penalty(fight: Fight, who: Creature, turn: Turn) -> int:
    """F7: gives -5 for each further attack. Rapid Shot adds one at the best bonus, at -2 to all."""
    further = max(turn.held_attacks - 1 - turn.rapid_shot - extra_attacks(fight, who), 0)
    words = text("faralchar.further_attack", number=turn.attacks)
    penalty = fight.modifier("F7", words, FURTHER_ATTACK * further)
    if turn.rapid_shot:
        penalty += fight.modifier("F7", text("faralchar.sheet.rapid_shot"), RAPID_SHOT)
    return penalty
