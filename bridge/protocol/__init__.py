"""The wire protocol: one message to a frame. See docs/reference/protocol.md."""

from enum import IntEnum
from typing import Any

from pydantic import TypeAdapter

from bridge.protocol.replies import Reply
from bridge.protocol.requests import Request

MSGPACK = "sidearm.v1.msgpack"
JSON = "sidearm.v1.json"


class Close(IntEnum):
    """Why the bridge closed a connection."""

    #: The same tab has connected again.
    REPLACED = 4000
    #: There was no good hello. An `error` came first.
    REFUSED = 4001
    REVOKED = 4002


def schema() -> dict[str, Any]:
    """Builds the JSON Schema of requests and replies. A reply has every default filled in."""
    roots, definitions = TypeAdapter.json_schemas(
        [
            ("request", "validation", TypeAdapter(Request)),
            ("reply", "serialization", TypeAdapter(Reply)),
        ]
    )
    named = {
        "Request": roots["request", "validation"],
        "Reply": roots["reply", "serialization"],
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Message",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in named],
        "$defs": definitions["$defs"] | named,
    }
