"""What the manual, the template and the shipped rulesets of 0.1.0 imported from the rules."""

from rules import Action, Armory, Conflict, Dice, Outcome, Preview, Questions, Refusal, RulesError, Rulings, SeededDice, Settings, Snapshot, apply, preview, resolve, undo
from rules.core import fight
from rules.core.areas import Area
from rules.core.armory import Armory, Gear, Rack
from rules.core.board import Place, Sight
from rules.core.dice import Pool, check_size
from rules.core.errors import RulesError
from rules.core.facts import Fact, Timed
from rules.core.fields import Choice, FormField, GmOnly, choices, fields_of
from rules.core.fight import Fight
from rules.core.fighter import Fighter
from rules.core.model import Id, Model, Point, Scalar
from rules.core.odds import Odds
from rules.core.questions import Question
from rules.core.results import Refused
from rules.core.ruleset import Ruleset, Status, read_words
from rules.core.shapes import Shape
from rules.core.sheet import Flag, Length, Number, OneOf, OptionalNumber, Resource, SheetField
from rules.core.text import Text, dice, literal, meters, text, token_name
from rules.core.verbs import Aims, Mode, Offer, Options, Plan, ShotOptions, Verb, WeaponOptions
