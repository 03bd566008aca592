"""Puts into words what a replay's effects do to each token."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.errors import RulesError
from rules.core.facts import FactKey
from rules.core.fight import AnyFight
from rules.core.scene.effects import Effect, StoreFact
from rules.core.scene.snapshot import STOCK, Settings, Snapshot, stock_key
from rules.core.slots import apply
from rules.core.text import Text, literal, text
from rules.engine.looking import look_at


class NetChange(NamedTuple):
    #: None for a template.
    token: str | None
    text: Text
    #: Anyone who sees the token could see this. The rest gives its numbers away.
    visible: bool = False


def net_changes(
    today: Snapshot, effects: tuple[Effect, ...], settings: Settings
) -> list[NetChange]:
    before, after = look_at(today, settings), look_at(apply(today, effects), settings)
    found: list[NetChange] = []
    for effect in effects:
        found += [change for change in _worded(effect, before, after) if change not in found]
    return found


def _worded(effect: Effect, before: AnyFight, after: AnyFight) -> Iterator[NetChange]:
    match effect.kind:
        case "resource":
            what = resource_label(effect.token, effect.resource, before, after)
            yield _from_to(effect.token, what, effect.before, effect.before + effect.delta)
        case "status":
            key = "core.replay.gains" if effect.active else "core.replay.loses"
            what = before.ruleset.status_label(effect.status)
            yield NetChange(effect.token, text(key, what=what), visible=True)
        case "gun" if effect.value != effect.before:
            key = "core.replay.gets_gun" if effect.value else "core.replay.loses_gun"
            gun = gun_label(effect.token, effect.gun, after, before)
            yield NetChange(effect.token, text(key, gun=gun))
        case "move":
            yield NetChange(effect.token, text("core.replay.moved"), visible=True)
        case "area":
            there = effect.area in before.memory.areas()
            change = "removed" if effect.shape is None else "changed" if there else "placed"
            yield NetChange(None, text(f"core.replay.area_{change}"))
        case "wall":
            yield NetChange(None, text(f"core.replay.wall.{effect.door or effect.wear}"))
        case "fact":
            yield from _fact(effect, before, after)


def resource_label(token: str, resource: str, *fights: AnyFight) -> Text:
    if not resource.startswith(STOCK):
        return text(f"{fights[0].ruleset.id}.sheet.{resource}")
    for who in (fight.fighters[token] for fight in fights if token in fight.fighters):
        for key, gun in who.holdings.guns.items():
            if stock_key(key, gun) == resource:
                return text("core.replay.stock", gun=gun_label(token, key, *fights))
    return text("core.replay.loose_stock")


def gun_label(token: str, gun: str, *fights: AnyFight) -> Text:
    carried = (w for f in fights if token in f.fighters for w in f.carried(f.fighters[token]))
    return next((weapon.label for weapon in carried if weapon.id == gun), literal(gun))


def _from_to(token: str, what: Text, before: int | Text, after: int | Text) -> NetChange:
    return NetChange(token, text("core.replay.from_to", what=what, before=before, after=after))


def _fact(effect: StoreFact, before: AnyFight, after: AnyFight) -> Iterator[NetChange]:
    key = FactKey.on_actor(effect.key) if effect.token else FactKey.on_scene(effect.key)
    kind, token = before.ruleset.fact_kinds.get(key.kind), effect.token or key.token or ""
    if kind is None or kind.status or token not in before.fighters:
        return  # Its status tells of it.
    if effect.token:
        old, new = (_badge(fight, token, key.name) for fight in (before, after))
        if old and new and old != new:
            yield _from_to(token, gun_label(token, key.name, after), old, new)
            return
        if len({key.name in fight.fighters[token].holdings.guns for fight in (before, after)}) > 1:
            return  # It goes with its gun.
    try:
        label = kind.decode(effect.value or effect.before or "").label()
    except RulesError:
        return
    if label and not (effect.token is None and effect.value and effect.before):
        words = "core.replay.gains" if effect.value else "core.replay.loses"
        yield NetChange(token, text(words, what=label))


def _badge(fight: AnyFight, token: str, gun: str) -> Text | None:
    who = fight.fighters[token]
    weapon = fight.still_carried(who, gun)
    return weapon and fight.ruleset.weapon_badge(fight, who, weapon)
