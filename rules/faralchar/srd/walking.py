"""M5: what walking costs of a turn, and how far a creature may still walk."""

from collections.abc import Sequence

from rules.core import Point, Walk, conditions
from rules.faralchar.settings import SQUARE, Creature, Fight
from rules.faralchar.srd import turn
from rules.faralchar.srd.turn import Stop, Time

#: A turn remembers this many places, to which a move may be undone.
_MOST_STOPS = 12


def record(fight: Fight, who: Creature, path: Sequence[Point]) -> None:
    """Adds a move to the turn of `who`, if it is its own turn in a combat."""
    if not fight.clock or fight.clock.active != who.id:
        return
    board, spent = fight.board, turn.current(fight, who)
    start = spent.walk_to(path[0])
    walked = round(start.meters + board.path_length(path), 6)
    one_square = not start.meters and walked <= 2 * board.square and len(board.walk(path)) == 2
    is_move = walked > SQUARE and not one_square
    end = Stop(at=path[-1], meters=walked, is_move=is_move, actions=len(spent.actions))
    stops = (*(spent.stops or [start]), end)[-_MOST_STOPS:]
    turn.record(fight, who, spent.but(stops=stops))


def walks(fight: Fight, who: Creature) -> list[Walk]:
    """Lists what is left of a 5-foot step, of one move action and of two."""
    spent = turn.current(fight, who)
    so_far = spent.walk_to(who.position)
    broken_off = so_far.meters and so_far.actions < len(spent.actions)
    if broken_off or not conditions.can_act(who) or not who.speed:
        return []
    found = [] if so_far.meters else [Walk(max(SQUARE, fight.board.square))]
    actions: list[Time] = list(spent.actions)
    for moves in (1, 2):
        actions.append("move")
        left = round(moves * who.speed - so_far.meters, 6)
        if turn.fits(who, *actions) and left > (found[-1].meters if found else 0):
            found.append(Walk(left, attacks=int(turn.fits(who, *actions, "standard"))))
    return found
