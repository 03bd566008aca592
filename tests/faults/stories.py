"""A short fight of each ruleset. With `looting.py`, they make every kind of write."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tests.browser.harness.seat import until


@dataclass(frozen=True)
class Move:
    """One action at the table. It ends in exactly one outcome, unless it is a whole turn."""

    name: str
    #: Called with the party and the seat of `by`.
    start: Callable
    #: "player" or "gm"; None for what the table reports by itself, and nobody can repeat.
    by: str | None
    dice: dict = field(default_factory=dict)
    #: The kinds of question that get a yes.
    yes: tuple = ()
    #: Turns that pass first, with no fault.
    turns: int = 0
    #: Yes-or-no rulings that the GM makes in its review, by lever.
    rulings: dict = field(default_factory=dict)
    #: With more than one, `start` is repeated whenever the table is idle, as after a fault.
    outcomes: int = 1


@dataclass(frozen=True)
class Story:
    ruleset: str
    cast: Callable
    moves: tuple
    #: Writes that it must make, such as "create Item".
    writes: tuple = ()


def fire(who, *targets, **shot):
    def start(party, seat):
        tokens = party.tokens
        party.start_macro(seat, tokens[who], *(tokens[name] for name in targets), **shot)

    return start


def walk(who, square):
    return lambda party, seat: party.walk(seat, party.tokens[who], square)


def next_turn(party, seat=None):
    combat = party.combat.data
    rounds, turn = divmod(combat["turn"] + 1, len(combat["combatants"]))
    party.combat.update({"round": combat["round"] + rounds, "turn": turn})


def on_card(button, place=-1):
    def start(party, seat):
        outcome = party.world.messages[place]["flags"]["sidearm"]["outcome"]
        selector = f'[data-outcome="{outcome}"] [data-do={button}]'
        until(lambda: seat.js("(selector) => !!document.querySelector(selector)", selector))
        seat.js(
            "(selector) => { globalThis.order = {}; document.querySelector(selector).click(); }",
            selector,
        )

    return start


def play_turn(party, seat):
    """Double-clicks Play, if the plan bar offers it."""
    seat.js("""() => {
        globalThis.order = {};
        for (const name of ["unfold", "again", "play", "play"])
            document.querySelector(`[data-do=plans-${name}]`)?.click();
    }""")


def den(party):
    reckless = {"flags": {"sidearm": {"version": 1, "tactics": "odds"}}}
    brute = party.fighter("Brute", (6, 2), "longsword", hp=90, strength=0, token=reckless)
    vera = party.fighter("Vera", (2, 2), "pistol", owner=party.ana, hp=2)
    kit = party.fighter("Kit", (19, 9), owner=party.ana, hp=40)
    party.scene.wall((5, 1), (5, 4))
    party.combat = party.scene.combat(vera, kit, brute)


def ford(party):
    ana = party.ana
    vera = party.fighter("Vera", (4, 2), "pistol", "grenade", owner=ana, hp=30)
    gunner = party.fighter("Gunner", (2, 9), "submachine_gun", hp=30)
    bo = party.fighter("Bo", (5, 4), owner=ana, hp=2)
    party.fighter("Bandit", (1, 0), hp=3)
    party.fighter("Kit", (12, 2), owner=ana, hp=40)
    party.fighter("Lurker", (15, 2), hp=3, token={"hidden": True})
    party.combat = party.scene.combat(vera, gunner, bo)


def alley(party):
    party.fighter("Vera", (2, 2), "pistol", "grenade", owner=party.ana, hp=4, chances=1)
    party.fighter("Ganger", (6, 2), "pistol", hp=30)
    party.fighter("Runner", (10, 6), hp=2)
    party.fighter("Lookout", (11, 6), hp=30)


STORIES = {
    "faralchar": Story(
        "faralchar",
        ford,
        (
            Move(
                "a grenade",
                fire("Vera", weapon="grenade", at=(11, 2)),
                "player",
                {"*attack": 18},
                yes=("dive",),
            ),
            Move("a turn's end", next_turn, None),
            Move("a cone", fire("Gunner", mode="area", at=(8, 9)), "gm", {"d20": 15}),
            Move("a walk into it", walk("Bo", (5, 9)), None, {"d20": 2, "d2": 2}, turns=1),
            Move("a kill", fire("Vera", "Bandit", weapon="pistol"), "player", {"d20": 15}, turns=1),
        ),
    ),
    "played": Story(
        "faralchar",
        den,
        (
            Move(
                "a played turn",
                play_turn,
                "gm",
                {"d20": 15, "d8": 6},
                yes=("opportunity",),
                turns=2,
                outcomes=2,
            ),
            Move("its undo", on_card("undo"), "gm"),
        ),
        writes=("update Token",),
    ),
    "cyberdark": Story(
        "cyberdark",
        alley,
        (
            Move("a Chance", fire("Ganger", "Vera"), "gm", {"d12": 3, "d6": 6}, yes=("chance",)),
            Move("a blast", fire("Vera", weapon="grenade", at=(10, 6)), "player", {"attack": 3}),
            Move("a correction", on_card("correct"), "gm"),
            Move("an undo", on_card("undo"), "gm"),
            Move("a jam", fire("Vera", "Ganger", weapon="pistol"), "player", {"d12": 12}),
            Move("a fall", fire("Ganger", "Vera"), "gm", {"d12": 3, "d6": 6}),
            # The first shot now misses, so Vera is offered her Chance for the one that dropped her.
            Move(
                "a replayed correction",
                on_card("correct", 0),
                "gm",
                yes=("chance",),
                rulings={"hit": False},
            ),
        ),
    ),
}
