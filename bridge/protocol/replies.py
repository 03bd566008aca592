"""What the bridge sends. `id` is the request's, or null on a message that nobody asked for."""

from typing import Annotated, Any, Literal

from pydantic import Field

from bridge.errors import Code
from bridge.protocol.cards import Card
from bridge.protocol.plans import Plan, TurnState
from bridge.protocol.recap import Recap
from bridge.protocol.rehearsals import Column, State, Tuning, WatchedStep
from rules import Armory, Preview, Refusal, Text
from rules.core.armory import StatLine
from rules.core.geometry.shapes import Shape
from rules.core.geometry.walls import DoorState
from rules.core.model import Model, Scalar
from rules.core.odds import Odds
from rules.core.outcome.questions import Lever, Question
from rules.core.scene.effects import Effect, PlaceArea
from rules.engine.catalog import Catalog, GearEntry
from rules.engine.rehearsal import Figures, Idle, Kind


class _Reply(Model):
    id: int | None = None


class RulesetEntry(Model):
    id: str
    label: Text
    about: Text


class Welcome(_Reply):
    type: Literal["welcome"] = "welcome"
    bridge: str = Field(description="This bridge's lasting id.")
    version: str
    table: str
    token: str | None = Field(description="Given once, for a pairing code.")
    lease: bool
    rulesets: tuple[RulesetEntry, ...]
    words: dict[str, dict[str, str]] = Field(description="For `rulesets` and for errors.")


class Lease(_Reply):
    """Also sent unasked, when the lease passes to this connection."""

    type: Literal["lease"] = "lease"
    held: bool


#: How an action stands after an undo or a correction. `changed` follows from an earlier action's,
#: and `void` is one that the rules would now refuse.
RevisedState = Literal["corrected", "changed", "void", "undone"]


class Revised(Model):
    """An earlier outcome whose card no longer tells what happened."""

    outcome: str
    state: RevisedState
    card: Card | None = Field(
        description="Its new result, for players. Null if it has none, or none that they may see."
    )


class Delivery(_Reply):
    """An outcome to apply exactly once, and then acknowledge. Its id is its action's."""

    type: Literal["outcome"] = "outcome"
    outcome: str
    kind: Literal["act", "undo", "amend"] = "act"
    scene: str
    by: str | None
    effects: tuple[Effect, ...]
    card: Card | None = Field(description="For players. Null if there is nothing they may see.")
    gm_card: Card | None = Field(description="Null for housekeeping, which gets no card.")
    undoes: tuple[str, ...] = Field(
        default=(), description="The outcomes that it takes back or, as a correction, replaces."
    )
    revised: tuple[Revised, ...] = Field(
        default=(), description="Every earlier card to bring up to date, with those of `undoes`."
    )
    context: dict[str, Scalar]
    stale: bool = Field(default=False, description="From an earlier evening: ask the GM first.")


class Asked(Model):
    question: Question = Field(description="Worded for the GM.")
    public: Question | None = Field(description="For its token's owner. Null: only the GM.")


class LaterChange(Model):
    """A later action that comes out differently."""

    outcome: str
    round: int | None
    title: Text
    targets: tuple[Text, ...]
    before: tuple[Text, ...] = Field(description="Its results as they stand. None if it was void.")
    after: tuple[Text, ...]
    damage_before: int
    damage_after: int
    refusal: Refusal | None = Field(description="Why it is void.")
    waiver: str | None = Field(description="The call that allows it anyway, if the GM has made it.")


class TokenChanges(Model):
    token: str | None = Field(description="Null for the scene's templates.")
    name: Text
    changes: tuple[Text, ...]


class Consequences(Model):
    """What an undo or a correction would do, once every later action is resolved again."""

    kind: Literal["undo", "amend"]
    tokens: tuple[TokenChanges, ...] = Field(description="The net change to the scene.")
    later: tuple[LaterChange, ...]
    notes: tuple[Text, ...] = Field(description="New dice and answers, hand edits, and the like.")


class Review(Model):
    """The GM may accept this, change it or cancel it."""

    card: Card
    levers: tuple[Lever, ...]
    concerns: tuple[Text, ...]
    areas: tuple[Shape, ...]
    refusal: Refusal | None = Field(description="One that arose after the dice were rolled.")
    acceptable: bool = Field(
        default=True, description="False while `refusal` leaves only a ruling or a cancel."
    )
    consequences: Consequences | None = Field(
        default=None, description="Of an undo or a correction."
    )


class Prompt(_Reply):
    """An open action, waiting for `questions` or for a `review`. Go on with `proceed`."""

    type: Literal["prompt"] = "prompt"
    action: str
    kind: Literal["act", "undo", "amend"] = "act"
    scene: str
    by: str | None
    questions: tuple[Asked, ...] = ()
    review: Review | None = None
    card: Card | None = Field(description="What players may see of the story so far.")
    gm_card: Card
    seconds: float | None = Field(description="Until the defaults are taken; null for never.")
    context: dict[str, Scalar]


class Overdue(_Reply):
    """Sent unasked: time is up. The next `proceed` takes the defaults."""

    type: Literal["overdue"] = "overdue"
    action: str
    scene: str


class Declined(_Reply):
    """The rules refused, before any die was rolled."""

    type: Literal["refusal"] = "refusal"
    refusal: Refusal
    public: Text = Field(description="The reason, worded for a player.")


class Done(_Reply):
    type: Literal["done"] = "done"
    state: Literal["nothing", "applied", "cancelled", "undone"]


class Pending(_Reply):
    type: Literal["pending"] = "pending"
    outcomes: tuple[Delivery, ...] = Field(description="Not acknowledged, oldest first.")
    prompts: tuple[Prompt, ...]
    set_aside: tuple[Text, ...] = Field(
        default=(), description="For the GM, once: each unfinished action whose entry is damaged."
    )


class CatalogReply(_Reply):
    type: Literal["catalog"] = "catalog"
    catalog: Catalog


class ArmoryReply(_Reply):
    type: Literal["armory"] = "armory"
    armory: Armory
    weapons: tuple[GearEntry, ...]
    ammo: tuple[GearEntry, ...]
    notes: tuple[Text, ...] = Field(default=(), description="What was passed over in the file.")


class StatLineReply(_Reply):
    type: Literal["stat_line"] = "stat_line"
    line: StatLine


class ScenarioReply(_Reply):
    type: Literal["scenario"] = "scenario"
    title: str
    snapshot: dict[str, Any] = Field(description="A `Snapshot`, ready to send back.")
    settings: dict[str, Any] = Field(description="Its `Settings`, likewise.")
    has_tracker: bool = Field(description="The file gives the turn order, in a `clock` table.")
    areas: tuple[PlaceArea, ...] = Field(description="Those that its facts hold.")
    steps: int = Field(description="How many steps the file has. None of them is played.")


class MapReply(_Reply):
    """The fields of a `Snapshot` that a map gives, ready to send back."""

    type: Literal["map"] = "map"
    bounds: tuple[float, float]
    walls: dict[str, Any]
    doors: dict[str, DoorState]


class NextTurn(_Reply):
    """The fields of the `Clock` that change."""

    type: Literal["next_turn"] = "next_turn"
    round: int
    turn: int
    begun: dict[str, int] | None


class ModeByRange(Model):
    label: Text
    odds: tuple[Odds | None, ...] = Field(description="At each distance. Null for no shot.")


class OddsByRange(_Reply):
    type: Literal["odds_by_range"] = "odds_by_range"
    label: Text | None = Field(description="The weapon's. Null if the armory lacks it.")
    meters: tuple[float, ...]
    modes: tuple[ModeByRange, ...] = Field(description="The ordinary one first.")


class ScenarioFile(_Reply):
    type: Literal["scenario_file"] = "scenario_file"
    toml: str


class PreviewReply(_Reply):
    type: Literal["preview"] = "preview"
    preview: Preview


class Plans(_Reply):
    """How the current turn stands, and how it may go on."""

    type: Literal["plans"] = "plans"
    token: str | None = Field(description="Whose turn it is.")
    state: TurnState
    note: Text | None = Field(default=None, description="Why there is no plan.")
    plans: tuple[Plan, ...] = Field(default=(), description="The best first.")
    missing: tuple[Question, ...] = Field(default=(), description="Store these, and ask again.")


class Detail(_Reply):
    type: Literal["detail"] = "detail"
    card: Card = Field(description="Its result as it now stands.")
    undone: bool
    state: RevisedState | None = Field(
        default=None, description="Null if it stands as first played."
    )


class Rehearsal(_Reply):
    type: Literal["rehearsal"] = "rehearsal"
    rehearsal: str
    kinds: tuple[Kind, ...] = Field(description="Those who take part.")
    idle: dict[str, Idle] = Field(description="By token: those among them who are left out.")


class Progress(_Reply):
    """The figures so far. They are final once `state` is not `running`."""

    type: Literal["progress"] = "progress"
    state: State
    columns: tuple[Column, ...]
    missing: tuple[Question, ...] = Field(description="Start again with their `answers`.")
    careless: Figures | None = Field(description="The scene, for a party that takes no care.")
    tuning: Tuning | None


class RehearsedFight(_Reply):
    type: Literal["rehearsed_fight"] = "rehearsed_fight"
    scenario: str = Field(description="The text of a scenario file that plays it.")


class Playback(_Reply):
    type: Literal["playback"] = "playback"
    steps: tuple[WatchedStep, ...]


class RecapReply(_Reply):
    type: Literal["recap"] = "recap"
    recap: Recap = Field(description="For players.")
    gm_recap: Recap


class Failure(_Reply):
    """Nothing was changed. On `need_walls`, send the request again with the walls' segments."""

    type: Literal["error"] = "error"
    code: Code
    text: Text = Field(description="Worded so that a player may read it.")
    gm_text: Text | None = Field(
        default=None, description="For the GM, if `text` may withhold a token's name."
    )
    message: str = Field(description="`text` in English.")
    words: dict[str, dict[str, str]] | None = Field(
        default=None, description="Before a `welcome`: the templates that `text` needs."
    )


_OnConnecting = Welcome | Lease | Pending
_OnActions = Delivery | Prompt | Overdue | Declined | Done | Detail | RecapReply
_OnRules = CatalogReply | StatLineReply | PreviewReply | Plans | OddsByRange | NextTurn
_OnFiles = ArmoryReply | ScenarioReply | ScenarioFile | MapReply | Playback
_OnRehearsals = Rehearsal | Progress | RehearsedFight
Reply = Annotated[
    _OnConnecting | _OnActions | _OnRules | _OnFiles | _OnRehearsals | Failure,
    Field(discriminator="type"),
]
