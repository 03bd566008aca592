"""Hands each request of a paired connection to the code that answers it."""

import asyncio
from collections.abc import Callable
from functools import partial

from bridge.errors import failure
from bridge.protocol import requests
from bridge.protocol.replies import Lease, NextTurn, Playback, PreviewReply, Reply
from bridge.protocol.requests import Request
from bridge.queries import catalog
from bridge.queries.odds_by_range import odds_by_range
from bridge.queries.playback import play_file
from bridge.queries.recap import recaps
from bridge.server import scenarios
from bridge.server.hub import Hub
from bridge.server.lease import Connection, TableConnections
from rules import Preview, Snapshot

_CHANGES = frozenset({"act", "acknowledge", "proceed", "undo", "amend", "cancel", "list_pending"})


def is_slow_query(request: Request) -> bool:
    """Whether a request is answered out of turn, so that those behind it need not wait."""
    return request.type.startswith(("get_", "read_")) and request.type != "get_detail"


async def answer(request: Request, hub: Hub, table: TableConnections, sender: Connection) -> Reply:
    """Answers a request. Only the lease's holder may change anything."""
    if request.type not in _CHANGES:
        return await _query(request, hub, table, sender)
    async with table.lock:
        if not table.holds(sender):
            raise failure("no_lease", "no_lease")
        return await _change(request, table)


async def _query(request: Request, hub: Hub, table: TableConnections, sender: Connection) -> Reply:
    async def scene(snapshot: Snapshot) -> Snapshot:
        return (await asyncio.to_thread(hub.walls.complete, table.name, snapshot)).snapshot

    async def preview(asked: requests.GetPreview) -> Preview:
        snapshot = await scene(asked.snapshot)
        async with table.query_lock:
            return await hub.previews.get(asked, snapshot)

    async def in_thread(work: Callable[..., Reply], *more: object) -> Reply:
        async with table.query_lock:
            return await asyncio.to_thread(work, request, *more)

    match request:
        case requests.CheckLease():
            return Lease(held=table.holds(sender))
        case requests.GetPreview():
            return PreviewReply(preview=await preview(request))
        case requests.GetOddsByRange():
            return await odds_by_range(request, preview)
        case requests.GetNextTurn():
            clock = request.clock.advanced()
            return NextTurn(round=clock.round, turn=clock.turn, begun=clock.begun)
        case requests.GetCatalog():
            return await in_thread(catalog.catalog)
        case requests.ReadArmory():
            async with table.query_lock:
                return await catalog.armory(request)
        case requests.GetArmory():
            return await in_thread(catalog.typed_armory)
        case requests.ReadScenario():
            return await in_thread(scenarios.read)
        case requests.ReadMap():
            return await in_thread(scenarios.read_map)
        case requests.ReadPlayback():
            return Playback(steps=await play_file(request.content))
        case requests.GetScenarioFile():
            return await in_thread(scenarios.write, await scene(request.snapshot))
        case requests.GetRehearsal():
            return await table.rehearsals.start(request, await scene(request.snapshot))
        case requests.GetProgress():
            return await table.rehearsals.progress(request)
        case requests.GetRehearsedFight():
            return await table.rehearsals.save(request)
        case requests.GetRecap():
            return await hub.journal.read(
                partial(recaps, table=table.name, request=request), slow=True
            )
        case requests.GetDetail():
            return await table.service.detail(request.outcome)
    raise failure("bad_request", "hello_twice")


async def _change(request: Request, table: TableConnections) -> Reply:
    service = table.service
    match request.type:
        case "act":
            return await service.act(request)
        case "acknowledge":
            return await service.acknowledge(request.outcome)
        case "proceed":
            return await service.proceed(request)
        case "undo" | "amend":
            return await service.revise(request)
        case "cancel":
            return await service.cancel(request.action)
    assert request.type == "list_pending"
    return await service.pending(request.receipts)
