"""A table whose actions go through the bridge, as the module's do."""

from rules import apply
from tests.crossings.table import Table, answer


class BridgedTable(Table):
    def __init__(self, ask, sample, name, **changes):
        super().__init__(sample, name, **changes)
        self._ask = ask
        #: The reply that each action ended with, by its id.
        self.replies = {}

    def ask(self, kind, review="never", **fields):
        return self._ask(kind, snapshot=self.scene, policy={"review": review}, **fields)

    def begin(self, action, review="never"):
        return self.ask("act", review, action=action, settings=self.settings)

    def act(self, action):
        """Sends an action. To save time, a turn goes unreported while nothing waits for one."""
        if action.do == "turn" and not self.timed():
            return None
        self.replies[action.id] = reply = self.finish(self.begin(action))
        return reply

    def finish(self, reply):
        """Answers every question, accepts the review or else cancels, and applies the outcome."""
        for _ in range(20):
            if reply.type != "prompt":
                break
            if reply.review and not reply.review.acceptable:
                return self._ask("cancel", action=reply.action)
            answers = {asked.question.key: answer(asked.question) for asked in reply.questions}
            rulings = {"answers": answers}
            reply = self.ask("proceed", action=reply.action, rulings=rulings, accept=not answers)
        assert reply.type != "prompt", "it waits for ever"
        if reply.type == "outcome":
            self.scene = apply(self.scene, reply.effects)
            self._ask("acknowledge", outcome=reply.outcome)
        return reply

    def undo(self, outcome):
        return self.finish(self.ask("undo", action=f"undo-{outcome}", outcome=outcome))

    def begin_correction(self, outcome):
        return self.ask("amend", action=f"amend-{outcome}", outcome=outcome)

    def rule(self, prompt, calls):
        return self.finish(self.ask("proceed", action=prompt.action, rulings={"calls": calls}))
