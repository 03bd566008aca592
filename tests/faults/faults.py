"""What can break, at which steps of an action, and how it is made to."""

import threading
from collections import Counter
from dataclasses import dataclass

WRITE, PROMPT = "write", "open prompt"
REQUESTS = ("act", "proceed", "undo", "amend", "check_lease", "acknowledge")
WIRE_STEPS = {*REQUESTS, *(f"{request} reply" for request in REQUESTS)}
BREAKS = ("kill", "cut", "reload")
#: Steps that only happen while a table recovers.
RECOVERY = ("hello", "hello reply", "list_pending", "list_pending reply")
#: A fault at a write also strikes each of this many that follow it, with an even chance.
SPREAD = 6


@dataclass(frozen=True)
class Fault:
    """`how` strikes at the `nth` time that `step` comes."""

    #: One of BREAKS, "fail" for a write, "reload player", or "kill amid": while the bridge works.
    how: str
    step: str
    nth: int
    #: Whether the write is made, though the tab never hears that it was.
    lands: bool = False

    def __str__(self):
        return f"{self.how} at {self.step} {self.nth}" + " (landed)" * self.lands


def every_fault(steps: Counter):
    """For an action that took these steps when nothing broke."""
    for step, count in sorted(steps.items()):
        for nth in range(1, count + 1):
            yield from (Fault(how, step, nth) for how in BREAKS)
            if step == WRITE:
                yield from (Fault(how, step, nth, lands=True) for how in (*BREAKS, "fail"))
                yield Fault("fail", step, nth)
            elif step == PROMPT:
                yield Fault("reload player", step, nth)
            elif step in REQUESTS and step != "check_lease":
                yield Fault("kill amid", step, nth)


def second_fault(luck):
    """One that strikes while the table is recovering from another."""
    step = luck.choice((*RECOVERY, WRITE, "check_lease reply", "acknowledge"))
    if step == WRITE:
        return Fault(luck.choice((*BREAKS, "fail")), step, 1, lands=luck.random() < 0.5)
    return Fault(luck.choice(BREAKS), step, 1)


class Trap:
    """Holds the action at a fault's step, until the test's own thread has done the damage."""

    def __init__(self, fault, party, luck):
        self.fault, self._party = fault, party
        self._left, self._lock = fault.nth, threading.Lock()
        self._sprung, self._over = threading.Event(), threading.Event()
        self._writes, self._tab = [], None
        self._killer = threading.Timer(luck.uniform(0, 0.006), party.bridge.kill)
        if fault.step == WRITE:
            server = party.world.server
            arm = server.fail_write if fault.how == "fail" else server.hang_write
            # The rest of a stage is already on its way, so any part of it may land.
            later = [n for n in range(1, SPREAD + 1) if luck.random() < 0.5]
            lands = {0: fault.lands} | {n: luck.random() < 0.25 for n in later}
            self._writes = [
                arm(fault.nth + n, lands=lands[n], only=party.is_sidearms) for n in lands
            ]
            self._sprung = self._writes[0].struck

    @property
    def sprung(self):
        return self._sprung.is_set()

    def springs_at(self, step, tab=None):
        with self._lock:
            self._left -= step == self.fault.step
            if step == self.fault.step and self._left == 0:
                if self.fault.how == "kill amid":
                    self._killer.start()
                self._tab = tab
                self._sprung.set()
                return True
        return False

    def lets_by(self, step, tab):
        """For the wire. The frame at which a fault strikes is lost."""
        if not self.springs_at(step, tab) or self.fault.how == "kill amid":
            return True
        self._over.wait(60)
        return False

    def disarm(self):
        server = self._party.world.server
        with self._lock, server.lock:
            self._left = -1
            server.faults.clear()

    def strike(self, seats, arm_next):
        """`arm_next` is called when the damage is done, and before recovery can begin."""
        party, how = self._party, self.fault.how
        if self._writes:  # The reply comes once the server has had the whole stage.
            seats[party.wire.executing or "gm"].js("standin.ask('ping')")
        self.disarm()
        if how == "kill amid":
            self._killer.join()
        elif how == "kill":
            party.bridge.kill()
        arm_next()
        if how in ("cut", "kill", "kill amid"):
            party.wire.cut()  # A dead bridge's sockets close anyway. Now the test knows when.
        elif how == "reload":
            seats[self._tab or party.wire.executing or "gm"].reload()
        elif how == "reload player":
            seats["player"].reload()
        for write in self._writes if how in ("kill", "cut") else ():
            if write.struck.is_set():
                write.release()
        self._over.set()
        if how.startswith("kill"):
            party.bridge.start()
