"""Counts down the time to answer, while a tab holds the lease and so can take an answer."""

import asyncio
from collections.abc import Callable, Container
from dataclasses import dataclass

from bridge.protocol.replies import Overdue, Prompt


@dataclass
class _Countdown:
    questions: set[str]
    timer: asyncio.TimerHandle
    overdue: bool = False


class Countdowns:
    def __init__(self, push: Callable[[Overdue], None]) -> None:
        self._push = push
        self._running: dict[str, _Countdown] = {}

    def watch(self, prompt: Prompt) -> Prompt:
        """Gives a prompt the seconds that it has left. A new question restarts its countdown."""
        timed = {ask.question.key for ask in prompt.questions if ask.question.default is not None}
        running, loop = self._running.get(prompt.action), asyncio.get_running_loop()
        if timed and running and timed <= running.questions:
            return prompt.but(seconds=max(0, running.timer.when() - loop.time()))
        self.stop_all(but=self._running.keys() - {prompt.action})
        if prompt.seconds is not None:
            timer = loop.call_later(prompt.seconds, self._ring, prompt.action, prompt.scene)
            self._running[prompt.action] = _Countdown(timed, timer)
        return prompt

    def overdue(self) -> set[str]:
        return {action for action, countdown in self._running.items() if countdown.overdue}

    def stop_all(self, but: Container[str] = ()) -> None:
        for action in [action for action in self._running if action not in but]:
            self._running.pop(action).timer.cancel()

    def _ring(self, action: str, scene: str) -> None:
        self._running[action].overdue = True
        self._push(Overdue(action=action, scene=scene))
