"""Plays a story as people would, through the faults that it is given."""

import time
from collections import Counter
from dataclasses import dataclass, field

from tests.browser.harness.seat import until
from tests.faults.comparing import comparable
from tests.faults.faults import PROMPT, WIRE_STEPS, WRITE, Trap
from tests.faults.stories import next_turn

PATIENCE = 40
#: A person whose click seems to have done nothing clicks again.
CLICK_AGAIN = 1
#: A tab that has waited this long for a reply checks its lease, to see if the bridge is alive.
PROBE_MS = 3000
READ = """(selector) => document.querySelector(selector)?.closest(".application")
    .querySelector(".sa-story")?.textContent ?? !!document.querySelector(selector)"""
SHOWN = """() => [...document.querySelectorAll("[role=alert], [aria-busy=true], .sa-status")]
    .map((one) => one.textContent.trim().slice(0, 200))"""
CLICK = "(selector) => document.querySelector(selector)?.click()"


@dataclass
class Played:
    """What one move came to."""

    world: dict = None
    #: The story that each prompt showed, every time that it was shown.
    prompts: dict = field(default_factory=dict)
    steps: Counter = None
    struck: list = field(default_factory=list)


class Performance:
    def __init__(self, party, story, luck, *, two_gms=False):
        self.party, self.wire, self.luck = party, party.wire, luck
        story.cast(party)
        gms = [party.world.gm, party.second_gm][: 1 + two_gms]
        self.seats = {f"/{user.id}": party.join_gm(user) for user in gms}
        # The steps are counted before any reload, and a slow reply must not add one.
        for gm in self.seats.values():
            gm.hold_timers(PROBE_MS)
        self.seats |= {"gm": self.seats[f"/{gms[0].id}"], "player": party.join(party.ana)}
        self.trap = None
        self.wire.gate = self._gate
        self._opening = party.world.backup()

    def rewind(self):
        """Back to the story's start, as from a backup. The bridge keeps its journal."""
        self.party.world.restore(self._opening)
        for seat in dict.fromkeys(self.seats.values()):
            seat.reload()
        self.party.wait_for(self.seats["player"], "ready")
        self.wire.log.clear()
        self.wire.actions.clear()

    def play(self, move, faults=()):
        """The first fault is armed at once, and each of the others when the one before strikes."""
        for _ in range(move.turns):
            self._pass_turn()
        party, played = self.party, Played()
        logged, written = len(self.wire.log), len(party.world.server.writes)
        self._known, self._faults, self._move = len(self.wire.actions), iter(faults), move
        self._clicked = {}
        party.bridge.dice(move.dice, base=move.name)
        self._arm()
        move.start(party, self.seats[move.by or "player"])
        deadline = time.monotonic() + PATIENCE
        while not self._is_over(move):
            assert time.monotonic() < deadline, f"{move.name} never ended: {self._last_steps()}"
            self._attend(move, played)
        played.steps = Counter(step for step, _ in self.wire.log[logged:] if step in WIRE_STEPS)
        played.steps[WRITE] = sum(map(party.is_sidearms, party.world.server.writes[written:]))
        played.steps[PROMPT] = len(played.prompts)
        played.world = comparable(party, self.wire.actions)
        return played

    def _last_steps(self):
        steps = [(step, message["type"]) for step, message in self.wire.log[-12:]]
        return steps, {name: seat.js(SHOWN) for name, seat in self.seats.items()}

    def _pass_turn(self):
        logged = len(self.wire.log)

        def is_answered():
            """A tab that has just taken over may first send the reports that it heard earlier."""
            acts = [m for step, m in self.wire.log[logged:] if step in ("act", "act reply")]
            return any(m["type"] == "act" and m["action"]["do"] == "turn" for m in acts[:-1])

        self.party.bridge.dice(base="a turn")
        next_turn(self.party)
        until(is_answered)
        self.party.settle()

    def _gate(self, step, message, tab):
        if message["type"] in ("outcome", "prompt") and (begun := self._begun()) > 0:
            # These dice are known now. Were they rolled again, they would fall otherwise.
            next_step = self._move.dice if begun < self._move.outcomes else {}
            self.party.bridge.dice(next_step, base=f"after {begun}")
        trap = self.trap
        return trap is None or trap.lets_by(step, tab)

    def _arm(self):
        fault = next(self._faults, None)
        self.trap = fault and Trap(fault, self.party, self.luck)

    def _begun(self):
        """Counts the move's actions that the bridge has told of."""
        return len(self.wire.actions) - self._known

    def _is_over(self, move):
        if self._begun() < move.outcomes or self.wire.unfinished or not self.wire.executing:
            return False
        if move.by and self.seats[move.by].js("globalThis.order === null"):
            return False
        if self.trap:
            self.trap.disarm()
        return not (self.trap and self.trap.sprung)

    def _attend(self, move, played):
        prompt = next((m for m in self.wire.unfinished.values() if m["type"] == "prompt"), None)
        if self.trap and self.trap.sprung:
            self._strike(played)
        elif prompt:
            self._answer(prompt, move, played)
        elif move.outcomes > 1 or self._was_lost(move):
            move.start(self.party, self.seats[move.by])
        time.sleep(0.025)

    def _strike(self, played):
        trap = self.trap
        played.struck.append(trap.fault)
        self._clicked.clear()
        trap.strike(self.seats, self._arm)

    def _was_lost(self, move):
        """It never reached the bridge, and its user has reloaded or has been told so."""
        if not move.by or self._begun() or not self.wire.executing:
            return False
        lost = "!('order' in globalThis) || globalThis.order?.state === 'trouble'"
        return self.seats[move.by].js(lost) and not self._begun()

    def _answer(self, prompt, move, played):
        seat, selector = self._control(prompt, move)
        if not (shown := seat.js(READ, selector)):
            return
        is_new = selector not in played.prompts
        played.prompts.setdefault(selector, set())
        if selector not in self._clicked:
            played.prompts[selector].add(shown)
        if is_new and self.trap and self.trap.springs_at(PROMPT):
            return
        if time.monotonic() - self._clicked.get(selector, 0) > CLICK_AGAIN:
            self._clicked[selector] = time.monotonic()
            seat.js(CLICK, selector)

    def _control(self, prompt, move):
        """Who answers the prompt's first question, and with which button."""
        if not prompt["questions"]:
            for lever in prompt["review"]["levers"]:
                if (wanted := move.rulings.get(lever["key"], lever["value"])) != lever["value"]:
                    choice = f"[data-do=choose-{str(wanted).lower()}]"
                    return self.seats["gm"], f'[data-lever="{lever["key"]}"] {choice}'
            return self.seats["gm"], "[data-do=accept]"
        asked = prompt["questions"][0]["question"]
        token = next(token for token in self.party.tokens.values() if token.id == asked["token"])
        row = f'[data-question={asked["kind"]}][data-token="{token.id}"]'
        button = "yes" if asked["kind"] in move.yes else "no"
        owned = self.party.ana.id in token.actor.data["ownership"] and not asked["gm_only"]
        return self.seats["player" if owned else "gm"], f"{row} [data-do={button}]"
