"""The bridge as a process: how it starts, stops, and comes back from being killed."""

import asyncio
import io
import json
import os
import re
import shutil
import signal
import socket
import ssl
import struct
import subprocess
import sys
import threading
import webbrowser

import psutil
import pytest
from websockets.asyncio.client import connect as open_socket

from bridge import logs
from bridge.config import Config
from bridge.protocol import JSON
from bridge.server import process
from bridge.server.app import running
from bridge.tools.client import Client
from tests.bridge.launcher import BridgeProcess
from tests.bridge.table import HIT, MISS, Table, faces, shot


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_a_kill_loses_nothing_and_rolls_nothing_again(tmp_path):
    with BridgeProcess(tmp_path) as bridge:
        bridge.dice(HIT)
        table = Table(await Client.connect(bridge.url, code=bridge.code))
        welcome, action = table.client.welcome, shot("bo")
        applied, offered = await table.play(), await table.act(action)
        prompt = await table.ask_for_a_chance()
        await table.preview()
        (worker,) = psutil.Process(bridge.process.pid).children()
        bridge.kill()
        await table.client.close()
        bridge.dice(MISS)
        bridge.start()
        async with await Client.connect(bridge.url, token=welcome.token) as table.client:
            pending = await table.pending()
            assert table.client.welcome.bridge == welcome.bridge
            assert [outcome.effects for outcome in pending.outcomes] == [offered.effects]
            assert (await table.act(action)).gm_card == offered.gm_card
            assert pending.prompts[0].questions == prompt.questions
            assert faces((await table.answer(prompt, True)).gm_card) == faces(prompt.gm_card)
            for outcome in (await table.pending()).outcomes:
                await table.land(outcome)
            assert (await table.undo(applied)).undoes == (applied.outcome,)
    async with asyncio.timeout(60):  # The worker looks for its bridge only now and then.
        while is_alive(worker):
            await asyncio.sleep(0.05)


async def test_clients_that_reset_at_once_leave_it_listening(tmp_path):
    linger = struct.pack("hh" if os.name == "nt" else "ii", 1, 0)
    with BridgeProcess(tmp_path) as bridge:
        for _ in range(200):
            with socket.create_connection(("127.0.0.1", bridge.port)) as rude:
                rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        async with await Client.connect(bridge.url, code=bridge.code) as client:
            assert client.welcome.lease
        assert "Traceback" not in bridge.log


@pytest.mark.parametrize("passes", range(5))
async def test_an_idle_connection_does_not_delay_the_stop_however_late_it_came(passes):
    async with running(Config(port=0)) as bridge:
        idle = socket.create_connection(("127.0.0.1", bridge.port))
        for _ in range(passes):  # Accepting it takes several passes of the event loop.
            await asyncio.sleep(0)
        # Left alone, the connection would keep the bridge for its 10 s to shake hands.
        late = asyncio.create_task(asyncio.sleep(8))
    idle.close()
    assert late.cancel()


def test_a_console_that_takes_no_text_holds_up_nothing(monkeypatch):
    class Paused(io.StringIO):
        def write(self, line):
            assert resumed.wait(30)
            return super().write(line)

    resumed, console = threading.Event(), Paused()
    for stream in ("stdout", "stderr"):
        monkeypatch.setattr(sys, stream, console)
    with logs.logging_to_console("text"):
        logs.show("the code")
        logs.log.warning("paired")
        assert console.getvalue() == ""
        resumed.set()
    assert re.fullmatch(r"the code\n.*paired.*\n", console.getvalue())


@pytest.mark.skipif(os.name == "nt", reason="Windows sends no signal to one process")
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_closes_it_cleanly(tmp_path, how):
    with BridgeProcess(tmp_path, {"SIDEARM_LOG_FORMAT": "json"}) as bridge:
        table = Table(await Client.connect(bridge.url, code=bridge.code))
        await table.play()
        bridge.process.send_signal(how)
        await table.client.socket.wait_closed()
        assert (table.client.socket.close_code, bridge.process.wait(30)) == (1001, 0)
    events = [json.loads(line)["event"] for line in bridge.log.splitlines()]
    assert events == ["paired", "connected", "disconnected", "The bridge has stopped."]
    assert not list(bridge.data_dir.glob("*-wal"))


def test_it_opens_the_range_and_speaks_the_users_language(sidearm, monkeypatch):
    opened, handlers = [], {}

    def browse(link):
        opened.append(link)
        handlers[signal.SIGTERM]()

    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(webbrowser, "open", browse)
    monkeypatch.setattr(process, "shorten_collector_pauses", lambda: None)
    status, printed = sidearm("serve", "--port", 0, "--open", "--lang", "pl")
    assert (status, "kod parowania" in printed, opened[0] in printed) == (0, True, True)


class TestOneClearLine:
    @pytest.fixture(autouse=True)
    def quiet(self, monkeypatch):
        monkeypatch.setattr(signal, "signal", lambda *_: None)

    @pytest.fixture
    def failure(self, sidearm):
        def line(*flags):
            status, printed = sidearm("serve", *flags)
            assert (status, "\n" in printed) == (1, False)
            return printed

        return line

    def test_a_taken_port(self, failure):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            assert failure("--port", port).startswith(f"Port {port} is taken.")

    def test_an_unwritable_folder(self, failure, tmp_path):
        (tmp_path / "file").touch()
        assert "Cannot write" in failure("--port", 0, "--data-dir", tmp_path / "file" / "data")

    def test_a_bad_flag_or_variable(self, failure, monkeypatch):
        assert failure("--port", 70000).startswith("--port cannot be “70000”")
        monkeypatch.setenv("SIDEARM_KEEP_DAYS", "soon")
        assert failure().startswith("SIDEARM_KEEP_DAYS cannot be “soon”")

    def test_a_missing_certificate(self, failure):
        assert "certificate nowhere.pem" in failure("--port", 0, "--tls-cert", "nowhere.pem")


@pytest.fixture
def certificate(tmp_path):
    if os.name == "nt" and not shutil.which("openssl"):
        pytest.skip("it takes openssl to make a certificate")
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    names = "subjectAltName=DNS:localhost"
    command = [
        *request.split(),
        "-config",
        os.devnull,
        "-addext",
        names,
        "-out",
        cert,
        "-keyout",
        key,
    ]
    subprocess.run(command, check=True, capture_output=True)
    return {"tls_cert": cert, "tls_key": key}


async def test_tls(certificate):
    trust = ssl.create_default_context(cafile=certificate["tls_cert"])
    async with running(Config(port=0, host="localhost", **certificate)) as bridge:
        assert bridge.url.startswith("wss://localhost:")
        async with open_socket(bridge.url, subprotocols=[JSON], ssl=trust) as secure:
            await secure.send("{}")
            assert json.loads(await secure.recv())["code"] == "unpaired"


async def test_only_plain_listening_beyond_loopback_is_exposed(certificate):
    for config, exposed in (
        ({}, False),
        ({"host": "0.0.0.0"}, True),
        ({"host": "0.0.0.0", **certificate}, False),
    ):
        async with running(Config(port=0, **config)) as bridge:
            assert bridge.exposed == exposed
