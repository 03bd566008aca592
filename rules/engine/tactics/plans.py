"""Gives a token's best plans as ordinary actions, each with its reason in words."""

from collections.abc import Iterator
from itertools import islice

from pydantic import Field

from rules.core import Model, Point, conditions
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.scene.snapshot import Action, Settings, Snapshot, Tactics
from rules.core.text import Text, meters, text
from rules.engine.looking import look_at
from rules.engine.tactics.choice import Deed, Purpose, SoFar, TurnChoice
from rules.engine.tactics.chooser import Chooser, fighting
from rules.engine.tactics.trial import standing_at, tried

_AT_THE_START = SoFar()


class TurnPlan(Model):
    """How a token's turn may go on. Dice change it, so ask again after each action."""

    score: float = Field(description="Harm dealt less harm risked, in shares of hit points.")
    purpose: Purpose
    reason: Text
    path: tuple[Point, ...] = Field(description="Top-left corners, the origin first. Or empty.")
    actions: tuple[Action, ...] = Field(description="In order. Whoever plays one gives it an id.")
    ends_turn: bool = Field(default=False, description="Nothing more is asked for after it.")


def plans_for(
    snapshot: Snapshot,
    settings: Settings,
    token: str,
    so_far: SoFar = _AT_THE_START,
    *,
    tactics: Tactics = "careful",
    most: int = 5,
) -> list[TurnPlan]:
    """Ranks the plans for a token's turn. `tactics` are for a token that has none of its own.

    Raises `NeedsAnswers` for a number that the odds need and no sheet has.
    """
    scene = known_to(snapshot, settings, token)
    fight = look_at(scene, settings)
    who, standing = fight.fighters[token], {one.id: one for one in fighting(fight)}
    chooser = Chooser(scene, settings)
    choices = chooser.choices(fight, who, standing, who.token.tactics or tactics, so_far)
    return list(islice(_allowed(fight, who, choices), most))


def known_to(snapshot: Snapshot, settings: Settings, token: str) -> Snapshot:
    """Gives the scene without the hidden and the invisible of other sides."""
    fight = look_at(snapshot, settings)
    own = fight.fighter(token)
    unseen = {who.id for who in fight.fighters.values() if conditions.is_unseen(who, own)}
    return snapshot.but(tokens=tuple(t for t in snapshot.tokens if t.id not in unseen))


def _allowed(fight: AnyFight, who: Fighter, choices: Iterator[TurnChoice]) -> Iterator[TurnPlan]:
    """Makes a plan of each choice that the rules allow, and of none that is like a better one."""
    offered, said = [], []
    for choice in choices:
        deeds = [Deed("walk", {"path": choice.path})] if choice.path else []
        if choice.deed:
            deeds.insert(len(deeds) if choice.walks_first else 0, choice.deed)
        # A GM has no use for one deed from each of several squares, or for a walk cut short.
        idea = choice.purpose, choice.deed, choice.about
        if idea in offered or (reason := _reason(fight, who, choice)) is None:
            continue
        offered.append(idea)
        if reason in said:
            continue
        said.append(reason)
        yield TurnPlan(
            score=choice.score,
            purpose=choice.purpose,
            reason=reason,
            path=choice.path,
            ends_turn=choice.ends_turn,
            actions=tuple(
                Action(id=f"plan-{number}", do=do, by=who.id, options=dict(options))
                for number, (do, options) in enumerate(deeds, 1)
            ),
        )


def _reason(fight: AnyFight, who: Fighter, choice: TurnChoice) -> Text | None:
    """Words a choice, with the exact odds of its attack. Gives None if the rules refuse it."""
    purpose, deed, path = str(choice.purpose), choice.deed, choice.path
    values: dict[str, Text | float] = {"target": choice.about.name} if choice.about else {}
    if path:
        values["length"] = meters(fight.board.path_length(path))
    if deed is None:
        return text(f"core.tactics.{purpose}", **values)
    with tried(fight, who, deed, path[-1] if path and choice.walks_first else who.position) as plan:
        if plan is None:
            return None
        hit = plan.odds().hit if plan.odds and purpose == "attack" else None
    if weapon := deed.options.get("weapon"):
        values["weapon"] = _means(fight, who, deed, str(weapon))
    words = text(f"core.tactics.{purpose}", **values)
    if hit is not None:
        words = text("core.tactics.chance", deed=words, percent=round(100 * hit))
    if not path:
        return words
    before, after = (_shelter(fight, who, at, choice.about) for at in (path[0], path[-1]))
    where = "cover" if after > before else "walk"
    when = "first" if choice.walks_first else "after"
    return text(f"core.tactics.{where}_{when}", deed=words, length=values["length"])


def _shelter(fight: AnyFight, who: Fighter, at: Point, foe: Fighter | None) -> int:
    """Ranks the cover that `who` would have from a foe on a square."""
    with standing_at(fight, who, at):
        cover = fight.ruleset.cover_from(fight.board.sight(foe, who)) if foe else "none"
    return ("none", "cover", "total").index(cover)


def _means(fight: AnyFight, who: Fighter, deed: Deed, weapon_id: str) -> Text:
    """Names a deed's weapon, and its mode unless that is the ordinary one."""
    weapon = fight.weapon(who, weapon_id)
    label: Text = weapon.label
    for mode in islice(fight.ruleset.modes(fight, who, weapon), 1, None):
        if mode.do == deed.do and mode.options and mode.options.items() <= deed.options.items():
            return text("core.tactics.in_mode", weapon=label, mode=mode.label)
    return label
