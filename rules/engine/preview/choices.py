"""Lists what a token could do now, and how it would likely go. Nothing is rolled or changed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from pydantic import Field, ValidationError

from rules.core import Aims, Mode, Model, Odds, Offer, Scalar, Shape
from rules.core.armory import Gear
from rules.core.dice import NeedsDice
from rules.core.errors import RulesError, invalid
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.outcome.questions import NeedsAnswers, Question
from rules.core.outcome.results import Refusal, Refused
from rules.core.outcome.trace import Line
from rules.core.scene.snapshot import Action, Settings, Snapshot
from rules.core.text import Text
from rules.engine import deadlines
from rules.engine.looking import look_at
from rules.engine.planning import plan
from rules.engine.preview.on_the_map import (
    AimedHeight,
    SightLine,
    WallPreview,
    aimed_height,
    sight_lines,
    wall_targets,
)
from rules.engine.resolve import begin, find_verb
from rules.engine.verbs import doors, riding, volley
from rules.engine.verbs.full_attack import MOST_SHOTS

T = TypeVar("T")


class Prospect(Model):
    """One mode or offer, planned."""

    options: dict[str, Any] = Field(description="The action's options, ready to send.")
    unaimed: bool = Field(default=False, description="It needs a target or a square first.")
    refusal: Refusal | None = None
    missing: tuple[Question, ...] = Field(default=(), description="The GM will be asked these.")
    trace: tuple[Line, ...] = ()
    area: Shape | None = None
    targets: tuple[str, ...] = ()
    wall: str | None = Field(default=None, description="The wall that `odds` are against, if any.")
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
    own: bool = Field(default=False, description="It comes from a stat line, or from the actor.")
    badge: Text | None = Field(default=None, description="Its state at a glance.")
    ready: bool = Field(default=True, description="False while it is jammed or empty.")
    explosive: bool = False
    attacks_left: int = Field(default=1, description="The most that a `full_attack` can hold.")
    routine: tuple[str, ...] = Field(
        default=(), description="The weapon of each attack, in a full attack that begins with it."
    )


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
    walls: tuple[WallPreview, ...] = Field(default=(), description="If the option `walls` is set.")
    left: tuple[Text, ...] = Field(default=(), description="What it may still do this turn.")
    round: int | None = Field(default=None, description="Null with no combat running.")
    lingering: tuple[Lingering, ...] = Field(description="On the whole scene.")
    pinned: tuple[str, ...] = Field(default=(), description="The areas that the GM has pinned.")
    areas: tuple[str, ...] = Field(default=(), description="All that are still on the map.")


def preview(snapshot: Snapshot, action: Action, settings: Settings, odds: bool = True) -> Preview:
    """Previews a `shoot` by `action.by`, with whichever options are known so far.

    Each mode takes the aim and the fields that it uses, so that one call compares them all.
    With `do` set to `volley`, it need not be the token's turn; `volley.foresee` says what else
    it may then be given. With the option `attacks`, each mode is the first shot of a full attack.
    With no `by`, only what lingers and the areas are listed.
    """
    planner = _Planner(snapshot, action, settings, odds)
    fight = planner.settled(action)
    on_map = fight.memory.areas()
    of_the_scene = Preview(
        lingering=tuple(
            Lingering(token=who.id, label=fact.label(), stalled=fact.due.is_outside(fight.clock))
            for who, _, fact in deadlines.waiting(look_at(snapshot, settings))
        ),
        pinned=tuple(name for name, area in on_map.items() if area.pinned),
        areas=tuple(on_map),
    )
    if (who := fight.fighters.get(action.by or "")) is None:
        return of_the_scene
    ruleset = fight.ruleset
    carried = {weapon.id: weapon for weapon in fight.carried(who)}
    if action.do == "volley" and action.options.get("pick"):
        if (picked := volley.foresee(fight, who, action.options)) is None:
            return of_the_scene
        action = action.but(options=action.options | picked)
        planner = replace(planner, action=action)
    wanted = str(action.options.get("weapon"))
    chosen = wanted if wanted in carried else next(iter(carried), None)
    modes = ruleset.modes(fight, who, carried[chosen]) if chosen else ()
    offers = [o for o in ruleset.offers(fight, who) if not (o.gm_only and action.from_player)]
    offers += (*_listed(riding.offers, fight, who), *_listed(doors.offers, fight, who))
    shared = {"weapon": chosen, "modifiers": action.options.get("modifiers", [])}
    if type(attacks := action.options.get("attacks")) is int and 1 < attacks <= MOST_SHOTS:
        declare = partial(ruleset.declared, fight, who, attacks)
        declared: Mapping[str, Scalar] = _unless_missing(declare, {})
        modes = [_with_options(m, declared) if m.aims == "token" else m for m in modes]
    return of_the_scene.but(
        weapons=tuple(_weapon(fight, who, weapon) for weapon in carried.values()),
        weapon=chosen,
        walls=_listed(wall_targets, fight, who) if action.options.get("walls") else (),
        round=snapshot.clock.round if snapshot.clock else None,
        left=_listed(ruleset.turn_left, fight, who),
        modes=tuple(ModePreview(mode=m, prospect=planner.prospect(m, shared)) for m in modes),
        offers=tuple(OfferPreview(offer=o, prospect=planner.prospect(o, {})) for o in offers),
    )


def _weapon(fight: AnyFight, who: Fighter, weapon: Gear) -> WeaponPreview:
    ruleset = fight.ruleset
    routine = _unless_missing(lambda: list(ruleset.routine(fight, who, weapon)), [weapon])
    return WeaponPreview(
        id=weapon.id,
        label=weapon.label,
        notes=tuple(ruleset.weapon_notes(fight, who, weapon)),
        state=dict(ruleset.weapon_state(fight, who, weapon)),
        type=who.type_of(weapon.id),
        own=weapon.id not in who.holdings.guns,
        badge=ruleset.weapon_badge(fight, who, weapon),
        ready=ruleset.weapon_ready(fight, who, weapon),
        explosive=ruleset.is_explosive(weapon),
        attacks_left=_unless_missing(partial(ruleset.attacks_left, fight, who, weapon), 1),
        routine=tuple(one.id for one in routine),
    )


def _with_options(mode: Mode, fixed: Mapping[str, Scalar]) -> Mode:
    """Fixes some of a mode's options, which it then no longer offers as fields."""
    fields = tuple(field for field in mode.fields if field.key not in fixed)
    return mode.but(options={**mode.options, **fixed}, fields=fields)


def _unless_missing(read: Callable[[], T], otherwise: T) -> T:
    """Gives `otherwise` if a sheet number is missing or wrong, which the modes report."""
    try:
        return read()
    except (NeedsAnswers, RulesError):
        return otherwise


def _listed(
    read: Callable[[AnyFight, Fighter], Iterable[T]], fight: AnyFight, who: Fighter
) -> tuple[T, ...]:
    return _unless_missing(lambda: tuple(read(fight, who)), ())


def _aim(aims: Aims, given: Mapping[str, Any]) -> dict[str, Any]:
    """Picks what a mode takes of the `target`, `targets`, `at` and `wall` that were given."""
    target, targets, at = given.get("target"), given.get("targets"), given.get("at")
    tokens = [target] if target else []
    tokens += [t for t in targets if t != target] if isinstance(targets, list | tuple) else []
    if aims in ("token", "point") and given.get("wall"):
        return {"wall": given["wall"]}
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
    odds: bool

    def settled(self, action: Action) -> AnyFight:
        """Makes a fight in which overdue facts have ended, unless that takes dice or a decision."""
        fight = look_at(self.snapshot, self.settings, action)
        try:
            begin(fight, find_verb(fight, action.do))
        except (NeedsDice, NeedsAnswers, Refused):
            return look_at(self.snapshot, self.settings, action)
        fight.trace.clear()
        return fight

    def prospect(self, way: Mode | Offer, shared: Mapping[str, object]) -> Prospect:
        given = self.action.options
        aim = _aim(way.aims, given if isinstance(way, Mode) else given | {"wall": None})
        filled = {f.key: given[f.key] for f in way.fields if given.get(f.key) is not None}
        options = {**shared, **way.options, **filled, **aim}
        if isinstance(way, Mode) and way.aims == "point" and given.get("height") is not None:
            options["height"] = given["height"]
        if way.aims != "none" and not aim:
            return Prospect(options=options, unaimed=True)
        fight = self.settled(self.action.but(do=way.do))
        found: dict[str, object] = {"options": options}
        try:
            verb = find_verb(fight, way.do)
            if self.action.do == "volley":
                verb = replace(verb, any_time=True)
            planned = plan(fight, verb, options)
            found["area"] = planned.area
            found["targets"] = [who.id for who in planned.targets if not who.wall]
            found["wall"] = next((who.wall.id for who in planned.targets[:1] if who.wall), None)
            found["odds"] = planned.odds() if self.odds and planned.odds else None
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
