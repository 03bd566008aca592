"""A token walks: as the table reports it, or as the rules carry it out in a planned turn."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from operator import sub

from pydantic import Field

from rules.core import Options, Plan, Point, Spot, Verb, conditions
from rules.core.board.shelter import together
from rules.core.facts import TimedStatus
from rules.core.fight import AnyFight
from rules.core.fighter import IN_COVER, Fighter
from rules.core.geometry.grid import is_at
from rules.core.geometry.shapes import Shape
from rules.core.geometry.wall_index import Wall
from rules.core.outcome.questions import NeedsAnswers, Question
from rules.core.outcome.results import Outcome
from rules.core.scene.effects import Effect
from rules.core.scene.snapshot import Action
from rules.core.text import meters, text
from rules.engine.verbs import riding


class Route(Options):
    #: Top-left corners, the origin first.
    path: tuple[Point, ...] = Field(min_length=2, max_length=2000)


class Move(Route):
    #: It was only put there. That sets nothing off, but a vehicle still takes its riders along.
    placed: bool = False


def moved(fight: AnyFight, who: Fighter, move: Move) -> None:
    """Plays what a move costs and sets off. `who` stands at the end of its path already."""
    fight.title = text("core.title.move", who=who.name)
    with riding.carrying(fight, who, move.path[0]):
        if not move.placed and any(point != move.path[0] for point in move.path):
            who.set_status(IN_COVER, False)
            if not riding.stays_aboard(fight, who, move.path[0]):
                try:
                    fight.ruleset.moved(fight, who, move.path)
                except NeedsAnswers as needed:
                    raise NeedsAnswers(*(_on_the_way(who, q) for q in needed.questions)) from None


def _on_the_way(who: Fighter, question: Question) -> Question:
    """Rings the square at which a reaction has stopped `who`. The table's token is not on it."""
    if question.area or question.token == who.id or who.id not in question.text.tokens():
        return question
    ring = Shape(kind="circle", origin=who.center, size=max(who.token.width, who.token.height) / 2)
    return question.but(area=ring, text=text("core.walk.ask", who=who.name, question=question.text))


def _walk(fight: AnyFight, who: Fighter, route: Route) -> Plan:
    fight.title = text("core.title.move", who=who.name)
    fight.require(not fight.is_down(who), "G9", text("core.walk.refuse.down", who=who.name))
    there = is_at(who.position, route.path[0])
    fight.require(there, "", text("core.walk.refuse.elsewhere", who=who.name))
    path = route.path if there else (who.position, *route.path[1:])
    fight.require(not _is_barred(fight, who, path), "W1", text("core.walk.refuse.wall"))

    def run() -> None:
        walked = _short_of_the_unseen(fight, who, path)
        # The line gives the GM a card, from which a turn with no attack is undone.
        length = meters(fight.board.path_length(walked))
        fight.note("", text("core.walk.walks", who=who.name, length=length), gm_only=True)
        if len(walked) > 1:
            who.move_to(walked[-1])
            moved(fight, who, Move.model_construct(path=tuple(walked)))

    return Plan(run)


def _short_of_the_unseen(fight: AnyFight, who: Fighter, path: Sequence[Point]) -> Sequence[Point]:
    """Ends a path on the last free square before a token that its plan could not know of.

    An unseen foe bars the way. Any other unseen token only keeps a walker from stopping on it.
    """
    upright = (w for w in fight.others(who) if not (w.token.scenery or fight.is_down(w)))
    others = [w for w in upright if not (together(w, who) or _overlap(fight, who, path[0], w))]
    unseen = [other for other in others if conditions.is_unseen(other, who)]
    squares = fight.board.walk(path) if unseen else []
    for number, other in product(range(1, len(squares)), unseen):
        is_foe = other.token.side != "neutral" and (not fight.clock or fight.in_combat(other))
        if (is_foe or number == len(squares) - 1) and _overlap(fight, who, squares[number], other):
            words = text("core.walk.stops_short", who=who.name, other=other.name)
            fight.write("result", "", words, gm_only=True)
            while any(_overlap(fight, who, squares[number], one) for one in others):
                number -= 1
            return squares[: number + 1]
    return path


def ran_into_someone(outcome: Outcome) -> bool:
    """Whether an outcome is a walk that an unseen token stopped."""
    return any(line.text.key == "core.walk.stops_short" for line in outcome.trace)


def _overlap(fight: AnyFight, who: Fighter, at: Point, other: Fighter) -> bool:
    """Whether `who` would share a square with `other` if it stood at a position."""
    ours, theirs, (dx, dy) = who.token, other.token, map(sub, at, who.position)
    if (
        ours.level != theirs.level
        or abs(ours.elevation - theirs.elevation) >= fight.board.grid.distance
    ):
        return False
    return any(
        math.dist((x + dx, y + dy), cell) < 0.7 for x, y in who.cells for cell in other.cells
    )


def _is_barred(fight: AnyFight, who: Fighter, path: Sequence[Point]) -> bool:
    """Whether a wall stands between two places on the path, for the token's first square."""
    (x, y), (left, top), token = who.cells[0], who.position, who.token
    spots = (Spot((a + x - left, b + y - top), token.elevation, token.level) for a, b in path)
    return any(fight.board.sight_along(*step).covered for step in pairwise(spots))


def _flee(fight: AnyFight, who: Fighter, _: Options) -> Plan:
    fight.title = text("core.walk.title.flee", who=who.name)
    fight.require(not fight.is_down(who), "G9", text("core.walk.refuse.down", who=who.name))

    def run() -> None:
        who.set_status(conditions.FLED)
        mark = TimedStatus(
            due=fight.deadline(who, "end", 0), what=conditions.label(conditions.FLED)
        )
        fight.memory.remember(mark, who, conditions.FLED)
        fight.result("", text("core.walk.fled", who=who.name))

    return Plan(run)


def with_waypoints(action: Action, effects: Sequence[Effect]) -> Iterator[Effect]:
    """Adds to the moves of a `walk` the corners that the walker and its riders pass."""
    moves = (e for e in effects if e.kind == "move" and e.token == action.by)
    own = next(moves, None) if action.do == "walk" else None
    passed = _corners(Route.model_validate(action.options).path, own.to) if own else []
    for effect in effects:
        if own and effect.kind == "move":
            dx, dy = effect.to[0] - own.to[0], effect.to[1] - own.to[1]
            if is_at(effect.before, (own.before[0] + dx, own.before[1] + dy)):
                effect = effect.but(via=tuple((x + dx, y + dy) for x, y in passed))
        yield effect


def _corners(path: Sequence[Point], stop: Point) -> list[Point]:
    """Lists where a path bends before it comes to `stop`."""
    gaps = [math.dist(Wall(*a, *b, "solid").nearest(stop), stop) for a, b in pairwise(path)]
    walked = [*path[: gaps.index(min(gaps)) + 1], stop]
    turns = zip(walked, walked[1:], walked[2:], strict=False)
    return [b for a, b, c in turns if not is_at(Wall(*a, *c, "solid").nearest(b), b)]


VERBS = {
    "walk": Verb(Route, _walk, gm_only=True),
    "flee": Verb(Options, _flee, gm_only=True),
}
