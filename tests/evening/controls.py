"""Works Sidearm's controls at random."""

import time

from tests.browser.harness.seat import until
from tests.browser.harness.table import DOUBLE_CLICK

BAR, FIRE, PROMPT = ".sa-action-bar", "[data-window=fire]", "[data-window=prompt]"
SHEET, ROSTER = "[data-window=sheet]", "[data-window=roster]"
_ordered = {}


def use(table, seat, selector, *, which=None, orders=False):
    """Works one of the controls that match, sometimes by a double click. False if there is none."""
    luck = table.luck
    if orders:
        # The module would take two like orders that close together for one.
        until(lambda: time.monotonic() > _ordered.get(seat.user.id, 0) + DOUBLE_CLICK)
    choices = (luck.random() if which is None else which, luck.random(), luck.choice((1, 1, 1, 2)))
    did = seat.js("(...args) => evening.use(...args)", selector, *choices)
    if orders:
        _ordered[seat.user.id] = time.monotonic()
    if did:
        table.note(seat, did)
    return bool(did)
