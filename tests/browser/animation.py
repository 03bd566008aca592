"""Records the README's animation of the range: `python -m tests.browser.animation [FILE]`.

Build the module first. The page's clock is stepped from frame to frame, so a slow machine records
the same animation as a fast one.
"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.bridge.launcher import BridgeProcess
from tests.browser.harness.fixtures import FLAGS
from tests.browser.harness.range import Range

FILE = Path(__file__).parents[2] / "docs" / "images" / "range.gif"
VIEWPORT = {"width": 1280, "height": 900}
WIDTH = 880
FRAME_MS, PAUSE_MS = 60, 900
STOP_THE_CLOCK = """() => {
    globalThis.clock = performance.now();
    performance.now = () => clock;
}"""
STEP = """async (milliseconds) => {
    clock += milliseconds;
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""


class Film:
    """The range's page down to its action bar, frame by frame."""

    def __init__(self, page):
        self.page, self.frames, self.durations = page, [], []
        bar = page.locator(".sa-action-bar").bounding_box()
        self.clip = {"x": 0, "y": 0, "width": VIEWPORT["width"], "height": bar["y"] + bar["height"]}
        page.evaluate(STOP_THE_CLOCK)

    def frame(self, milliseconds):
        taken = self.page.screenshot(clip=self.clip, animations="disabled")
        image = Image.open(io.BytesIO(taken)).convert("RGB")
        image.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
        self.frames.append(image)
        self.durations.append(milliseconds)

    def shot(self, mode):
        """Presses a mode on the action bar, and films its effect to the end."""
        button = self.page.locator(f"[data-do=bar-fire-{mode}]")
        expect(button).to_be_enabled()
        button.hover()
        self.frame(PAUSE_MS)
        button.click()
        effects = self.page.locator(".sidearm-effects")
        expect(effects).to_have_count(1)
        while effects.count():
            self.frame(FRAME_MS)
            self.page.evaluate(STEP, FRAME_MS)

    def save(self, path):
        """With one palette and no dithering, a frame stores only the pixels that changed."""
        sample = self.frames[::5]
        strip = Image.new("RGB", (WIDTH, sample[0].height * len(sample)))
        for index, frame in enumerate(sample):
            strip.paste(frame, (0, index * frame.height))
        palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def play(page, bridge):
    shown = Range(page, bridge.range_link)
    film = Film(page)
    bridge.dice({"d12": 6, "d6": [5, 2, 1, 3]})
    film.shot("autofire")

    bridge.dice({"d12": 3, "d6": [5, 4, 2, 6, 4, 5, 4, 1]})
    page.click("[data-do=bar-weapon-grenade]")
    page.click("[data-do=bar-pick]")
    page.mouse.click(*shown.pixel((15, 6)))
    film.shot("blast")

    bridge.dice({"d12": 10})
    shown.next_turn()
    expect(page.locator(".sa-action-bar")).to_contain_text("SMG")
    film.shot("single")
    film.frame(2 * PAUSE_MS)
    return film


def record(path):
    with (
        TemporaryDirectory() as data,
        BridgeProcess(Path(data)) as bridge,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium.find(), args=FLAGS)
        expect.set_options(timeout=90_000)
        play(browser.new_page(viewport=VIEWPORT, color_scheme="dark"), bridge).save(path)
    print(f"{path}: {path.stat().st_size // 1024} kB")


if __name__ == "__main__":
    record(Path(sys.argv[1]) if sys.argv[1:] else FILE)
