"""Finds which actions a replay changes, and makes the one outcome that applies it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rules.core.outcome.results import Outcome, Refusal
from rules.core.outcome.trace import Line, LineKind
from rules.core.scene.effects import Effect
from rules.core.text import Text, literal, text, token_name
from rules.engine.looking import look_at
from rules.engine.replay.entries import Settled
from rules.engine.replay.net_change import net_changes, resource_label
from rules.engine.replay.replaying import Replay, Replayed

_ON_A_CARD = ("result", "roll")


class Summary:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.target = replay, replay.target
        named = {replay.revision.target, *replay.revision.undone}
        #: The target, and any other actions that are undone with it.
        self.decided = [each for each in replay.actions if each.entry.id in named]
        #: The other actions that come out differently.
        self.changed = [e for e in replay.actions if e.entry.id not in named and _has_changed(e)]
        self.net_changes = net_changes(replay.today, replay.effects, self.target.entry.settings)
        #: The lines that end the outcome's trace, and tell what followed from the revision.
        self.closing_lines = tuple(self._closing_lines())

    def outcome(self, *warnings: Line, unseen: Sequence[Outcome] = ()) -> Outcome:
        """Makes the one outcome that turns today's scene into what it should be.

        `unseen` are the outcomes of which players have no card.
        """
        own, revision = self.target.result, self.replay.revision
        if revision.is_undo:
            own = undo_outcome((each.entry.outcome for each in self.decided), unseen=unseen)
        elif not isinstance(own, Outcome):
            first = self.target.entry.outcome
            void = _naming("core.replay.void", first, unseen)
            own = Outcome(title=first.title, trace=(void,), effects=())
        trace = (*own.trace, *warnings, *self.closing_lines)
        return own.but(trace=trace, effects=self.replay.effects)

    def _closing_lines(self) -> Iterator[Line]:
        """Lists the other actions for the GM alone, since their own cards may be whispers."""
        others = [each for each in self.changed if each.result is not None]
        for each in others:
            key = "core.replay.void" if refusal_of(each.result) else "core.replay.changed"
            if each.entry.quiet:  # It has no card to bring up to date, so this one tells it.
                for line in trace_of(each.result):
                    yield line.but(attack=None)
            else:
                yield _line(text(key, what=each.entry.outcome.title), kind="note", gm_only=True)
        for token, words, visible in self.net_changes if others else ():
            if token:
                told = text("core.replay.net", who=token_name(token), change=words)
                yield _line(told, secret=() if visible else (token,))


def undo_outcome(
    undone: Iterable[Outcome], effects: tuple[Effect, ...] = (), unseen: Sequence[Outcome] = ()
) -> Outcome:
    lines = (_naming("core.undone", outcome, unseen) for outcome in undone)
    return Outcome(title=text("core.title.undo"), trace=tuple(lines), effects=effects)


def refusal_of(result: Settled) -> Refusal | None:
    """Says why an action is void. One that was stopped keeps what had been rolled before."""
    return result.stopped if isinstance(result, Outcome) else result


def trace_of(result: Settled) -> tuple[Line, ...]:
    return result.trace if isinstance(result, Outcome) else ()


def gist(result: Settled) -> object:
    """Picks the parts of a result that decide whether it has changed: not the hit points left."""
    if not isinstance(result, Outcome):
        return result and "void"
    told = [(line.text, line.roll) for line in result.trace if line.kind in _ON_A_CARD]
    deltas = Counter(
        {(e.token, e.resource): e.delta for e in result.effects if e.kind == "resource"}
    )
    return told, deltas, {e.token: e.to for e in result.effects if e.kind == "move"}


def before_and_after(each: Replayed) -> list[list[Text]]:
    """Words an action's old and new result by what happened or, if that is alike, by figures."""
    results = (each.entry.current, each.result)
    was, now = ([line.text for line in trace_of(r) if line.kind == "result"] for r in results)
    return [was, now] if was != now else [[*was, *_figures(each, result)] for result in results]


def _figures(each: Replayed, result: Settled) -> Iterator[Text]:
    """Words the rest of what `gist` compares."""
    for line in trace_of(result):
        if roll := line.roll:
            figure = literal(f"{roll.total} ({', '.join(map(str, roll.faces))})")
            yield text("core.replay.figure", what=line.text, figure=figure)
    for effect in result.effects if isinstance(result, Outcome) else ():
        if effect.kind == "resource":
            fight = look_at(each.scene, each.entry.settings)
            what = resource_label(effect.token, effect.resource, fight)
            change = text("core.replay.figure", what=what, figure=literal(f"{effect.delta:+}"))
        elif effect.kind == "move":
            change = text("core.replay.moved_to", x=effect.to[0], y=effect.to[1])
        else:
            continue
        yield text("core.replay.net", who=token_name(effect.token), change=change)


def _has_changed(each: Replayed) -> bool:
    """Whether an action comes out differently, and is more than housekeeping."""
    entry = each.entry
    lines = (*trace_of(each.result), *trace_of(entry.current), *entry.outcome.trace)
    told = entry.action.do == "walk" or any(line.kind in _ON_A_CARD for line in lines)
    return told and gist(each.result) != gist(entry.current)


def _naming(key: str, outcome: Outcome, unseen: Sequence[Outcome]) -> Line:
    """Makes a line that names an outcome, and is as secret as that was."""
    secret = outcome in unseen or all(line.gm_only for line in outcome.trace)
    return _line(text(key, what=outcome.title), gm_only=secret)


def _line(words: Text, kind: LineKind = "result", **rest: object) -> Line:
    line = {"kind": kind, "rule": "GM", "text": words, "about": tuple(words.tokens())}
    return Line.model_validate(line | rest)
