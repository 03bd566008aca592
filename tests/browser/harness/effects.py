"""Records what a page's effects draw and play, on a clock that skips no frame under load."""

from playwright.sync_api import expect

from tests.browser.harness.seat import until

RECORDER = """() => {
    localStorage.removeItem("sidearm.range.effects");
    let now = performance.now();
    performance.now = () => now;
    const request = requestAnimationFrame;
    let last;
    globalThis.requestAnimationFrame = (draw) => request((frame) => {
        if (frame !== last && document.querySelector(".sidearm-effects")) now += 40;
        last = frame;
        draw(frame);
    });
    // Nobody looks at the pixels.
    for (const method of ["fill", "stroke"]) CanvasRenderingContext2D.prototype[method] = () => {};
    globalThis.recorded = { lines: [], discs: [], words: [], sounds: [] };
    const note = (owner, method, list, entry) => {
        const real = owner.prototype[method];
        owner.prototype[method] = function (...args) {
            recorded[list].push(entry(args, this));
            return real.apply(this, args);
        };
    };
    note(CanvasRenderingContext2D, "lineTo", "lines", (args) => args);
    note(CanvasRenderingContext2D, "arc", "discs", (args) => args.slice(0, 3));
    note(CanvasRenderingContext2D, "fillText", "words", ([words]) => words);
    note(OscillatorNode, "start", "sounds", (_, node) => node.type);
    note(AudioBufferSourceNode, "start", "sounds", () => "noise");
}"""
CHOOSE = """async (chosen) => {
    if (!globalThis.game?.settings.settings.has("sidearm.preferences")) return;
    const stored = game.settings.get("sidearm", "preferences");
    const me = `${game.world.id}/${game.user.id}`;
    const users = { ...stored.users, [me]: { ...stored.users?.[me], ...chosen } };
    await game.settings.set("sidearm", "preferences", { ...stored, users });
}"""


def choose_effects(page, motion):
    """Stores the user's choice of effects in a Foundry page. None gives Sidearm's default."""
    page.evaluate(CHOOSE, {"effects": motion})


def spare_work(page):
    """Turns the user's effects off, and folds the GM's plans away, so that none are asked for."""
    page.evaluate(CHOOSE, {"effects": "off", "plansFolded": True})


class Recorder:
    def __init__(self, page):
        """Turns on the effects, which a test's pages start without."""
        self.page = page
        choose_effects(page, None)
        page.evaluate(RECORDER)

    def take(self):
        """Waits for an effect to play to its end. Points are in squares."""
        until(lambda: self.page.evaluate("recorded.lines.length + recorded.words.length"))
        expect(self.page.locator(".sidearm-effects")).to_have_count(0)
        return self.so_far()

    def so_far(self):
        """All since the last call, once anything that is due has had two frames to begin."""
        recorded = self.page.evaluate(
            """async () => {
                await new Promise((done) => setTimeout(done, 200));
                for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
                const taken = recorded;
                recorded = { lines: [], discs: [], words: [], sounds: [] };
                return taken;
            }"""
        )
        return {name: entries for name, entries in recorded.items() if entries}
