"""What a ruleset provides. See docs/reference/adding-a-ruleset.md."""

import json
import sys
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from pydantic import Field

from rules.core import conditions
from rules.core.areas import Area
from rules.core.armory import Armory, GearIndex, StatLine
from rules.core.facts import Fact, Timed
from rules.core.fight import A, F, Fight, S, W
from rules.core.fighter import IN_COVER
from rules.core.geometry.sight import Sight
from rules.core.materials import Material, WallDamage
from rules.core.model import Model, Point, Scalar
from rules.core.rides import Ride
from rules.core.scene.snapshot import Tactics
from rules.core.text import Text, text
from rules.core.verbs import Mode, Offer, Verb

Words = dict[str, dict[str, str]]


class Status(Model):
    """A status that the ruleset sets, labelled `<ruleset>.status.<id>`."""

    id: str
    down: bool = Field(default=False, description="The token is out of the fight.")


class Foe(Model):
    """A ready foe in `foes.toml`, labelled `<ruleset>.foe.<id>`."""

    sheet: dict[str, Scalar]
    weapons: tuple[str, ...]
    #: Its token's side, or width and height, in squares.
    span: int | tuple[int, int] = 1
    #: None for those of the rehearsal.
    tactics: Tactics | None = None
    flees: bool = False
    #: How many it has of each weapon that is counted, such as grenades.
    spare: dict[str, int] = Field(default_factory=dict)


class Walk(NamedTuple):
    """How far a token may still walk in its turn, and what it may do afterwards."""

    meters: float
    #: The most attacks that it then has left. None if the walk costs it nothing.
    attacks: int | None = None


class Aim(NamedTuple):
    """What a round of aiming adds to the next attack, in the ruleset's points or dice."""

    #: The verb that aims. It takes a `weapon` and a `target`.
    do: str
    bonus: int
    #: Whom the token has aimed at already. With None, `bonus` is what it can expect.
    target: str | None = None


class Impairment(NamedTuple):
    """A status that a weapon's hit may set."""

    status: str
    rounds: int
    #: That the victim does not resist it.
    chance: float


class Danger(NamedTuple):
    """How far a weapon's harm goes."""

    melee: bool = False
    #: In meters, from where its blast lands to the farthest point.
    radius: float = 0
    #: In meters, of a melee weapon. Any one reaches the next square.
    reach: float = 0


def read_words(folder: Path) -> Words:
    """Reads message templates by language, from each `<language>.json` in and under `folder`."""
    words: Words = {}
    for file in sorted(folder.rglob("*.json")):
        words.setdefault(file.stem, {}).update(json.loads(file.read_bytes()))
    return words


def _read_toml(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _folder(kind: type) -> Path:
    return Path(sys.modules[kind.__module__].__file__ or "").parent


def _renamed(words: Mapping[str, str], ruleset: str, reworded: Container[str]) -> dict[str, str]:
    """Gives inherited words under the id of the ruleset that inherits them, but for its own."""
    renamed = {f"{ruleset}.{key.partition('.')[2]}": line for key, line in words.items()}
    return {key: line for key, line in renamed.items() if key not in reworded}


class Ruleset(ABC, Generic[F, S, W, A]):
    """One game's rules. Its package holds `armory.toml`, `lang/` and an instance, `RULESET`.

    A subclass of another ruleset, with an `id` of its own, also inherits that one's files.
    """

    id: ClassVar[str]
    #: The side of the game's own square, in meters.
    square: ClassVar[float]
    #: Raised whenever the same inputs could give another outcome.
    version: ClassVar[int] = 1
    #: `shoot` is every attack.
    verbs: ClassVar[Mapping[str, Verb]]
    statuses: ClassVar[Sequence[Status]] = ()
    facts: ClassVar[Sequence[type[Fact]]] = ()
    #: The kinds of its questions, each labelled `<ruleset>.question.<kind>`.
    questions: ClassVar[Sequence[str]] = ()

    #: How many of the four lines of G4 must be covered for a target to have cover.
    lines_for_cover: ClassVar[int] = 2
    #: Tactics take a creature in the line of fire to give cover.
    creatures_give_cover: ClassVar[bool] = False
    #: W4: what its walls can be made of, each labelled `core.material.<id>`. With none, none break.
    materials: ClassVar[Mapping[str, Material]] = {}
    #: The kinds of question to which a rehearsal says yes.
    always_taken: ClassVar[Sequence[str]] = ()
    #: A modifier on damage may have `dice`, which its rules then roll.
    modifier_dice: ClassVar[bool] = False
    #: The resources that can go below zero.
    below_zero: ClassVar[Sequence[str]] = ()
    #: The token's own flags that its rules read, which a sheet then shows.
    token_flags: ClassVar[Sequence[Literal["flat_footed"]]] = ()
    #: The sheets of a middling shooter and of a middling target, for tables of odds.
    typical: ClassVar[Sequence[Mapping[str, Scalar]]] = ()

    fighter: type[F]
    #: Labelled `<ruleset>.setting.<key>`.
    settings: type[S]
    weapon: type[W]
    ammo: type[A]

    @abstractmethod
    def modes(self, fight: Fight[F, S, W, A], who: F, weapon: W) -> Iterable[Mode]:
        """Lists the ways to fire `weapon`, the ordinary one first."""

    @abstractmethod
    def reassess(self, fight: Fight[F, S, W, A], who: F) -> None:
        """Sets the statuses that follow from hit points, with no dice and no questions."""

    def offers(self, fight: Fight[F, S, W, A], who: F) -> Iterable[Offer]:
        """Lists the other actions of `who`. An offer that names a `weapon` is shown beside it."""
        return ()

    def own_weapons(self, who: F) -> Sequence[W]:
        """Lists the weapons that `who` has from no armory, but from its stat line or its actor."""
        return ()

    def stat_line(self, who: F) -> StatLine:
        """Writes those weapons out. Raises `RulesError` for a typed line that makes no sense."""
        return StatLine()

    def weapon_state(self, fight: Fight[F, S, W, A], who: F, weapon: W) -> Mapping[str, Scalar]:
        """Gives what scenario results report of a weapon, such as `rounds`."""
        return {}

    def weapon_notes(self, fight: Fight[F, S, W, A], who: F, weapon: W) -> Iterable[Text]:
        """Gives a few words each on a weapon's damage and state."""
        return ()

    def weapon_badge(self, fight: Fight[F, S, W, A], who: F, weapon: W) -> Text | None:
        """Words a weapon's state at a glance, such as "12/15" or "Jammed"."""
        return None

    def weapon_ready(self, fight: Fight[F, S, W, A], who: F, weapon: W) -> bool:
        """Whether the weapon can fire, being neither jammed nor empty."""
        return True

    def is_explosive(self, weapon: W) -> bool:
        """Whether the weapon may hurt bystanders. A volley never picks such a weapon by itself."""
        return False

    def danger(self, fight: Fight[F, S, W, A], who: F, weapon: W) -> Danger | None:
        """Describes a weapon to a rehearsal. Gives None if it hurts nobody, or is used up."""
        return Danger()

    def lays_smoke(self, weapon: W) -> bool:
        """Whether the weapon makes smoke and hurts nobody, so that tactics may hide in it."""
        return False

    def aiming(self, fight: Fight[F, S, W, A], who: F, weapon: W) -> Aim | None:
        """Tells tactics what aiming this weapon for a round is good for, if it can be done."""
        return None

    def impairs(self, fight: Fight[F, S, W, A], weapon: W, victim: F) -> Impairment | None:
        """Tells tactics what status a hit with this weapon may set, if any."""
        return None

    def into_melee(self, fight: Fight[F, S, W, A], who: F, weapon: W, target: F) -> int:
        """Tells tactics what is added to an attack on a target that stands beside a friend."""
        return 0

    def threatens(self, fight: Fight[F, S, W, A], who: F) -> float:
        """Tells tactics within how many meters a walker would now draw an attack from `who`."""
        return 0

    def opens_doors(self, who: F) -> bool:
        """Whether tactics may have `who` open a door."""
        return not who.token.is_vehicle

    def is_innate(self, weapon: W) -> bool:
        """Whether it is a claw, a spell or the like, which nobody can hand over or loot."""
        return False

    def stock_of(self, weapon: W) -> Literal["self", "ammo"] | None:
        """Says what a linked item counts: the weapon itself, its spare rounds, or nothing."""
        return None

    def attacks_left(self, fight: Fight[F, S, W, A], who: F, weapon: W) -> int:
        """Counts how many more times `who` could fire `weapon` in this turn."""
        return 1

    def routine(self, fight: Fight[F, S, W, A], who: F, weapon: W) -> Sequence[W]:
        """Lists the weapon of each attack left, in a full attack that begins with `weapon`."""
        return [weapon] * self.attacks_left(fight, who, weapon)

    def declared(self, fight: Fight[F, S, W, A], who: F, shots: int) -> Mapping[str, Scalar]:
        """Gives the options that each shot takes when `who` fires `shots` in one order."""
        return {}

    def turn_left(self, fight: Fight[F, S, W, A], who: F) -> Iterable[Text]:
        """Words what `who` may still do in this turn, such as "1 attack"."""
        return ()

    def cover_from(self, sight: Sight) -> Literal["none", "cover", "total"]:
        """Names the cover that a target has when walls stop these lines to it (G4)."""
        if sight.blocked == 4:
            return "total"
        return "cover" if sight.covered >= self.lines_for_cover else "none"

    def wall_sheet(self, hardness: int) -> Mapping[str, Scalar]:
        """W4: gives the sheet by which a wall is attacked, apart from its hit points."""
        return {}

    def time_for_door(self, fight: Fight[F, S, W, A], who: F) -> Callable[[], None]:
        """W3: refuses if `who` has no time to handle a door. Gives what spends that time."""
        return lambda: None

    def pace(self, who: F) -> float:
        """Gives how far `who` walks in a turn in which it also attacks, in meters."""
        return 5 * self.square

    def walks(self, fight: Fight[F, S, W, A], who: F) -> Sequence[Walk]:
        """Lists the walks that are still open to `who` in this turn, the shortest first.

        A ruleset that does not count walking always gives the whole pace. Take it once a turn.
        """
        return [Walk(self.pace(who))]

    def moved(self, fight: Fight[F, S, W, A], who: F, path: Sequence[Point]) -> None:
        """Follows a walk along `path` (top-left corners, the origin first). It cannot refuse."""

    def changed(self, fight: Fight[F, S, W, A], who: F, hp_before: int | None) -> None:
        """Follows a change made elsewhere to hit points or, with None, only to statuses."""
        if hp_before is not None:
            self.reassess(fight, who)

    def attacked(self, fight: Fight[F, S, W, A], who: F, count: int) -> None:
        """Counts attacks that the game system has rolled for `who`. It cannot refuse."""

    def rest(self, fight: Fight[F, S, W, A], who: F) -> None:
        """Reloads and unjams the guns of `who` between fights. Scene facts are gone already."""

    @cached_property
    def lineage(self) -> list[type["Ruleset[F, S, W, A]"]]:
        """The rulesets that it extends, and then its own class. A later one's files win."""
        own, *bases = type(self).__mro__
        return [*(base for base in reversed(bases) if "id" in vars(base)), own]

    def _files(self, pattern: str) -> list[Path]:
        return [file for kind in self.lineage for file in sorted(_folder(kind).glob(pattern))]

    @cached_property
    def armory(self) -> Armory:
        layers = [Armory.model_validate(_read_toml(file)) for file in self._files("armory.toml")]
        weapons = {key: entry for layer in layers for key, entry in layer.weapons.items()}
        ammo = {key: entry for layer in layers for key, entry in layer.ammo.items()}
        return Armory(weapons=weapons, ammo=ammo)

    @cached_property
    def foes(self) -> dict[str, Foe]:
        listed = (pair for file in self._files("foes.toml") for pair in _read_toml(file).items())
        return {key: Foe.model_validate(foe) for key, foe in listed}

    @cached_property
    def hosts(self) -> dict[str, dict[str, Any]]:
        """Its own actor maps, by game system, from `hosts/<system id>.json`."""
        maps: dict[str, dict[str, Any]] = {}
        for file in self._files("hosts/*.json"):
            earlier, own = maps.get(file.stem, {}), json.loads(file.read_bytes())
            fields = earlier.get("fields", {}) | own.get("fields", {})
            maps[file.stem] = earlier | own | {"fields": fields}
        return maps

    @cached_property
    def words(self) -> Words:
        words: Words = {}
        for kind in self.lineage:
            own = read_words(_folder(kind) / "lang")
            for language, inherited in words.items():
                words[language] = inherited | _renamed(inherited, kind.id, own.get("en", {}))
            for language, lines in own.items():
                words[language] = words.get(language, {}) | lines
        return words

    @cached_property
    def down_statuses(self) -> frozenset[str]:
        """The statuses that put a token out of the fight."""
        return frozenset(status.id for status in self.statuses if status.down)

    @cached_property
    def timed_facts(self) -> tuple[type[Timed], ...]:
        return tuple(kind for kind in self.facts if issubclass(kind, Timed))

    @cached_property
    def fact_kinds(self) -> dict[str, type[Fact]]:
        kinds: tuple[type[Fact], ...] = (Area, Ride, WallDamage, *self.facts)
        return {fact.kind: fact for fact in kinds}

    def status_label(self, status: str) -> Text:
        """Names one of its own statuses, a condition, or a status of the game system's."""
        if any(own.id == status for own in self.statuses):
            return text(f"{self.id}.status.{status}")
        return text("core.status.in_cover") if status == IN_COVER else conditions.label(status)

    def gear(self, homebrew: Armory) -> tuple[GearIndex[W], GearIndex[A]]:
        """Gives the weapons and the ammunition, with homebrew laid over the shipped ones."""
        return self._index(homebrew) if homebrew.weapons or homebrew.ammo else self._shipped_gear

    @cached_property
    def _shipped_gear(self) -> tuple[GearIndex[W], GearIndex[A]]:
        """Keeps what has been read, since checking a weapon costs a tenth of a shot's rules."""
        return self._index(Armory())

    def _index(self, homebrew: Armory) -> tuple[GearIndex[W], GearIndex[A]]:
        return (
            GearIndex(self.weapon, self.id, "weapon", self.armory.weapons, homebrew.weapons),
            GearIndex(self.ammo, self.id, "ammo", self.armory.ammo, homebrew.ammo),
        )
