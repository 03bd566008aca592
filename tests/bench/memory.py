"""What the bridge holds on to: the states of doors, and the scenes of a long campaign."""

import asyncio
import random

from rules import Walls
from tests.bench.history import Fight, journal_bytes
from tests.bench.scenes import SHEETS, Requests, scene
from tests.bench.servers import Bridge

DOOR_STATES = 240
SCENES, ACTIONS_A_SCENE = 200, 100


async def _open_doors(bridge, folder):
    """Opens one more door before each shot, then undoes the hit that came before them all."""
    snapshot, luck = scene("faralchar", 10, 5000), random.Random(1)
    for token in snapshot["tokens"]:
        token["sheet"] = token["sheet"] | {"hp": 9000}
    door_ids = [luck.randbytes(8).hex() for _ in range(DOOR_STATES)]
    for segment, door in zip(snapshot["walls"]["segments"], door_ids, strict=False):
        segment.append({"id": door, "door": True})
    ids = [token["id"] for token in snapshot["tokens"]]
    async with await bridge.connect() as socket:
        fight = Fight(socket, "faralchar", snapshot)
        first = await fight.shoot(ids[0], ids[1], **{"attack:faces": [15], "damage_modifier": 9})
        before, sent = journal_bytes(folder), Walls(digest=snapshot["walls"]["digest"])
        for door in door_ids:
            opened = fight.snapshot.doors | {door: "open"}
            fight.snapshot = fight.snapshot.model_copy(update={"walls": sent, "doors": opened})
            await fight.shoot(*luck.sample(ids, 2))
        grown = journal_bytes(folder) - before
        reply, _ = await fight.on_scene("undo", action="undo", outcome=first)
        assert reply["type"] in ("outcome", "prompt"), reply
    return grown / DOOR_STATES


async def doors(folder):
    with Bridge(folder, 1) as bridge:
        playing, peak = asyncio.create_task(_open_doors(bridge, folder)), 0
        while not playing.done():
            await asyncio.wait([playing], timeout=0.05)
            peak = max(peak, bridge.megabytes())
    return {"journal_bytes_a_door": playing.result(), "doors_rss_mb": peak}


async def campaign(folder):
    """Each scene has its own 2,000 walls, and two tokens move before each shot."""
    luck, sizes = random.Random(1), []
    by_ruleset = [Requests(ruleset, "pistol", 10, 2000) for ruleset in SHEETS]
    with Bridge(folder, 1) as bridge:
        async with await bridge.connect() as socket:
            for number in range(SCENES):
                if number % (SCENES // 4) == 0:
                    sizes.append(bridge.megabytes())
                requests = by_ruleset[number % 2]
                snapshot = requests.snapshot
                snapshot["scene"] = snapshot["walls"]["digest"] = f"scene-{number}"
                snapshot["walls"]["segments"][0][:4] = [100 + number, 0, 100 + number, 1]
                for action in range(ACTIONS_A_SCENE):
                    for token, left in zip(snapshot["tokens"], (-1, 4), strict=False):
                        token.update(x=left + luck.uniform(0, 2), y=luck.uniform(-1, 2))
                    await bridge.shoot(socket, requests.frames(walls=not action))
            sizes.append(bridge.megabytes())
    return {"campaign_growth_mb": sizes[-1] - sizes[2], "campaign_rss_mb": sizes}
