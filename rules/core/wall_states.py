"""W3 and W4: a fight's doors and breakable walls.

An attack meets a wall as a *stand-in*: a fighter of the ruleset's own class, at the point that is
struck. It is `dead`, so it neither dodges nor saves and gets no status (G9). When the attack is
over, the hit points that the stand-in has lost come off the wall.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, Generic

from rules.core.fighter import F, Fighter
from rules.core.geometry.shapes import Shape, Spot
from rules.core.geometry.wall_index import Wall
from rules.core.geometry.walls import DoorState, Walls, WallTraits, Wear
from rules.core.ledger import ActorState
from rules.core.materials import SECTION, Durability, Face, WallDamage
from rules.core.outcome.fields import choices
from rules.core.outcome.questions import Given, NeedsAnswers, Question
from rules.core.resolution.attack_report import VictimReport
from rules.core.scene.snapshot import Token, passable
from rules.core.sheet import LEAVE_OUT
from rules.core.text import Text, text
from rules.core.verbs import ShotOptions

if TYPE_CHECKING:
    from rules.core.fight import AnyFight

#: The most walls that one blast is tried against, nearest first.
MOST_IN_A_BLAST = 200
#: What stands in for the figures of a material that the ruleset does not know.
_UNBREAKABLE = Durability(hardness=999, hp=1_000_000)
_LEAST = Durability(hardness=0, hp=1)


class WallStates(Generic[F]):
    def __init__(self, fight: AnyFight, walls: Walls, answers: Mapping[str, Given]) -> None:
        self._fight, self._walls, self._answers = fight, walls, answers

    def traits(self, wall: str) -> WallTraits:
        """Gives a wall's traits. An unknown id has none."""
        named = self._walls.named.get(wall)
        return named.traits if named else WallTraits()

    # W3: doors

    def state(self, door: str) -> DoorState:
        return self._fight.ledger.doors.get(door, "closed")

    def set_state(self, door: str, state: DoorState) -> None:
        self._fight.ledger.doors[door] = state
        self._update_board()

    def doors_beside(self, who: F) -> dict[str, Spot]:
        """Finds the doors that `who` can lay a hand on, open ones too, and where."""
        board, found = self._fight.board, {}
        for wall in board.walls_around(who, max(who.token.width, who.token.height) + 1):
            if wall.id and self.traits(wall.id).door and self.wear(wall.id) != "broken":
                at = board.face(wall, who)
                if at and board.adjacent(who, at):
                    found[wall.id] = at
        return found

    # W4: figures

    def wear(self, wall: str) -> Wear:
        return self._fight.ledger.wear.get(wall, "whole")

    def material(self, wall: str) -> str | None:
        """Gives what the wall is made of, which the GM may have just been asked."""
        answer = self._answers.get(f"material:{wall}")
        asked = None if answer in (None, LEAVE_OUT) else str(answer)
        return (self.traits(wall).material or asked) if self._fight.ruleset.materials else None

    def figures(self, wall: str) -> tuple[Durability, list[Text]]:
        """Gives a wall's hardness and full hit points, and what is wrong with any that is typed."""
        (line, traits), material = self._walls.named[wall], self.material(wall) or ""
        if not (known := self._fight.ruleset.materials.get(material)):
            return _UNBREAKABLE, [text("core.wall.error.material", material=material)]
        figures, problems = known.door if traits.is_plain_door else known.wall, []
        for key, least, most in zip(Durability._fields, _LEAST, _UNBREAKABLE, strict=True):
            typed = getattr(traits, key)
            if isinstance(typed, float) and least <= typed <= most and typed.is_integer():
                figures = figures._replace(**{key: int(typed)})
            elif typed is not None:
                used = {"value": typed, "least": least, "most": most, "used": getattr(figures, key)}
                problems.append(text(f"core.wall.error.{key}", **used))
        # A table rounds a wall's ends to whole pixels, which must not add a section.
        meters = (line.length - 0.02) * self._fight.board.square
        sections = 1 if traits.is_plain_door else max(math.ceil(meters / SECTION), 1)
        return Durability(figures.hardness, min(figures.hp * sections, _UNBREAKABLE.hp)), problems

    def hp(self, wall: str) -> int:
        """Gives the hit points left. One that stands has at least 1, whatever was typed since."""
        if (wear := self.wear(wall)) == "broken":
            return 0
        damage = None if wear == "whole" else self._fight.memory.recall(WallDamage, None, wall)
        return max(self.figures(wall)[0].hp - (damage.lost if damage else 0), 1)

    # W4: attacks

    def aimed(self, options: ShotOptions, shooter: F) -> list[F]:
        """Gives the stand-in for the wall that a shot names, if it names one."""
        fight, name = self._fight, options.wall
        if name is None:
            return []
        if not self.material(name):
            self._ask_for_material(name)
            fight.forbid("W4", text("core.wall.refuse.no_material"))
        if name in fight.board.passable:
            fight.forbid("W4", text("core.wall.refuse.gone"))
        wall = self._walls.named[name].wall
        # Where no part of it can be reached, the ruleset refuses the shot as at total cover.
        at = fight.board.face(wall, shooter) or next(fight.board.points_on(wall, shooter))
        return [self._stand_in(name, wall, at)]

    def _ask_for_material(self, door: str) -> None:
        materials, key = self._fight.ruleset.materials, f"material:{door}"
        if materials and self.traits(door).is_plain_door and self._answers.get(key) is None:
            proposed_first = sorted(materials, key=lambda material: material != "wood")
            offered = choices("core.material", *proposed_first) + choices("core.answer", LEAVE_OUT)
            asked = Question.for_missing(key, "W4", text("core.ask.material"), offered)
            raise NeedsAnswers(asked.but(wall=door, field="material"))

    def reached(self, blast: Shape, struck: F | None = None) -> list[F]:
        """Gives a stand-in for each wall that a blast harms. `struck` may already be one."""
        board, found = self._fight.board, []
        around = ((wall.id or "", wall) for wall in board.walls_around(blast.spot, blast.size))
        standing = ((n, wall) for n, wall in around if self.material(n) and n not in board.passable)
        for name, wall in islice(standing, MOST_IN_A_BLAST):
            if at := board.face_in(blast, wall):
                known = struck if struck and struck.wall and struck.wall.id == name else None
                found.append(known or self._stand_in(name, wall, at))
        return found

    def _stand_in(self, name: str, wall: Wall, at: Spot) -> F:
        fight, ruleset = self._fight, self._fight.ruleset
        blanks = {k: f.blank for k, f in ruleset.fighter.sheet().items() if f.blank is not None}
        own = ruleset.wall_sheet(self.figures(name)[0].hardness)
        token = Token.model_construct(
            id=f"{'door' if self.traits(name).is_plain_door else 'wall'}:{name}",
            x=at[0] - 0.5,
            y=at[1] - 0.5,
            elevation=at.elevation,
            level=at.level,
            side="",
            sheet={**blanks, **own, "hp": self.hp(name)},
            statuses=("dead",),
        )
        who: F = ruleset.fighter(token, ruleset.id, fight.ledger, {})
        who.holdings, who.wall = ActorState(token), Face(name, wall, fight.board.front(wall, at))
        return who

    def settle(self, rows: Mapping[Fighter, VictimReport]) -> None:
        """Takes an attack's damage off the walls, which have shielded as they stood until now."""
        fight = self._fight
        for who, row in rows.items():
            if who.wall is None:
                continue
            name, lost = who.wall.id, row.lost().get("hp", 0)
            (_, full), problems = self.figures(name)
            for problem in problems:
                words = text("core.error.within", name=who.name, cause=problem)
                fight.write("result", "W4", words, tone="alert", gm_only=True)
            if not lost or self.wear(name) == "broken":
                continue
            left = max(self.hp(name) - lost, 0)
            fight.memory.remember(WallDamage(lost=full - left), None, name)
            fight.ledger.wear[name] = (
                "damaged" if left * 2 > full else "battered" if left else "broken"
            )
            if not left:
                row.broke = True
                kind = who.id.partition(":")[0]
                fight.result("W4", text(f"core.wall.breaks.{kind}"), "alert")
        if any(who.wall for who in rows):
            self._update_board()

    def mend(self) -> int:
        """Makes every wall whole, and counts those that were not."""
        worn = list(self._fight.ledger.wear)
        for wall in worn:
            self._fight.memory.forget(WallDamage, None, wall)
        self._fight.ledger.wear.clear()
        self._update_board()
        return len(worn)

    def _update_board(self) -> None:
        ledger = self._fight.ledger
        self._fight.board.passable = passable(ledger.doors, ledger.wear)
