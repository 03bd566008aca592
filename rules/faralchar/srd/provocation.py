"""F13: leaving a threatened square provokes, unless the move is a 5-foot step."""

from collections.abc import Sequence

from rules.core import Fact, Point
from rules.core.common.interruptions import PathSquare
from rules.faralchar.settings import SQUARE, Creature, Fight
from rules.faralchar.srd import opportunity, reactions
from rules.faralchar.srd.opportunity import Threats


class Walked(Fact):
    """Its holder has moved under threat in this turn, so a further square is no 5-foot step."""

    kind = "walked"

    stamp: str
    #: However many squares it leaves, a turn's movement gives each enemy one opportunity.
    shot_by: tuple[str, ...] = ()


class Provocation:
    """The attacks of opportunity that one move offers."""

    def __init__(
        self, fight: Fight, who: Creature, path: Sequence[Point], threats: Threats
    ) -> None:
        self._fight, self._who, self._path, self._threats = fight, who, path, threats
        stamp, earlier = fight.memory.turn, fight.memory.recall(Walked, who)
        self._walked = earlier if earlier and earlier.stamp == stamp else Walked(stamp=stamp)
        self._first_move = self._walked is not earlier
        xs, ys = zip(*path, strict=True)
        swept = (min(xs), min(ys)), (max(xs) + who.token.width, max(ys) + who.token.height)
        enemies = opportunity.enemies_of(fight, who)
        # The scene's facts must not tell whether a hidden enemy was near, so a far one counts too.
        if any(enemy.token.hidden for enemy in enemies):
            self._record()
        #: The enemies that the move may come in reach of, and that it has not yet provoked.
        self.enemies = [
            enemy
            for enemy in enemies
            if enemy.id not in self._walked.shot_by
            and any(fight.board.near([enemy], swept, one.reach) for one in threats(fight, enemy))
            and reactions.can_react(fight, enemy)
        ]

    def on(self, square: PathSquare) -> None:
        """Offers an attack to each enemy that threatens the mover as it leaves this square."""
        fight, who, threats = self._fight, self._who, self._threats
        near = [e for e in self.enemies if opportunity.threat_to(fight, who, e, threats)]
        if not near:
            return
        short = square.of == 2 or fight.board.path_length(self._path) <= SQUARE
        if square.left and not (short and self._first_move):
            self.enemies = [enemy for enemy in self.enemies if enemy not in near]
            attackers = [enemy.id for enemy in opportunity.provoke(fight, who, threats, near)]
            self._walked = self._walked.but(shot_by=(*self._walked.shot_by, *attackers))
        self._record()

    def _record(self) -> None:
        if self._fight.clock:
            self._fight.memory.remember(self._walked, self._who)
