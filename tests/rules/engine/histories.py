"""Random fights with undos and corrections, and the same fights played straight."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bridge.scenarios import build_scenario
from rules import Action, Outcome, Questions, RulesError, Rulings, SeededDice, apply, resolve
from rules.core.scene.clock import Clock
from rules.engine.replay import Amendment, Entry, Revision, first_needed, replay
from rules.engine.replay.summary import Summary

NAMES = ("a", "b", "c", "d", "e")
CONDITIONS = ("prone", "stunned", "blind", "in_cover", "invisible")
GUNS = {
    "cyberdark": ["pistol", "smg", "shotgun", "grenade", "smoke", "knife"],
    "faralchar": ["pistol", "assault_rifle", "double_barrel", "flamethrower", "grenade", "smoke"],
}
HOMEBREW = {
    "cyberdark": {
        "smoke": {"kind": "grenade", "smoke": 2},
        "knife": {"kind": "melee", "damage": "3d6"},
    },
    "faralchar": {"smoke": {"kind": "grenade", "increment": 3, "radius": 3, "smoke": 2}},
}
#: A verb, the option that aims it, and its other options.
SHARED = [
    *[("shoot", "target", {"weapon": "pistol"})] * 3,
    *[("shoot", "at", {"weapon": "grenade"})] * 2,
    ("shoot", "at", {"weapon": "smoke"}),
    ("shoot", "target", {"weapon": "heirloom"}),
    ("overwatch", "target", {"weapon": "pistol"}),
    ("overwatch", "at", {"weapon": "pistol"}),
    *[("give", "to", {"weapon": "heirloom"})] * 2,
    ("give", "to", {"weapon": "pistol"}),
    ("give", "to", {"weapon": "grenade"}),
    ("take", "holder", {"weapon": "heirloom"}),
    *[("full_attack", "shots", {})] * 2,
    ("volley", "shots", {}),
    ("attacked", None, {}),
]
MOVES = {
    "cyberdark": [
        *SHARED,
        ("shoot", "target", {"weapon": "smg", "mode": "autofire"}),
        ("shoot", "target", {"weapon": "smg", "mode": "suppress"}),
        ("shoot", "target", {"weapon": "knife"}),
        ("hack_jam", None, {"weapon": "heirloom"}),
        ("hack_jam", None, {"weapon": "pistol"}),
        ("clear_jam", None, {"weapon": "pistol"}),
        ("harm", "target", {"pool": 5}),
    ],
    "faralchar": [
        *SHARED,
        *[("shoot", "at", {"weapon": "assault_rifle", "mode": "area", "rounds": 12})] * 2,
        ("shoot", "target", {"weapon": "double_barrel", "mode": "both_barrels"}),
        ("shoot", "at", {"weapon": "flamethrower"}),
        ("aim", "target", {"weapon": "pistol"}),
        ("reload", None, {"weapon": "heirloom"}),
        ("harm", "target", {"amount": 9, "fire": True}),
    ],
}


@dataclass
class Step:
    id: str
    #: Changes the scene by hand, and gives the action that follows or reports it, if any.
    begin: Callable
    calls: dict = field(default_factory=dict)
    undone: bool = False


def with_token(scene, name, **changes):
    tokens = (t.model_copy(update=changes) if t.id == name else t for t in scene.tokens)
    return scene.model_copy(update={"tokens": tuple(tokens)})


def find(scene, name):
    return next(token for token in scene.tokens if token.id == name)


class History:
    """`scene` is the table's, after replays. `straight` plays the same decisions from scratch."""

    def __init__(self, ruleset, seed):
        self.ruleset, self.seed, self.luck = ruleset, seed, random.Random(f"{ruleset}/{seed}")
        scenario = build_scenario(self._file())
        self.opening = self.scene = scenario.snapshot
        self.settings, self.in_combat = scenario.settings, self.luck.random() < 0.85
        self.steps, self.entries, self.turns, self.count = {}, [], 0, 0

    def _square(self):
        return self.luck.randint(-3, 4), self.luck.randint(-2, 2)

    def _file(self):
        luck, tokens = self.luck, {}
        for name in NAMES:
            if self.ruleset == "cyberdark":
                sheet = {key: luck.randint(6, 11) for key in ("firearms", "melee", "concentration")}
                sheet |= {"hp": luck.randint(3, 9), "chances": luck.randint(0, 2)}
            else:
                sheet = {key: luck.randint(2, 11) for key in ("bab", "reflex", "concentration")}
                sheet |= {"hp": luck.randint(6, 40), "temp_hp": luck.choice([0, 4])}
            guns = [gun for gun in GUNS[self.ruleset] if gun != "grenade"]
            guns += [{"id": "grenade", "type": "grenade", "stock": luck.randint(1, 2)}]
            if name in "ab":
                guns += [{"id": "heirloom", "type": "pistol", "name": "Heirloom"}]
            tokens[name] = sheet | {
                "at": self._square(),
                "side": "crew" if name in "ac" else "foes",
                "level": luck.choice(["street"] * 5 + ["roof"]),
                "ceilings": {"hp": sheet["hp"]},
                "flat_footed": "auto",
                "weapons": guns,
            }
        walls = [{"line": [x, y, x, y + 2], "levels": ["street"]} for x, y in [self._square()]]
        fuse = {"fuse": luck.choice(["same_turn", "next_turn"])}
        return {
            "ruleset": self.ruleset,
            "clock": False,
            "settings": fuse if self.ruleset == "faralchar" else {"chance_hp": luck.randint(0, 1)},
            "weapons": HOMEBREW[self.ruleset],
            "walls": walls,
            "tokens": tokens,
        }

    # Playing

    def answer(self, question):
        """A token always gives the same answer, so it cannot matter when it is asked."""
        return random.Random(f"{self.seed}/{question.kind}/{question.token}").random() < 0.7

    def _play(self, scene, step):
        """The scene afterwards, and the step's entry unless it was refused."""
        scene, action = step.begin(scene)
        rulings, dice = Rulings(calls=step.calls), SeededDice(f"{self.seed}/{step.id}".encode())
        if action is None or step.undone:
            return scene, None
        action = Action(id=step.id, **action)
        try:
            while isinstance(
                result := resolve(scene, action, self.settings, dice, rulings), Questions
            ):
                answers = {question.key: self.answer(question) for question in result.questions}
                rulings = Rulings(answers=rulings.answers | answers, calls=step.calls)
        except RulesError:
            return scene, None
        if not isinstance(result, Outcome):
            return scene, None
        entry = Entry(step.id, scene, action, self.settings, dice, rulings, result, result)
        return apply(scene, result.effects), entry

    def add(self, begin):
        self.count += 1
        step = Step(f"step-{self.count}", begin)
        self.scene, entry = self._play(self.scene, step)
        # What was refused never happened, but what was done by hand did.
        self.steps[step.id] = step if entry else replace(step, undone=True)
        self.entries += [entry] if entry else []

    def straight(self):
        scene = self.opening
        for step in self.steps.values():
            scene, _ = self._play(scene, step)
        return scene

    def take_a_turn(self):
        round, turn = divmod(self.turns, len(NAMES))
        self.turns += 1
        if self.in_combat:
            clock = Clock(combat="c", round=round + 1, turn=turn, order=NAMES)
            self.add(lambda scene: (scene.model_copy(update={"clock": clock}), {"do": "turn"}))
        for _ in range(self.luck.randint(1, 3)):
            kinds = [self._action] * 6 + [self._walk] * 2 + [self._hand_edit] * 2
            self.add(self.luck.choice(kinds)(NAMES[turn]))

    def _action(self, by):
        do, aim, options = self.luck.choice(MOVES[self.ruleset])
        one, other = self.luck.sample([name for name in NAMES if name != by], 2)
        if do in ("give", "take"):  # To or from someone within reach, if anyone is.
            here = find(self.scene, by)
            others = (token for token in self.scene.tokens if token is not here)
            one = min(others, key=lambda token: abs(token.x - here.x) + abs(token.y - here.y)).id
        aimed = {aim: one} if aim else {}
        if aim == "at":
            aimed = {"at": [find(self.scene, one).x + 0.5, find(self.scene, one).y + 0.5]}
        elif do == "full_attack":
            aimed = {"shots": [{"weapon": "pistol", "target": name} for name in (one, other)]}
        elif do == "volley":
            shots = [
                {"by": name, "options": {"weapon": "pistol", "target": other}} for name in (by, one)
            ]
            aimed, by = {"shots": shots}, None
        return lambda scene: (scene, {"do": do, "by": by, "options": options | aimed})

    def _walk(self, by):
        x, y = self._square()

        def walk(scene):
            path = [(find(scene, by).x, find(scene, by).y), (x, y)]
            return with_token(scene, by, x=x, y=y), {
                "do": "move",
                "by": by,
                "options": {"path": path},
            }

        return walk

    def _hand_edit(self, _):
        luck, name = self.luck, self.luck.choice(NAMES)
        token, kind = find(self.scene, name), luck.choice(["hp", "hp", "status", "place", "level"])
        if kind == "place":
            x = token.x + luck.choice([-1, 1])
            return lambda scene: (with_token(scene, name, x=x, y=token.y), None)
        if kind == "level":
            level = luck.choice(["street", "roof"])
            return lambda scene: (with_token(scene, name, level=level), None)
        if kind == "status":
            status = luck.choice(CONDITIONS)

            def toggle(scene):
                statuses = tuple(sorted(set(find(scene, name).statuses) ^ {status}))
                return with_token(scene, name, statuses=statuses), {"do": "changed", "by": name}

            return toggle
        amount = self._limited(token, luck.choice([-6, -2, 3, 8])) - token.sheet["hp"]

        def heal_or_hurt(scene):
            now = find(scene, name)
            sheet = now.sheet | {"hp": self._limited(now, amount)}
            report = {"do": "changed", "by": name, "options": {"hp_before": now.sheet["hp"]}}
            return with_token(scene, name, sheet=sheet), report

        return heal_or_hurt

    def _limited(self, token, amount):
        hp = min(token.sheet["hp"] + amount, token.ceilings["hp"])
        return max(hp, 0) if self.ruleset == "cyberdark" else hp

    # Revising

    def revise(self):
        """Undoes or corrects an earlier action. Gives the replay's summary."""
        luck = self.luck
        open_to_it = [e for e in self.entries if not e.revision and e.current is not None]
        kinds = luck.choice([{"resource", "gun"}, {"status", "gun"}, {"fact", "move"}])
        eventful = [e for e in open_to_it if kinds & {effect.kind for effect in e.outcome.effects}]
        eventful = eventful or open_to_it
        target = eventful[min(luck.randrange(len(eventful)), luck.randrange(len(eventful)))]
        step, calls = self.steps[target.id], self._some_calls(target)
        if calls and luck.random() < 0.6:
            step.calls = step.calls | calls
            revision = Revision(target=target.id, amendments={target.id: Amendment(calls=calls)})
        else:
            step.undone, revision = True, Revision(target=target.id, undone=(target.id,))
        needed = self.entries[first_needed(self.entries, target.id) :]
        summary = Summary(replay(needed, revision, self.scene, self.answer))
        outcome = summary.outcome()
        standing = {each.entry.id: each.result for each in summary.replay.actions}
        self.entries = [replace(e, current=standing.get(e.id, e.current)) for e in self.entries]
        self.count += 1
        own = {"snapshot": self.scene, "outcome": outcome, "revision": summary.replay.revision}
        revising = Action(id=f"revision-{self.count}", do="revise")
        self.entries.append(replace(target, id=revising.id, action=revising, **own))
        self.scene = apply(self.scene, outcome.effects)
        return summary

    def _some_calls(self, entry):
        levers = entry.current.levers if isinstance(entry.current, Outcome) else ()
        x, y = self._square()
        values = {
            "flag": lambda lever: not lever.value,
            "number": lambda lever: self.luck.choice([0, 2, 12]),
            "point": lambda lever: [x + 0.5, y + 0.5],
            "tokens": lambda lever: self.luck.sample(NAMES, 2),
            "choice": lambda lever: self.luck.choice(lever.choices).value,
            "faces": lambda lever: [self.luck.randint(1, lever.sides)],
        }
        chosen = self.luck.sample(levers, min(len(levers), 2))
        return {lever.key: values[lever.kind](lever) for lever in chosen}
