"""A mob fires: several shots in one outcome. One that is refused does not stop the rest."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any, Literal

from pydantic import Field

from rules.core import Id, Model, Options, Plan, Verb
from rules.core.errors import validated
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.outcome.questions import NeedsAnswers
from rules.core.outcome.results import Refused
from rules.core.text import text
from rules.engine import deadlines
from rules.engine.planning import plan_for
from rules.engine.verbs import shots

#: How many targets a shooter tries, when the first are out of range or behind a wall.
_MOST_TRIED = 12
#: The options that a shot keeps when it is given another weapon.
_FOR_ANY_GUN = ("target", "wall", "modifiers")
Pick = Literal["chosen", "nearest", "spread"]


class VolleyShot(Model):
    by: Id
    do: str = "shoot"
    options: dict[str, Any] = Field(default_factory=dict)


class Volley(Options):
    shots: tuple[VolleyShot, ...] = Field(min_length=1, max_length=100)
    #: How each shooter gets its target. With none, every shot is fired exactly as it is given.
    pick: Pick | None = None
    #: Whom to pick among. With none, every foe in view.
    targets: tuple[Id, ...] = Field(default=(), max_length=500)


def _with(shot: VolleyShot, **options: str) -> VolleyShot:
    return shot.but(options=shot.options | options)


class _Mob:
    """Picks the weapon and the target of each shot of one volley."""

    def __init__(self, fight: AnyFight, volley: Volley) -> None:
        self._fight, self._volley = fight, volley
        self._shot_at: Counter[Fighter] = Counter()
        chosen = (shot.options.get("target") for shot in volley.shots)
        named = [*volley.targets, *(token for token in chosen if isinstance(token, str))]
        self._named = [fight.fighters[t] for t in dict.fromkeys(named) if t in fight.fighters]

    def plan(self, shot: VolleyShot) -> Plan:
        who = self._fight.fighter(shot.by)
        shot = self.completed(who, shot)
        return plan_for(self._fight, shots.attack_verb(self._fight, shot.do), who, shot.options)

    def completed(self, who: Fighter, shot: VolleyShot) -> VolleyShot:
        """Picks the shot's weapon and target. Call it once for each shot, in order."""
        if self._volley.pick is None:
            return shot
        shot = self.armed(who, shot)
        if shot.options.get("at") is not None or any(map(shot.options.get, ("targets", "wall"))):
            return shot
        target = self._target(who, shot)
        self._shot_at[target] += 1
        return _with(shot, target=target.id)

    def armed(self, who: Fighter, shot: VolleyShot) -> VolleyShot:
        """Picks the gun that was named, else one of that type, else any that is no explosive."""
        fight, ruleset, wanted = self._fight, self._fight.ruleset, shot.options.get("weapon")
        carried = sorted(fight.carried(who), key=lambda w: not ruleset.weapon_ready(fight, who, w))
        for weapon in carried:
            if wanted in (weapon.id, who.type_of(weapon.id)):
                return _with(shot, weapon=weapon.id)
        spare = next((weapon for weapon in carried if not ruleset.is_explosive(weapon)), None)
        if spare is None:
            fight.forbid("", text("core.refuse.no_gun"))
        mode = next(iter(ruleset.modes(fight, who, spare)))
        kept = {key: value for key, value in shot.options.items() if key in _FOR_ANY_GUN}
        options = {**mode.options, **kept, "weapon": spare.id}
        return VolleyShot(by=shot.by, do=mode.do, options=options)

    def _target(self, who: Fighter, shot: VolleyShot) -> Fighter:
        """Picks the first target that the rules allow, or else the first, to show the refusal."""
        fight, candidates = self._fight, self._candidates(who, shot.options.get("target"))
        if not candidates:
            fight.forbid("", text("core.refuse.nobody_left"))
        if self._volley.pick == "chosen":
            return candidates[0]
        verb = shots.attack_verb(fight, shot.do)
        for target in candidates[:_MOST_TRIED]:
            # Under a label of its own, so that a ruling on the shot does not change its target.
            with suppress(Refused), fight.untraced(), fight.scope("pick"):
                # A missing number is asked for by the shot itself, and rules out no target.
                with suppress(NeedsAnswers):
                    plan_for(fight, verb, who, shot.options | {"target": target.id})
                return target
        return candidates[0]

    def _candidates(self, who: Fighter, chosen: object) -> list[Fighter]:
        fight, pick = self._fight, self._volley.pick
        among = [other for other in self._named or self._foes(who) if other is not who]
        if pick == "chosen":
            first = fight.fighters.get(chosen) if isinstance(chosen, str) else None
            return shots.still_standing(fight, first, among)
        nearest = fight.board.nearest_first(shots.still_standing(fight, None, among), who)
        return sorted(nearest, key=self._shot_at.__getitem__) if pick == "spread" else nearest

    def _foes(self, who: Fighter) -> list[Fighter]:
        return [
            other
            for other in self._fight.fighters.values()
            if other.token.side not in (who.token.side, "neutral")
            and not (other.token.hidden or other.token.scenery)
        ]


class _Foreseen(Model):
    pick: Pick
    shooters: tuple[Id, ...] = Field(default=(), max_length=100)
    targets: tuple[Id, ...] = Field(default=(), max_length=500)


def foresee(fight: AnyFight, who: Fighter, given: Mapping[str, Any]) -> dict[str, Any] | None:
    """Picks, for a preview, the weapon and target that `who` gets if nobody drops before it.

    `given` also has the volley's `pick` and `targets`, and its `shooters` in order.
    The result is None if `who` has no weapon to fire.
    """
    order = validated(_Foreseen, {k: given[k] for k in _Foreseen.model_fields if k in given})
    weapon = {"weapon": given.get("weapon")}
    before = takewhile(lambda other: other != who.id, order.shooters)
    earlier = [VolleyShot(by=other, options=weapon) for other in before if order.pick == "spread"]
    own = VolleyShot(by=who.id, options=weapon | {"target": given.get("target")})
    mob = _Mob(fight, Volley(shots=(own,), pick=order.pick, targets=order.targets))
    for shot in earlier:
        with suppress(Refused, NeedsAnswers):
            mob.completed(fight.fighter(shot.by), shot)
    try:
        own = mob.armed(who, own)
    except Refused:
        return None
    with suppress(Refused, NeedsAnswers):
        own = mob.completed(who, own)
    return own.options


def _volley(fight: AnyFight, _: None, volley: Volley) -> Plan:
    def run() -> None:
        mob = _Mob(fight, volley)
        with deadlines.taking_turns(fight, {shot.by for shot in volley.shots}):
            refusals = [
                refused
                for number, shot in enumerate(volley.shots)
                if (refused := shots.fire(fight, number, shot.by, partial(mob.plan, shot)))
            ]
            if len(refusals) == len(volley.shots):
                raise refusals[0]
        fight.title = text("core.title.volley")

    return Plan(run)


#: A volley is fired at one moment, whatever its shooters' initiatives.
VOLLEY = Verb(Volley, _volley, gm_only=True, any_time=True, nobody=True)
