"""What a client sends. Each request gets exactly one reply, which repeats its `id`."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from bridge.protocol.plans import Step
from bridge.protocol.rehearsals import MOST_WHAT_IFS
from rules import Action, Armory, Clock, Rulings, Settings, Snapshot, Token
from rules.core.model import Id, Model, Scalar
from rules.core.outcome.questions import Given
from rules.engine.rehearsal import Goal, Tactics, WhatIf


class Policy(Model):
    """How a table wants to be asked and told. None of it changes a result."""

    review: Literal["never", "matters", "always"] = "matters"
    reveal: bool = Field(default=False, description="Players may see their foes' numbers.")
    timeout: float = Field(default=30, ge=1, le=3600, description="Seconds to answer a question.")
    brief: bool = Field(
        default=False,
        description="Where players get a card, an outcome's `gm_card` has only its title."
        " `get_detail` gives the rest.",
    )


class _Request(Model):
    id: int


class _OnScene(_Request):
    """A request that carries the scene as it stands now."""

    snapshot: Snapshot
    policy: Policy = Policy()


class _WithFile(_Request):
    model_config = ConfigDict(val_json_bytes="base64")

    content: bytes = Field(description="The file's bytes, in base64.")


class _Revising(_OnScene):
    """May be part of an undo or a correction."""

    absent: tuple[Token, ...] = Field(
        default=(),
        description="Shared actors that have no token on the scene, each as a token."
        " An undo or a correction changes them too.",
    )


class Hello(_Request):
    """The first request. It holds the table's `token`, or a pairing `code` to trade for one."""

    type: Literal["hello"]
    version: str = Field(max_length=40, description="The client's own.")
    token: str | None = Field(default=None, max_length=200)
    code: str | None = Field(default=None, max_length=40)
    world: str = Field(max_length=128, description="Pairing again with it joins the same table.")
    title: str = Field(default="", max_length=200)
    tab: Id = Field(description="Names this connection's owner across reconnects.")


class CheckLease(_Request):
    """Answered with `lease`. Ask before writing an outcome."""

    type: Literal["check_lease"]


class ListPending(_Request):
    """Answered with `pending`. Ask on gaining the lease, and finish those before anything new."""

    type: Literal["list_pending"]
    receipts: dict[str, str] = Field(
        default_factory=dict,
        max_length=10_000,
        description="By scene: the last outcome that the world has, or '' for none."
        " Later ones were lost to a backup, and are cancelled.",
    )


class GetCatalog(_Request):
    type: Literal["get_catalog"]
    ruleset: str
    armory: Armory = Field(default_factory=Armory)


class _Homebrew(_Request):
    ruleset: str
    statuses: list[str] | None = Field(
        default=None, max_length=2000, description="The ids of the game system's own statuses."
    )


class ReadArmory(_WithFile, _Homebrew):
    type: Literal["read_armory"]
    name: str = Field(max_length=500)
    languages: tuple[str, ...] = Field(
        default=(), max_length=100, description="The user's. They tell a file's Windows code page."
    )


class GetArmory(_Homebrew):
    """Answered with `armory`: one entry of a form, read as a row of a file would be."""

    type: Literal["get_armory"]
    section: Literal["weapons", "ammo"]
    figures: dict[str, Any] = Field(max_length=100)


class GetStatLine(_Request):
    """Answered with `stat_line`: the attacks in a token's typed line, or in its `host_items`."""

    type: Literal["get_stat_line"]
    ruleset: str
    token: Token


class ReadScenario(_WithFile):
    """Answered with `scenario`: the file's opening scene."""

    type: Literal["read_scenario"]


class ReadPlayback(_WithFile):
    """Answered with `playback`: a scenario file's steps, played. Nothing is journaled."""

    type: Literal["read_playback"]


class ReadMap(_Request):
    """Answered with `map`: the walls and doors of a Universal VTT file."""

    type: Literal["read_map"]
    name: str = Field(max_length=500, description="Its ending tells which program wrote it.")
    content: str = Field(description="The file's JSON. Leave its `image` out.")


class GetNextTurn(_Request):
    """Answered with `next_turn`, for a client that has no combat tracker."""

    type: Literal["get_next_turn"]
    clock: Clock


class GetOddsByRange(_Request):
    """Answered with `odds_by_range`: one weapon's first attack, in the open."""

    type: Literal["get_odds_by_range"]
    settings: Settings
    square: float = Field(ge=0.001, le=1e4, description="A square's side, in meters.")
    shooter: Token
    target: Token
    weapon: str = Field(max_length=200)


class GetScenarioFile(_OnScene):
    """Answered with `scenario_file`: the scene as it stands, with no steps."""

    type: Literal["get_scenario_file"]
    settings: Settings
    title: str = Field(default="", max_length=200)
    has_tracker: bool = Field(default=True, description="If not, the file gets no `clock`.")


class GetPreview(_OnScene):
    """Asks what a token can do. With `action.from_player`, the reply keeps the GM's secrets."""

    type: Literal["get_preview"]
    action: Action
    settings: Settings
    odds: bool = True


class GetPlans(_OnScene):
    """Answered with `plans`, for the token whose turn it is. They are for the GM alone."""

    type: Literal["get_plans"]
    settings: Settings
    anyone: bool = Field(default=False, description="Plans a turn that is `by_hand`, too.")


class Act(_OnScene):
    """A new action. The same `action.id` again rolls nothing, and gets that action's state."""

    type: Literal["act"]
    action: Action
    settings: Settings
    rulings: Rulings = Field(
        default_factory=Rulings, description="Must be empty for a player's action."
    )
    context: dict[str, Scalar] = Field(
        default_factory=dict, max_length=20, description="The client's own; kept and sent back."
    )
    played: Step | None = Field(default=None, description="A plan's, with its first action.")


class Proceed(_Revising):
    """Resolves an open action again, with the same dice, on a fresh snapshot.

    It does the same for an outcome not yet acknowledged: send it only if none of that is written.
    """

    type: Literal["proceed"]
    action: Id
    rulings: Rulings = Field(
        default_factory=Rulings,
        description="Added to those so far. The first answer stands; a null call is lifted.",
    )
    accept: bool = Field(default=False, description="The GM accepts what is under review.")


class Cancel(_Request):
    """The GM drops an open action, or an outcome of which nothing has been written."""

    type: Literal["cancel"]
    action: Id


class Acknowledge(_Request):
    type: Literal["acknowledge"]
    outcome: Id


class Undo(_Revising):
    type: Literal["undo"]
    action: Id = Field(description="A new id, for the undo itself.")
    outcome: Id
    context: dict[str, Scalar] = Field(default_factory=dict, max_length=20)


class Amend(_Revising):
    """Reopens an applied outcome for review, with the same dice. Accepting replaces it."""

    type: Literal["amend"]
    action: Id = Field(description="A new id, for the correction.")
    outcome: Id


class GetDetail(_Request):
    """Asks for the GM's version of an outcome's card."""

    type: Literal["get_detail"]
    outcome: Id


class GetRehearsal(_OnScene):
    """Starts fighting the scene many times, in place of the table's last rehearsal.

    It changes nothing and is not journaled. Follow it with `get_progress`, or it stops.
    """

    type: Literal["get_rehearsal"]
    settings: Settings
    fights: int = Field(default=500, ge=1, le=5000, description="For each column.")
    seed: str = Field(default="0", max_length=100)
    tactics: Tactics = Field(default="careful", description="Of tokens with none of their own.")
    rounds: int = Field(default=20, ge=1, le=100, description="After this many it is a draw.")
    shuffle: bool = Field(default=False, description="The turn order, even with a combat running.")
    answers: dict[str, Given] = Field(
        default_factory=dict, max_length=2000, description="To what was `missing`, by key."
    )
    what_ifs: tuple[WhatIf, ...] = Field(
        default=(),
        max_length=MOST_WHAT_IFS,
        description="A column each, after the scene as it stands.",
    )
    tune: Goal | None = Field(default=None, description="Searched for after the columns' fights.")


class GetProgress(_Request):
    """Answered once there is news of the rehearsal, or within a few seconds."""

    type: Literal["get_progress"]
    rehearsal: Id
    stop: bool = False


class GetRehearsedFight(_Request):
    type: Literal["get_rehearsed_fight"]
    rehearsal: Id
    column: int = Field(default=0, ge=0)
    number: int = Field(default=0, ge=0, le=1_000_000)


class GetRecap(_OnScene):
    """Sums up one combat on the snapshot's scene, from its outcomes as they now stand."""

    type: Literal["get_recap"]
    settings: Settings
    combat: str = Field(max_length=128, description="Its id, as the snapshots' clocks gave it.")
    public: dict[str, Scalar] = Field(
        default_factory=dict,
        max_length=20,
        description="Players' recap skips an action whose `context` has another value for a key.",
    )


#: Only the lease's holder may send these.
Changing = Act | Proceed | Cancel | Acknowledge | Undo | Amend | ListPending
_OnRules = GetCatalog | GetArmory | GetStatLine | GetPreview | GetOddsByRange | GetNextTurn
_OnFiles = ReadArmory | ReadScenario | ReadPlayback | ReadMap | GetScenarioFile
_OnRehearsals = GetRehearsal | GetProgress | GetRehearsedFight
#: These are answered out of turn, so that the requests behind them need not wait.
SlowQuery = _OnRules | _OnFiles | _OnRehearsals | GetRecap | GetPlans
Request = Annotated[
    Hello | CheckLease | GetDetail | Changing | SlowQuery, Field(discriminator="type")
]
