import itertools
import json
import sys
import uuid

from websockets.sync.client import connect

url, code = sys.argv[1:]
ids = itertools.count(1)
sheets = {"ana": {"hp": 10, "firearms": 8}, "guard": {"hp": 20, "armor": 1}}
snapshot = {
    "grid": {"distance": 2, "unit": "m"},
    "tokens": [
        {"id": "ana", "x": 0, "y": 0, "sheet": sheets["ana"], "weapons": ["pistol"]},
        {"id": "guard", "x": 5, "y": 0, "sheet": sheets["guard"]},
    ],
}

with connect(url, subprotocols=["sidearm.v1.json"]) as socket:

    def ask(kind, **fields):
        number = next(ids)
        socket.send(json.dumps({"type": kind, "id": number, **fields}))
        while (reply := json.loads(socket.recv()))["id"] != number:
            pass  # A `lease` or `overdue` that nobody asked for.
        if reply["type"] == "error":
            sys.exit(reply["message"])
        return reply

    welcome = ask("hello", version="0.1.0", code=code, world="example", tab=uuid.uuid4().hex)
    # Keep welcome["token"], and send it next time instead of a code.
    options = {"weapon": "pistol", "target": "guard"}
    action = {"id": uuid.uuid4().hex, "do": "shoot", "by": "ana", "options": options}
    outcome = ask("act", snapshot=snapshot, action=action, settings={"ruleset": "cyberdark"})
    for effect in outcome["effects"]:
        if effect["kind"] == "resource":
            sheets[effect["token"]][effect["resource"]] += effect["delta"]
    ask("acknowledge", outcome=outcome["outcome"])
    print("The guard's hit points:", sheets["guard"]["hp"])
