"""A scene that is quick to rehearse, and a way to rehearse it with no worker to start."""

from bridge.queries import workers

THUG = {"name": "Thug", "at": [5, 0], "hp": 2, "firearms": 5, "weapons": ["pistol"]}
SMALL = {
    "ruleset": "cyberdark",
    "clock": False,
    "tokens": {
        "ana": {"side": "crew", "hp": 8, "firearms": 7, "weapons": ["pistol"]},
        "one": THUG,
        "two": THUG | {"at": [5, 1]},
    },
}


def without_workers(monkeypatch):
    async def at_once(work, *arguments, **_):
        return work(*arguments)

    monkeypatch.setattr(workers, "run", at_once)
