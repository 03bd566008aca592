"""The HTTP routes, and the requests that describe rulesets."""

import asyncio
import base64
import io
import json
import zipfile
from http.client import HTTPConnection

import pytest

from bridge import __version__
from bridge.journal import access
from tests.bridge.table import refused


@pytest.fixture
def get(bridge):
    def fetch(path, headers):
        connection = HTTPConnection("127.0.0.1", bridge.port)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read()

    return lambda path, headers=None: asyncio.to_thread(fetch, path, headers or {})


@pytest.mark.parametrize("path", ["/healthz", "/module.json"])
async def test_head_gets_no_body_and_other_methods_are_refused(bridge, get, path):
    async def ask(method):
        reader, writer = await asyncio.open_connection("127.0.0.1", bridge.port)
        writer.write(f"{method} {path} HTTP/1.1\r\nHost: here\r\n\r\n".encode())
        answer = await reader.read()
        writer.close()
        return answer.decode().split("\r\n\r\n")

    headers, body = await ask("HEAD")
    length = len((await get(path, {"Host": "here"}))[1])
    assert (headers.split()[1], f"Content-Length: {length}" in headers, body) == ("200", True, "")
    headers, _ = await ask("POST")
    assert (headers.split()[1], "Allow: GET, HEAD" in headers) == ("405", True)


@pytest.mark.parametrize(("name", "kind"), [("sidearm", "module"), ("sidearm-basic", "system")])
async def test_a_zip_to_upload_names_no_address(get, name, kind):
    archive = zipfile.ZipFile(io.BytesIO((await get(f"/{name}.zip"))[1]))
    manifest = json.loads(archive.read(f"{kind}.json"))
    assert (manifest["id"], "download" in manifest) == (name, False)


class TestACodeForTheRange:
    @pytest.fixture
    def page(self, bridge):
        token = bridge.range_link.partition("#token=")[2]
        return {"Authorization": f"Bearer {token}", "Referer": f"{bridge.address}/"}

    async def test_it_pairs(self, get, page, connect):
        code = (await get("/pairing-code", page))[1].decode()
        assert (await connect(code=code)).welcome.token

    @pytest.mark.parametrize(
        "change",
        [
            {"Authorization": ""},
            {"Referer": "https://localhost.test/"},
            {"X-Forwarded-For": "192.0.2.1"},
        ],
    )
    async def test_it_is_only_for_the_range_on_this_computer(self, get, page, change):
        assert (await get("/pairing-code", page | change))[0] == 403

    async def test_an_older_link_or_a_revoked_one_gets_none(self, bridge, get, page, sidearm):
        older = await bridge.hub.journal.write(access.practice_token)
        assert (await get("/pairing-code", page | {"Authorization": f"Bearer {older}"}))[0] == 403
        sidearm("tables", "revoke", "practice")
        assert (await get("/pairing-code", page))[0] == 403


async def test_health(get):
    status, body = await get("/healthz?from=docker")
    assert (status, json.loads(body)) == (200, {"status": "ok", "version": __version__})


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({"Host": "gm.example:8765"}, "http://gm.example:8765"),
        ({"Host": "gm.example", "X-Forwarded-Proto": "https"}, "https://gm.example"),
        (
            {"X-Forwarded-Host": "gm.example, inner", "X-Forwarded-Prefix": "/sidearm/"},
            "http://gm.example/sidearm",
        ),
        (
            {"Host": "[::1]:9", "X-Forwarded-Host": '"><x', "X-Forwarded-Proto": "x"},
            "http://[::1]:9",
        ),
    ],
)
async def test_the_manifest_points_where_the_caller_reached_the_bridge(get, headers, address):
    manifest = json.loads((await get("/module.json", headers))[1])
    assert manifest["download"] == f"{address}/module.zip"
    archive = zipfile.ZipFile(io.BytesIO((await get("/module.zip", headers))[1]))
    assert json.loads(archive.read("module.json")) == manifest
    system = json.loads((await get("/system.json", headers))[1])
    assert (system["id"], system["download"]) == ("sidearm-basic", f"{address}/system.zip")
    assert system["relationships"]["recommends"][0]["manifest"] == manifest["manifest"]
    archive = zipfile.ZipFile(io.BytesIO((await get("/system.zip", headers))[1]))
    assert json.loads(archive.read("system.json")) == system


@pytest.mark.parametrize(
    "path", ["/nothing", "/../journal.sqlite3", "/../module/module.json", "//"]
)
async def test_nothing_else_is_served(get, path):
    assert (await get(path))[0] == 404


async def test_the_welcome_and_the_catalog_come_with_their_words(table):
    welcome = table.client.welcome
    for entry in welcome.rulesets:
        catalog = (await table.client.ask("get_catalog", ruleset=entry.id)).catalog
        assert entry.label.key in welcome.words["pt-BR"]
        assert catalog.weapons[0].label.key in catalog.words["pl"]
    with refused("rules", "Did you mean “cyberdark”"):
        await table.client.ask("get_catalog", ruleset="cyberdrak")


async def test_an_armory_file_is_read_for_its_preview(table):
    def read(content):
        return table.client.ask("read_armory", ruleset="faralchar", name="a.csv", content=content)

    def file(damage):
        rows = f"name;kind;damage;increment;capacity;price\nVis;firearm;{damage};12 m;8;100\n"
        return base64.b64encode(rows.encode()).decode()

    reply = await read(file("2k6"))
    assert [(entry.id, entry.figures["damage"]) for entry in reply.weapons] == [("vis", "2d6")]
    assert len(reply.notes) == 1
    with refused("rules", "lots"):
        await read(file("lots"))
    with refused("bad_request", "base64"):
        await read("not base64!")
