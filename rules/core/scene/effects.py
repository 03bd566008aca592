"""The closed set of changes that an outcome can make. Each holds enough to reverse it."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.core.geometry.shapes import Shape
from rules.core.model import Model, Point
from rules.core.scene.snapshot import Gun, Snapshot, Token, plain_gun
from rules.core.text import Text


class ChangeResource(Model):
    """Add `delta` to the value as it stands, so that an edit made meanwhile is kept."""

    kind: Literal["resource"] = "resource"
    token: str
    resource: str
    delta: int
    before: int


class SetStatus(Model):
    kind: Literal["status"] = "status"
    token: str
    status: str
    active: bool


class StoreFact(Model):
    kind: Literal["fact"] = "fact"
    token: str | None = Field(description="Whose actor stores it; null for the scene.")
    key: str
    value: str | None = Field(description="Null removes it.")
    before: str | None
    label: Text | None = Field(default=None, description="An actor's fact in words, for its sheet.")


class PlaceArea(Model):
    """Places an area, moves it, or removes it."""

    kind: Literal["area"] = "area"
    area: str
    shape: Shape | None = Field(description="Null removes it.")
    live: bool = Field(description="It can still hurt someone.")


class MoveToken(Model):
    kind: Literal["move"] = "move"
    token: str
    to: Point = Field(description="Its top-left corner.")
    before: Point


class SetGun(Model):
    """Puts a gun on a token's sheet, or takes it off. Its facts come as effects of their own."""

    kind: Literal["gun"] = "gun"
    token: str
    gun: str
    value: Gun | None = Field(description="Null takes it off.")
    before: Gun | None
    ahead_of: str | None = Field(
        default=None, description="List it just before this gun. Otherwise a new one comes last."
    )


_OnToken = ChangeResource | SetStatus | StoreFact | MoveToken | SetGun
Effect = Annotated[_OnToken | PlaceArea, Field(discriminator="kind")]


def _with_fact(facts: dict[str, str] | None, effect: StoreFact) -> dict[str, str]:
    if effect.value is None:
        return {key: value for key, value in (facts or {}).items() if key != effect.key}
    return {**(facts or {}), effect.key: effect.value}


def _with_gun(token: Token, effect: SetGun) -> dict[str, object]:
    carried = {**token.carried(), effect.gun: effect.value}
    order = list(carried)
    if effect.ahead_of in carried and effect.ahead_of != effect.gun:
        order.remove(effect.gun)
        order.insert(order.index(effect.ahead_of), effect.gun)
    kept = {key: gun for key in order if (gun := carried[key])}
    listed = {key: gun for key, gun in kept.items() if gun != plain_gun(key)}
    return {"weapons": tuple(kept), "guns": listed or None}


def _changed(token: Token, effect: _OnToken) -> Token:
    update: dict[str, object]
    match effect.kind:
        case "resource":
            value = int(token.sheet.get(effect.resource, effect.before)) + effect.delta
            update = {"sheet": {**token.sheet, effect.resource: value}}
        case "status":
            others = [status for status in token.statuses if status != effect.status]
            update = {"statuses": tuple(sorted(others + [effect.status] * effect.active))}
        case "fact":
            update = {"facts": _with_fact(token.facts, effect) or None}
        case "move":
            update = {"x": effect.to[0], "y": effect.to[1]}
        case "gun":
            update = _with_gun(token, effect)
    return token.model_copy(update=update)


def apply(snapshot: Snapshot, effects: Iterable[Effect]) -> Snapshot:
    """The snapshot that a table gives after applying `effects`."""
    tokens, facts = {token.id: token for token in snapshot.tokens}, snapshot.facts
    for effect in effects:
        if effect.kind == "area":
            continue  # It only draws the template. The area itself is stored as a fact.
        if effect.kind == "fact" and effect.token is None:
            facts = _with_fact(facts, effect)
        elif named := tokens.get(effect.token or ""):
            shared = named.actor is not None and effect.kind != "move"
            same = [t for t in tokens.values() if t.actor == named.actor] if shared else [named]
            for token in same:
                tokens[token.id] = _changed(token, effect)
    return snapshot.model_copy(update={"tokens": tuple(tokens.values()), "facts": facts})
