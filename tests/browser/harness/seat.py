"""One user's tab, and what a person does in it with a mouse and a keyboard."""

import json
import time
from urllib.parse import urlencode

from playwright.sync_api import Error

from tests.browser.harness.world import SQUARE

PATIENCE = 60
VIEWPORT = {"width": 1440, "height": 900}
# Chromium logs a websocket that cannot connect, and no script can prevent that.
HARMLESS = "WebSocket connection to"
# Results come back as JSON: Playwright's own serializer would trip over the strict documents.
EVALUATE = """async ([script, packed, sent]) => {
    await globalThis.standin?.caughtUp(sent);
    const value = (0, eval)(script);
    const args = packed.map((arg) => (arg?._uuid ? fromUuidSync(arg._uuid) : arg));
    return JSON.stringify((await (typeof value === "function" ? value(...args) : value)) ?? null);
}"""
HOLD_TIMERS = """(length) => {
    const set = setTimeout;
    globalThis.held = [];
    globalThis.setTimeout = (work, wait, ...rest) =>
        wait === length ? void held.push(work) : set(work, wait, ...rest);
}"""
# Waits a second at most. `scheduler` is the one timer that `page.clock` cannot stop.
STARTED = """async () => {
    const second = scheduler.postTask(() => {}, { delay: 1000 });
    await Promise.any([import("/standin/main.js"), second]);
    return "standin" in globalThis;
}"""
CENTER = "(token) => token?.object && canvas.clientCoordinatesFromCanvas(token.getCenterPoint())"


def until(condition, timeout=PATIENCE):
    """Wait for `condition()` to be true, and return what it gave."""
    __tracebackhide__ = True
    deadline, pause = time.monotonic() + timeout, 0.02
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {timeout} s"
        time.sleep(pause)
        pause = min(pause * 1.25, 0.1)  # Each look into a page takes time from what it waits for.
    return result


class Seat:
    def __init__(self, world, user, page, *, language="en", theme="dark", origin=None):
        self.world = world
        self.user = user
        self.context = page.context
        self.errors = []
        self.page = page
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", self._note_error)
        self.page.on("console", self._note)
        # What is logged before the first load comes from the page that the last test left.
        self.page.once("framenavigated", lambda _: self.errors.clear())
        query = urlencode({"user": user.id, "language": language, "theme": theme})
        self.url = f"{origin or world.server.url}/game?{query}"

    def stop_listening(self):
        self.page.remove_listener("pageerror", self._note_error)
        self.page.remove_listener("console", self._note)

    def _note_error(self, error):
        self.errors.append(error.stack or error.message)

    def _note(self, message):
        if message.type == "error" and HARMLESS not in message.text:
            self.errors.append(f"{message.text} ({message.location['url']})")

    def load(self):
        self.page.goto(self.url)
        if until(lambda: self.js(STARTED) or self.errors) is not True:
            assert self.js(STARTED), "\n".join(self.errors)
        return self

    reload = load

    def close(self):
        self.page.close()

    def js(self, script, *args):
        """Evaluates an expression, or calls a function, in the page. Handles arrive as documents.

        The page first hears all that the server has sent to it, such as the test's last edit.
        """
        packed = [{"_uuid": arg.uuid} if hasattr(arg, "uuid") else arg for arg in args]
        sent = dict(self.world.server.sent)
        return json.loads(self.page.evaluate(EVALUATE, [script, packed, sent]))

    def hold_timers(self, milliseconds):
        """Keeps timers of this length from running. The page has their work in `held`."""
        self.js(HOLD_TIMERS, milliseconds)

    def wait(self, script, *args):
        """Wait until `js` gives something true, and return it."""
        __tracebackhide__ = True

        def look():
            try:
                return self.js(script, *args)
            except Error as error:
                # The script has reached into a document that has not arrived in this page yet.
                if "Cannot read properties of" not in error.message:
                    raise
                return None

        return until(look)

    def take_errors(self):
        """The errors logged so far, for a test that expects them; they no longer fail it."""
        if not self.page.is_closed():
            self.js("0")
        taken = self.errors[:]
        self.errors.clear()
        return taken

    def point(self, place):
        """Where a token, or the middle of the square (column, row), is on the screen."""
        if hasattr(place, "uuid"):
            found = self.wait(CENTER, place)
        else:
            middle = {"x": (place[0] + 0.5) * SQUARE, "y": (place[1] + 0.5) * SQUARE}
            found = self.js("(point) => canvas.clientCoordinatesFromCanvas(point)", middle)
        return found["x"], found["y"]

    def hover(self, place):
        self.page.mouse.move(*self.point(place))

    def click(self, place, **options):
        self.page.mouse.click(*self.point(place), **options)

    def select(self, *tokens):
        self.click(tokens[0])
        self.page.keyboard.down("Shift")
        for token in tokens[1:]:
            self.click(token)
        self.page.keyboard.up("Shift")
        assert self.js("canvas.tokens.controlled.length") == len(tokens), "a window is in the way"

    def target(self, *tokens):
        self.js("() => { canvas.tokens.setTargets([]); document.activeElement.blur(); }")
        for token in tokens:
            self.hover(token)
            self.page.keyboard.press("Shift+T")
        assert self.js("game.user.targets.size") == len(tokens), "a window is in the way"

    def hud(self, token):
        """Right-click a token, and return its HUD."""
        self.click(token, button="right")
        hud = self.page.locator("#token-hud")
        hud.wait_for(state="attached")
        return hud

    def drag(self, token, square):
        writes = self.world.server.writes
        before = len(writes)
        self.hover(token)
        self.page.mouse.down()
        self.hover(square)
        self.page.mouse.up()
        until(lambda: any("_movement" in write["options"] for write in writes[before:]))

    def view(self, scene):
        self.page.locator("#scene-navigation").get_by_text(scene.name, exact=True).click()

    def tracker(self, label):
        """Click "Begin", "Next turn", "Back" or "End" in the combat tracker."""
        before = self.world.all("Combat")
        button = self.page.locator("#combat").get_by_role("button", name=label, exact=True)
        button.click()
        until(lambda: self.world.all("Combat") != before)
        if label == "End":
            # The server has it a moment before this page, which may be about to reload.
            until(lambda: not button.count())

    def hp(self, token):
        """The token's hit points as this page has them."""
        return self.js("(token) => token.getBarAttribute('bar1').value", token)

    def marks(self, token):
        """The status marks drawn on a token."""
        return self.page.locator(f'#map .token[data-id="{token.id}"] .status')

    @property
    def areas(self):
        return self.page.locator("#map .area")

    @property
    def cards(self):
        return self.page.locator(".chat-message")

    @property
    def windows(self):
        return self.page.locator(".application")

    @property
    def toasts(self):
        return [toast["text"] for toast in self.js("standin.toasts")]
