"""A mob fires: several shots in one outcome. One that is refused does not stop the rest."""

from typing import Any

from pydantic import Field

from rules.core.errors import validated
from rules.core.model import Id, Model
from rules.core.results import Refused
from rules.core.text import text
from rules.core.verbs import Options, Plan, Verb
from rules.engine import deadlines
from rules.engine.deadlines import AnyFight


class Shot(Model):
    by: Id
    options: dict[str, Any]


class Volley(Options):
    shots: tuple[Shot, ...] = Field(min_length=1, max_length=100)


def _fire(fight: AnyFight, shot: Shot) -> None:
    shoot, who = fight.ruleset.verbs["shoot"], fight.fighter(shot.by)
    with fight.concerning(who):
        plan = shoot.plan(fight, who, validated(shoot.options, shot.options))
    plan.run()


def _volley(fight: AnyFight, _: None, volley: Volley) -> Plan:
    def run() -> None:
        shooters = [fight.fighters.get(shot.by) for shot in volley.shots]
        idle = {who.id for who in shooters if who and not fight.in_combat(who)}
        deadlines.expire(fight, lambda due: due.token in idle and due.edge == "start")
        deadlines.remove_spent_areas(fight)
        refusals = []
        for number, (shot, who) in enumerate(zip(volley.shots, shooters, strict=True)):
            with fight.scope(f"shot/{number}"):
                start, about = len(fight.trace), [shot.by]
                try:
                    _fire(fight, shot)
                    fight.write("result", "", fight.title, about)
                    fight.trace.insert(start, fight.trace.pop())
                except Refused as refused:
                    refusals.append(refused)
                    why, name = refused.refusal, who.name if who else text("core.someone")
                    words = text("core.holds_fire", who=name, refusal=why.text)
                    fight.write("result", why.rule, words, about, tone="miss")
        if len(refusals) == len(volley.shots):
            raise refusals[0]
        fight.title = text("core.title.volley")

    return Plan(run)


#: A mob shares one moment, whatever its members' initiatives.
VOLLEY = Verb(Volley, _volley, gm_only=True, any_time=True, nobody=True)
