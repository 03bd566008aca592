"""Form fields, described so that a client can draw them knowing nothing of the rules."""

from collections.abc import Container, Iterator
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rules.core.errors import RulesError
from rules.core.model import Model, Scalar
from rules.core.text import Text, literal, text


class GmOnly:
    """Marks an option that is the GM's call: `Annotated[int, GmOnly]`."""


class ForKinds(tuple[str, ...]):
    """Marks a weapon's key that only some kinds use: `Annotated[int, ForKinds(["shotgun"])]`."""


def kinds_using(key: FieldInfo) -> ForKinds | None:
    """Gives the kinds that a weapon's key is marked for, or None if all use it."""
    return next((mark for mark in key.metadata if isinstance(mark, ForKinds)), None)


def require_kind(weapon: BaseModel, kind: str, *keys: str) -> None:
    """Raises `RulesError` if one of `keys` is set, though it is marked for other kinds."""
    for key in keys:
        kinds = kinds_using(type(weapon).model_fields[key])
        if kinds and kind not in kinds and getattr(weapon, key) is not None:
            raise RulesError(text("core.error.other_kind", name=key, kind=kind))


class Choice(Model):
    value: str
    label: Text


class FormField(Model):
    key: str
    kind: Literal["number", "flag", "choice", "text"]
    label: Text
    #: Null where there is none: an option is then left out, and a sheet number asked for.
    default: Scalar | None = None
    #: For a text, these are only suggestions.
    choices: tuple[Choice, ...] = ()
    minimum: float | None = None
    maximum: float | None = None
    whole: bool = True
    gm_only: bool = False
    #: A sheet number that effects change.
    resource: bool = False
    #: A sheet number that may stay empty.
    optional: bool = False
    #: A sheet number that no ordinary shot needs, so the roster does not mark it as missing.
    seldom: bool = False
    #: The kinds of weapon that use it, unless all do.
    kinds: tuple[str, ...] = ()
    #: For a house rule, what the book says.
    book: Text | None = None


def choices(prefix: str, *values: str) -> tuple[Choice, ...]:
    return tuple(Choice(value=value, label=text(f"{prefix}.{value}")) for value in values)


def _types(annotation: Any) -> Iterator[Any]:
    """Lists the alternatives of a type, without `None` and annotations."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is None or origin is Literal:
        yield annotation
    else:
        for part in inner[:1] if origin is Annotated else inner:
            yield from _types(part)


def fields_of(model: type[BaseModel], prefix: str, *keys: str) -> tuple[FormField, ...]:
    """Describes `keys` (or all) of a model. Labels are `prefix.key` and `prefix.key.choice`."""
    described = []
    for key in keys or model.model_fields:
        info, label = model.model_fields[key], f"{prefix}.{key}"
        first = next(_types(info.annotation))
        values = get_args(first)
        kinds = {bool: "flag", int: "number", float: "number"}
        bounds = {
            name: getattr(mark, bound)
            for mark in info.metadata
            for name, bound in (("minimum", "ge"), ("maximum", "le"))
            if hasattr(mark, bound)
        }
        field = {
            "key": key,
            "kind": "choice" if values else kinds.get(first, "text"),
            "label": text(label),
            "default": None if info.is_required() else info.default,
            "choices": choices(label, *values),
            "whole": first is not float,
            "gm_only": GmOnly in info.metadata,
        }
        described.append(FormField.model_validate(field | bounds))
    return tuple(described)


def beside_the_book(field: FormField, words: Container[str]) -> FormField:
    """Marks a field as a house rule, if `words` has the book's value under `<label>.book`."""
    book = f"{field.label.key}.book"
    return field.but(book=text(book)) if book in words else field


def gear_fields(
    model: type[BaseModel], prefix: str, besides: Container[str], words: Container[str]
) -> tuple[FormField, ...]:
    """Describes an armory entry's form. Where `words` has no label, the key or value stands in."""

    def named(label: Text, otherwise: str) -> Text:
        return label if label.key in words else literal(otherwise)

    described = []
    for field in fields_of(model, prefix, *(k for k in model.model_fields if k not in besides)):
        info = model.model_fields[field.key]
        mixed = len(set(_types(info.annotation)) - {type(None)}) > 1
        worded = [c.but(label=named(c.label, c.value)) for c in field.choices]
        form = beside_the_book(field, words).but(
            kind="text" if mixed else field.kind,
            label=named(field.label, field.key),
            choices=tuple(worded),
            optional=not info.is_required(),
            kinds=tuple(kinds_using(info) or ()),
        )
        described.append(form)
    return tuple(described)
