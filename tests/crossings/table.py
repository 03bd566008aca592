"""A table that plays samples: it keeps the scene and the tracker, and answers every question."""

from collections import Counter
from dataclasses import dataclass

from rules import (
    Action,
    Outcome,
    Questions,
    Rulings,
    SeededDice,
    Snapshot,
    apply,
    next_turn,
    resolve,
)
from rules.engine import deadlines
from rules.engine.looking import look_at
from rules.engine.resolve import verbs_of
from tests.crossings.steps import CAST, do, next_turn_of

#: No sample begins anything that lasts longer.
MOST_ROUNDS = 4


def seed_of(action):
    """An action's id begins with its table's name. Without that, two tables roll the same dice."""
    return action.id.partition("~")[2].encode()


def answer(question):
    """Says yes, except to a dive on a grenade, which would spare all the other victims."""
    return question.kind != "dive" or question.token == "bystander"


class HighestDice:
    """Every save against a fire succeeds, so that waiting it out takes no luck."""

    def faces(self, label, sides, count):
        return [sides] * count


@dataclass(frozen=True)
class Played:
    before: Snapshot
    action: Action
    rulings: Rulings
    #: Each time that the rules stopped to ask.
    prompts: tuple[Questions, ...]
    result: object


def settle(scene, action, settings, dice=None, calls=None):
    """Resolves an action to its end, and applies nothing."""
    dice, rulings, prompts = dice or SeededDice(seed_of(action)), Rulings(calls=calls or {}), []
    while isinstance(result := resolve(scene, action, settings, dice, rulings), Questions):
        prompts.append(result)
        answers = {question.key: answer(question) for question in result.questions}
        rulings = Rulings(answers=rulings.answers | answers, calls=rulings.calls)
    return Played(scene, action, rulings, tuple(prompts), result)


class Table:
    def __init__(self, sample, name="table", **changes):
        scenario = sample.scenario(**changes)
        self.sample, self.name, self.settings = sample, name, scenario.settings
        self.scene = scenario.snapshot.model_copy(update={"scene": f"{name}-{sample.name}"})
        self.played, self.dice = [], None
        self._steps, self._turns = 0, Counter()

    # Playing

    def play_sample(self):
        """Plays the whole sample, and returns its last step as played."""
        return self.act(self.set_up())

    def set_up(self):
        """Plays the sample up to its last step, and returns that step's action."""
        for step in self.sample.set_up:
            self.play(step)
        return self.prepare(self.sample.step)

    def play(self, step):
        return self.act(self.prepare(step))

    def act(self, action):
        self.played.append(played := settle(self.scene, action, self.settings, self.dice))
        if isinstance(played.result, Outcome):
            self.scene = apply(self.scene, played.result.effects)
        return played

    def prepare(self, step):
        """Passes turns and edits the scene as the step needs, and returns the step's action."""
        verb, by, options = step.do, step.by, dict(step.options)
        if verb == "turn" and self.in_combat(by):
            return self._begin_turn(by)
        if verb == "turn":
            return Action(id=self._next_turn_id(by), do="advance", options={"token": by})
        if verb == "move":
            token, (x, y) = self.token(by), options.pop("to")
            options["path"] = [(token.x, token.y), (x, y)]
            self.edit(by, x=x, y=y)
        elif verb == "changed":
            options["hp_before"] = (sheet := self.token(by).sheet)["hp"]
            least = options["hp"] if "hp" in self.sample.ruleset.below_zero else 0
            self.edit(by, sheet=sheet | {"hp": max(options.pop("hp"), least)})
        elif self._must_wait(step):
            self.play(next_turn_of(by))
        if options.get("area") is ...:
            options["area"] = next(iter(self.areas()), "none")
        self._steps += 1
        name = self._id(f"step-{self._steps}")
        return Action(id=name, do=verb, by=by, options=options, from_player=step.from_player)

    def _must_wait(self, step):
        in_turn = self.in_combat(step.by) and not verbs_of(self.sample.ruleset)[step.do].any_time
        return in_turn and self.scene.clock.active != step.by

    def _begin_turn(self, token):
        while True:
            self.scene = next_turn(self.scene)
            report = Action(id=self._next_turn_id(self.scene.clock.active), do="turn")
            if self.scene.clock.active == token:
                return report
            self.act(report)

    def _next_turn_id(self, token):
        self._turns[token] += 1
        return self._id(f"turn-{token}-{self._turns[token]}")

    def _id(self, name):
        return f"{self.name}~{self.sample.name}-{name}"

    def pass_round(self):
        self.play(next_turn_of(self.scene.clock.active))

    def shoot_out(self):
        """The doer and the victim each fire at the other, in their next turns."""
        for by, target in (("victim", "doer"), ("doer", "victim")):
            self.play(do("shoot", by=by, weapon="pistol", target=target))

    # The GM's hand

    def edit(self, token, /, **changes):
        """A change to its sheet is its actor's, and so reaches every token that shares it."""
        actor = self.token(token).actor if "sheet" in changes else None
        tokens = (
            t.model_copy(update=changes) if t.id == token or (actor and t.actor == actor) else t
            for t in self.scene.tokens
        )
        self.set(tokens=tuple(tokens))

    def set(self, **changes):
        self.scene = self.scene.model_copy(update=changes)

    def leave_tracker(self, token):
        """Whoever is up stays up. If that is the token itself, the next one is."""
        clock = self.scene.clock
        if clock.active == token:
            clock = next_turn(self.scene).clock
        order = tuple(other for other in clock.order if other != token)
        left = {"order": order, "turn": order.index(clock.active), "begun": None}
        self.set(clock=clock.model_copy(update=left))

    def delete(self, token):
        self.leave_tracker(token)
        self.set(tokens=tuple(other for other in self.scene.tokens if other.id != token))

    # Reading

    def token(self, token):
        return next(each for each in self.scene.tokens if each.id == token)

    def in_combat(self, token):
        return self.scene.clock is not None and token in self.scene.clock.order

    def areas(self):
        return look_at(self.scene, self.settings).memory.areas()

    def timed(self):
        """The kind and the holder of each timed fact."""
        waiting = deadlines.waiting(look_at(self.scene, self.settings))
        return {(fact.kind, who and who.id) for who, _, fact in waiting}

    def leftovers(self):
        """Lists what is still to end: timed facts, templates, and statuses that a fact shows."""
        ruleset = self.sample.ruleset
        stored = {key.partition(":")[0] for key in self.scene.facts}
        timed = stored & {fact.kind for fact in ruleset.timed_facts}
        passing = {fact.status for fact in ruleset.timed_facts} | {"blind"}
        shown = {status for token in self.scene.tokens for status in token.statuses} & passing
        areas = [name for name, area in self.areas().items() if not area.pinned]
        return [*sorted(timed), *sorted(shown), *areas]

    def wait_out(self, pass_round=None):
        """Passes rounds until nothing is left to end, and returns what is left if that fails."""
        self.dice = HighestDice()
        for _ in range(MOST_ROUNDS):
            if not self.leftovers():
                break
            (pass_round or self.pass_round)()
        return self.leftovers()


def state(scene):
    """What must be equal between two scenes that stand alike."""
    tokens = {
        t.id: (t.x, t.y, t.sheet, sorted(t.statuses), t.facts or {}, t.carried())
        for t in scene.tokens
    }
    return tokens, scene.facts, scene.doors, scene.wear


def hits(attacks, among=CAST):
    """What each attack did to its victims, from an outcome's attacks or a card's."""
    return [
        (attack.shooter, victim.token, victim.result, victim.damage)
        for attack in attacks
        for victim in attack.victims
        if victim.token in among
    ]
