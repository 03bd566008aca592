"""A world with no Foundry: its scene is a snapshot, and its chat a list of outcomes."""

from uuid import uuid4

from pydantic import TypeAdapter

from bridge.protocol.replies import Delivery
from bridge.scenarios import build_scenario
from rules import apply
from tests.link.network import Network
from tests.link.tab import Tab

GM, GUS, ANA, BEN = (
    {"id": name.lower(), "name": name, "gm": name in ("Gamemaster", "Gus")}
    for name in ("Gamemaster", "Gus", "Ana", "Ben")
)
KIT = {"firearms": 8, "armor": 0, "weapons": ["pistol"], "hp": 20}
CAST = {
    "vera": KIT | {"at": [1, 2], "side": "crew", "player": True, "hp": 3, "chances": 2},
    "rook": KIT | {"at": [1, 4], "side": "crew", "player": True},
    "bandit": KIT | {"at": [5, 2]},
}
EFFECTS = TypeAdapter(Delivery.model_fields["effects"].annotation)
#: Seconds on the tabs' clock, longer than any of the link's timeouts.
LONGEST_WAIT = 60


class World:
    """Ana's Vera, Ben's Rook and the GM's bandit have pistols that hit for 4."""

    #: An outcome is written in these parts, in this order.
    PARTS = ("card", "effects")

    def __init__(self, node, bridge, id=None):
        self.node, self.bridge, self.id = node, bridge, id or uuid4().hex
        self.network, self.tabs = Network(), []
        self.snapshot = build_scenario(
            {"ruleset": "cyberdark", "clock": False, "tokens": CAST}
        ).snapshot
        self.owners = {"vera": [ANA["id"]], "rook": [BEN["id"]]}
        self.stored = {"bridge": None, "paused": False, "catalog": None}
        self.stored |= {"settings": {"ruleset": "cyberdark"}}
        self.review("never")
        #: Every write, as its part, its outcome and its user. One that is repeated counts twice.
        self.writes = []
        #: Decides whether a part's write goes unanswered until `release`. It lands all the same.
        self.hangs = lambda part: False
        self.hanging = []
        self.dice(d12=3, d6=4)

    def close(self):
        for tab in self.tabs[:]:
            tab.close()

    def join(self, user, *, beside=None):
        """Opens a tab. A GM's is paired, or shares the pairing of the tab `beside` it."""
        pairing = beside and beside.pairing
        if user["gm"] and not pairing:
            pairing = {"url": self.bridge.url, "token": self.bridge.token(self.id)}
        return Tab(self, user, pairing=pairing)

    def dice(self, **faces):
        self.bridge.dice(faces, base="link")

    def review(self, when):
        self.save(policy={"review": when, "timeout": 3600})

    def save(self, **changes):
        self.stored |= changes
        self.emit(kind="world")

    def emit(self, **event):
        for tab in self.tabs:
            tab.tell("event", event)

    def relay(self, sender, message, to=None):
        for tab in self.tabs:
            if tab is not sender and (to is None or tab.user["id"] in to):
                tab.inbox.append(message)
                tab.tell("message", message, sender.user)

    def until(self, condition):
        """Lets time pass in the tabs until `condition()` is true."""
        __tracebackhide__ = True
        for _ in range(LONGEST_WAIT * 10):
            if condition():
                return
            self.node.wait(0.1)
        raise AssertionError(f"still false after {LONGEST_WAIT} s on the tabs' clock")

    def token(self, name):
        return next(token for token in self.snapshot.tokens if token.id == name)

    def edit(self, name, /, **changes):
        old = self.token(name)
        tokens = (t.model_copy(update=changes) if t is old else t for t in self.snapshot.tokens)
        self.change(self.snapshot.but(tokens=tuple(tokens)))

    def change(self, snapshot):
        self.snapshot = snapshot
        for tab in self.tabs:
            tab.tell("sceneChanged")

    def next_turn(self):
        clock = self.snapshot.clock
        rounds, turn = divmod(clock.turn + 1, len(clock.order))
        self.change(self.snapshot.but(clock=clock.but(round=clock.round + rounds, turn=turn)))
        action = {"id": f"turn-{uuid4().hex}", "do": "turn"}
        self.emit(kind="report", scene=self.snapshot.scene, action=action)

    def set_hp(self, name, hp):
        self.edit(name, sheet=self.token(name).sheet | {"hp": hp})

    def walk(self, name, square):
        """Moves a token in the first turn of a combat. Returns the id of the move's report."""
        start, id = self.token(name), f"move-{uuid4().hex}"
        self.edit(name, x=square[0], y=square[1])
        path = [[start.x, start.y], square]
        action = {"id": id, "do": "move", "by": name, "options": {"path": path}}
        clock = {"combat": "fight", "round": 1, "turn": 0, "order": [*CAST]}
        self.emit(kind="report", scene=self.snapshot.scene, action=action, clock=clock)
        self.node.settle()
        return id

    def unwritten(self, delivery):
        done = {part for part, outcome, _ in self.writes if outcome == delivery["outcome"]}
        return tuple(part for part in self.PARTS if part not in done)

    def write(self, tab, number, part, delivery):
        self.writes.append((part, delivery["outcome"], tab.user))
        if part == "effects":
            self.change(apply(self.snapshot, EFFECTS.validate_python(delivery["effects"])))
        if self.hangs(part):
            self.hanging.append((tab, number))
        else:
            tab.tell("written", number)

    def hang(self, hung):
        self.hangs = lambda part: part == hung

    def release(self):
        self.hangs = lambda part: False
        while self.hanging:
            tab, number = self.hanging.pop(0)
            tab.tell("written", number)
        self.node.settle()
