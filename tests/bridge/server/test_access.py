"""Who gets in, to which table, and which tab may write."""

import asyncio
import json
import logging

import msgpack
import pytest
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import InvalidStatus

from bridge import __version__, limits
from bridge.config import Config
from bridge.protocol import JSON, MSGPACK, Close
from bridge.server import app
from bridge.tools.client import Client
from tests.bridge.table import Table, refused, shot


def code_in(printed):
    return printed.split()[2]


async def pair_from(bridge, origin, code):
    hello = {"type": "hello", "id": 1, "version": __version__, "world": "w", "tab": "t"}
    async with open_socket(bridge.url, subprotocols=[JSON], origin=origin) as socket:
        await socket.send(json.dumps(hello | {"code": code}))
        reply = json.loads(await socket.recv())
    return reply.get("code", reply["type"])


class TestPairing:
    async def test_a_code_works_once_however_it_is_typed(self, bridge, connect):
        code = bridge.code
        first = await connect(code=f" {code.lower().replace('-', ' ')}")
        with refused("bad_code"):
            await connect(code=code)
        again = await connect(token=first.welcome.token)
        assert (again.welcome.table, again.welcome.token) == (first.welcome.table, None)
        assert bridge.code != code

    async def test_two_browsers_racing_for_one_code_get_one_token(self, bridge, connect):
        tries = [connect(code=bridge.code) for _ in range(2)]
        results = await asyncio.gather(*tries, return_exceptions=True)
        assert sorted(isinstance(result, Client) for result in results) == [False, True]

    async def test_an_expired_code_is_replaced(self, bridge, connect, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setattr(limits, "CODE_SECONDS", -1)
            await connect()
        with refused("bad_code", "expired"):
            await connect()
        assert (await connect()).welcome.token

    async def test_guesses_are_limited_and_paired_tables_play_on(self, connect, table):
        for _ in range(limits.GUESSES_A_MINUTE):
            with refused("bad_code"):
                await connect(code="AAAA-AAAA")
        with refused("limit", "10 a minute"):
            await connect()
        assert await connect(token=table.client.welcome.token)

    async def test_another_pages_guesses_do_not_keep_the_gm_out(self, bridge):
        for _ in range(limits.GUESSES_A_MINUTE):
            assert await pair_from(bridge, "https://other.test", "AAAA-AAAA") == "bad_code"
        assert await pair_from(bridge, "https://other.test", bridge.code) == "limit"
        assert await pair_from(bridge, "https://foundry.test", bridge.code) == "welcome"

    async def test_guesses_under_many_origins_are_limited_together(self, monkeypatch):
        monkeypatch.setattr(limits, "ALL_GUESSES_A_MINUTE", 2)
        async with app.running(Config(port=0)) as bridge:
            said = [await pair_from(bridge, f"https://{n}.test", "AAAA-AAAA") for n in "abc"]
        assert said == ["bad_code", "bad_code", "limit"]

    @pytest.mark.parametrize("token", [None, "", "not-a-token"])
    async def test_no_token_no_entry(self, connect, token):
        with refused("unpaired"):
            await connect(token=token)

    async def test_nothing_is_answered_before_pairing(self, bridge):
        async with open_socket(bridge.url, subprotocols=[JSON]) as socket:
            await socket.send('{"type": "get_catalog", "id": 7, "ruleset": "cyberdark"}')
            (reply,) = [json.loads(await socket.recv())]
            await socket.wait_closed()
        assert (reply["id"], reply["code"], socket.close_code) == (7, "unpaired", Close.REFUSED)
        assert "nie jest sparowana" in reply["words"]["pl"][reply["text"]["key"]]

    async def test_secrets_are_neither_stored_nor_logged(self, bridge, connect, folder, caplog):
        caplog.set_level(logging.DEBUG, "sidearm")
        code = bridge.code
        token = (await connect(code=code)).welcome.token
        await connect(token=token)
        kept = b"".join(file.read_bytes() for file in folder.iterdir())
        logged = str([vars(record) for record in caplog.records])
        assert "connected" in logged
        for secret in (
            token,
            code,
            bridge.code,
            bridge.code.replace("-", ""),
            bridge.hub.authenticator.range_token,
        ):
            assert secret.encode() not in kept
            assert secret not in logged


class TestTables:
    async def test_one_cannot_see_another(self, table, connect):
        action = shot()
        outcome = await table.act(action)
        other = Table(await connect(world="another"))
        assert other.client.welcome.lease
        assert (await other.pending()).outcomes == ()
        for kind in ("get_detail", "acknowledge"):
            with refused("unknown"):
                await other.client.ask(kind, outcome=outcome.outcome)
        await other.play(action)
        assert len((await table.pending()).outcomes) == 1

    async def test_a_copied_world_gets_none_of_the_originals_outcomes(self, table, connect):
        await table.act()
        with refused("unpaired", "another world"):
            await connect(token=table.client.welcome.token, world="copy")
        assert (await Table(await connect(world="copy")).pending()).outcomes == ()

    async def test_a_code_for_a_new_table_opens_no_old_one(self, table, connect, sidearm):
        stranger = await connect(code=code_in(sidearm("pair", "--new")[1]))
        assert stranger.welcome.table != table.client.welcome.table
        assert (await connect()).welcome.table == table.client.welcome.table

    async def test_a_code_for_one_table_follows_a_renamed_world(self, table, connect, sidearm):
        code = code_in(sidearm("pair", "--table", "friday")[1])
        assert (await connect(code=code, world="new")).welcome.table == table.client.welcome.table

    async def test_revoking_acts_on_a_running_bridge(self, table, connect, sidearm):
        token = table.client.welcome.token
        assert "Friday" in sidearm("tables")[1]
        assert sidearm("tables", "revoke", "Friday")[0] == 0
        await asyncio.wait_for(table.client.socket.wait_closed(), 60)
        assert table.client.socket.close_code == Close.REVOKED
        with refused("unpaired"):
            await connect(token=token)
        listed = json.loads(sidearm("tables", "--json")[1])
        assert [(entry["title"], entry["browsers"]) for entry in listed][1:] == [("Friday", 0)]
        assert "no table “Monday”" in sidearm("tables", "revoke", "Monday")[1]

    async def test_each_page_of_the_range_is_a_table_of_its_own(self, bridge, connect):
        code, token = bridge.code, bridge.range_link.partition("#token=")[2]
        pages = [await connect(token=token, world=page) for page in ("python", "two")]
        assert [page.welcome.lease for page in pages] == [True, True]
        assert (await connect(code=code)).welcome.lease


class TestLease:
    async def test_it_passes_when_its_holder_closes(self, table, connect):
        prompt = await table.ask_for_a_chance()
        second = Table(await connect())
        assert not (await second.client.ask("check_lease")).held
        with refused("no_lease"):
            await second.act()
        assert (await second.preview(odds=False)).modes
        await table.client.close()
        assert (await asyncio.wait_for(second.client.pushed.get(), 60)).held
        (back,) = (await second.pending()).prompts
        assert (back.questions, back.seconds) == (prompt.questions, 30)

    async def test_a_tab_that_reconnects_keeps_it(self, connect):
        old, waiting = await connect(tab="one"), await connect(tab="two")
        assert (await connect(tab="one")).welcome.lease
        await old.socket.wait_closed()
        assert old.socket.close_code == Close.REPLACED
        assert not (await waiting.ask("check_lease")).held

    async def test_it_passes_when_its_holder_goes_silent(self, monkeypatch):
        monkeypatch.setattr(limits, "PING_SECONDS", 0.5)
        async with app.running(Config(port=0)) as bridge:
            silent = await Client.connect(bridge.url, code=bridge.code)
            async with await Client.connect(bridge.url, code=bridge.code) as second:
                silent.socket.transport.pause_reading()
                assert (await asyncio.wait_for(second.pushed.get(), 60)).held
            silent.socket.transport.abort()
            await silent.close()

    async def test_a_holder_that_answers_the_pings_keeps_it(self, bridge, connect):
        holder, waiting = await connect(tab="one"), await connect(tab="two")
        (table,) = bridge.hub.tables.values()
        async with asyncio.timeout(60):
            while not table.connections[0]._socket.latency:
                await asyncio.sleep(0.05)
        assert (await holder.ask("check_lease")).held
        assert not (await waiting.ask("check_lease")).held


class TestVersions:
    async def test_a_near_version_works(self, connect):
        assert (await connect(version="0.99.1")).welcome.version == __version__

    async def test_a_far_version_is_told_which_to_update(self, connect):
        with refused("version", "Update the bridge"):
            await connect(version="9.0.0")

    @pytest.mark.parametrize(("version", "behind"), [("0.99.0", "bridge"), ("0.0.1", "module")])
    async def test_so_is_a_near_one_that_is_not_understood(self, connect, version, behind):
        with refused("version", f"Update the {behind}"):
            await (await connect(version=version)).ask("teleport")

    async def test_a_client_of_the_last_release_plays_and_gets_its_usual_errors(self, connect):
        table = Table(await connect(version="0.2.0"))
        await table.land(await table.undo(await table.play()))
        assert table.hp("guard") == 30
        with refused("bad_request"):
            await table.client.ask("teleport")

    async def test_an_unknown_subprotocol_is_told_the_known_ones(self, bridge):
        with pytest.raises(InvalidStatus) as caught:
            await open_socket(bridge.url, subprotocols=["sidearm.v2.msgpack"])
        assert MSGPACK.encode() in caught.value.response.body


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("https://foundry.example", True),
        ("http://localhost:30000", True),
        ("own", True),
        (None, True),
        ("https://foundry.example.org", False),
        ("http://localhost:30001", False),
        ("null", False),
    ],
)
async def test_the_origin_allow_list(origin, allowed):
    config = Config(port=0, origins="https://Foundry.example:443/game, http://localhost:30000")
    async with app.running(config) as bridge:
        origin = bridge.address if origin == "own" else origin
        try:
            async with open_socket(bridge.url, subprotocols=[MSGPACK], origin=origin) as socket:
                await socket.send(msgpack.packb({}))
                status = socket.response.status_code
        except InvalidStatus as error:
            status = error.response.status_code
    assert status == (101 if allowed else 403)
