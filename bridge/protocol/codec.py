"""Turns frames into requests and replies into frames. Nothing in a frame is trusted."""

import math
from typing import Any

import msgpack
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from bridge import limits
from bridge.errors import BridgeError, Code, failure
from bridge.protocol import JSON
from bridge.protocol.replies import Reply
from bridge.protocol.requests import Act, GetCatalog, GetPreview, Request

_REQUEST: TypeAdapter[Request] = TypeAdapter(Request)


def unpack(frame: bytes | str, subprotocol: str | None) -> dict[str, Any]:
    """The frame's one message, not yet validated."""
    try:
        if subprotocol == JSON:
            # By way of msgpack, so that both forms take the same numbers and no others.
            frame = msgpack.packb(from_json(frame, allow_inf_nan=False))
        if isinstance(frame, str):
            raise failure("bad_request", "frame.text")
        # JavaScript lets half an emoji into a name. That should not stop a shot.
        message = msgpack.unpackb(frame, unicode_errors="replace")
    except msgpack.StackError:
        raise limits.exceeded("nesting", limits.NESTING) from None
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        if "recursion limit" in str(error):
            raise limits.exceeded("nesting", limits.NESTING) from None
        raise failure("bad_request", "frame.unreadable", cause=str(error)[:100] or "?") from None
    if not isinstance(message, dict):
        raise failure("bad_request", "frame.no_object")
    return message


def request_id(message: dict[str, Any]) -> int | None:
    found = message.get("id")
    return found if type(found) is int else None


def validate(message: dict[str, Any]) -> Request:
    _check_sizes(message.get("snapshot"))
    try:
        request = _REQUEST.validate_python(message)
    except ValidationError as error:
        raise _explain(error) from None
    if isinstance(request, Act | GetPreview):
        armory = request.settings.armory
        _check_plain([request.action.options, armory.weapons, armory.ammo])
    elif isinstance(request, GetCatalog):
        _check_plain([request.armory.weapons, request.armory.ammo])
    return request


def pack(reply: Reply, subprotocol: str | None) -> bytes | str:
    if subprotocol == JSON:
        return reply.model_dump_json()
    return msgpack.packb(reply, default=_packable)


def _packable(value: object) -> object:
    """A model's fields as they are, which is several times quicker than dumping it first."""
    return float(value) if isinstance(value, int) else value.__dict__  # An int past 64 bits.


def _check_sizes(snapshot: object) -> None:
    """Before validation, so that the refusal is quick."""
    if not isinstance(snapshot, dict):
        return
    tokens, walls = snapshot.get("tokens"), snapshot.get("walls")
    if isinstance(tokens, list) and len(tokens) > limits.TOKENS:
        raise limits.exceeded("tokens", limits.TOKENS)
    segments = walls.get("segments") if isinstance(walls, dict) else None
    if isinstance(segments, list) and len(segments) > limits.WALLS:
        raise limits.exceeded("walls", limits.WALLS)


def _check_plain(value: object, depth: int = 0) -> None:
    """The models leave options and armory entries open: they must be what JSON can hold."""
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


def _explain(error: ValidationError) -> BridgeError:
    first = error.errors(include_url=False, include_input=False, include_context=False)[0]
    path = ".".join(str(step)[:40] for step in first["loc"][1:8]) or "type"
    code: Code = "limit" if first["type"] == "too_long" else "bad_request"
    return failure(code, "frame.invalid", name=path, cause=first["msg"][:300])
