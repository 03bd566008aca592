"""Plays on the firing range as its visitor does."""

import itertools
import math
import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.harness.seat import PATIENCE

_visits = itertools.count()


class Range:
    def __init__(self, page, link, **choices):
        self.page, self.cards = page, page.locator(".sa-card")
        # With a new query, a page that was on the range before loads it afresh.
        page.goto(f"{link.replace('#', f'?visit={next(_visits)}#')}&{urlencode(choices)}")
        page.locator("[data-chart=weapons]").wait_for(timeout=PATIENCE * 1000)

    def token(self, name):
        return self.page.locator(f".map [data-token={name}]")

    def expect_hp(self, name, hp):
        expect(self.token(name)).to_have_attribute("data-hp", str(hp))

    def square(self, name):
        """The square that holds a token's center."""
        center = re.findall(r"-?[\d.]+", self.token(name).get_attribute("style"))
        return tuple(math.floor(float(axis)) for axis in center)

    def upload(self, name, content):
        data = content if isinstance(content, bytes) else content.encode()
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.page.set_input_files("[name=file]", file)

    def pixel(self, square):
        return self.page.locator(".map").evaluate(
            """(map, [column, row]) => {
              const at = new DOMPoint(column + 0.5, row + 0.5).matrixTransform(map.getScreenCTM());
              return [at.x, at.y];
            }""",
            square,
        )

    def drag(self, name, square):
        self.token(name).locator(".body").last.hover(force=True)
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(square), steps=3)
        self.page.mouse.up()

    def next_turn(self, times=1):
        for _ in range(times):
            up = self.page.locator(".chip[aria-current=true]")
            was = up.get_attribute("value")
            self.page.click("[name=next]")
            expect(up).not_to_have_attribute("value", was)

    def fire(self, mode=None):
        self.page.click("[name=fire]")
        if mode:
            self.page.click(f"[data-row={mode}]")
        self.page.click("[data-do=fire]")
