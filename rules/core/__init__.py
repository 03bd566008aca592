"""What every ruleset stands on. The names that rule files use most are gathered here."""

from rules.core.attacks import Style, Versus
from rules.core.board.footprints import Place
from rules.core.common.shielding import report_shielded
from rules.core.dice import Pool
from rules.core.facts import Fact, Timed
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.geometry.shapes import Shape, Spot
from rules.core.model import Id, Model, Point, Scalar
from rules.core.odds import Odds
from rules.core.outcome.fields import Choice, FormField, GmOnly, choices, fields_of
from rules.core.resolution.attack_report import AttackReport
from rules.core.ruleset import Ruleset, Status, Walk
from rules.core.verbs import (
    Aims,
    Mode,
    Offer,
    Options,
    Plan,
    ShotOptions,
    Verb,
    WeaponOptions,
    reject,
)

__all__ = [
    "Aims",
    "AnyFight",
    "AttackReport",
    "Choice",
    "Fact",
    "Fighter",
    "FormField",
    "GmOnly",
    "Id",
    "Mode",
    "Model",
    "Odds",
    "Offer",
    "Options",
    "Place",
    "Plan",
    "Point",
    "Pool",
    "Ruleset",
    "Scalar",
    "Shape",
    "ShotOptions",
    "Spot",
    "Status",
    "Style",
    "Timed",
    "Verb",
    "Versus",
    "Walk",
    "WeaponOptions",
    "choices",
    "fields_of",
    "reject",
    "report_shielded",
]
