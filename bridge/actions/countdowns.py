"""Counts down the time to answer, while a tab holds the lease and so can take an answer."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from bridge.actions.policy import asked
from bridge.actions.replies import is_stale
from bridge.journal.records import Record
from bridge.protocol.replies import Overdue


@dataclass
class _Countdown:
    questions: set[str]
    timer: asyncio.TimerHandle
    overdue: bool = False


class Countdowns:
    def __init__(self, push: Callable[[Overdue], None]) -> None:
        self._push = push
        self._running: dict[str, _Countdown] = {}

    def watch(self, record: Record) -> float | None:
        """Returns the seconds left, or None for no limit. A new question restarts the countdown."""
        timed = {question.key for question in asked(record) if question.default is not None}
        running, loop = self._running.get(record.id), asyncio.get_running_loop()
        if timed and running and timed <= running.questions:
            return max(0, running.timer.when() - loop.time())
        self.stop(record.id)
        if not timed or is_stale(record):
            return None
        seconds = record.inputs.policy.timeout
        overdue = Overdue(action=record.id, scene=record.scene.snapshot.scene)
        self._running[record.id] = _Countdown(timed, loop.call_later(seconds, self._ring, overdue))
        return seconds

    def overdue(self, action: str) -> bool:
        return action in self._running and self._running[action].overdue

    def stop(self, action: str) -> None:
        if running := self._running.pop(action, None):
            running.timer.cancel()

    def stop_all(self) -> None:
        for action in list(self._running):
            self.stop(action)

    def _ring(self, overdue: Overdue) -> None:
        self._running[overdue.action].overdue = True
        self._push(overdue)
