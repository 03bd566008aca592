"""Gives the new results and cards of the earlier actions that a replay changes."""

from collections.abc import Iterator

from bridge.actions.revision.timeline import Timeline
from bridge.journal.records import RevisedResult
from bridge.protocol.replies import Revised, RevisedState
from bridge.secrets.audience import Audience
from bridge.secrets.earlier_tokens import earlier_tokens, with_tokens
from rules import Outcome
from rules.engine.replay import Replayed, Settled
from rules.engine.replay.summary import Summary


def revised_results(summary: Summary, timeline: Timeline) -> dict[str, RevisedResult]:
    """Gives the results that differ in any detail from the journal's, by action id."""
    states = {each.entry.id: _state(each) for each in (*summary.decided, *summary.changed)}
    return {
        action: RevisedResult(state=states.get(action, timeline.current[action].state), result=now)
        for action, now in ((each.entry.id, each.result) for each in summary.replay.actions)
        if action in states or _details(now) != _details(timeline.current[action].result)
    }


def revised_cards(summary: Summary, timeline: Timeline, reveal: bool) -> Iterator[Revised]:
    """Words the changed cards anew."""
    for each in (*summary.decided, *summary.changed):
        state, card = _state(each), None
        if isinstance(each.result, Outcome):
            card = _players(summary, each, timeline, reveal).result_card(each.result)
        own, *corrections = timeline.current[each.entry.id].cards
        for outcome in corrections if each.entry.quiet else (own, *corrections):
            yield Revised(outcome=outcome, state=state, card=card if card and card.lines else None)


def unseen(summary: Summary, timeline: Timeline, reveal: bool) -> Iterator[Outcome]:
    """Finds the outcomes, among those taken back, of which players have no card."""
    for each in summary.decided:
        first, current = each.entry.outcome, each.entry.current
        shown = current if isinstance(current, Outcome) else first
        if not _players(summary, each, timeline, reveal).result_card(shown).lines:
            yield first


def _players(summary: Summary, each: Replayed, timeline: Timeline, reveal: bool) -> Audience:
    """Gives an action's audience, from whom it hides what was hidden then, or is today."""
    today = summary.replay.today
    scene = with_tokens(today, earlier_tokens(today, [each.entry.snapshot]))
    revealed = reveal and timeline.records[each.entry.id].inputs.policy.reveal
    return Audience(scene, gm=False, reveal=revealed)


def _state(each: Replayed) -> RevisedState:
    if each.result is None:
        return "undone"
    if not isinstance(each.result, Outcome):
        return "void"
    return "corrected" if each.corrected else "changed"


def _details(result: Settled) -> object:
    return (result.trace, result.effects) if isinstance(result, Outcome) else result
