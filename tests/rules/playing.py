"""Plays small scenarios for the tests of any ruleset."""

from bridge.i18n.render import render
from bridge.scenarios import build_scenario, play, report
from rules import Action, Outcome, preview


def step(do, by="a", **keys):
    """Keywords such as `d6=[4, 5]` are all the dice that it may roll; `dice=None` seeds them."""
    dice = {key: keys.pop(key) for key in list(keys) if key[0] == "d" and key[1:].isdigit()}
    return {"by": by, "do": do, "dice": dice, **keys}


def turn(by, **keys):
    return step("turn", by, **keys)


class Game:
    """A scenario, played. `game["b.hp"]`, `game["b.<status>"]`, `game["a.<weapon>.<field>"]`."""

    def __init__(self, file):
        self.playthrough = play(build_scenario(file))
        self.steps, self.snapshot = self.playthrough.steps, self.playthrough.snapshot
        self.settings = self.playthrough.scenario.settings
        self.report = report(self.playthrough)
        self.areas, self.refused = self.report["areas"], self.report["refused"]

    def __getitem__(self, key):
        name, field, *inner = key.split(".")
        token = self.report["tokens"][name]
        if inner:
            return token["weapons"][field][inner[0]]
        return token[field] if field in token else field in token["statuses"]

    @property
    def last(self):
        """The last step's outcome or refusal."""
        return self.steps[-1].result

    @property
    def refusals(self):
        """The rule behind each refusal, in order."""
        return [played.refusal.rule for played in self.steps if played.refusal]

    def lines(self, kind=None, rule=None):
        """Of the last step's trace."""
        assert isinstance(self.last, Outcome), render(self.last.text)
        return [
            line
            for line in self.last.trace
            if kind in (None, line.kind) and rule in (None, line.rule)
        ]

    def modifiers(self):
        return [(line.rule, line.value) for line in self.lines("modifier")]

    def said(self, language="en"):
        return [render(line.text, language) for line in self.lines()]

    def preview(self, by="a", **options):
        """What `by` could do next. Here `at` is a point: the center of [4, 0] is (4.5, 0.5)."""
        action = Action(id="preview", do="shoot", by=by, options=options)
        return preview(self.snapshot, action, self.settings)


def games(ruleset, cast, extra=None, **shared):
    """Returns `game(*steps, top=None, **tokens)`, which plays with `cast` changed by `tokens`.

    A token that is not in `cast` starts from `extra`. `shared` and `top` are top-level keys.
    """

    def game(*steps, top=None, **tokens):
        changed = {name: cast.get(name, extra or {}) | keys for name, keys in tokens.items()}
        file = {"ruleset": ruleset, "tokens": cast | changed, "steps": list(steps)}
        return Game(file | shared | (top or {}))

    return game
