"""Stands a shooter and a target on open ground, to compare weapons by range."""

from rules.core.geometry.grid import Grid
from rules.core.scene.snapshot import Action, Snapshot, Token

_FRESH = {"y": 0, "elevation": 0, "level": None, "cells": (), "statuses": (), "facts": None}


def shot_on_open_ground(
    shooter: Token, target: Token, weapon: str, squares: int, square: float
) -> tuple[Snapshot, Action]:
    """Stands the two that many `squares` apart, each loaded, unjammed and with no status."""
    tokens = (shooter.but(**_FRESH, x=1 - shooter.width), target.but(**_FRESH, x=squares))
    options = {"weapon": weapon, "target": target.id}
    shot = Action(id="odds", do="shoot", by=shooter.id, options=options)
    return Snapshot(grid=Grid(distance=square), tokens=tokens), shot
