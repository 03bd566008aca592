"""What a token could do now, and how it would likely go. Nothing is rolled or changed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from pydantic import Field, ValidationError

from rules.core.dice import NeedsDice, NoDice
from rules.core.errors import RulesError, invalid
from rules.core.fight import Fight
from rules.core.geometry.shapes import Shape
from rules.core.model import Model, Scalar
from rules.core.odds import Odds
from rules.core.outcome.questions import NeedsAnswers, Question, Rulings
from rules.core.outcome.results import Refusal, Refused
from rules.core.outcome.trace import Line
from rules.core.scene.snapshot import Action, Settings, Snapshot
from rules.core.text import Text
from rules.core.verbs import Aims, Mode, Offer
from rules.engine import deadlines
from rules.engine.deadlines import AnyFight
from rules.engine.planning import plan
from rules.engine.preview.on_the_map import AimedHeight, SightLine, aimed_height, sight_lines
from rules.engine.registry import find_ruleset
from rules.engine.resolve import begin, find_verb
from rules.engine.verbs import volley
from rules.engine.verbs.full_attack import MOST_SHOTS

T = TypeVar("T")
_AIM_KEYS = ("target", "targets", "at")


class Prospect(Model):
    """One mode or offer, planned."""

    options: dict[str, Any] = Field(description="The action's options, ready to send.")
    unaimed: bool = Field(default=False, description="It needs a target or a square first.")
    refusal: Refusal | None = None
    missing: tuple[Question, ...] = Field(default=(), description="The GM will be asked these.")
    trace: tuple[Line, ...] = ()
    area: Shape | None = None
    targets: tuple[str, ...] = ()
    odds: Odds | None = None
    total: int | None = Field(default=None, description="Of the attack's modifiers in `trace`.")
    lines: tuple[SightLine, ...] = Field(default=(), description="To show why there is cover.")
    height: AimedHeight | None = Field(default=None, description="Null on a flat scene.")


def total_of(trace: Iterable[Line]) -> int:
    return sum(line.value or 0 for line in trace if line.kind == "modifier" and not line.on_damage)


class ModePreview(Model):
    mode: Mode
    prospect: Prospect


class OfferPreview(Model):
    offer: Offer
    prospect: Prospect


class WeaponPreview(Model):
    id: str
    label: Text
    notes: tuple[Text, ...]
    state: dict[str, Scalar]
    type: str = Field(default="", description="Its id in the armory.")
    badge: Text | None = Field(default=None, description="Its state at a glance.")
    ready: bool = Field(default=True, description="False while it is jammed or empty.")
    explosive: bool = False
    attacks_left: int = Field(default=1, description="The most that a `full_attack` can hold.")


class Lingering(Model):
    """Something that waits for a turn."""

    token: str
    label: Text
    stalled: bool = Field(description="No combat will bring that turn: offer the GM `advance`.")


class Preview(Model):
    weapons: tuple[WeaponPreview, ...] = ()
    weapon: str | None = Field(default=None, description="The one that `modes` are for.")
    modes: tuple[ModePreview, ...] = ()
    offers: tuple[OfferPreview, ...] = ()
    left: tuple[Text, ...] = Field(default=(), description="What it may still do this turn.")
    round: int | None = Field(default=None, description="Null with no combat running.")
    lingering: tuple[Lingering, ...] = Field(description="On the whole scene.")
    pinned: tuple[str, ...] = Field(default=(), description="The areas that the GM has pinned.")
    areas: tuple[str, ...] = Field(default=(), description="All that are still on the map.")


def preview(snapshot: Snapshot, action: Action, settings: Settings, odds: bool = True) -> Preview:
    """For a `shoot` by `action.by`, with whichever options are known so far.

    Each mode takes the aim and the fields that it uses, so that one call compares them all.
    With `do` set to `volley`, it need not be the token's turn; `volley.foresee` says what else
    it may then be given. With the option `attacks`, each mode is the first shot of a full attack.
    With no `by`, only what lingers and the areas are listed.
    """
    planner = _Planner(snapshot, action, settings)
    fight = planner.settled(action)
    lingering = tuple(
        Lingering(token=who.id, label=fact.label(), stalled=fact.due.is_outside(fight.clock))
        for who, _, fact in deadlines.waiting(planner.fresh(action))
    )
    on_map = fight.memory.areas()
    areas, pinned = tuple(on_map), tuple(name for name, area in on_map.items() if area.pinned)
    if (who := fight.fighters.get(action.by or "")) is None:
        return Preview(lingering=lingering, pinned=pinned, areas=areas)
    ruleset = fight.ruleset
    carried = {weapon.id: weapon for weapon in fight.carried(who)}
    if action.do == "volley" and action.options.get("pick"):
        picked = volley.foresee(fight, who, action.options)
        if picked is None:
            return Preview(lingering=lingering, pinned=pinned, areas=areas)
        action = action.model_copy(update={"options": action.options | picked})
        planner = _Planner(snapshot, action, settings)
    wanted = str(action.options.get("weapon"))
    chosen = wanted if wanted in carried else next(iter(carried), None)
    modes = ruleset.modes(fight, who, carried[chosen]) if chosen else ()
    offers = [o for o in ruleset.offers(fight, who) if not (o.gm_only and action.from_player)]
    shared = {"weapon": chosen, "modifiers": action.options.get("modifiers", [])}
    if type(attacks := action.options.get("attacks")) is int and 1 < attacks <= MOST_SHOTS:
        declare = partial(ruleset.declared, fight, who, attacks)
        declared: Mapping[str, Scalar] = _unless_missing(declare, {})
        modes = [_with_options(m, declared) if m.aims == "token" else m for m in modes]
    return Preview(
        weapons=tuple(
            WeaponPreview(
                id=weapon.id,
                label=weapon.label,
                notes=tuple(ruleset.weapon_notes(fight, who, weapon)),
                state=dict(ruleset.weapon_state(fight, who, weapon)),
                type=who.holdings.guns[weapon.id].type,
                badge=ruleset.weapon_badge(fight, who, weapon),
                ready=ruleset.weapon_ready(fight, who, weapon),
                explosive=ruleset.is_explosive(weapon),
                attacks_left=_unless_missing(partial(ruleset.attacks_left, fight, who, weapon), 1),
            )
            for weapon in carried.values()
        ),
        weapon=chosen,
        round=snapshot.clock.round if snapshot.clock else None,
        left=tuple(_unless_missing(lambda: list(ruleset.turn_left(fight, who)), [])),
        modes=tuple(
            ModePreview(mode=mode, prospect=planner.prospect(mode.do, mode, shared, odds))
            for mode in modes
        ),
        offers=tuple(
            OfferPreview(offer=offer, prospect=planner.prospect(offer.do, offer, {}, odds))
            for offer in offers
        ),
        lingering=lingering,
        pinned=pinned,
        areas=areas,
    )


def _with_options(mode: Mode, fixed: Mapping[str, Scalar]) -> Mode:
    """An option that is fixed is no longer offered as a field."""
    fields = tuple(field for field in mode.fields if field.key not in fixed)
    return mode.model_copy(update={"options": {**mode.options, **fixed}, "fields": fields})


def _unless_missing(read: Callable[[], T], otherwise: T) -> T:
    """A sheet number that is missing or wrong is reported by the modes, not here."""
    try:
        return read()
    except (NeedsAnswers, RulesError):
        return otherwise


def _aim(aims: Aims, given: Mapping[str, Any]) -> dict[str, Any]:
    """What a mode takes of the `target`, `targets` and `at` that were given."""
    target, targets, at = (given.get(key) for key in _AIM_KEYS)
    tokens = [target] if target else []
    tokens += [t for t in targets if t != target] if isinstance(targets, list | tuple) else []
    if aims == "point" and at is not None:
        return {"at": at}
    if aims == "none" or not tokens:
        return {}
    return {"targets": tokens} if aims == "tokens" else {"target": tokens[0]}


@dataclass(frozen=True)
class _Planner:
    snapshot: Snapshot
    action: Action
    settings: Settings

    def fresh(self, action: Action) -> AnyFight:
        ruleset = find_ruleset(self.settings.ruleset)
        return Fight(ruleset, self.snapshot, action, self.settings, NoDice(), Rulings())

    def settled(self, action: Action) -> AnyFight:
        """The scene after overdue facts have ended, unless ending them takes dice or a decision."""
        fight = self.fresh(action)
        try:
            begin(fight, find_verb(fight, action.do))
        except (NeedsDice, NeedsAnswers, Refused):
            return self.fresh(action)
        fight.trace.clear()
        return fight

    def prospect(
        self, do: str, way: Mode | Offer, shared: Mapping[str, object], odds: bool
    ) -> Prospect:
        given = self.action.options
        aim = _aim(way.aims, given)
        filled = {f.key: given[f.key] for f in way.fields if given.get(f.key) is not None}
        options = {**shared, **way.options, **filled, **aim}
        if isinstance(way, Mode) and way.aims == "point" and given.get("height") is not None:
            options["height"] = given["height"]
        if way.aims != "none" and not aim:
            return Prospect(options=options, unaimed=True)
        fight = self.settled(self.action.model_copy(update={"do": do}))
        found: dict[str, object] = {"options": options}
        try:
            verb = find_verb(fight, do)
            if self.action.do == "volley":
                verb = replace(verb, any_time=True)
            planned = plan(fight, verb, options)
            found |= {"area": planned.area, "targets": [who.id for who in planned.targets]}
            found["odds"] = planned.odds() if odds and planned.odds else None
        except Refused as refused:
            found["refusal"] = refused.refusal
        except NeedsAnswers as needed:
            found["missing"] = needed.questions
        except (RulesError, ValidationError) as error:
            cause = error if isinstance(error, RulesError) else invalid(error)
            found["refusal"] = Refusal(rule="", text=cause.text, waiver=None)
        if isinstance(way, Mode):
            found |= {"lines": sight_lines(fight, options), "height": aimed_height(fight, way.aims)}
        total = total_of(fight.trace)
        return Prospect.model_validate(found | {"trace": fight.trace, "total": total})
