"""Turns a verb and its options into a plan, with the checks that come before a ruleset's own."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rules.core import GmOnly, Options, Plan, ShotOptions, Verb, conditions
from rules.core.common.vehicles import require_unsealed
from rules.core.errors import RulesError, validated
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.resolution.attack_report import VictimReport
from rules.core.text import text


def plan(fight: AnyFight, verb: Verb, given: Mapping[str, object]) -> Plan:
    """Plans a verb for the token that the action names, which must be in its own turn."""
    options = _options(fight, verb, given)
    if verb.nobody:
        return fight.plan(verb, None, options)
    if fight.action.by is None:
        raise RulesError(text("core.error.missing", name="by"))
    who = fight.fighter(fight.action.by)
    if not verb.any_time:
        fight.require_turn(who)
    return _plan(fight, verb, who, options)


def plan_for(fight: AnyFight, verb: Verb, who: Fighter, given: Mapping[str, object]) -> Plan:
    """Plans one shot among several for `who`, whoever's turn it is."""
    return _plan(fight, verb, who, _options(fight, verb, given))


def _options(fight: AnyFight, verb: Verb, given: Mapping[str, object]) -> Options:
    options = validated(verb.options, given)
    if fight.action.from_player:
        for key, field in verb.options.model_fields.items():
            if GmOnly in field.metadata and getattr(options, key) != field.default:
                fight.forbid("", text("core.refuse.gm_only"))
    return options


def _main_target(fight: AnyFight, options: Options) -> Fighter | None:
    """Finds the first token that a shot names. Its range and cover give a hidden one away."""
    named = options.named_tokens() if isinstance(options, ShotOptions) else ()
    return next((fight.fighters[token] for token in named if token in fight.fighters), None)


def _plan(fight: AnyFight, verb: Verb, who: Fighter, options: Options) -> Plan:
    with fight.concerning(who), fight.concerning(_main_target(fight, options) or who):
        # A ruleset refuses those who are down itself, under its own rule.
        if not verb.any_time and not conditions.can_act(who) and not fight.is_down(who):
            fight.require(False, "G9", conditions.cannot_act(who))
        planned = fight.plan(verb, who, options)
        if who.vehicle and isinstance(options, ShotOptions):
            for target in (None,) if planned.area else planned.targets:
                require_unsealed(fight, who, target)
    if isinstance(options, ShotOptions):
        return replace(planned, run=partial(_run_reported, fight, who, options.weapon, planned))
    return planned


def _run_reported(fight: AnyFight, who: Fighter, gun: str, shot: Plan) -> None:
    """Runs a shot. If its ruleset reports no attack, one is made up from its targets' losses."""
    rows = {target: VictimReport(target, fight.is_down(target)) for target in shot.targets}
    reported = len(fight.attacks)
    shot.run()
    if len(fight.attacks) > reported:
        return
    with fight.attack(who, fight.still_carried(who, gun), "single", "shot") as report:
        for row in rows.values():
            row.damage = row.lost().get("hp", 0)
            row.result = "hit" if row.lost() or row.gained() else "miss"
        seen = [target for target in rows if not target.token.hidden]
        report.victims, report.area = rows, shot.area
        report.landed = seen[0].center if seen else None
        report.sum_up()
