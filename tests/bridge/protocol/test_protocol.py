"""The manual's protocol page is enough to write a client."""

import asyncio
import json
import re
import sys
from pathlib import Path
from typing import get_args

import jsonschema
import msgpack

from bridge.errors import Code
from bridge.protocol import JSON, MSGPACK, codec
from bridge.protocol.replies import Reply
from bridge.protocol.requests import Request

PAGE = (Path(__file__).parents[3] / "docs" / "reference" / "protocol.md").read_text(
    encoding="utf-8"
)


async def test_its_client_runs(bridge):
    source = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    client = await asyncio.create_subprocess_exec(
        sys.executable, "-c", source, bridge.url, bridge.code, stdout=asyncio.subprocess.PIPE
    )
    assert (await client.communicate())[0].strip() == b"The guard's hit points: 16"


def test_it_names_every_message_and_error():
    models = [model for union in (Request, Reply) for model in get_args(get_args(union)[0])]
    names = [get_args(model.model_fields["type"].annotation)[0] for model in models]
    assert [name for name in (*names, *get_args(Code)) if f"`{name}`" not in PAGE] == []


async def test_real_replies_fit_the_schema_and_are_alike_in_both_forms(table, sidearm, monkeypatch):
    sent, pack = [], codec.pack
    monkeypatch.setattr(codec, "pack", lambda *given: sent.append(given) or pack(*given))
    await table.amend(await table.play())
    await table.ask_for_a_chance()
    await table.pending()
    await table.preview()
    await table.client.ask("get_catalog", ruleset="faralchar")
    schema = json.loads(sidearm("schema")[1]) | {"anyOf": [{"$ref": "#/$defs/Reply"}]}
    assert len(sent) == 7
    for reply, _, asked in sent:
        message = msgpack.unpackb(pack(reply, MSGPACK, asked))
        assert message == json.loads(pack(reply, JSON, asked))
        assert message["id"] == asked
        jsonschema.Draft202012Validator(schema).validate(message)


def test_the_schema_types_each_actions_options_and_gives_the_limits(sidearm):
    schema = json.loads(sidearm("schema")[1])
    volley = jsonschema.Draft202012Validator(schema["x-options"]["faralchar"]["volley"])
    shots = [{"by": "ana", "options": {"weapon": "pistol"}}]
    verdicts = [volley.is_valid({"shots": given}) for given in (shots, shots * 101, [{}])]
    assert verdicts == [True, False, False]
    assert schema["x-limits"]["tokens"] == 2000


def test_the_manual_names_every_action_and_option(sidearm):
    page = (Path(__file__).parents[3] / "docs" / "reference" / "actions.md").read_text(
        encoding="utf-8"
    )
    names = {
        name
        for verbs in json.loads(sidearm("schema")[1])["x-options"].values()
        for do, options in verbs.items()
        for name in (do, *options.get("properties", ()))
    }
    assert [name for name in names if f"`{name}`" not in page] == []
