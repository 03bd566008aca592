"""Foundry on https. The browser takes `.test` names to this machine, yet treats them as far."""

import ssl
import subprocess
import threading
from types import SimpleNamespace
from uuid import uuid4

import pytest
from playwright.sync_api import expect
from websockets.sync.server import serve

from tests.bridge.launcher import BridgeProcess
from tests.browser.harness.fixtures import v13_in_soak
from tests.browser.harness.seat import VIEWPORT
from tests.browser.harness.table import pair, press, ready, window
from tests.browser.harness.world_server import QUIET


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    cert, key = folder / "cert.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=sidearm.test"
    subprocess.run(
        [*request.split(), "-out", cert, "-keyout", key], check=True, capture_output=True
    )
    return cert, key


@pytest.fixture
def gm(browser, foundry, world, certificate):
    """A GM whose page comes from https://game.test."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*certificate)
    plain = world.server
    plain.session["world"]["id"] = uuid4().hex
    files = {"process_request": plain._serve_file, "logger": QUIET, "max_size": None}
    with serve(plain._attend, "127.0.0.1", 0, ssl=tls, **files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        context = browser.new_context(viewport=VIEWPORT, ignore_https_errors=True)
        origin = f"https://game.test:{server.socket.getsockname()[1]}"
        world.scene()
        seat = foundry.join(world.gm, beside=SimpleNamespace(context=context), origin=origin)
        yield seat
        errors = seat.take_errors()
        context.close()
    assert errors == []


def set_up(gm, bridge, url):
    settings = pair(gm, bridge, url)
    press(settings, "ruleset-cyberdark")
    press(settings, "finish")
    ready(gm)
    assert gm.js("location.protocol") == "https:"
    assert gm.world.setting("sidearm.world")["catalog"]["id"] == "cyberdark"


@v13_in_soak
def test_a_plain_socket_to_another_host_is_explained_and_one_to_loopback_works(gm, bridge):
    settings = window(gm, "settings")
    settings.locator("[name=url]").fill(f"ws://bridge.test:{bridge.port}")
    settings.locator("[name=code]").fill(bridge.new_code())
    press(settings, "pair")

    alert = settings.locator("[role=alert]")
    expect(alert).to_contain_text("This page is on https, so the browser forbids")
    expect(alert).to_contain_text("give the bridge a wss:// address")
    assert all("Mixed Content" in error for error in gm.take_errors())
    set_up(gm, bridge, bridge.url)


def test_a_secure_socket_to_another_host_works(gm, certificate, tmp_path):
    cert, key = map(str, certificate)
    with BridgeProcess(tmp_path, env={"SIDEARM_TLS_CERT": cert, "SIDEARM_TLS_KEY": key}) as bridge:
        set_up(gm, bridge, f"wss://bridge.test:{bridge.port}")
