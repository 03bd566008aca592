"""The evening's table: a GM and two players, their tokens, and a way to wait for every page."""

import random
import time
from collections import Counter
from pathlib import Path

from tests.browser.harness.effects import choose_effects
from tests.browser.harness.fixtures import BUILT_MODULE
from tests.browser.harness.foundry import Foundry
from tests.browser.harness.seat import until
from tests.faults.party import Party, grenades, linked_item

PATIENCE = 60
IDLE = "evening.idle(5000)"
SCRIPTS = (
    BUILT_MODULE.parents[2] / "foundry-module/node_modules/@msgpack/msgpack/dist.umd/msgpack.js",
    Path(__file__).with_name("page.js"),
)
#: The token that is always hidden, and the one whose name is concealed.
HIDDEN, CONCEALED = "Lurker", "Moriarty"
#: The token that the GM may delete.
EXPENDABLE = "Thug 2"
#: The vehicle.
VAN = "Van"
#: The concealed foe's hit points stay in this range, where no other number of a fight does.
SECRET_HP = range(8000, 8738)
FOES_AC = 13
GUNS = {
    "cyberdark": ("pistol", "smg", "shotgun", "assault_rifle", "grenade_launcher"),
    "faralchar": ("revolver", "submachine_gun", "pump_shotgun", "assault_rifle", "flamethrower"),
}
#: Seeds take these in turn: a ruleset, a game system and Foundry's version.
SETUPS = (
    ("cyberdark", "plain", 14),
    ("faralchar", "plain", 14),
    ("cyberdark", "dnd5e", 13),
    ("faralchar", "D35E", 13),
)


def sheet_guns(token):
    """Gives the type of each gun on a token's sheet, by the gun's id."""
    guns = token.actor.flags["sheet"]["weapons"]
    if guns is None:  # The token follows its actor.
        (actor,) = (one for one in token.world.all("Actor") if one["_id"] == token.data["actorId"])
        guns = actor["flags"]["sidearm"]["sheet"]["weapons"]
    return dict((gun, gun) if isinstance(gun, str) else (gun["id"], gun["type"]) for gun in guns)


class WatchedFoundry(Foundry):
    """Every world has one game system, and every page runs `page.js`."""

    def __init__(self, browser, seed):
        self.ruleset, self.system, generation = SETUPS[seed % len(SETUPS)]
        super().__init__(browser, generation, BUILT_MODULE)

    def world(self, **options):
        return super().world(**options | {"system": self.system})

    def _new_context(self):
        context = super()._new_context()
        for script in SCRIPTS:
            context.add_init_script(path=script)
        return context


class Evening(Party):
    def __init__(self, foundry, bridge, seed):
        super().__init__(foundry, bridge, foundry.ruleset)
        self.ruleset, self.luck = foundry.ruleset, random.Random(seed)
        #: What has been done so far, in words.
        self.story = []
        #: Hit points that were added or taken by hand since the last check, by token id.
        self.edits = {}
        #: Guns by type, and "bullets", that were added or removed by hand since the last check.
        self.made = Counter()
        self._cast()
        self.combat = self.scene.combat(*self.tokens.values())
        self.configure(review=self.luck.choice(("never", "matters", "matters", "always")))
        self.gm = self.join_gm()
        self.players = [self.join(self.ana), self.join(self.ben, language="pl")]
        self.seats = [self.gm, *self.players]
        # Drawing effects without a graphics card is slow, so only Ana has them.
        choose_effects(self.players[0].page, "full")
        self.owners = dict(zip(("Vera", "Ivo"), self.players, strict=True))
        self.settle()

    def _cast(self):
        handgun, automatic, shotgun, rifle, heavy = GUNS[self.ruleset]
        faralchar = self.ruleset == "faralchar"
        hero = {"bab": 6} if faralchar else {"chances": 3}
        foe = {"ac": FOES_AC, "bab": 6} if faralchar else {}
        blade, powers = ("longspear", ("cure", "fireball")) if faralchar else ("katana", ())
        sturdy = {"strength": 2} if faralchar else {"melee": 8}
        hero, foe = hero | sturdy, foe | sturdy
        bullets = [linked_item("Bullets", 30, feeds=[handgun])] if faralchar else []
        thug = self.actor("Thug", handgun, shotgun, hp=14, **foe)
        vera = self.fighter("Vera", (3, 4), handgun, automatic, owner=self.ana, hp=30, **hero)
        self.tokens["Thug 1"] = self.scene.token(thug, (6, 3))
        self.fighter(
            "Ivo", (3, 6), rifle, shotgun, "grenade", *powers, owner=self.ben, hp=90, **hero
        )
        self.tokens[EXPENDABLE] = self.scene.token(thug, (7, 6))
        concealed = {"token": {"displayName": 0}, "hp": SECRET_HP[-1]}
        boss = self.fighter(CONCEALED, (9, 5), automatic, heavy, **concealed, **foe)
        self.fighter(HIDDEN, (5, 8), rifle, "grenade", token={"hidden": True}, hp=40, **foe)
        self.fighter("Sneak", (4, 3), blade, handgun, automatic, hp=25, **foe)
        self.fighter(VAN, (4, 5), automatic, token={"size": 2}, hp=60, shelter="cover", **foe)
        for token, items in ((vera, [grenades(6), *bullets]), (boss, [grenades(4)])):
            for one in items:
                self.world.create("Item", one, token.actor)
        self.door = self.scene.wall((8, 2), (8, 5), "door")

    def owner(self, name):
        return self.owners.get(name, self.gm)

    def note(self, seat, words):
        self.story[-1] += f" [{seat.user.name}: {words}]"

    def settle_one(self, seat):
        """Enough after a choice that only this page knows of."""
        until(lambda: not seat.js(IDLE)["busy"], PATIENCE)

    def settle(self):
        """Waits until every page is idle, and none has done anything since the round before."""
        deadline, before = time.monotonic() + PATIENCE, None
        while True:
            now = [seat.js(IDLE) for seat in self.seats]
            if now == before and self.wire.executing and not any(page["busy"] for page in now):
                return
            assert time.monotonic() < deadline, f"The pages never came to rest: {now}"
            before = now
