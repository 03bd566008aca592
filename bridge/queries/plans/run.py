"""Answers `get_plans`. A worker process does the choosing, so no shot or preview waits for it."""

import asyncio
from functools import partial

from bridge import limits
from bridge.journal.writer import Journal
from bridge.protocol.plans import TurnState
from bridge.protocol.replies import Plans
from bridge.protocol.requests import GetPlans
from bridge.queries import workers
from bridge.queries.plans.choosing import choose
from bridge.queries.plans.so_far import CurrentTurn, read_turn
from bridge.secrets.audience import Audience
from rules.core import conditions
from rules.core.text import text, token_name
from rules.engine.looking import look_at
from rules.engine.tactics import fighting, takes_part


async def plans(journal: Journal, table: str, request: GetPlans, newest: int | None) -> Plans:
    """`newest` is the scene's latest entry, or None while one of its actions is unfinished."""
    scene = request.snapshot
    if scene.clock is None:
        return Plans(token=None, state="no_combat", note=text("bridge.plan.no_combat"))
    token = scene.clock.active or None
    if newest is None:
        return Plans(token=token, state="waiting", note=text("bridge.plan.waiting"))
    turn = await journal.in_thread(
        lambda: read_turn(journal.reader, table, scene, request.settings, newest)
    )
    if unplanned := await asyncio.to_thread(partial(_unplanned, request, token, turn)):
        state, why = unplanned
        note = text(f"bridge.plan.{why}", who=token_name(token or ""))
        reply = Plans(token=token, state=state, note=note)
    else:
        try:
            async with asyncio.timeout(limits.PLANS_SECONDS):
                given = (scene, request.settings, turn)
                reply = await workers.run(choose, *given, share=workers.PLANS)
        except TimeoutError:
            raise limits.exceeded("plans", limits.PLANS_SECONDS) from None
    return Audience(scene, gm=True).with_names(reply)


def _unplanned(
    request: GetPlans, token: str | None, turn: CurrentTurn
) -> tuple[TurnState, str] | None:
    """Gives the state of a turn that gets no plan, and the name of the sentence that says why."""
    fight = look_at(request.snapshot, request.settings)
    if len({who.token.side for who in fighting(fight)}) < 2:
        return "over", "over"
    if (who := fight.fighters.get(token or "")) is None:
        return "by_hand", "no_token"
    if who.token.player and not (request.anyone or who.has("dead")):
        return "by_hand", "player_down" if fight.is_down(who) else "player"
    if fight.is_down(who) or not conditions.can_act(who):
        return "done", "unable"
    if not takes_part(fight, who):
        return "by_hand", "no_side"
    if turn.cancelled and not request.anyone:
        return "by_hand", "cancelled"
    # No plan knows of the unseen token, so each would take the same way again, round after round.
    if turn.ran_into and not request.anyone:
        return "by_hand", "ran_into"
    ended = turn.previous and turn.previous.last and not turn.previous.then
    return ("done", "done") if turn.full or ended else None
