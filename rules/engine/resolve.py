"""The rules as one pure function: no I/O, no clock, no global random."""

from collections.abc import Iterator

from pydantic import ValidationError

from rules.core import AttackReport, Verb
from rules.core.dice import Dice
from rules.core.errors import invalid, unknown
from rules.core.fight import AnyFight, Fight
from rules.core.outcome.questions import NeedsAnswers, Rulings
from rules.core.outcome.results import Outcome, Questions, Refusal, Refused, Result
from rules.core.scene.effects import Effect
from rules.core.scene.snapshot import Action, Settings, Snapshot
from rules.core.text import Text, text
from rules.engine import deadlines
from rules.engine.missing_numbers import with_the_rest
from rules.engine.planning import plan
from rules.engine.registry import AnyRuleset, find_ruleset
from rules.engine.verbs import builtin, doors, handover, riding, walking
from rules.engine.verbs.full_attack import FULL_ATTACK
from rules.engine.verbs.volley import VOLLEY

_SEVERAL_SHOTS = {"volley": VOLLEY, "full_attack": FULL_ATTACK}
_SHARED_VERBS = (
    builtin.VERBS | doors.VERBS | handover.VERBS | riding.VERBS | walking.VERBS | _SEVERAL_SHOTS
)


def resolve(
    snapshot: Snapshot,
    action: Action,
    settings: Settings,
    dice: Dice,
    rulings: Rulings | None = None,
    *,
    levers: bool = True,
) -> Result:
    """Plays an action, and gives its outcome, the questions to answer first, or a refusal.

    Without `levers` it is quicker, and the outcome need not list what the GM could overrule.
    Raises `RulesError` for input that makes no sense.
    """
    ruleset = find_ruleset(settings.ruleset)

    def played(scene: Snapshot, rulings: Rulings) -> Result:
        return play(Fight(ruleset, scene, action, settings, dice, rulings, levers=levers))

    result = played(snapshot, rulings := rulings or Rulings())
    if isinstance(result, Questions) and action.do in _SEVERAL_SHOTS:
        return with_the_rest(result, snapshot, rulings, played)
    return result


def verbs_of(ruleset: AnyRuleset) -> dict[str, Verb]:
    return {**_SHARED_VERBS, **ruleset.verbs}


def play(fight: AnyFight) -> Result:
    try:
        try:
            perform(fight)
        except NeedsAnswers as needed:
            return Questions(
                title=fight.title,
                questions=needed.questions,
                trace=tuple(fight.trace),
                settling=tuple(fight.settling),
            )
        except Refused as refused:
            if not fight.rolled:
                return refused.refusal
            # Dice that were rolled before the refusal stand, such as those of a fire.
            fight.result(refused.refusal.rule, refused.refusal.text, "miss")
            return conclude(fight, refused.refusal)
        return conclude(fight)
    except ValidationError as error:
        raise invalid(error) from None  # Such as a blast that scatters off the largest map.


def perform(fight: AnyFight) -> None:
    """Plays the fight's action. It may raise `Refused` or `NeedsAnswers`."""
    action = fight.action
    verb = find_verb(fight, action.do)
    _settle(fight)
    with deadlines.taking_turns(fight, _turn_takers(fight, verb)):
        plan(fight, verb, action.options).run()


def find_verb(fight: AnyFight, name: str) -> Verb:
    verb = fight.ruleset.verbs.get(name) or _SHARED_VERBS.get(name)
    if verb is None:
        raise unknown(text("core.what.action"), name, verbs_of(fight.ruleset))
    if verb.gm_only and fight.action.from_player:
        fight.forbid("", text("core.refuse.gm_only"))
    return verb


def _turn_takers(fight: AnyFight, verb: Verb) -> list[str]:
    by = fight.action.by
    return [by] if by in fight.fighters and not verb.any_time else []


def _settle(fight: AnyFight) -> None:
    if fight.action.do not in builtin.UNSETTLED:
        deadlines.expire_overdue(fight)


def begin(fight: AnyFight, verb: Verb) -> None:
    """Does what comes before an action is planned, for a preview that goes no further."""
    _settle(fight)
    deadlines.start_turns(fight, _turn_takers(fight, verb))


def conclude(fight: AnyFight, stopped: Refusal | None = None) -> Outcome:
    effects = fight.ledger.effects()
    attacks = tuple(attack for attack in fight.attacks if not isinstance(attack, AttackReport))
    return Outcome(
        title=fight.title,
        trace=tuple(fight.trace),
        effects=effects,
        attacks=attacks,
        levers=tuple(fight.gm.levers.values()),
        concerns=(*fight.concerns, *_concerns(fight, effects)),
        stopped=stopped,
        used=fight.ledger.used(),
        settling=tuple(fight.settling),
    )


def _concerns(fight: AnyFight, effects: tuple[Effect, ...]) -> Iterator[Text]:
    for token in dict.fromkeys(token for line in fight.trace for token in line.about):
        if (who := fight.fighters.get(token)) and who.token.hidden:
            yield text("core.concern.hidden", who=who.name)
    if fight.action.do == "changed":
        return  # It was dropped by a hand edit, which needs no review.
    down = fight.ruleset.down_statuses
    fallen = [e.token for e in effects if e.kind == "status" and e.active and e.status in down]
    for token in dict.fromkeys(fallen):
        if fight.fighters[token].token.player:
            yield text("core.concern.down", who=fight.fighters[token].name)
