"""A world with everything taken out that differs between two evenings that went the same way."""

import json
from operator import itemgetter

#: Their ids are random, or derived from an action's, which is.
MADE_IN_PLAY = ("ChatMessage", "regions", "templates", "effects", "items")
CHANCE = ("_stats", "timestamp", "_movementHistory")
#: Lists whose order is chance, and what to sort each by. A stage's areas land in any order.
UNORDERED = {"facts": itemgetter("key"), "regions": str, "templates": str}


def comparable(party, actions):
    documents = party.world.backup()
    del documents["Setting"]
    text = json.dumps(documents)
    for number, action in enumerate(actions):
        text = text.replace(action, f"action-{number}")
    # A card's author is whichever GM was executing.
    text = text.replace(party.second_gm.id, party.world.gm.id)
    return _plain(json.loads(text))


def _plain(value, name=None):
    if isinstance(value, list):
        items = [_plain(item, name) for item in value]
        return sorted(items, key=UNORDERED[name]) if name in UNORDERED else items
    if not isinstance(value, dict):
        return value
    left_out = (*CHANCE, "_id") if name in MADE_IN_PLAY else CHANCE
    return {key: _plain(part, key) for key, part in value.items() if key not in left_out}


def differences(expected, found, path=""):
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in expected | found:
            yield from differences(expected.get(key), found.get(key), f"{path}.{key}")
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for index, pair in enumerate(zip(expected, found, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif expected != found:
        yield f"{path}: {found!r:.300}, not {expected!r:.300}"
