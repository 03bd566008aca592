"""What a long history costs: replaying it, and the journal's bytes."""

import random
import time
from contextlib import closing
from statistics import median

import msgpack

from bridge.journal import database
from rules import Snapshot, apply
from rules.core.scene.effects import ChangeResource, SetStatus, StoreFact
from tests.bench.scenes import SHEETS, scene
from tests.bench.servers import Bridge

LATER_ACTIONS = 500
SHOTS = 100
_EFFECTS = {"resource": ChangeResource, "status": SetStatus, "fact": StoreFact}


class Fight:
    """A table that applies each outcome, so that every snapshot follows from the one before."""

    def __init__(self, socket, ruleset, snapshot):
        self.socket, self.ruleset = socket, ruleset
        self.snapshot, self.count = Snapshot.model_validate(snapshot), 0

    async def ask(self, kind, **fields):
        """The reply, and the milliseconds that it took."""
        frame = msgpack.packb({"type": kind, "id": 1, **fields})
        start = time.perf_counter()
        await self.socket.send(frame)
        reply = await self.socket.recv()
        return msgpack.unpackb(reply), (time.perf_counter() - start) * 1000

    async def on_scene(self, kind, **fields):
        snapshot = self.snapshot.model_dump(mode="json", exclude_unset=True)
        return await self.ask(kind, snapshot=snapshot, policy={"review": "never"}, **fields)

    async def shoot(self, by, target, **calls):
        """A pistol shot. Whatever the rules refuse it for, such as an empty gun, is waived."""
        self.count += 1
        name, settings = f"shot-{self.count}", {"ruleset": self.ruleset}
        options = {"weapon": "pistol", "target": target}
        action = {"id": name, "do": "shoot", "by": by, "options": options}
        while True:
            rulings = {"calls": calls}
            reply, _ = await self.on_scene("act", action=action, settings=settings, rulings=rulings)
            if reply["type"] != "refusal":
                break
            calls[reply["refusal"]["waiver"]] = True
        effects = [_EFFECTS[effect["kind"]](**effect) for effect in reply["effects"]]
        self.snapshot = apply(self.snapshot, effects)
        await self.ask("acknowledge", outcome=name)
        return name


async def replay_time(bridge, ruleset):
    """Undoes a hit that 500 shots have followed, each by one of the ten tokens at another."""
    snapshot = scene(ruleset, 10)
    for token in snapshot["tokens"]:
        token["sheet"] = token["sheet"] | {"hp": 9000}
    async with await bridge.connect() as socket:
        fight, luck = Fight(socket, ruleset, snapshot), random.Random(1)
        ids = [token["id"] for token in snapshot["tokens"]]
        sure = [1] if ruleset == "cyberdark" else [15]
        first = await fight.shoot(ids[0], ids[1], **{"attack:faces": sure, "damage_modifier": 9})
        for _ in range(LATER_ACTIONS):
            await fight.shoot(*luck.sample(ids, 2))
        times = []
        for number in range(5):
            reply, taken = await fight.on_scene("undo", action=f"undo-{number}", outcome=first)
            assert reply["type"] in ("outcome", "prompt"), reply
            await fight.ask("cancel", action=f"undo-{number}")
            times.append(taken)
    return median(times)


def journal_bytes(folder):
    with closing(database.connect(folder)) as journal:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return journal.execute(query).fetchone()[0]


async def shot_bytes(bridge, folder, ruleset):
    """Among 200 tokens with ids as random as Foundry's, each shot at another of them."""
    snapshot, luck = scene(ruleset, 200), random.Random(1)
    for token in snapshot["tokens"]:
        token["id"] = luck.randbytes(8).hex()
        token["actor"] = f"Scene.0123456789abcdef.Token.{token['id']}"
    ids, before = [token["id"] for token in snapshot["tokens"]], journal_bytes(folder)
    async with await bridge.connect() as socket:
        fight = Fight(socket, ruleset, snapshot)
        for number in range(SHOTS):
            await fight.shoot(ids[number], ids[number + 1])
    return (journal_bytes(folder) - before) / SHOTS


async def measure(folder):
    with Bridge(folder, 2 * len(SHEETS)) as bridge:
        replays = {ruleset: await replay_time(bridge, ruleset) for ruleset in SHEETS}
        sizes = {ruleset: await shot_bytes(bridge, folder, ruleset) for ruleset in SHEETS}
    return {
        "replay_500_ms": max(replays.values()),
        "replay_500_by_ruleset_ms": replays,
        "journal_bytes_a_shot": max(sizes.values()),
    }
