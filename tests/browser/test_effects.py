"""Python, the range and Foundry each apply effects. One fixture holds all three to one result."""

import json
import subprocess
from pathlib import Path

from pydantic import TypeAdapter

from rules import Snapshot, apply
from rules.core.scene.effects import Effect
from tests.browser.bare import tabletop

FIXTURE = json.loads((Path(__file__).parents[1] / "effects.json").read_bytes())
BEFORE = Snapshot(grid={"distance": 2}, **FIXTURE["before"])
RANGE_EFFECTS = Path(__file__).parents[2] / "foundry-module/src/range/game/effects.ts"
ON_THE_RANGE = """const [, esbuild, entry, given] = process.argv;
const options = {entryPoints: [entry], bundle: true, write: false, globalName: "range"};
const [{text}] = require(esbuild).buildSync(options).outputFiles;
const {applyEffect} = new Function(`${text}; return range`)();
const [scene, effects] = JSON.parse(given);
for (const effect of effects) applyEffect({areas: {}, labels: {}, ...scene}, effect);
console.log(JSON.stringify(scene))"""


def summary(snapshot):
    return {
        token.id.rstrip("0"): {
            "x": token.x,
            "y": token.y,
            "hp": token.sheet["hp"],
            "chances": token.sheet["chances"],
            "statuses": list(token.statuses),
            "facts": token.facts or {},
            "guns": [[key, gun.type, gun.name] for key, gun in token.carried().items()],
        }
        for token in snapshot.tokens
    }


def check(applier):
    """`applier(snapshot, effects)` gives the next snapshot. What `after` leaves out must stay."""
    snapshot, expected = BEFORE, summary(BEFORE)
    for outcome in FIXTURE["outcomes"]:
        snapshot = applier(snapshot, outcome["effects"])
        for token, changes in outcome["after"]["tokens"].items():
            expected[token] |= changes
        assert summary(snapshot) == expected, outcome["about"]
        assert snapshot.facts == outcome["after"]["facts"], outcome["about"]


def test_python():
    effects_of = TypeAdapter(list[Effect]).validate_python
    check(lambda snapshot, effects: apply(snapshot, effects_of(effects)))


def test_the_range():
    def applier(snapshot, effects):
        given = json.dumps([snapshot.model_dump(mode="json"), effects])
        command = ["node", "-e", ON_THE_RANGE, tabletop.ESBUILD, RANGE_EFFECTS, given]
        return Snapshot.model_validate_json(subprocess.check_output(command))

    check(applier)


def test_foundry(foundry, bare):
    def padded(token):
        """Foundry's ids have 16 characters."""
        return token and token.ljust(16, "0")

    world, actors = bare(), {}
    scene = world.scene(distance=2)
    for token in BEFORE.tokens:
        # The two guards are unlinked copies of one actor.
        if token.actor not in actors:
            sheet = {"values": {"chances": token.sheet["chances"]}, "weapons": token.weapons}
            flags = {"sidearm": {"version": 1, "sheet": sheet}}
            keys = {"hp": token.sheet["hp"], "linked": bool(token.actor), "flags": flags}
            actors[token.actor] = world.actor(token.id, **keys)
        scene.token(actors[token.actor], (token.x, token.y), _id=padded(token.id))
    gm = foundry.join(world.gm)

    def applier(_, effects):
        named = [effect | {"token": padded(effect["token"])} for effect in effects]
        tabletop.apply(gm, tabletop.outcome(scene, *named))
        return tabletop.snapshot(gm, scene)

    check(applier)
