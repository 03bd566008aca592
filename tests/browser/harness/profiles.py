"""Browser profiles that one test hands on to the next.

A page that has run the module at the same address loads it again for a third of the work.
"""

from pathlib import Path
from weakref import WeakKeyDictionary

from tests.browser.harness.seat import VIEWPORT

#: Chromium lays a transparent page out and takes its clicks as usual, but paints nothing.
UNPAINTED = """addEventListener("DOMContentLoaded", () => {
    document.documentElement.style.opacity = 0;
})"""
#: What these methods of a page or a context do outlasts a navigation. So does `page.clock`.
LASTING = (
    *("add_init_script", "expose_binding", "expose_function", "emulate_media", "set_viewport_size"),
    *("route", "route_web_socket", "set_offline", "grant_permissions", "add_cookies"),
)
LEAVING = Path(__file__).with_name("leaving.js")
LEAVE = "location.protocol === 'http:' && !('__pwClock' in globalThis) && leave()"
_idle = WeakKeyDictionary()


class Profile:
    """A browser context and its first page."""

    def __init__(self, browser, painted):
        self.browser, self._reusable = browser, not painted
        self.context = browser.new_context(viewport=VIEWPORT)
        if not painted:
            self.context.add_init_script(UNPAINTED)
            self.context.add_init_script(path=LEAVING)
        self.page = self.context.new_page()
        self.page.on = self._spoiling(self.page.on, lambda event, _: event == "dialog")
        for owner in (self.context, self.page):
            for name in LASTING:
                if hasattr(owner, name):
                    setattr(owner, name, self._spoiling(getattr(owner, name)))

    @classmethod
    def take(cls, browser, *, painted=False):
        idle = _idle.setdefault(browser, [])
        return idle.pop() if idle and not painted else cls(browser, painted)

    def release(self):
        """Empties the profile for the next test, or closes it if this test has changed it."""
        page = self.page
        if self._reusable and self.context.pages == [page] and page.evaluate(LEAVE):
            _idle[self.browser].append(self)
        else:
            self.context.close()

    def _spoiling(self, method, spoils=lambda *_: True):
        def call(*arguments, **options):
            self._reusable &= not spoils(*arguments)
            return method(*arguments, **options)

        return call
