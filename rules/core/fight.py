"""One resolution in progress: everything that a rule can read, roll, ask and change."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import compress
from typing import TYPE_CHECKING, Any, Generic, Literal, NoReturn, TypeVar

from rules.core import conditions
from rules.core.armory import Gear
from rules.core.attacks import Attack, Style
from rules.core.board.board import Board
from rules.core.board.shelter import one_carries, sealing, together
from rules.core.dice import Dice, check_size
from rules.core.errors import RulesError, validated
from rules.core.fighter import Fighter
from rules.core.geometry.shapes import Shape
from rules.core.ledger import Ledger
from rules.core.model import Model, Point
from rules.core.outcome.questions import Given, NeedsAnswers, Question, Rulings
from rules.core.outcome.results import Refusal, Refused
from rules.core.outcome.trace import Roll
from rules.core.resolution.attack_report import AttackReport, VictimReport
from rules.core.resolution.memory import Memory
from rules.core.resolution.overrides import Overrides, is_point
from rules.core.resolution.trace_writer import Secret, TraceWriter
from rules.core.rides import seat_riders
from rules.core.scene.clock import Clock, Deadline
from rules.core.scene.snapshot import Action, Modifier, Settings, Snapshot, Token
from rules.core.text import Text, literal, text
from rules.core.verbs import Options, Plan, ShotOptions, Verb, reject
from rules.core.wall_states import WallStates

if TYPE_CHECKING:
    from rules.core.ruleset import Ruleset

F = TypeVar("F", bound=Fighter)
S = TypeVar("S", bound=Model)
W = TypeVar("W", bound=Gear)
A = TypeVar("A", bound=Gear)


def as_the_clock_has_it(token: Token, clock: Clock | None) -> Token:
    """Marks a token flat-footed until its first turn, unless the GM has said otherwise."""
    caught = token.flat_footed is None and clock and clock.awaits_first_turn(token.id)
    return token.but(flat_footed=True) if caught else token


class Fight(TraceWriter, Generic[F, S, W, A]):
    """Generic over a ruleset's fighter, settings, weapon and ammunition."""

    def __init__(
        self,
        ruleset: Ruleset[F, S, W, A],
        snapshot: Snapshot,
        action: Action,
        settings: Settings,
        dice: Dice,
        rulings: Rulings,
        *,
        explained: bool = True,
        levers: bool = True,
    ) -> None:
        super().__init__(explained)
        self.ruleset, self.clock, self._map = ruleset, snapshot.clock, snapshot.walls
        self.settings: S = validated(ruleset.settings, settings.options)
        self.weapons, self.ammo = ruleset.gear(settings.armory)
        self.ledger = Ledger(snapshot, ruleset.fact_kinds)
        #: By id, in the snapshot's order, which breaks ties.
        self.fighters = {
            token.id: ruleset.fighter(token, ruleset.id, self.ledger, rulings.answers)
            for token in (as_the_clock_has_it(listed, self.clock) for listed in snapshot.tokens)
        }
        self.board = Board(snapshot, rulings.answers, self.fighters, ruleset.square)
        self.gm = Overrides(self, rulings.calls, self.fighters, snapshot.grid, levers)
        self._start(action, dice, rulings.answers)
        self.bounds = snapshot.bounds
        #: V2: the riders whose rides make no sense, each with the words for the GM.
        self.stray_riders = seat_riders(self.memory, self.fighters)

    def _start(self, action: Action, dice: Dice, answers: Mapping[str, Given]) -> None:
        """Sets what belongs to one action."""
        self.action, self._dice, self._answers = action, dice, answers
        clock = self.clock
        turn = f"{clock.combat}/{clock.round}/{clock.active}" if clock else action.id
        self.memory = Memory(self.ledger, self.ruleset.fighter, self.fighters, action.id, turn)
        #: The card's heading.
        self.title = text("core.title.turn")
        #: Why a GM who is asked "when it matters" should see this first.
        self.concerns: list[Text] = []
        self.rolled: set[str] = set()
        self.settling: list[str] = []
        self._answered: set[str] = set()
        #: An attack stays an `AttackReport` until it has been played.
        self.attacks: list[Attack | AttackReport] = []

    @property
    def walls(self) -> WallStates[F]:
        return WallStates(self, self._map, self._answers)

    # Tokens and their gear

    def fighter(self, token: str) -> F:
        """Gives a token that the action names. To a player, a hidden one is not there."""
        who = self.fighters.get(token)
        if who is None or (who.token.hidden and self.action.from_player and not who.token.player):
            self.forbid("", text("core.refuse.gone"))
        return who

    def others(self, who: F) -> list[F]:
        return [other for other in self.fighters.values() if other is not who]

    def targets(self, options: ShotOptions, shooter: F | None = None) -> list[F]:
        """Gives the tokens that `options` name, the main one first, or the one on their square.

        For a wall, it gives the stand-in (W4).
        """
        if options.wall and shooter:
            return self.walls.aimed(options, shooter)
        if (named := options.named_tokens()) or options.at is None:
            reject(options, "at")
            return [self.fighter(token) for token in named]
        square = self.board.grid.snap(options.at)
        seen = (who for who in self.fighters.values() if not who.token.hidden)
        there = (who for who in seen if who is not shooter and square in who.cells)
        exposed = (who for who in there if not sealing(who, shooter))
        return [who for who in exposed if not (shooter and one_carries(who, shooter))][:1]

    def caught_in(self, shape: Shape, shooter: F | None = None) -> list[F]:
        """Finds the living in an area, nearest first. Name the shooter of a cone or a line."""
        inside = self.board.inside(shape, (w for w in self.fighters.values() if w is not shooter))
        # V2: a cone or a line starts clear of the shooter's own vehicle and of its other riders.
        apart = (who for who in inside if not (shooter and together(who, shooter)))
        living = (who for who in apart if not who.has("dead"))
        return self.board.nearest_first(living, shooter or shape.spot)

    def is_down(self, who: Fighter) -> bool:
        return not self.ruleset.down_statuses.isdisjoint(who.holdings.statuses)

    def is_able(self, who: Fighter) -> bool:
        """Whether `who` is up, and has no condition that keeps it from acting."""
        return conditions.can_act(who) and not self.is_down(who)

    def weapon(self, who: F, weapon: str) -> W:
        """Gives the armory's entry for a carried gun, with the gun's own id and name."""
        if gun := who.holdings.guns.get(weapon):
            return self.weapons.as_carried(weapon, gun.type, gun.name)
        if own := next((one for one in self.ruleset.own_weapons(who) if one.id == weapon), None):
            return own
        found = self.weapons[weapon]
        self.require(False, "", text("core.refuse.not_carried", who=who.name, gear=found.label))
        return found

    def carried(self, who: F) -> list[W]:
        """Lists the sheet's guns, but none whose type left the armory, and then its own weapons."""
        guns = who.holdings.guns
        listed = [self.weapon(who, key) for key, gun in guns.items() if gun.type in self.weapons]
        return [*listed, *self.ruleset.own_weapons(who)]

    def still_carried(self, who: F, gun: str) -> W | None:
        """Gives the gun behind an earlier action, unless it has changed hands since."""
        return next((weapon for weapon in self.carried(who) if weapon.id == gun), None)

    def ammunition(self, who: F, ammo: str) -> A:
        found = self.ammo[ammo]
        carried = who.token.ammo is None or ammo in who.token.ammo
        self.require(carried, "", text("core.refuse.not_carried", who=who.name, gear=found.label))
        return found

    def plan(self, verb: Verb, who: F | None, options: Options) -> Plan:
        """Plans any verb, so that the map knows whose attack it is and how it is aimed."""
        self.board.aiming(who, options)
        if isinstance(options, ShotOptions) and options.wall:
            reject(options, "target", "targets", "at")
            if not self.ruleset.materials:
                self.forbid("W4", text("core.wall.refuse.no_material"))
        planned = verb.plan(self, who, options)
        if (odds := planned.odds) and planned.targets and (main := planned.targets[0]).wall:
            planned = replace(planned, odds=lambda: odds().breaking(main.hp))
        levels = {target.token.level for target in planned.targets}
        if planned.area and planned.area.elevation is not None:
            levels.update(planned.area.levels)
        if who and levels - {who.token.level}:
            self.concerns.append(text("core.concern.levels", who=who.name))
        return planned

    # Time

    def in_combat(self, who: F) -> bool:
        return self.clock is not None and who.id in self.clock.order

    def is_in_turn(self, who: F) -> bool:
        """T1: whether it is the turn of `who`. Outside a combat, it always is."""
        return not (self.clock and self.in_combat(who)) or self.clock.active == who.id

    def require_turn(self, who: F) -> None:
        if not self.is_in_turn(who):
            self.require(False, "T1", text("core.refuse.out_of_turn", who=who.name))

    def this_turn(self, who: F) -> str:
        """Gives a string that changes as each turn of `who` starts, to date a fact by."""
        if self.clock and self.in_combat(who):
            return f"{self.clock.combat}/{self.clock.turns_begun(who.id)}"
        return self.action.id

    def this_round(self, who: F) -> str:
        if self.clock and self.in_combat(who):
            return f"{self.clock.combat}/{self.clock.round}"
        return self.action.id

    def deadline(self, who: F, edge: Literal["start", "end"], turns_ahead: int = 1) -> Deadline:
        """Gives the start or end of the next turn of `who`; with 0 ahead, of its current one."""
        return Deadline.ahead(self.clock, who.id, edge, turns_ahead)

    # Refusals

    def require(self, condition: bool, rule: str, otherwise: Text) -> None:
        """Refuses unless `condition` holds. If the GM waives it, the code after this still runs."""
        if condition:
            return
        waiver = self.label(f"waive:{otherwise.key}")
        if not self.gm.waives(waiver):
            raise Refused(Refusal(rule=rule, text=otherwise, waiver=waiver))
        self.write("ruling", rule, text("core.waived", refusal=otherwise))

    def forbid(self, rule: str, why: Text) -> NoReturn:
        """Refuses what could not be played even if the GM allowed it."""
        raise Refused(Refusal(rule=rule, text=why, waiver=None))

    @contextmanager
    def untraced(self) -> Iterator[None]:
        """Drops the lines, concerns and levers that are listed inside, as when counting odds."""
        lines, concerns, levers = len(self.trace), len(self.concerns), dict(self.gm.levers)
        title = self.title
        try:
            yield
        finally:
            del self.trace[lines:], self.concerns[concerns:]
            self.title, self.gm.levers = title, levers

    # What happened, as data

    @contextmanager
    def attack(
        self, shooter: F | None, weapon: W | None, mode: str, style: Style, rounds: int = 0
    ) -> Iterator[AttackReport]:
        """Lists an attack in the outcome. Play it inside, and fill in the report."""
        origin = shooter.center if shooter else None
        report = AttackReport(shooter, weapon, mode, style, origin, rounds)
        outer, index = self._attack, len(self.attacks)
        self._attack = index
        self.attacks.append(report)
        try:
            yield report
            self.walls.settle(report.victims)
        finally:
            self._attack = outer
            self.attacks[index] = report.finished(self.is_down)

    def victim(self, who: F) -> VictimReport:
        """Gives the row of `who` in the attack being played. Call this before changing `who`.

        Outside an attack the row goes nowhere, so code that deals damage need not check.
        """
        report = None if self._attack is None else self.attacks[self._attack]
        rows = report.victims if isinstance(report, AttackReport) else {}
        if who not in rows:
            rows[who] = VictimReport(who, self.is_down(who))
        return rows[who]

    # Dice

    def roll(
        self,
        name: str,
        rule: str,
        words: Text,
        count: int,
        sides: int,
        *,
        bonus: int = 0,
        keep: Literal["all", "lowest", "highest"] = "all",
        count_from: int | None = None,
        bonus_secret: Secret = None,
    ) -> Roll:
        """Rolls and lists dice. With `count_from`, the total counts the dice at or over it."""
        check_size(count, sides)
        label = self.label(name)
        if label in self.rolled:
            raise AssertionError(f"two rolls are labelled {label}, and would show the same faces")
        self.rolled.add(label)
        faces = self.gm.faces(name, words, self._dice.faces(label, sides, count), sides)
        if keep != "all":
            best = faces.index(min(faces) if keep == "lowest" else max(faces))
            counted = [index == best for index in range(count)]
        else:
            counted = [face >= count_from for face in faces] if count_from else [True] * count
        score = sum(counted if count_from else compress(faces, counted))
        roll = Roll(
            label=label,
            sides=sides,
            faces=tuple(faces),
            counted=tuple(counted),
            tally="count" if count_from else "sum",
            bonus=bonus,
            total=score + bonus,
        )
        self.write("roll", rule, words, roll=roll, bonus_secret=bonus_secret)
        return roll

    def own_modifiers(
        self,
        who: F,
        applies: Literal["attack", "damage"],
        once: Sequence[Modifier] = (),
        weapon: W | None = None,
        aim: ShotOptions | None = None,
        *,
        standing: bool = True,
    ) -> Iterator[Modifier]:
        """Picks the modifiers of the sheet, the gun and this shot that hold as far as `aim`.

        Without `standing`, those of the sheet are left out.
        """
        gun = who.holdings.guns.get(weapon.id) if weapon else None
        sheets = who.token.modifiers if standing else ()
        for extra in (*sheets, *(gun.modifiers if gun else ()), *once):
            if extra.dice and not self.ruleset.modifier_dice:
                raise RulesError(text("core.error.modifier_dice", name=extra.label))
            if extra.applies == applies and self._is_within(who, aim, extra.within):
                yield extra

    def _is_within(self, who: F, aim: ShotOptions | None, limit: float | None) -> bool:
        """Whether the square aimed at, or else every target, is no farther off than `limit`."""
        if limit is None or aim is None:
            return limit is None
        places = self.targets(aim, who) if aim.at is None else [self.board.grid.snap(aim.at)]
        return all(self.board.distance(who, place) <= limit for place in places)

    def extra_modifiers(
        self,
        who: F,
        applies: Literal["attack", "damage"],
        once: Sequence[Modifier] = (),
        weapon: W | None = None,
        aim: ShotOptions | None = None,
        *,
        standing: bool = True,
    ) -> int:
        """Lists and adds up the shooter's own modifiers, and the GM's."""
        on_damage, total = applies == "damage", 0
        for extra in self.own_modifiers(who, applies, once, weapon, aim, standing=standing):
            words = literal(extra.label)
            total += self.modifier("+", words, extra.value or 0, secret=who, on_damage=on_damage)
        label = text(f"core.lever.{applies}_modifier", who=who.name)
        ruled = self.gm.number(f"{applies}_modifier", label, 0, -50, 50)
        return total + self.modifier("GM", label, ruled, on_damage=on_damage)

    # Questions

    def question(
        self, kind: str, rule: str, words: Text, who: F, suggestion: Point | None = None
    ) -> Question:
        """Makes a yes-or-no question for the owner of `who`. A `suggestion` makes yes a square."""
        return Question(
            key=self.label(f"{kind}:{who.id}"),
            kind=kind,
            rule=rule,
            text=words,
            token=who.id,
            reply="flag" if suggestion is None else "point",
            suggestion=suggestion,
        )

    def ask(self, *questions: Question) -> list[bool | Point]:
        """Asks all at once. Returns the answers, or stops the resolution until they are in."""
        if waiting := [question for question in questions if question.key not in self._answers]:
            raise NeedsAnswers(*waiting)
        self._answered.update(question.key for question in questions)
        return [self._answer(question) for question in questions]

    def willing(self, kind: str, rule: str, asked: Mapping[F, Text]) -> list[F]:
        """Asks each token its own yes-or-no question, all at once. Returns those who say yes."""
        questions = [self.question(kind, rule, words, who) for who, words in asked.items()]
        return list(compress(asked, self.ask(*questions))) if questions else []

    def answered(self, name: str) -> bool:
        """Whether the question `kind:token` has come up already, in this scope."""
        return self.label(name) in self._answered

    def _answer(self, question: Question) -> bool | Point:
        answer = self._answers[question.key]
        if question.suggestion is not None and answer is True:
            return question.suggestion
        if answer is None or isinstance(answer, bool):
            return bool(answer)
        if question.reply == "point" and isinstance(answer, list) and is_point(answer):
            return self.board.grid.snap((float(answer[0]), float(answer[1])))
        raise RulesError(text("core.error.answer", question=question.text))


AnyFight = Fight[Any, Any, Any, Any]
