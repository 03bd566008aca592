"""A third fight, for the writes of guns that change hands, linked items and defeated marks."""

from tests.browser.harness.seat import until
from tests.faults.party import API, grenades, linked_item
from tests.faults.stories import Move, Story, fire, on_card

#: Presses the first of the controls that is there, and says whether that was the one wanted.
PRESS = """(wanted, opener) => {
    const button = document.querySelector(wanted);
    if (button?.ariaDisabled) return false;
    if (button) globalThis.order = {};
    (button ?? document.querySelector(opener))?.click();
    return !!button;
}"""


def on_sheet(who, button, gun=None):
    """The sheet's lists begin with the nearest token, which is the one meant."""
    opener = f"[data-weapon={gun}] [data-do=gun-details][aria-pressed=false]"

    def start(party, seat):
        seat.js(f"(token) => {API}.openSheet(token)", party.tokens[who])
        until(lambda: seat.js(PRESS, f"[data-window=sheet] [data-do={button}]", opener))

    return start


def camp(party):
    vera = party.fighter("Vera", (2, 2), "pistol", owner=party.ana, hp=30)
    bandit = party.fighter("Bandit", (4, 2), hp=3)
    party.fighter("Kit", (2, 3), owner=party.ana)
    party.fighter("Sentry", (10, 2), hp=40)
    revolver = linked_item("Revolver", 1, gun={"id": "revolver", "type": "revolver"})
    bullets = linked_item("Bullets", 9, feeds=["revolver"])
    for token, item in ((vera, grenades(2)), (bandit, revolver), (bandit, bullets)):
        party.world.create("Item", item, token.actor)
    party.combat = party.scene.combat(vera, bandit)


LOOTING = Story(
    "faralchar",
    camp,
    (
        Move("a kill", fire("Vera", "Bandit", weapon="pistol"), "player", {"d20": 15, "d6": 4}),
        Move("a gun taken", on_sheet("Vera", "take"), "player", yes=("take",), turns=2),
        Move("a shot with it", fire("Vera", "Sentry", weapon="revolver"), "player", {"d20": 15}),
        Move("a gun given", on_sheet("Vera", "give", "pistol"), "player", turns=2),
        Move("the kill undone", on_card("undo", 0), "gm"),
        Move(
            "a grenade", fire("Vera", weapon="grenade", at=(12, 2)), "player", {"d20": 15}, turns=2
        ),
    ),
    ("create Item", "update Item", "delete Item", "update Combatant", "update ChatMessage"),
)
