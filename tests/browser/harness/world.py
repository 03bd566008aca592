"""Builds a world for a test and reads it back. Places are in squares, from the top left."""

import itertools
import json
import re
from copy import deepcopy
from pathlib import Path

from tests.browser.harness.store import WriteError, merge
from tests.browser.harness.world_server import WorldServer

SQUARE = 100
STATUSES = ["dead", "unconscious", "prone", "blind", "invisible"]
#: Sidearm's own game system, whose built code the stand-in runs.
BASIC = "sidearm-basic"
BUILT_SYSTEM = Path(__file__).parents[3] / "bridge" / "static" / "system"
SYSTEMS = {
    BASIC: {"bar": "hp", "statuses": [*STATUSES, "burning"], "sheets": 2},
    "plain": {"bar": "hp", "statuses": [*STATUSES, "burning"], "sheets": 2},
    "worldbuilding": {"bar": "health", "statuses": [*STATUSES, "burning"], "sheets": 1},
    "D35E": {
        "bar": "attributes.hp",
        "statuses": [*STATUSES, "dying", "disabled", "stable", "staggered", "helpless"],
        "sheets": 1,
    },
    "dnd5e": {"bar": "attributes.hp", "statuses": [*STATUSES, "burning"], "sheets": 2},
    "pf1": {
        "bar": "attributes.hp",
        "statuses": [*STATUSES, "dying", "disabled", "helpless", "stunned"],
        "sheets": 1,
    },
    "cyberpunk-red-core": {
        "bar": "derivedStats.hp",
        "statuses": STATUSES,
        "sheets": 1,
        "actorTypes": ["blackIce", "character", "container", "demon", "mook"],
    },
    "pf2e": {"bar": "attributes.hp", "statuses": STATUSES, "sheets": 1},
}
EFFECT_MODES = {"multiply": 1, "add": 2, "override": 5}
ROLES = {"player": 1, "trusted": 2, "assistant": 3, "gm": 4}
WALLS = {"solid": {}, "door": {"door": 1}, "window": {"sight": 0}, "curtain": {"move": 0}}


def nest(path, value):
    for key in reversed(path.split(".")):
        value = {key: value}
    return value


def dig(data, path):
    for key in path.split("."):
        data = data[key]
    return data


class Document:
    """A handle on a document; `data` is always what the server holds now."""

    def __init__(self, world, uuid):
        self.world = world
        self.uuid = uuid
        self.id = uuid.rsplit(".", 1)[1]

    @property
    def data(self):
        with self.world.server.lock:
            return deepcopy(self.world.server.store.get(self.uuid))

    @property
    def exists(self):
        try:
            return bool(self.data)
        except WriteError:
            return False

    @property
    def name(self):
        return self.data["name"]

    @property
    def flags(self):
        return self.data.get("flags", {}).get("sidearm", {})

    def update(self, changes):
        """Change it as the GM would by hand. Keys may be dotted."""
        entry = {"_id": self.id}
        for path, value in changes.items():
            merge(entry, nest(path, value))
        self._write("update", entry)

    def delete(self):
        self._write("delete", {"_id": self.id})

    def _write(self, action, entry):
        *parent, kind, _ = self.uuid.split(".")
        self.world.write(action, kind, ".".join(parent) or None, entry)


class Actor(Document):
    @property
    def hp(self):
        return dig(self.data["system"], self.world.bar)["value"]

    @hp.setter
    def hp(self, value):
        self.update({f"system.{self.world.bar}.value": value})

    @property
    def statuses(self):
        return {id for effect in self.data.get("effects", []) for id in effect["statuses"]}

    def effect(self, key, change, value):
        """Give it an Active Effect. `change` is "add", "multiply" or "override"."""
        entry = {"key": key, "value": str(value)}
        if self.world.generation == 13:
            data = {"changes": [{**entry, "mode": EFFECT_MODES[change]}]}
        else:
            data = {"system": {"changes": [{**entry, "type": change}]}}
        return self.world.create("ActiveEffect", {"name": "Spell", "statuses": [], **data}, self)


class Token(Document):
    @property
    def actor(self):
        data = self.data
        holder = "" if data["actorLink"] else f"{self.uuid}."
        return Actor(self.world, f"{holder}Actor.{data['actorId']}")

    @property
    def hp(self):
        return self.actor.hp

    @hp.setter
    def hp(self, value):
        self.actor.hp = value

    @property
    def statuses(self):
        return self.actor.statuses

    @property
    def at(self):
        return self.data["x"] / SQUARE, self.data["y"] / SQUARE


class Scene(Document):
    @property
    def areas(self):
        """Its MeasuredTemplates on v13, its Regions on v14."""
        return self.data.get("templates" if self.world.generation == 13 else "regions", [])

    def token(self, actor, at, *, size=1, **fields):
        data = {
            **actor.data["prototypeToken"],
            "actorId": actor.id,
            "x": round(at[0] * SQUARE),
            "y": round(at[1] * SQUARE),
            "width": size,
            "height": size,
            **fields,
        }
        return self.world.create("Token", data, self, Token)

    def wall(self, start, end, kind="solid", **fields):
        ends = [round(value * SQUARE) for value in (*start, *end)]
        return self.world.create("Wall", {"c": ends, **WALLS[kind], **fields}, self)

    def combat(self, *order, started=True):
        """A combat in which the tokens act in the order given."""
        combatants = [
            {
                "_id": self.world.new_id("Combatant"),
                "tokenId": token.id,
                "actorId": token.data["actorId"],
                "sceneId": self.id,
                "initiative": 30 - place,
            }
            for place, token in enumerate(order)
        ]
        clock = {"round": 1, "turn": 0} if started else {}
        data = {"scene": self.id, "active": True, "combatants": combatants, **clock}
        return self.world.create("Combat", data)


class World:
    """A world with one user, `gm`. Whatever is built after pages have joined reaches them too."""

    def __init__(self, generation, modules, *, system="plain", dice_so_nice=False, id="test-world"):
        self.generation = generation
        self.bar = SYSTEMS[system]["bar"]
        self._serial = itertools.count(1)
        manifests = [json.loads((one / "module.json").read_bytes()) for one in modules.values()]
        session = {
            "generation": generation,
            "world": {"id": id, "title": "Dust and Lead"},
            "modules": manifests + ([{"id": "dice-so-nice"}] if dice_so_nice else []),
            "system": {
                "actorTypes": ["character", "npc"],
                **SYSTEMS[system],
                "id": system,
                "title": system,
                "primaryTokenAttribute": self.bar,
                "grid": {"distance": 5, "units": "ft"},
            },
        }
        packages = {f"/modules/{name}/": folder for name, folder in modules.items()}
        if system == BASIC:
            manifest = json.loads((BUILT_SYSTEM / "system.json").read_bytes())
            session["system"] |= {**manifest, "actorTypes": [*manifest["documentTypes"]["Actor"]]}
            packages[f"/systems/{BASIC}/"] = BUILT_SYSTEM
        self._npc = session["system"]["actorTypes"][-1]
        self.server = WorldServer(session, packages)
        self.gm = None
        self.gm = self.user("Gamemaster", "gm")

    def new_id(self, hint):
        """The same ids in every run, so that two worlds built alike can be compared."""
        return f"{re.sub('[^A-Za-z]', '', hint)[:10]:0<10}{next(self._serial):06}"

    def write(self, action, kind, parent, entry):
        write = {"action": action, "type": kind, "parent": parent, "entries": [entry]}
        self.server.commit({**write, "options": {}, "userId": self.gm and self.gm.id})

    def create(self, kind, data, parent=None, handle=Document):
        data = {"_id": self.new_id(kind), **data}
        self.write("create", kind, parent and parent.uuid, data)
        return handle(self, ".".join(filter(None, [parent and parent.uuid, kind, data["_id"]])))

    def user(self, name, role="player"):
        return self.create("User", {"name": name, "role": ROLES[role], "hotbar": {}})

    def scene(self, name="Street", *, squares=(16, 12), distance=1.5, units="m", grid=1, **fields):
        """The first scene is the active one, which every page views. Token vision is off."""
        data = {
            "name": name,
            "active": not self.all("Scene"),
            "width": squares[0] * SQUARE,
            "height": squares[1] * SQUARE,
            "padding": 0,
            "tokenVision": False,
            "grid": {"type": grid, "size": SQUARE, "distance": distance, "units": units},
        }
        return self.create("Scene", {**data, **fields}, handle=Scene)

    def actor(self, name, *, hp=20, owner=None, linked=None, system=None, items=(), **fields):
        """With an owner: a linked, friendly character. Without: an unlinked, hostile one."""
        data = {
            "name": name,
            "type": "character" if owner else self._npc,
            "system": merge(nest(self.bar, {"value": hp, "max": hp}), system or {}),
            "ownership": {"default": 0, **({owner.id: 3} if owner else {})},
            "items": [{"_id": self.new_id("Item"), **item} for item in items],
            "prototypeToken": {
                "name": name,
                "actorLink": bool(owner) if linked is None else linked,
                "disposition": 1 if owner else -1,
                "displayName": 50,
                "displayBars": 40,
                "bar1": {"attribute": self.bar},
            },
        }
        return self.create("Actor", {**data, **fields}, handle=Actor)

    def all(self, kind):
        with self.server.lock:
            return deepcopy(self.server.store.documents[kind])

    @property
    def messages(self):
        return self.all("ChatMessage")

    def setting(self, key):
        return next((json.loads(s["value"]) for s in self.all("Setting") if s["key"] == key), None)

    def set(self, key, value):
        """Set a world setting, such as "core.gridDiagonals"."""
        entry = {"key": key, "value": json.dumps(value)}
        if old := next((one for one in self.all("Setting") if one["key"] == key), None):
            self.write("update", "Setting", None, {"_id": old["_id"], **entry})
        else:
            self.create("Setting", entry)

    def backup(self):
        with self.server.lock:
            return deepcopy(self.server.store.documents)

    def restore(self, backup):
        """Put a backup in place. Pages see it when they next load."""
        with self.server.lock:
            self.server.store.documents = deepcopy(backup)

    def sent_to(self, user):
        """Everything that the server has sent to this user's pages, as JSON texts."""
        with self.server.lock:
            return list(self.server.received.get(user.id, []))
