"""Ana's Vera and the GM's bandit, with pistols that always hit for 4."""

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import window
from tests.faults.party import Party


def advice(seat):
    return seat.page.locator(".sa-status [data-do=status]").get_attribute("title")


class Duel(Party):
    def __init__(self, foundry, bridge):
        super().__init__(foundry, bridge, "cyberdark")
        self.vera = self.fighter("Vera", (1, 2), "pistol", owner=self.ana, hp=3, chances=2)
        self.bandit = self.fighter("Bandit", (5, 2), "pistol")
        self.dice(d12=3, d6=4)
        self.configure(review="never")
        self.gm = self.join_gm()
        self.player = self.join(self.ana)

    def shoot(self):
        return self.macro(self.player, self.vera, self.bandit)

    def shoot_back(self):
        """The bandit drops Vera, and Ana is asked about a Chance. Returns the action's id."""
        assert self.macro(self.gm, self.bandit, self.vera) == {"state": "waiting"}
        expect(window(self.player, "prompt")).to_be_visible()
        return self.wire.actions[-1]

    def shoot_until(self, step):
        """Vera fires, and the link goes down for good at that step."""
        self.wire.unplug_at(step)
        self.start_macro(self.player, self.vera, self.bandit)
        until(lambda: self.wire.unplugged)
        self.wait_for(self.gm, "down")

    def reconnect(self):
        """Returns once the tab has dealt with all that the bridge had kept."""
        listed = len(self.wire.seen("list_pending reply"))
        self.wire.plug_in()
        until(lambda: self.wire.seen("list_pending reply")[listed:])
        self.wait_for(self.player, "ready")

    def drain(self):
        """The table has one queue: when this trifle has been through it, so has all before it."""
        logged = len(self.wire.log)
        bystander = self.tokens.get("Bystander") or self.fighter("Bystander", (14, 10))
        self.gm.wait("(token) => !!token", bystander)
        bystander.hp += 1

        def is_through():
            acts = [m for step, m in self.wire.log[logged:] if step in ("act", "act reply")]
            return any(
                m["type"] == "act" and m["action"].get("by") == bystander.id for m in acts[:-1]
            )

        until(is_through)

    @property
    def tally(self):
        """The bandit's hit points, and the number of cards."""
        self.drain()
        return self.bandit.hp, len(self.world.messages)
