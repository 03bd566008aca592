"""Counts the round trips to Foundry's server, from a player's click until the outcome has landed.

The proxy passes on what the pages have sent only once they and the bridge have nothing left to do.
So each pass is one round trip, however fast or busy the machine is.
"""

import time

from tests.bench.pages import browser_and_bridge
from tests.bench.proxy import DelayingProxy
from tests.browser.harness.seat import until
from tests.browser.harness.table import open_fire, press
from tests.faults.party import Party

VICTIMS = (1, 10, 50)
GROUND_ZERO = (10, 5)
#: The blast deals 16, so one is left dying and the next is killed.
HIT_POINTS = (10, 2)
#: Seconds without a frame, after which a page that answers is taken to be waiting.
QUIET = 0.1


def _wait_until_idle(party, proxy, seats):
    def frames():
        return len(proxy.held), len(party.wire.log)

    def bridge_has_answered():
        steps = [step for step, _ in party.wire.log]
        return 2 * sum(step.endswith(" reply") for step in steps) == len(steps)

    before = None
    while before != frames() or not bridge_has_answered():
        before = frames()
        for seat in seats:
            seat.js("() => new Promise((done) => setTimeout(done))")
        time.sleep(QUIET)


def _more_to_send(party, proxy, seats):
    """Says, once the pages are waiting, whether the scene still lacks the outcome's receipt."""
    until(lambda: proxy.held or party.scene.flags.get("receipts"))
    _wait_until_idle(party, proxy, seats)
    return not party.scene.flags.get("receipts")


def _grenade(foundry, bridge, system, count):
    """Throws it, in a combat, among foes who all drop."""
    with Party(foundry, bridge, system=system) as party:
        proxy = DelayingProxy(party.world.server.url)
        party.world.server.url = proxy.url
        vera = party.fighter("Vera", (2, 5), "grenade", owner=party.ana)
        # Nobody is asked to dive, so that the first reply is the outcome.
        unaware = {"flags": {"sidearm": {"version": 1, "flatFooted": True}}}
        x, y = GROUND_ZERO
        victims = [
            party.fighter("Bandit", (x + n % 2, y), hp=HIT_POINTS[n % 2], token=unaware)
            for n in range(count)
        ]
        combat = party.scene.combat(vera, *victims)
        seats = [party.join_gm(), party.join(party.ana)]
        party.dice({"*attack": 18}, d20=2, d6=4)
        fire = open_fire(seats[1], vera, victims[-1])
        _wait_until_idle(party, proxy, seats)
        with proxy.delaying():
            press(fire, "fire")
            trips = 0
            while _more_to_send(party, proxy, seats):
                proxy.pass_on()
                trips += 1
        assert sum(bool(one.get("defeated")) for one in combat.data["combatants"]) == count
    return trips


def round_trips(folder):
    counts = {}
    with browser_and_bridge(folder) as (stand_in, bridge):
        for generation, system in ((14, "plain"), (13, "plain"), (14, "D35E"), (13, "D35E")):
            trips = counts[f"{system} v{generation}"] = []
            for count in VICTIMS:
                with stand_in(generation) as foundry:
                    trips.append(_grenade(foundry, bridge, system, count))

    def worst(system):
        return max(max(trips) for name, trips in counts.items() if name.startswith(system))

    return {
        "round_trips": worst("plain"),
        "round_trips_d35e": worst("D35E"),
        "round_trips_by_victims": counts,
    }
