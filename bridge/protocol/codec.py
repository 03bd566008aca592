"""Turns frames into requests and replies into frames. Nothing in a frame is trusted.

A large frame is read in a thread. A thread lets the event loop run only between Python's own steps,
never during one call into msgpack or pydantic, so the work here is cut into short calls.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgpack
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from bridge import limits
from bridge.errors import BridgeError, failure
from bridge.protocol import JSON
from bridge.protocol.replies import Reply
from bridge.protocol.requests import Request
from rules import Action, Token, Walls
from rules.core.errors import too_many
from rules.core.geometry.walls import Segment

T = TypeVar("T")
_REQUEST: TypeAdapter[Request] = TypeAdapter(Request)
_TOKEN = TypeAdapter(Token)
_SEGMENT: TypeAdapter[Segment] = TypeAdapter(Segment)


def unpack(frame: bytes | str, subprotocol: str | None) -> dict[str, Any]:
    """Reads the frame's one message, without validating it."""
    if subprotocol == JSON:
        frame = json_to_msgpack(frame)
    if isinstance(frame, str):
        raise failure("bad_request", "frame.text")
    values = 0

    def counted(container: Any) -> Any:
        nonlocal values
        values += len(container) + 1
        if values > limits.VALUES:
            raise limits.exceeded("values", limits.VALUES)
        return container

    # A value takes a byte or more and counts twice at most, so a short frame has room for all.
    hook = counted if 2 * len(frame) > limits.VALUES else None
    try:
        message = msgpack.unpackb(
            frame,
            # JavaScript lets half an emoji into a name. That should not stop a shot.
            unicode_errors="replace",
            list_hook=hook,
            object_hook=hook,
            ext_hook=_refuse_extension,
            max_array_len=2 * limits.WALLS,
            max_map_len=limits.FACTS,
        )
    except msgpack.StackError:
        raise limits.exceeded("nesting", limits.NESTING) from None
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        raise _unreadable(error) from None
    if not isinstance(message, dict):
        raise failure("bad_request", "frame.no_object")
    return message


def json_to_msgpack(frame: bytes | str) -> bytes:
    """Converts a JSON frame, so that both forms pass the same checks and take the same numbers."""
    try:
        return msgpack.packb(from_json(frame, allow_inf_nan=False))
    except (ValueError, TypeError, OverflowError) as error:
        raise _unreadable(error) from None


def _refuse_extension(code: int, _: bytes) -> None:
    raise failure("bad_request", "frame.value", value=f"ext {code}")


def _unreadable(error: Exception) -> BridgeError:
    cause = str(error)
    if "recursion limit" in cause:
        return limits.exceeded("nesting", limits.NESTING)
    if "max_map_len" in cause:
        return limits.exceeded("keys", limits.FACTS)
    if "max_array_len" in cause:
        return limits.exceeded("list", limits.WALLS)
    return failure("bad_request", "frame.unreadable", cause=cause[:100] or "?")


def request_id(message: dict[str, Any]) -> int | None:
    found = message.get("id")
    return found if type(found) is int else None


def validate(message: dict[str, Any]) -> Request:
    if isinstance(snapshot := message.get("snapshot"), dict):
        _check_sizes(snapshot)
        message = message | {"snapshot": _validated_in_parts(snapshot)}
    try:
        request = _REQUEST.validate_python(message)
    except ValidationError as error:
        raise _explain(error, skip=1) from None
    # The models take any value in an action's options and in an armory's entries.
    fields = vars(request)
    if armory := fields["settings"].armory if "settings" in fields else fields.get("armory"):
        _check_plain([armory.weapons, armory.ammo])
    _check_plain(fields.get("figures"))
    if isinstance(action := fields.get("action"), Action):
        _check_plain(action.options, depth=1)
    return request


def pack(reply: Reply, subprotocol: str | None, asked: int | None = None) -> bytes | str:
    """Makes a reply's frame. `asked` is the id of the request that it answers."""
    reply = reply.but(id=asked)
    if subprotocol == JSON:
        return reply.model_dump_json()
    return msgpack.packb(reply.model_dump(), default=float)  # An int past 64 bits becomes a float.


def _part(holder: object, key: str, kind: type[T]) -> T:
    """Returns `holder[key]`, or an empty `kind` if it is not one. Validation reports that later."""
    found = holder.get(key) if isinstance(holder, dict) else None
    return found if isinstance(found, kind) else kind()


def _check_sizes(snapshot: dict[str, Any]) -> None:
    """Refuses a scene past the limits before any time is spent on validating it."""
    tokens = _part(snapshot, "tokens", list)
    if len(tokens) > limits.TOKENS:
        raise limits.exceeded("tokens", limits.TOKENS)
    if len(_part(snapshot.get("walls"), "segments", list)) > limits.WALLS:
        raise limits.exceeded("walls", limits.WALLS)
    stores = [holder.get("facts") for holder in (snapshot, *tokens) if type(holder) is dict]
    if sum([len(facts) for facts in stores if type(facts) is dict]) > limits.FACTS:
        raise limits.exceeded("facts", limits.FACTS)


def _validated_in_parts(snapshot: dict[str, Any]) -> dict[str, Any]:
    """Validates tokens and walls one at a time. pydantic does not check the models again."""
    parts: dict[str, Any] = {}
    if tokens := _part(snapshot, "tokens", list):
        parts["tokens"] = _each(_TOKEN.validate_python, tokens, "snapshot.tokens")
    if segments := _part(snapshot.get("walls"), "segments", list):
        try:
            bare = Walls.model_validate(snapshot["walls"] | {"segments": None})
        except ValidationError as error:
            raise _explain(error, "snapshot.walls") from None
        checked = _each(_SEGMENT.validate_python, segments, "snapshot.walls.segments")
        parts["walls"] = bare.but(segments=checked)
    return snapshot | parts


def _each(check: Callable[[object], T], items: Sequence[object], path: str) -> tuple[T, ...]:
    checked: list[T] = []
    try:
        for item in items:
            checked.append(check(item))
    except ValidationError as error:
        raise _explain(error, f"{path}.{len(checked)}") from None
    return tuple(checked)


def _check_plain(value: object, depth: int = 0) -> None:
    """Refuses a value that JSON cannot hold, or that is nested too deeply."""
    if depth > limits.NESTING:
        raise limits.exceeded("nesting", limits.NESTING)
    if type(value) is dict or type(value) is list:
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_plain(part, depth + 1)
    elif not (
        value is None
        or isinstance(value, str | int)
        or (isinstance(value, float) and math.isfinite(value))
    ):
        raise failure("bad_request", "frame.value", value=repr(value)[:40])


def _explain(error: ValidationError, within: str = "", skip: int = 0) -> BridgeError:
    """Names the first wrong field. `skip` drops the start of its path, such as the request type."""
    first = error.errors(include_url=False, include_input=False)[0]
    steps = (str(step)[:40] for step in first["loc"][skip:8])
    path = ".".join(filter(None, (within, *steps))) or "type"
    if first["type"] == "too_long":
        return BridgeError(too_many(path, first["ctx"]["max_length"]).text, "limit")
    return failure("bad_request", "frame.invalid", name=path, cause=first["msg"][:300])
