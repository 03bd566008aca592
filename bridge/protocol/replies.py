"""What the bridge sends. `id` is the request's, or null on a message that nobody asked for."""

from typing import Annotated, Literal

from pydantic import Field

from bridge.errors import Code
from bridge.protocol.cards import Card
from rules import Armory, Preview, Refusal
from rules.core.effects import Effect
from rules.core.model import Model, Scalar
from rules.core.questions import Lever, Question
from rules.core.shapes import Shape
from rules.core.text import Text
from rules.engine.catalog import Catalog, GearEntry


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


class Delivery(_Reply):
    """An outcome to apply exactly once, and then acknowledge. Its id is its action's."""

    type: Literal["outcome"] = "outcome"
    outcome: str
    scene: str
    by: str | None
    effects: tuple[Effect, ...]
    card: Card | None = Field(description="For players. Null if there is nothing they may see.")
    gm_card: Card | None = Field(description="Null for housekeeping, which gets no card.")
    undoes: tuple[str, ...] = Field(default=(), description="The outcomes that it takes back.")
    context: dict[str, Scalar]
    stale: bool = Field(default=False, description="From an earlier evening: ask the GM first.")


class Asked(Model):
    question: Question = Field(description="Worded for the GM.")
    public: Question | None = Field(description="For its token's owner. Null: only the GM.")


class Review(Model):
    """The GM may accept this, change it or cancel it."""

    card: Card
    levers: tuple[Lever, ...]
    concerns: tuple[Text, ...]
    areas: tuple[Shape, ...]
    refusal: Refusal | None = Field(description="One that arose after the dice were rolled.")


class Prompt(_Reply):
    """An open action, waiting for `questions` or for a `review`. Go on with `proceed`."""

    type: Literal["prompt"] = "prompt"
    action: str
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


class Later(Model):
    outcome: str
    title: Text


class Conflicted(_Reply):
    """Later outcomes built on this one. Ask the GM, then send it again `with_later`."""

    type: Literal["conflict"] = "conflict"
    later: tuple[Later, ...]


class Pending(_Reply):
    type: Literal["pending"] = "pending"
    outcomes: tuple[Delivery, ...] = Field(description="Not acknowledged, oldest first.")
    prompts: tuple[Prompt, ...]


class CatalogReply(_Reply):
    type: Literal["catalog"] = "catalog"
    catalog: Catalog


class ArmoryReply(_Reply):
    type: Literal["armory"] = "armory"
    armory: Armory
    weapons: tuple[GearEntry, ...]
    ammo: tuple[GearEntry, ...]
    notes: tuple[Text, ...] = Field(default=(), description="What was passed over in the file.")


class PreviewReply(_Reply):
    type: Literal["preview"] = "preview"
    preview: Preview


class Detail(_Reply):
    type: Literal["detail"] = "detail"
    card: Card
    undone: bool


class Failure(_Reply):
    """Nothing was changed. On `need_walls`, send the request again with the walls' segments."""

    type: Literal["error"] = "error"
    code: Code
    text: Text = Field(description="Worded so that a player may read it.")
    message: str = Field(description="The same in English.")
    words: dict[str, dict[str, str]] | None = Field(
        default=None, description="Before a `welcome`: the templates that `text` needs."
    )


Reply = Annotated[
    Welcome
    | Lease
    | Delivery
    | Prompt
    | Overdue
    | Declined
    | Done
    | Conflicted
    | Pending
    | CatalogReply
    | ArmoryReply
    | PreviewReply
    | Detail
    | Failure,
    Field(discriminator="type"),
]
