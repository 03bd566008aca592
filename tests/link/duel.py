"""A world in which a paired GM and Ana have each opened a tab."""

from tests.link.world import ANA, GM, LONGEST_WAIT, World

APPLIED, WAITING = {"state": "applied"}, {"state": "waiting"}


class Duel(World):
    def __init__(self, node, bridge):
        super().__init__(node, bridge)
        self.gm, self.player = self.join(GM), self.join(ANA)
        assert self.player.state == "ready"

    def start_shot(self, tab=None, by="vera", target="bandit"):
        """Fires as a macro does, so that two like shots are never a double click."""
        shot = {"do": "shoot", "by": by, "options": {"weapon": "pistol", "target": target}}
        return (tab or self.player).start("act", shot | {"scene": self.scene, "scripted": True})

    def shoot(self, tab=None, by="vera", target="bandit"):
        __tracebackhide__ = True
        return (tab or self.player).finish(self.start_shot(tab, by, target))

    def shoot_back(self):
        """The bandit drops Vera. Returns the prompt that asks Ana about a Chance."""
        assert self.shoot(self.gm, "bandit", "vera") == WAITING
        (prompt,) = self.player.call("prompts")
        return prompt

    def shoot_until(self, step):
        """Vera fires, and the link goes down for good at that step."""
        self.network.lose(step, unplug=True)
        shot = self.start_shot()
        assert self.gm.state == "down"
        return shot

    def reconnect(self):
        self.network.unplugged = False
        greeted = len(self.network.seen("hello reply"))
        self.until(lambda: self.network.seen("hello reply")[greeted:])
        self.gm.await_lease()
        assert self.player.state == "ready"

    @property
    def scene(self):
        return self.snapshot.scene

    @property
    def tally(self):
        """The bandit's hit points and the number of cards, once every timer has had its turn."""
        self.node.wait(LONGEST_WAIT)
        cards = sum(part == "card" for part, _, _ in self.writes)
        return self.token("bandit").sheet["hp"], cards
