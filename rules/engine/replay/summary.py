"""What the GM is told of a replay before it is applied, and the outcome that applies it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from rules.core.facts import FactKey
from rules.core.outcome.questions import Given
from rules.core.outcome.results import Outcome, Refusal
from rules.core.outcome.trace import Line, LineKind, Roll
from rules.core.scene.effects import Effect
from rules.core.slots import Change, Slots, apply
from rules.core.text import Text, literal, text, token_name
from rules.engine.looking import look_at
from rules.engine.registry import find_ruleset
from rules.engine.replay import net_change
from rules.engine.replay.belongings import Stranded
from rules.engine.replay.difference import HandEdit
from rules.engine.replay.entries import Settled
from rules.engine.replay.net_change import NetChange
from rules.engine.replay.walk import Replay, Replayed

_ON_A_CARD = ("result", "roll")


def refusal_of(result: Settled) -> Refusal | None:
    """Says why an action is void. One that was stopped keeps what had been rolled before."""
    return result.stopped if isinstance(result, Outcome) else result


def differences(before: Settled, after: Settled) -> tuple[list[Text], list[Text]]:
    """Words two results of an action by what happened or, if that is alike, by their figures."""
    was, now = ([line.text for line in _trace(r) if line.kind == "result"] for r in (before, after))
    return (was, now) if was != now else (was + _figures(before), now + _figures(after))


def _figures(result: Settled) -> list[Text]:
    """Words the rest of what `gist` compares."""
    figures = [
        text("core.replay.figure", what=line.text, figure=literal(_shown(line.roll)))
        for line in _trace(result)
        if line.roll
    ]
    for effect in result.effects if isinstance(result, Outcome) else ():
        if effect.kind == "resource":
            change = literal(f"{effect.delta:+}")
        elif effect.kind == "move":
            change = text("core.replay.moved_to", x=effect.to[0], y=effect.to[1])
        else:
            continue
        figures.append(text("core.replay.net", who=token_name(effect.token), change=change))
    return figures


def _shown(roll: Roll) -> str:
    return f"{roll.total} ({', '.join(map(str, roll.faces))})"


def gist(result: Settled) -> object:
    """Picks the parts of a result that decide whether it has changed.

    The hit points left are not among them.
    """
    if not isinstance(result, Outcome):
        return result and "void"
    told = [(line.text, line.roll) for line in result.trace if line.kind in _ON_A_CARD]
    deltas: Counter[tuple[str, str]] = Counter()
    for effect in result.effects:
        if effect.kind == "resource":
            deltas[effect.token, effect.resource] += effect.delta
    return told, deltas, {e.token: e.to for e in result.effects if e.kind == "move"}


def _trace(result: Settled) -> tuple[Line, ...]:
    return result.trace if isinstance(result, Outcome) else ()


def _line(words: Text, *about: str, kind: LineKind = "result", **rest: object) -> Line:
    line = {"kind": kind, "rule": "GM", "text": words, "about": (*about, *words.tokens())}
    return Line.model_validate(line | rest)


def undo_outcome(undone: Iterable[Outcome], effects: tuple[Effect, ...] = ()) -> Outcome:
    lines = (_line(text("core.undone", what=outcome.title)) for outcome in undone)
    return Outcome(title=text("core.title.undo"), trace=tuple(lines), effects=effects)


class Summary:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.target = replay, replay.target
        self._settings = self.target.entry.settings

    @cached_property
    def changed(self) -> list[Replayed]:
        """The other actions that come out differently. Housekeeping is not among them."""
        return [
            each
            for each in self.replay.actions
            if each is not self.target
            and each.result is not each.entry.standing
            and gist(each.result) != gist(each.entry.standing)
            and any(line.kind in _ON_A_CARD for line in self._every_line(each))
        ]

    @cached_property
    def net_changes(self) -> list[NetChange]:
        return net_change.net_changes(self.replay.today, self.replay.effects, self._settings)

    @staticmethod
    def _every_line(each: Replayed) -> tuple[Line, ...]:
        return (*_trace(each.result), *_trace(each.entry.standing), *each.entry.outcome.trace)

    # The outcome

    def outcome(self, *warnings: Line) -> Outcome:
        """The one outcome that makes today's scene what it should be."""
        result, title = self.target.result, self.target.entry.outcome.title
        if self.replay.revision.is_undo:
            undone = self.replay.revision.undone
            own = undo_outcome(e.entry.outcome for e in self.replay.actions if e.entry.id in undone)
        elif isinstance(result, Outcome):
            own = result
        else:
            own = Outcome(
                title=title, trace=(_line(text("core.replay.void", what=title)),), effects=()
            )
        trace = (*own.trace, *warnings, *self.closing_lines)
        return own.model_copy(update={"trace": trace, "effects": self.replay.effects})

    @cached_property
    def closing_lines(self) -> tuple[Line, ...]:
        """They end the outcome's trace, and tell what followed from the undo or correction."""
        return tuple(self._consequences())

    def _consequences(self) -> Iterator[Line]:
        """Other actions are listed only for the GM, since their own cards may be whispers."""
        others = [each for each in self.changed if each.result is not None]
        for each in others:
            key = "core.replay.void" if refusal_of(each.result) else "core.replay.changed"
            if each.entry.quiet:
                for line in _trace(each.result):
                    yield line.model_copy(update={"attack": None})
            else:
                yield _line(text(key, what=each.entry.outcome.title), kind="note", gm_only=True)
        for token, words, visible in self.net_changes if others else ():
            if token:
                told = text("core.replay.net", who=token_name(token), change=words)
                yield _line(told, secret=() if visible else (token,))

    # Notes for the review

    def notes(self) -> Iterator[Text]:
        for each in (self.target, *self.changed):
            yield from self._new_dice(each)
            yield from self._dormant_rulings(each)
        for each in self.replay.actions:
            yield from self._new_answers(each)
            yield from self._moved_while_down(each)
            if each.kept:
                yield text("core.replay.kept", what=each.entry.outcome.title)
        yield from (self._hand_edit(edit) for edit in self.replay.hand_edits if edit.token)
        yield from map(self._stranded, self.replay.stranded)
        for token in self.replay.deleted:
            yield text("core.replay.deleted", who=token_name(token))

    def _new_dice(self, each: Replayed) -> Iterator[Text]:
        earlier = (*each.entry.outcome.trace, *_trace(each.entry.standing))
        seen = {line.roll.label: len(line.roll.faces) for line in earlier if line.roll}
        for line in _trace(each.result):
            if line.roll and (faces := line.roll.faces[seen.get(line.roll.label, 0) :]):
                shown = [literal(str(face)) for face in faces]
                what = each.entry.outcome.title
                yield text("core.replay.new_dice", what=what, roll=line.text, faces=shown)

    def _dormant_rulings(self, each: Replayed) -> Iterator[Text]:
        if (
            isinstance(each.result, Outcome)
            and not each.kept
            and each.result is not each.entry.outcome
        ):
            offered = {lever.key for lever in each.result.levers}
            if count := sum(
                key not in offered and "waive:" not in key for key in each.rulings.calls
            ):
                yield text("core.replay.dormant", what=each.entry.outcome.title, count=count)

    def _new_answers(self, each: Replayed) -> Iterator[Text]:
        amendment = self.replay.revision.amendments.get(each.entry.id)
        ruleset = find_ruleset(each.entry.settings.ruleset)
        for key, answer in amendment.answers.items() if amendment else ():
            kind, _, token = key.rpartition("/")[2].partition(":")
            if kind in ruleset.questions:
                asked = text(f"{ruleset.id}.question.{kind}")
            elif kind == "sheet":
                token, _, field = token.partition(":")
                asked = text(f"{ruleset.id}.sheet.{field}")
            else:
                continue
            values = {"who": token_name(token), "question": asked, "answer": _said(answer)}
            yield text("core.replay.new_answer", what=each.entry.outcome.title, **values)

    def _moved_while_down(self, each: Replayed) -> Iterator[Text]:
        action = each.entry.action
        if action.do != "move" or each.scene is each.entry.snapshot:
            return
        down = find_ruleset(each.entry.settings.ruleset).down_statuses
        was, now = (
            any(token.id == action.by and down & set(token.statuses) for token in scene.tokens)
            for scene in (each.entry.snapshot, each.scene)
        )
        if now and not was:
            yield text("core.replay.moved_while_down", who=token_name(action.by or ""))

    def _stranded(self, stranded: Stranded) -> Text:
        token, slot, (before, after) = stranded
        who, today = token_name(token), self.replay.today
        if slot.kind == "resource":
            fight = look_at(apply(today, self.replay.effects), self._settings)
            what = net_change.resource_label(token, slot.name, fight)
            return text("core.replay.short", who=who, count=after - before, what=what)
        armed = Slots(today).written({slot: Change(None, before or after)})
        gun = net_change.gun_label(token, slot.name, look_at(armed, self._settings))
        key = "core.replay.not_taken" if before else "core.replay.not_returned"
        return text(key, who=who, gun=gun)

    def _hand_edit(self, edit: HandEdit) -> Text:
        fight, token, slot = look_at(self.replay.today, self._settings), edit.token or "", edit.slot
        if slot.kind == "resource":
            what = net_change.resource_label(token, slot.name, fight)
        elif slot.kind == "status":
            what = net_change.status_label(fight, slot.name)
        else:
            what = net_change.gun_label(token, FactKey.on_actor(slot.name).name or slot.name, fight)
        return text("core.replay.hand_edit", who=token_name(token), what=what)


def _said(answer: Given) -> Text:
    if isinstance(answer, bool | list):
        return text("core.replay.yes" if answer else "core.replay.no")
    return literal(str(answer))
