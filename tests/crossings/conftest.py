"""A real bridge, for the crossings that need its journal: undo, waiting actions and export."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bridge import limits
from bridge.actions.dice_source import DiceSource
from bridge.config import Config
from bridge.server.app import running
from bridge.tools.client import Client
from tests.crossings.table import seed_of


class SeedsById(DiceSource):
    def seed(self, action):
        return seed_of(action)


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Sends a request and returns the reply. The tests share a bridge, and each has its scene."""
    runner, stack = asyncio.Runner(loop_factory=asyncio.new_event_loop), AsyncExitStack()
    folder = tmp_path_factory.mktemp("bridge")

    async def connect():
        bridge = running(Config(port=0, data_dir=folder), SeedsById())
        started = await stack.enter_async_context(bridge)
        return await stack.enter_async_context(await Client.connect(started.url, code=started.code))

    def send(kind, **fields):
        # `runner.run` would set up Ctrl-C for each request, at a cost that shows.
        return runner.get_loop().run_until_complete(client.ask(kind, **fields))

    with runner, pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "REQUEST_BURST", 1_000_000)
        client, send.folder = runner.run(connect()), folder
        yield send
        runner.run(stack.aclose())
