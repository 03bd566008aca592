"""Plays a token's turn: its best choice, and then it chooses again."""

import math

from rules.core.fighter import Fighter
from rules.engine.rehearsal.rehearsed_fight import RehearsedFight
from rules.engine.tactics import Chooser, SoFar, TurnChoice
from rules.engine.tactics.trial import tried

#: No turn holds more choices, whatever a ruleset allows.
_MOST_CHOICES = 24
#: In squares. A walk to a nearer attack is checked first, since glass may stop a blade. A farther
#: one can lack only the bullets for its mode, and another mode then serves.
_AT_HAND = 3


def play_turn(rehearsed: RehearsedFight, who: Fighter, chooser: Chooser, lost: int) -> None:
    fight, so_far = rehearsed.fight, SoFar(quiet_rounds=rehearsed.quiet_rounds, lost=lost)
    for _ in range(_MOST_CHOICES):
        changes = rehearsed.changes
        choices = chooser.choices(fight, who, rehearsed.standing, fight.tactics_of(who), so_far)
        choice = next((choice for choice in choices if _begin(rehearsed, who, choice)), None)
        if choice is None or choice.ends_turn:
            return
        walked = bool(choice.path and choice.walks_first)
        # While no status changes, the rest of the choice is still the best.
        made = int(not walked)
        while choice.deed and made < choice.times and rehearsed.changes == changes:
            if not rehearsed.act(who, *choice.deed):
                break
            made += 1
        if len(rehearsed.sides_standing) < 2:
            return
        if choice.last and made == choice.times and rehearsed.changes == changes:
            if choice.path and not walked:
                rehearsed.walk(who, choice.path)
            return
        attacked = so_far.attacked or bool(made and choice.attacks)
        so_far = so_far._replace(walked=so_far.walked or walked, attacked=attacked)


def _begin(rehearsed: RehearsedFight, who: Fighter, choice: TurnChoice) -> bool:
    """Plays a choice's first action, unless the rules refuse its deed. Says whether it did."""
    if choice.path and choice.walks_first:
        far = choice.about and math.dist(choice.path[-1], choice.about.position) > _AT_HAND
        if choice.deed and not (far and choice.attacks):
            with tried(rehearsed.fight, who, choice.deed, choice.path[-1]) as plan:
                if plan is None:
                    return False
        rehearsed.walk(who, choice.path)
        return True
    return choice.deed is None or rehearsed.act(who, *choice.deed)
