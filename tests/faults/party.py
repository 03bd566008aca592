"""A table whose GMs reach the bridge through a `Wire`, and which is set up with no clicks."""

from uuid import uuid4

from tests.browser.harness.seat import until
from tests.browser.harness.table import API, RULESETS, Table, shot_at
from tests.browser.harness.world import SQUARE
from tests.faults.wire import Wire

# `order` is where the page keeps what became of its last shot: null while that is unknown.
FIRE = f"""(token, shot) => {{
    globalThis.order = null;
    {API}.fire({{ token, ...shot }}).then(
        (result) => {{ globalThis.order = result; }},
        (error) => {{ globalThis.order = {{ state: "trouble", reason: error.message }}; }},
    );
}}"""


def linked_item(name, quantity, **flags):
    """One of the game system's items, linked to a gun."""
    linked = {"sidearm": {"version": 1, "link": name, **flags}}
    return {"type": "weapon", "name": name, "system": {"quantity": quantity}, "flags": linked}


def grenades(quantity):
    return linked_item("Grenades", quantity, gun={"id": "grenade", "type": "grenade"}, counted=True)


class Party(Table):
    def __init__(self, foundry, bridge, ruleset="faralchar", system="plain"):
        self.foundry, self.bridge, self.id = foundry, bridge, uuid4().hex
        self.world = foundry.world(id=self.id, system=system)
        square, self.sheet = RULESETS[ruleset]
        self.scene = self.world.scene(distance=square)
        self.scene.wall((0, 11), (4, 11))
        self.ana, self.ben = self.world.user("Ana"), self.world.user("Ben")
        self.second_gm = self.world.user("Gus", "gm")
        self.tokens = {}
        self.wire = Wire(bridge.url)
        stored = {"version": 1, "settings": {"ruleset": ruleset}, "policy": {"timeout": 3600}}
        self.world.set("sidearm.world", stored)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wire.close()

    def fighter(self, name, *others, **options):
        self.tokens[name] = super().fighter(name, *others, **options)
        return self.tokens[name]

    def join_gm(self, user=None, **options):
        """A paired GM. The path of its URL is the user's id."""
        seat = self.foundry.join(user or self.world.gm, **options)
        welcomed = len(self.wire.seen("hello reply"))
        self.give_token(seat, f"{self.wire.url}/{seat.user.id}", self.bridge.token(self.id))
        until(lambda: self.wire.seen("hello reply")[welcomed:])
        until(lambda: self.world.setting("sidearm.world").get("catalog"))
        return self.wait_for(seat, "ready")

    def join(self, user, **options):
        return self.wait_for(self.foundry.join(user, **options), "ready")

    def wait_for(self, seat, status):
        __tracebackhide__ = True
        until(lambda: seat.js(f"{API}?.status()") == status)
        return seat

    def start_macro(self, seat, token, *targets, at=None, **shot):
        """Fires through the module's api, and does not wait."""
        seat.js(FIRE, token, shot_at(at or list(targets), **shot))

    def macro(self, seat, token, *targets, **shot):
        self.start_macro(seat, token, *targets, **shot)
        return seat.wait("globalThis.order")

    def walk(self, seat, token, square):
        corner = {"x": square[0] * SQUARE, "y": square[1] * SQUARE}
        seat.js("async (token, to) => { await token.move(to); }", token, corner)

    def is_sidearms(self, write):
        """In these tests, a GM's tab writes nothing but outcomes and Sidearm's settings."""
        by_gm = write["userId"] in (self.world.gm.id, self.second_gm.id)
        return by_gm and write["type"] != "Setting"

    def settle(self):
        __tracebackhide__ = True
        until(lambda: not self.wire.unfinished)
