"""What a sample is made of: its steps, and the scene that they start from."""

from copy import copy
from dataclasses import dataclass, field

from bridge.scenarios import build_scenario
from rules.engine.registry import find_ruleset
from rules.engine.resolve import verbs_of

#: In initiative order. The bystander stands behind the victim, and the witness far from both.
CAST = {
    "doer": {"at": [0, 0], "side": "crew", "name": "Dora"},
    "victim": {"at": [6, 0], "name": "Viktor"},
    "bystander": {"at": [7, 0], "name": "Bess"},
    "witness": {"at": [0, 12], "side": "crew", "name": "Witek"},
}
#: Everyone shoots well, saves badly and takes long to drop, so that a sample shows what it is for.
SHEETS = {
    "cyberdark": {"hp": 60, "firearms": 11, "melee": 11, "dodge": 6, "concentration": 2},
    "faralchar": {"hp": 150, "bab": 5, "attack_bonus": 12, "reflex": -4, "concentration": 20},
}
_BLINDS = {"kind": "grenade", "status": "blind", "status_rounds": 2}
HOMEBREW = {
    "cyberdark": {
        "smoke": {"kind": "grenade", "smoke": 2},
        "flashbang": _BLINDS,
    },
    "faralchar": {
        "smoke": {"kind": "grenade", "increment": 3, "radius": 3, "smoke": 2},
        "flashbang": _BLINDS | {"increment": 3, "radius": 3, "save_dc": 20},
        "missile": {"kind": "power", "damage": "2d4+2", "range": 30},
    },
}
#: Guns that only one token has, by their ids.
UNIQUE = {"heirloom": {"id": "heirloom", "type": "pistol", "name": "Heirloom"}}


@dataclass(frozen=True)
class Step:
    do: str
    by: str | None
    options: dict = field(default_factory=dict)
    from_player: bool = False


def do(verb, by="doer", from_player=False, **options):
    """An action. `area=...` stands for the area that is on the map by then."""
    return Step(verb, by, options, from_player)


def walk(by, to):
    return Step("move", by, {"to": to})


def by_hand(token, hp):
    """The GM types the token's hit points."""
    return Step("changed", token, {"hp": hp})


def next_turn_of(token):
    """Turns pass until this token's begins. With no combat, the GM advances it."""
    return Step("turn", token)


class Sample:
    def __init__(self, *steps, **changes):
        *self.set_up, self.step = self.steps = steps
        self.changes = changes

    def named(self, ruleset, name):
        sample = copy(self)
        sample.ruleset, sample.name = find_ruleset(ruleset), f"{ruleset}-{name}"
        sample.verb = verbs_of(sample.ruleset)[self.step.do]
        sample._built = {}
        return sample

    def scenario(self, **more):
        """Builds the opening scene. `more` has further changes, in the sample's own form."""
        if (key := repr(more)) not in self._built:
            self._built[key] = self._build(more)
        return self._built[key]

    def _build(self, more):
        ruleset = self.ruleset.id
        file = {"ruleset": ruleset, "weapons": HOMEBREW[ruleset], **self.changes, **more}
        tokens = {}
        for token, piece in CAST.items():
            file.pop(token, None)
            changes = self.changes.get(token, {}) | more.get(token, {})
            tokens[token] = SHEETS[ruleset] | piece | {"weapons": self._guns(token)} | changes
        return build_scenario(file | {"tokens": tokens})

    def _guns(self, token):
        named = (step.options.get("weapon", "pistol") for step in self.steps if step.by == token)
        listed = (gun for gun in named if not gun.startswith("own-"))
        return [UNIQUE.get(gun, gun) for gun in dict.fromkeys(["pistol", *listed])]
