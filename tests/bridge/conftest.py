import os
import sys
from contextlib import AsyncExitStack

import pytest

from bridge.cli import main
from bridge.config import Config
from bridge.server.app import running
from bridge.tools.client import Client
from tests.bridge.combat import combat  # noqa: F401
from tests.bridge.launcher import FixedDiceSource
from tests.bridge.table import HIT, Table


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("SIDEARM_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SIDEARM_LANG", "en")
    monkeypatch.setenv("SIDEARM_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def dice_source():
    return FixedDiceSource(HIT)


@pytest.fixture
async def bridge(dice_source):
    async with running(Config(port=0), dice_source) as started:
        yield started


@pytest.fixture
async def connect(bridge):
    """Pairs a new browser, unless it is given a token or a code."""
    async with AsyncExitStack() as clients:

        async def connected(**hello):
            key = {} if {"token", "code"} & set(hello) else {"code": bridge.code}
            return await clients.enter_async_context(
                await Client.connect(bridge.url, **key | hello)
            )

        yield connected


@pytest.fixture
async def table(connect):
    return Table(await connect(title="Friday"))


@pytest.fixture
def sidearm(monkeypatch, capsys):
    """Runs a command, and gives its exit status and all that it printed."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sidearm", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        status, printed = exit.value.code, "".join(capsys.readouterr())
        return (1, printed + status) if isinstance(status, str) else (status or 0, printed)

    return run
