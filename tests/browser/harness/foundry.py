"""Starts worlds and seats users at them; at the end, closes it all and reports page errors."""

from contextlib import ExitStack

from tests.browser.harness.effects import spare_work
from tests.browser.harness.profiles import Profile
from tests.browser.harness.seat import Seat
from tests.browser.harness.world import World


class Foundry:
    def __init__(self, browser, generation, module, *, painted=False):
        """Without `painted`, pages are transparent and show no effects or plans, to save work."""
        self.painted = painted
        self.browser = browser
        self.generation = generation
        self.module = module
        self.seats = []
        self._open = ExitStack()

    def world(self, *, module=True, **options):
        """A new world. `module` is True for Sidearm, False for none, or another module's folder."""
        folder = self.module if module is True else module
        world = World(self.generation, {"sidearm": folder} if folder else {}, **options)
        self._open.callback(world.server.close)
        return world

    def join(self, user, *, beside=None, **options):
        """Open the user's world in a browser of its own, or in a new tab `beside` a seat."""
        page = beside.context.new_page() if beside else self._new_context().pages[0]
        seat = Seat(user.world, user, page, **options)
        self._open.callback(seat.stop_listening)
        self.seats.append(seat)
        seat.load()
        if not self.painted and not beside:
            spare_work(seat.page)
        return seat

    def _new_context(self):
        profile = Profile.take(self.browser, painted=self.painted)
        self._open.callback(profile.release)
        return profile.context

    def close(self):
        with self._open:
            errors = [f"{s.user.id}: {error}" for s in self.seats for error in s.take_errors()]
        assert not errors, "Errors in the pages:\n" + "\n".join(errors)
