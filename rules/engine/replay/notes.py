"""Words what else the GM should know of a replay: new dice and answers, and what was left alone."""

from collections.abc import Iterator

from rules.core.facts import FactKey
from rules.core.outcome.results import Outcome
from rules.core.resolution.overrides import unused_calls
from rules.core.slots import Change, Slots, apply
from rules.core.text import Text, literal, text, token_name
from rules.engine.looking import look_at
from rules.engine.registry import find_ruleset
from rules.engine.replay.entries import Amendment
from rules.engine.replay.net_change import gun_label, resource_label
from rules.engine.replay.replaying import Replay, Replayed
from rules.engine.replay.summary import Summary, trace_of


def notes(summary: Summary) -> Iterator[Text]:
    replay = summary.replay
    for each in (replay.target, *summary.changed):
        yield from _new_dice(each)
        yield from _dormant_rulings(each)
    for each in replay.actions:
        yield from _new_answers(each, replay.revision.amendments.get(each.entry.id, Amendment()))
        yield from _moved_while_down(each)
        if each.kept:
            yield text("core.replay.kept", what=each.entry.outcome.title)
    yield from _hand_edits(replay)
    yield from _stranded(replay)
    for token in dict.fromkeys(replay.difference.deleted.values()):
        yield text("core.replay.deleted", who=token_name(token))


def _new_dice(each: Replayed) -> Iterator[Text]:
    earlier = (*each.entry.outcome.trace, *trace_of(each.entry.current))
    seen = {line.roll.label: len(line.roll.faces) for line in earlier if line.roll}
    for line in trace_of(each.result):
        if line.roll and (faces := line.roll.faces[seen.get(line.roll.label, 0) :]):
            what, shown = each.entry.outcome.title, [literal(str(face)) for face in faces]
            yield text("core.replay.new_dice", what=what, roll=line.text, faces=shown)


def _dormant_rulings(each: Replayed) -> Iterator[Text]:
    result = each.result
    if each.kept or result is each.entry.outcome or not isinstance(result, Outcome):
        return
    if count := len(unused_calls(each.rulings.calls, result.levers)):
        yield text("core.replay.dormant", what=each.entry.outcome.title, count=count)


def _new_answers(each: Replayed, amendment: Amendment) -> Iterator[Text]:
    ruleset = find_ruleset(each.entry.settings.ruleset)
    for key, answer in amendment.answers.items():
        kind, _, token = key.rpartition("/")[2].partition(":")
        if kind in ruleset.questions:
            asked = text(f"{ruleset.id}.question.{kind}")
        elif kind == "sheet":
            token, _, field = token.partition(":")
            asked = text(f"{ruleset.id}.sheet.{field}")
        else:
            continue
        yes_or_no = text("core.replay.yes" if answer else "core.replay.no")
        said = yes_or_no if isinstance(answer, bool | list) else literal(str(answer))
        what, who = each.entry.outcome.title, token_name(token)
        yield text("core.replay.new_answer", what=what, who=who, question=asked, answer=said)


def _moved_while_down(each: Replayed) -> Iterator[Text]:
    action = each.entry.action
    if action.do != "move":
        return
    down = find_ruleset(each.entry.settings.ruleset).down_statuses
    was, now = (
        any(token.id == action.by and down & set(token.statuses) for token in scene.tokens)
        for scene in (each.entry.snapshot, each.scene)
    )
    if now and not was:
        yield text("core.replay.moved_while_down", who=token_name(action.by or ""))


def _hand_edits(replay: Replay) -> Iterator[Text]:
    fight = look_at(replay.today, replay.target.entry.settings)
    for (kind, _, name), token in replay.difference.hand_edits.items():
        if kind == "resource":
            what = resource_label(token, name, fight)
        elif kind == "status":
            what = fight.ruleset.status_label(name)
        else:
            what = gun_label(token, FactKey.on_actor(name).name or name, fight)
        yield text("core.replay.hand_edit", who=token_name(token), what=what)


def _stranded(replay: Replay) -> Iterator[Text]:
    settings = replay.target.entry.settings
    for token, slot, (before, after) in replay.difference.stranded:
        who = token_name(token)
        if slot.kind == "resource":
            fight = look_at(apply(replay.today, replay.effects), settings)
            what = resource_label(token, slot.name, fight)
            yield text("core.replay.short", who=who, count=after - before, what=what)
        else:
            armed = Slots(replay.today).written({slot: Change(None, before or after)})
            key = "core.replay.not_taken" if before else "core.replay.not_returned"
            yield text(key, who=who, gun=gun_label(token, slot.name, look_at(armed, settings)))
