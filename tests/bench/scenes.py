"""The requests that are timed, with every key that the module sends."""

import itertools
import math
import random

import msgpack

SHEETS = {
    "cyberdark": {"hp": 60, "armor": 1, "chances": 0}
    | dict.fromkeys(("firearms", "dodge", "concentration", "athletics", "stealth"), 8),
    "faralchar": {"hp": 90, "ac": 14, "bab": 4, "dex": 2, "speed": 9}
    | dict.fromkeys(("reflex", "fortitude", "concentration"), 3),
}
#: Where the grenade is thrown, among five tokens. The crowd and the walls lie all around.
GROUND_ZERO = (8.5, 0.5)
_NEAR = [(0, 0), (8, 0), (9, 1), (7, -1), (8, 2), (10, -1)]
_ids = itertools.count()


def _token(ruleset, number, x, y):
    name = f"token{number:011}"
    return {
        "id": name,
        "name": f"Fighter {number}",
        "x": x,
        "y": y,
        "width": 1,
        "height": 1,
        "elevation": 0,
        "actor": f"Scene.0123456789abcdef.Token.{name}",
        "side": "foes" if number else "friends",
        "player": not number,
        "hidden": False,
        "concealed_name": bool(number),
        # Nobody is asked to dive, so that the first reply is the outcome.
        "flat_footed": True,
        "sheet": SHEETS[ruleset],
        "weapons": ["pistol", "grenade", "smg" if ruleset == "cyberdark" else "assault_rifle"],
        "modifiers": [],
        "statuses": [],
        "facts": {},
    }


def scene(ruleset, tokens, walls=0):
    """A larger scene is as crowded as a small one. Only the line of fire is kept clear."""
    chance = random.Random(1)
    reach = max(12, round(math.sqrt(tokens * 4)), round(math.sqrt(walls)))

    def place():
        while True:
            x, y = chance.randint(-reach, reach), chance.randint(-reach, reach)
            if not (-2 <= x <= 11 and -2 <= y <= 3):
                return x, y

    places = [*_NEAR, *(place() for _ in range(tokens - len(_NEAR)))]
    corners = [(*place(), chance.random() < 0.5) for _ in range(walls)]
    segments = [[x, y, x + across, y + (not across), "solid"] for x, y, across in corners]
    return {
        "scene": "0123456789abcdef",
        "grid": {"kind": "square", "diagonals": "exact", "distance": 1.5, "unit": "m"},
        "tokens": [_token(ruleset, number, *at) for number, at in enumerate(places)],
        "walls": {"digest": f"walls-{walls}", "segments": segments},
        "clock": None,
        "facts": {},
    }


class Requests:
    """Frames for one attack on one scene. The walls' segments go only with the first."""

    def __init__(self, ruleset, weapon, tokens, walls=0):
        self.ruleset, self.snapshot = ruleset, scene(ruleset, tokens, walls)
        self.shooter, target = (token["id"] for token in self.snapshot["tokens"][:2])
        aim = {"at": GROUND_ZERO} if weapon == "grenade" else {"target": target}
        self.options = {"weapon": weapon, **aim}

    def frames(self, kind="act", walls=False):
        """A new request, and the acknowledgement of its outcome."""
        name, snapshot = f"{random.getrandbits(48):012x}{next(_ids)}", self.snapshot
        if not walls and snapshot["walls"]["segments"]:
            snapshot = snapshot | {"walls": {"digest": snapshot["walls"]["digest"]}}
        action = {"id": name, "do": "shoot", "by": self.shooter, "options": self.options}
        request = {
            "type": kind,
            "id": 1,
            "snapshot": snapshot,
            "action": action | {"from_player": True},
            "settings": {"ruleset": self.ruleset},
            "policy": {"review": "never", "brief": True},
        }
        acknowledgement = {"type": "acknowledge", "id": 2, "outcome": name}
        return msgpack.packb(request), msgpack.packb(acknowledgement)
