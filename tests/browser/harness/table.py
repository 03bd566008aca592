"""A table that is ready to play: a GM paired with a bridge, and the clicks that a fight takes."""

import time
from uuid import uuid4
from weakref import WeakKeyDictionary

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.world import SQUARE

#: A square's side in meters, and an ordinary fighter's gun sheet.
RULESETS = {
    "cyberdark": (2, {"firearms": 8, "armor": 0, "dodge": 5, "concentration": 5}),
    "faralchar": (
        1.5,
        {"ac": 12, "bab": 2, "dex": 0, "reflex": 0, "fortitude": 0, "concentration": 0, "speed": 9},
    ),
    "slingshots": (2, {"knack": 2}),
}
API = "game.modules.get('sidearm').api"
WORLD = "game.settings.get('sidearm', 'world')"
CLOSE_A_WINDOW = """() => {
    const last = [...document.querySelectorAll(".application")].at(-1);
    last?.querySelector("[aria-label='Close Window']").click();
    return !!last;
}"""
#: Seconds within which the module takes the same order for a double click.
DOUBLE_CLICK = 0.4
_fired = WeakKeyDictionary()


def window(seat, name):
    return seat.page.locator(f"[data-window={name}]")


def unfolded(control):
    # A locator's `evaluate` or `dispatch_event` would load Playwright's large script a second time.
    if not control.is_visible():
        control.wait_for(state="attached")
        if (fold := control.locator("xpath=ancestor::details[not(@open)]/summary")).count():
            fold.click()
    return control


def press(scope, button):
    """Two presses that fire are kept far enough apart to be two shots, on a quick machine too."""
    fires = button.startswith(("fire", "bar-fire-", "bar-again", "bar-nearest", "bar-spread"))
    if fires:
        until(lambda: time.monotonic() > _fired.get(scope.page, 0) + DOUBLE_CLICK)
    unfolded(scope.locator(f'[data-do="{button}"]')).click()
    if fires:
        _fired[scope.page] = time.monotonic()


def ready(seat):
    # While it waits, `expect` describes the whole page again and again, for its error message.
    seat.page.locator(".sa-status .sa-lamp[data-state=ready]").wait_for(state="attached")
    return seat


def pair(seat, bridge, url=None):
    """Type a pairing code into the settings window, which is left open."""
    settings = window(seat, "settings")
    if not settings.count():
        press(seat.page.locator(".sa-status"), "status")
    expect(settings).to_be_visible()
    if settings.locator("[data-do=choose-bridge]").count():
        press(settings, "choose-bridge")
    settings.locator("[name=url]").fill(url or bridge.url)
    settings.locator("[name=code]").fill(bridge.new_code())
    press(settings, "pair")
    expect(settings.locator("[name=code]")).to_have_count(0)
    return settings


def close_windows(seat):
    while seat.js(CLOSE_A_WINDOW):
        pass


def open_fire(seat, shooter, target=None, *, weapon=None, mode=None):
    """Open the fire window from the token's HUD. `target` is a token, several, or a square."""
    square = target if isinstance(target, tuple) else None
    seat.target(*([] if square or not target else target if isinstance(target, list) else [target]))
    seat.hud(shooter).locator("[data-sidearm=fire]").click()
    fire = window(seat, "fire")
    fire.locator("tr[data-row]").first.wait_for()
    if weapon:
        press(fire, f"choose-{weapon}")
    if mode:
        fire.locator(f"tr[data-row={mode}]").click()
    if square:
        press(fire, "pick")
        seat.click(square)
    return fire


def lever(seat, key):
    """One of the GM's levers in the review window, unfolded."""
    return unfolded(window(seat, "prompt").locator(f'[data-lever="{key}"]'))


def shot_at(target, **choice):
    """An order for the api's `fire`. `target` is a token, several, or a square."""
    if isinstance(target, tuple):
        at = {"x": (target[0] + 0.5) * SQUARE, "y": (target[1] + 0.5) * SQUARE}
        return choice | {"targets": [], "at": at}
    targets = target if isinstance(target, list) else [target] if target else []
    return choice | {"targets": [token.id for token in targets]}


class Api:
    """`Table.order` and `Table.fire` with no clicks, for a test of what comes after the shot."""

    def __init__(self, table):
        self.table = table

    def order(self, seat, shooter, target=None, **choice):
        fire = f"(token, shot) => {API}.fire({{ token, ...shot }})"
        result = seat.js(fire, shooter, shot_at(target, **choice))
        assert result["state"] != "refused", result

    def fire(self, seat, shooter, target=None, **choice):
        return self.table.lands(lambda: self.order(seat, shooter, target, **choice))


class Table:
    def __init__(self, foundry, bridge, ruleset, *, world=None, url=None, options=None, **policy):
        """`policy` is the world's `review`, `reveal` and `timeout`; `options` the ruleset's."""
        self.foundry = foundry
        self.bridge = bridge
        self.world = world or foundry.world()
        # Tests share a bridge, which tells tables apart by their world's id.
        self.id = self.world.server.session["world"]["id"] = uuid4().hex
        self.dice()
        square, self.sheet = RULESETS[ruleset]
        self.scene = self.world.scene(distance=square)
        stored = self.world.setting("sidearm.world") or {"version": 1, "policy": {}}
        self.world.set("sidearm.world", stored | {"settings": {"ruleset": ruleset}})
        # On a busy computer, a question would take its default before the test answered it.
        self.configure(options, **{"timeout": 3600} | policy)
        self.gm = foundry.join(self.world.gm)
        self.give_token(self.gm, url or bridge.url, bridge.token(self.id))
        self.gm.wait(f"{API}.status() === 'ready' && !!{WORLD}.catalog")

    def give_token(self, seat, url, token):
        """Pairs the browser without clicks, as if it had been paired on an earlier day."""
        stored = {"version": 1, "worlds": {self.id: {"url": url, "token": token}}}
        seat.js("async (to) => { await game.settings.set('sidearm', 'pairings', to); }", stored)
        # The link looks at its pairing again whenever the world's setting is written.
        self.configure()

    def configure(self, options=None, **policy):
        stored = self.world.setting("sidearm.world")
        stored["policy"] |= policy
        if options:
            stored["settings"]["options"] = options
        self.world.set("sidearm.world", stored)

    def dice(self, labels=None, **sizes):
        """Fix faces for actions begun from now on: `dice({"*attack": 18}, d6=[4, 1])`."""
        self.bridge.dice((labels or {}) | sizes, base="table")

    def player(self, name="Ana", **options):
        return ready(self.foundry.join(self.world.user(name), **options))

    def actor(self, name, *weapons, owner=None, hp=20, linked=None, **numbers):
        """An actor with a gun sheet. `owner` is a seat or a user."""
        sheet = {"values": self.sheet | numbers, "weapons": list(weapons)}
        flags = {"sidearm": {"version": 1, "sheet": sheet}}
        user = getattr(owner, "user", owner)
        return self.world.actor(name, hp=hp, owner=user, linked=linked, flags=flags)

    def fighter(self, name, at, *weapons, token=None, **sheet):
        """A new actor's token; `token` holds the token's own fields."""
        return self.scene.token(self.actor(name, *weapons, **sheet), at, **(token or {}))

    @property
    def api(self):
        return Api(self)

    @property
    def outcomes(self):
        """The ids of the outcomes that have a card and have been written in full, in order."""
        with (server := self.world.server).lock:
            messages = server.store.documents["ChatMessage"]
            posted = [one["flags"].get("sidearm", {}).get("outcome") for one in messages]
        return [outcome for outcome in posted if outcome in server.landed]

    def lands(self, click):
        """Do something, wait until one more outcome has landed, and return its card's finder."""
        __tracebackhide__ = True
        # The GM's page knows that an outcome has landed a moment before the server hears of it.
        known = [] if self.gm.page.is_closed() else self.gm.js("globalThis.standin?.landed ?? []")
        before = {*known, *self.outcomes}
        click()
        outcome = until(lambda: [one for one in self.outcomes if one not in before])[0]
        return lambda seat: seat.page.locator(f'.sa-card[data-outcome="{outcome}"]')

    def order(self, seat, shooter, target=None, **choice):
        """Click Fire, for a shot that will stop at a prompt."""
        fire = open_fire(seat, shooter, target, **choice)
        press(fire, "fire")
        expect(fire).to_have_count(0)

    def fire(self, seat, shooter, target=None, **choice):
        return self.lands(lambda: self.order(seat, shooter, target, **choice))

    def offer(self, seat, token, verb):
        """Take one of the token's other actions, such as `reload`, from its fire window."""
        fire = open_fire(seat, token)
        first = fire.locator(f"[data-do=offer-{verb}]").first
        card = self.lands(lambda: unfolded(first).click())
        close_windows(seat)
        return card

    def answer(self, seat, button):
        """Press the button of a prompt that lets its action land."""
        card = self.lands(lambda: press(window(seat, "prompt"), button))
        expect(window(seat, "prompt")).to_have_count(0)
        return card

    def undo(self, card):
        return self.lands(lambda: press(card(self.gm), "undo"))
