"""A world's documents, and what a write does to them."""

from contextlib import contextmanager
from copy import deepcopy

WORLD = ["User", "Actor", "Scene", "Combat", "ChatMessage", "Macro", "Setting"]
EMBEDDED = {
    "Token": "tokens",
    "Wall": "walls",
    "AmbientLight": "lights",
    "Region": "regions",
    "MeasuredTemplate": "templates",
    "Item": "items",
    "ActiveEffect": "effects",
    "Combatant": "combatants",
}


class WriteError(Exception):
    """The server's reason for turning a write down."""


def merge(target, changes):
    """Objects merge and all else replaces. `-=key` deletes, and `==key` replaces whole."""
    for key, value in changes.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif key.startswith("=="):
            target[key[2:]] = deepcopy(value)
        elif isinstance(value, dict):
            if not isinstance(target.get(key), dict):
                target[key] = {}
            merge(target[key], value)
        else:
            target[key] = deepcopy(value)
    return target


def by_id(documents, id):
    return next((one for one in documents if one["_id"] == id), None)


def overlay(base, delta):
    """An unlinked token's actor: the base actor under the token's delta."""
    actor = merge(deepcopy(base), delta)
    for key in ("items", "effects"):
        own = {one["_id"]: one for one in base.get(key, []) + delta.get(key, [])}
        actor[key] = [deepcopy(one) for one in own.values() if not one.get("_tombstone")]
    return actor


def turn_order(combat):
    def rank(combatant):
        initiative = combatant.get("initiative")
        return 9999 if initiative is None else -initiative, combatant["_id"]

    return [combatant["_id"] for combatant in sorted(combat["combatants"], key=rank)]


class Store:
    def __init__(self):
        self.documents = {kind: [] for kind in WORLD}

    def collection(self, kind, parent):
        if parent is None:
            return self.documents[kind]
        return self.get(parent).setdefault(EMBEDDED[kind], [])

    def get(self, uuid):
        """The stored data. For an unlinked token's actor it is a copy, with the delta applied."""
        *path, kind, id = uuid.split(".")
        parent = ".".join(path) or None
        if kind == "Actor" and parent:
            return overlay(self.get(f"Actor.{id}"), self.get(parent).get("delta", {}))
        if found := by_id(self.collection(kind, parent), id):
            return found
        raise WriteError(f'{kind} "{id}" does not exist!')

    def write(self, action, kind, parent, entries):
        """Apply all the entries or none, and return what the pages need in order to follow."""
        self._check(action, kind, parent, entries)
        path = f"{parent}.{kind}".split(".")
        if "Actor" in path[4:5]:
            return self._write_delta(action, kind, path, entries)
        documents = self.collection(kind, parent)
        sources = [self._apply(action, documents, entry) for entry in entries]
        if action != "create":
            lists = EMBEDDED.values()
            sources = [{k: v for k, v in one.items() if k not in lists} for one in sources]
        return {"sources": sources}

    @contextmanager
    def keeping_turn(self, write):
        """Whoever acts goes on acting after a write to combatants, unless it has `combatTurn`."""
        combat = self.get(write["parent"]) if write["type"] == "Combatant" else {}
        turn = combat.get("turn")
        acting = [] if turn is None else turn_order(combat)[turn : turn + 1]
        yield
        if acting:
            order = turn_order(combat)
            following = max(min(turn, len(order) - 1), 0)
            kept = order.index(acting[0]) if acting[0] in order else following
            combat["turn"] = write["options"].setdefault("combatTurn", kept)

    def _check(self, action, kind, parent, entries):
        ids = [entry["_id"] for entry in entries]
        for id in ids:
            if action != "create":
                self.get(".".join(filter(None, [parent, kind, id])))
            elif ids.count(id) > 1 or by_id(self.collection(kind, parent), id):
                raise WriteError(f"The _id [{id}] already exists within the {kind} collection")

    @staticmethod
    def _apply(action, documents, entry):
        if action == "create":
            documents.append(deepcopy(entry))
            return entry
        found = by_id(documents, entry["_id"])
        if action == "delete":
            documents.remove(found)
            return found
        return merge(found, entry)

    def _write_delta(self, action, kind, path, entries):
        uuid = ".".join(path[:4])
        delta = self.get(uuid).setdefault("delta", {})
        if len(path) > 7:
            raise WriteError("Stand-in: a write inside an unlinked token's item is not modelled")
        for entry in entries:
            if kind == "Actor":
                merge(delta, {key: value for key, value in entry.items() if key != "_id"})
                continue
            id, key = entry["_id"], EMBEDDED[kind]
            current = by_id(self.get(".".join(path[:6]))[key], id) or {}
            inherited = by_id(self.get(f"Actor.{path[5]}").get(key, []), id)
            delta[key] = [one for one in delta.get(key, []) if one["_id"] != id]
            if action != "delete":
                delta[key].append(merge(current, entry))
            elif inherited:
                delta[key].append({"_id": id, "_tombstone": True})
        return {"token": {"uuid": uuid, "delta": delta}}
