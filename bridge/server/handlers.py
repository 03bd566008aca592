"""Hands each request of a paired connection to the code that answers it."""

import asyncio
from collections.abc import Callable

from bridge.errors import failure
from bridge.protocol import requests
from bridge.protocol.replies import Lease, NextTurn, Playback, PreviewReply, Reply
from bridge.protocol.requests import Request
from bridge.queries import catalog, scenarios
from bridge.queries.odds_by_range import odds_by_range
from bridge.queries.plans.run import plans
from bridge.queries.plans.so_far import losses
from bridge.queries.playback import play_file
from bridge.queries.recap import recaps
from bridge.server.hub import Hub
from bridge.server.lease import Connection, TableConnections
from rules import Preview

_WITH_WALLS = (
    requests.GetPreview | requests.GetPlans | requests.GetScenarioFile | requests.GetRehearsal
)


async def answer(request: Request, hub: Hub, table: TableConnections, sender: Connection) -> Reply:
    if isinstance(request, requests.Changing):
        async with table.lock:
            if not table.holds(sender):
                raise failure("no_lease", "no_lease")
            return await table.service.answer(request)
    newest = None
    if request.type == "get_plans":
        # Plans go by the journal as it was when their scene was sent, so this comes first.
        async with table.lock:
            newest = await table.service.settled_at(request.snapshot.scene)
    if isinstance(request, _WITH_WALLS):
        walled = await asyncio.to_thread(hub.walls.complete, table.name, request.snapshot)
        request = request.but(snapshot=walled)

    async def preview(asked: requests.GetPreview) -> Preview:
        async with table.query_lock:
            return await hub.previews.get(asked)

    async def in_thread(work: Callable[..., Reply]) -> Reply:
        async with table.query_lock:
            return await asyncio.to_thread(work, request)

    match request.type:
        case "check_lease":
            return Lease(held=table.holds(sender))
        case "get_preview":
            return PreviewReply(preview=await preview(request))
        case "get_plans":
            return await plans(hub.journal, table.name, request, newest)
        case "get_odds_by_range":
            return await odds_by_range(request, preview)
        case "get_next_turn":
            clock = request.clock.advanced()
            return NextTurn(round=clock.round, turn=clock.turn, begun=clock.begun)
        case "get_catalog":
            return await in_thread(catalog.catalog)
        case "get_armory":
            return await in_thread(catalog.typed_armory)
        case "get_stat_line":
            return await in_thread(catalog.stat_line)
        case "read_armory":
            async with table.query_lock:
                return await catalog.armory(request)
        case "read_scenario":
            return await in_thread(scenarios.read)
        case "read_map":
            return await in_thread(scenarios.read_map)
        case "read_playback":
            return Playback(steps=await play_file(request.content))
        case "get_scenario_file":
            return await in_thread(scenarios.write)
        case "get_rehearsal":
            asked = table.name, request.snapshot, request.settings
            lost = await hub.journal.in_thread(lambda: losses(hub.journal.reader, *asked))
            return await table.rehearsals.start(request, lost)
        case "get_progress":
            return await table.rehearsals.progress(request)
        case "get_rehearsed_fight":
            return await table.rehearsals.save(request)
        case "get_recap":
            return await recaps(hub.journal, table.name, request)
        case "get_detail":
            return await table.service.detail(request.outcome)
        case "hello":
            raise failure("bad_request", "hello_twice")
