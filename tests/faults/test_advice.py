"""What a GM is told about an address, on each kind of page and in each browser."""

import json
import subprocess
from pathlib import Path

import pytest

MODULE = Path(__file__).parents[2] / "foundry-module"
CHROME = "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko) Chrome/147.0.0.0 Safari/537.36"
SAFARI = "Mozilla/5.0 AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605.1.15"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
LOCAL = "ws://localhost:8765"


@pytest.fixture(scope="module")
def call(browser):
    """Calls a function of `link/bridge/address.ts`. Neither of them opens a connection."""
    esbuild = MODULE / "node_modules" / ".bin" / "esbuild"
    command = [esbuild, MODULE / "src/link/bridge/address.ts", "--bundle", "--global-name=address"]
    page = browser.new_page()
    page.add_script_tag(content=subprocess.check_output(command, text=True))
    yield lambda name, *args: page.evaluate(
        f"() => {{ try {{ return address.{name}(...{json.dumps(args)}); }}"
        " catch (error) { return error.text.key; } }"
    )
    page.close()


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost", LOCAL),
        (" localhost:8765 ", LOCAL),
        ("http://localhost:8765/", LOCAL),
        ("localhost:80", "ws://localhost"),
        ("[::1]", "ws://[::1]:8765"),
        ("HTTPS://Bridge.example/sidearm/#code", "wss://bridge.example/sidearm"),
        ("wss://bridge.example", "wss://bridge.example"),
        ("", "sidearm.link.bad_address"),
        ("ftp://localhost", "sidearm.link.bad_address"),
        ("localhost:99999", "sidearm.link.bad_address"),
    ],
)
def test_an_address_is_taken_as_a_gm_would_type_it(call, typed, url):
    assert call("socketUrl", typed) == url


@pytest.mark.parametrize(
    ("page", "bridge", "agent", "advice"),
    [
        ("http://localhost:30000", LOCAL, CHROME, "unreachable"),
        ("http://192.168.1.5:30000", LOCAL, CHROME, "unreachable"),
        ("http://localhost:30000", LOCAL, SAFARI, "unreachable"),
        ("https://game.example", LOCAL, CHROME, "needs_permission"),
        ("https://game.example", LOCAL, FIREFOX, "needs_permission"),
        ("https://game.example", LOCAL, SAFARI, "safari"),
        ("https://game.example", "ws://192.168.1.5:8765", CHROME, "needs_wss"),
        ("https://game.example", "ws://bridge.example", FIREFOX, "needs_wss"),
        ("https://game.example", "wss://bridge.example", SAFARI, "unreachable_wss"),
        ("http://game.example", LOCAL, CHROME, "needs_https"),
        ("http://[2001:db8::1]:30000", LOCAL, CHROME, "needs_https"),
        ("http://game.example", LOCAL, FIREFOX, "needs_permission"),
        ("http://localhost:30000", LOCAL, FIREFOX, "unreachable"),
        ("http://100.64.0.7:30000", LOCAL, CHROME, "unreachable"),
        ("http://100.127.255.7:30000", LOCAL, CHROME, "unreachable"),
        ("http://100.128.0.7:30000", LOCAL, CHROME, "needs_https"),
    ],
)
def test_a_failure_is_explained_by_what_that_browser_forbids(call, page, bridge, agent, advice):
    assert call("whyUnreachable", bridge, page, agent) == {
        "key": f"sidearm.link.{advice}",
        "values": {"address": bridge},
    }
