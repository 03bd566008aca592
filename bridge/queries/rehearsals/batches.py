"""Fights a rehearsal in a worker. Its setup comes pickled, once for all its batches."""

import pickle
import time
from dataclasses import dataclass
from functools import lru_cache

from bridge.secrets.audience import Audience
from rules.core.outcome.questions import NeedsAnswers, Question
from rules.core.text import token_name
from rules.engine.rehearsal import (
    Changes,
    Kind,
    Lineup,
    Rehearsal,
    Setup,
    Totals,
    kinds_of,
    missing_numbers,
    of_everyone,
)
from rules.engine.render import render


@dataclass(frozen=True)
class Prepared:
    #: Its tokens are named as the GM's lists name them.
    lineup: Lineup
    changes: Changes
    #: Whether anybody on the players' side takes care.
    careful: bool
    kinds: tuple[Kind, ...]
    missing: tuple[Question, ...]


@dataclass(frozen=True)
class Batch:
    tally: Totals
    seconds: float
    missing: tuple[Question, ...] = ()


@lru_cache(maxsize=6)
def rehearsal_of(packed: bytes) -> Rehearsal:
    """Unpacks a rehearsal, and keeps it between batches with the odds and paths it has found."""
    setup: Setup = pickle.loads(packed)
    return Rehearsal(setup)


def prepare(packed: bytes, look_for_missing: bool) -> Prepared:
    """Names the fighters, sorts them into kinds, and finds the numbers that their sheets lack."""
    rehearsal = rehearsal_of(packed)
    setup, scene = rehearsal.setup, rehearsal.version.cast
    own = {token.id for token in setup.snapshot.tokens}
    copies = (token for token in scene.tokens if token.id not in own)
    everyone = setup.snapshot.model_copy(update={"tokens": (*setup.snapshot.tokens, *copies)})
    gm = Audience(everyone, gm=True)
    names = {token.id: render(gm.text(token_name(token.id))) for token in scene.tokens}
    tokens = tuple(token.but(name=names[token.id]) for token in scene.tokens)
    looks = look_for_missing and not rehearsal.lineup.over
    missing = missing_numbers(setup, rehearsal) if looks else []
    return Prepared(
        lineup=rehearsal.lineup._replace(tokens=tokens),
        changes=rehearsal.version.changes,
        careful=bool(rehearsal.careful),
        kinds=tuple(kinds_of(scene, setup.settings)),
        missing=tuple(map(gm.with_names, missing)),
    )


def most_of(packed: bytes, kind: Kind) -> int:
    return rehearsal_of(packed).version.most_of(kind)


def fight(packed: bytes, numbers: range, careless: bool) -> Batch:
    rehearsal, start = rehearsal_of(packed), time.monotonic()
    try:
        return Batch(rehearsal.tally(numbers, careless), time.monotonic() - start)
    except NeedsAnswers as needed:
        gm, asked = Audience(rehearsal.snapshot, gm=True), of_everyone(rehearsal.setup, needed)
        return Batch(Totals(), 0, tuple(map(gm.with_names, asked.values())))
