"""One rehearsal: its columns are fought in batches, and its figures sharpen as they come in."""

import asyncio
import math
import os
import pickle
import secrets
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from bridge.protocol.rehearsals import Column, State, Tuning
from bridge.queries import workers
from bridge.queries.rehearsals import batches, saving
from rules.core.errors import RulesError, unknown
from rules.core.outcome.questions import Question
from rules.core.text import text
from rules.engine.rehearsal import Advice, Figures, Goal, Kind, Search, Setup, Totals, WhatIf

#: Short enough that figures keep moving and that stopping is prompt.
_BATCH_SECONDS = 0.3
#: A party that takes no care gets this share of the fights, and at least this many if there are.
_CARELESS_SHARE, _CARELESS_FIGHTS = 0.25, 40


@dataclass(eq=False)
class _Column:
    setup: Setup
    packed: bytes
    prepared: batches.Prepared
    wanted: int = 0
    careless: bool = False
    tally: Totals = field(default_factory=Totals)
    #: How many of its fights have been handed to workers.
    begun: int = 0

    def figures(self) -> Figures:
        return self.tally.figures(self.prepared.lineup)

    def shown(self) -> Column:
        changes = self.prepared.changes
        return Column(what_if=self.setup.what_if, changes=changes, figures=self.figures())


class Run:
    def __init__(
        self, setup: Setup, fights: int, changed: Callable[[], None], last: "Run | None" = None
    ) -> None:
        """`changed` is called at any news. Fights of the same scene in `last` are kept."""
        self._setup, self._fights, self._changed = setup, fights, changed
        #: Every column, and those among them of the scene and its what-ifs.
        self._columns: list[_Column] = []
        self._versions: list[_Column] = []
        self._careless: _Column | None = None
        self._goal: Goal | None = None
        #: By count, in the order in which tuning tried them.
        self._tried: dict[int, _Column] = {}
        self._advice: Advice | None = None
        self._last = last if last and last._setup == setup else None
        if last:
            last._last = None
        self.id = secrets.token_hex(8)
        self.state: State = "running"
        self.failure: Exception | None = None
        self.kinds: tuple[Kind, ...] = ()
        self.missing: tuple[Question, ...] = ()

    def columns(self) -> tuple[Column, ...]:
        return tuple(column.shown() for column in self._versions)

    def careless(self) -> Figures | None:
        return self._careless.figures() if self._careless else None

    def tuning(self) -> Tuning | None:
        if not self._goal:
            return None
        tried = {str(count): self._tried[count].shown() for count in sorted(self._tried)}
        return Tuning(band=self._goal.band, tried=tried, advice=self._advice)

    def fought_and_wanted(self) -> tuple[int, int]:
        columns = self._columns
        return sum(one.tally.fights for one in columns), sum(one.wanted for one in columns)

    async def saved_fight(self, column: int, number: int) -> str | None:
        """Writes one fight as a scenario, or returns None if there is no such column."""
        if self.state == "missing" or column >= len(self._versions):
            return None
        chosen = self._versions[column]
        names = {token.id: token.name for token in chosen.prepared.lineup.tokens}
        return await workers.run(saving.saved_fight, chosen.packed, number, names)

    async def prepare(self, what_ifs: Sequence[WhatIf], goal: Goal | None = None) -> None:
        """Adds a column for the scene and one for each what-if. Raises if any cannot be fought."""
        self._versions = [scene := await self._add(WhatIf(), self._fights)]
        self.kinds, self._goal = scene.prepared.kinds, goal
        if goal and self._kind(goal).side == scene.prepared.lineup.party:
            raise RulesError(text("rehearsal.error.own_side", name=self._kind(goal).name))
        self._lacks(scene.prepared.missing)
        for what_if in () if self.missing else what_ifs:
            self._versions.append(await self._add(what_if, self._fights))
        if scene.prepared.careful and scene.wanted:
            fewer = max(math.ceil(self._fights * _CARELESS_SHARE), _CARELESS_FIGHTS)
            self._careless = _Column(scene.setup, scene.packed, scene.prepared, careless=True)
            self._enter(self._careless, min(fewer, self._fights))

    async def fight(self, cores: int | None = None) -> None:
        cores = cores or os.cpu_count() or 1
        await self._fight_all(cores)
        if self._goal and self.state == "running":
            await self._tune(self._goal, cores)
        self.end("done")

    def end(self, state: State) -> None:
        if self.state == "running":
            self.state = state
            self._changed()

    async def _add(self, what_if: WhatIf, fights: int) -> _Column:
        setup = self._setup.but(what_if=what_if)
        if alike := self._earlier(what_if):
            packed, prepared = alike[0].packed, alike[0].prepared
        else:
            packed = await asyncio.to_thread(pickle.dumps, setup)
            prepared = await workers.run(batches.prepare, packed, not self._columns)
        self._enter(column := _Column(setup, packed, prepared), fights)
        return column

    def _enter(self, column: _Column, fights: int) -> None:
        """Enters a column for its fights, less those that the last rehearsal has finished."""
        column.wanted = 0 if column.prepared.lineup.over else fights
        self._columns.append(column)
        for earlier in self._earlier(column.setup.what_if):
            # An earlier column with an unfinished batch has a gap in its fights, and is no use.
            usable = earlier.begun == earlier.tally.fights and earlier.careless == column.careless
            if usable and column.begun < earlier.begun <= fights:
                column.tally, column.begun = deepcopy(earlier.tally), earlier.begun

    def _earlier(self, what_if: WhatIf) -> list[_Column]:
        columns = self._last._columns if self._last else ()
        return [column for column in columns if column.setup.what_if == what_if]

    def _lacks(self, missing: tuple[Question, ...]) -> None:
        if missing:
            self.missing = missing
            self.end("missing")

    async def _fight_all(self, cores: int) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(cores):
                    group.create_task(self._keep_fighting())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _keep_fighting(self) -> None:
        """Hands batches to one worker, each for the column that is furthest behind."""
        size = 1
        while self.state == "running":
            unfinished = (column for column in self._columns if column.begun < column.wanted)
            if (column := min(unfinished, key=_share_begun, default=None)) is None:
                return
            numbers = range(column.begun, min(column.begun + size, column.wanted))
            column.begun = numbers.stop
            work = column.packed, numbers, column.careless
            batch = await workers.run(batches.fight, *work, share=workers.FIGHTS)
            column.tally.add(batch.tally)
            self._lacks(batch.missing)
            self._changed()
            fitting = int(len(numbers) * _BATCH_SECONDS / max(batch.seconds, 1e-3))
            size = max(min(fitting, size * 4), 1)

    def _kind(self, goal: Goal) -> Kind:
        kinds = {token: kind for kind in self.kinds for token in kind.everyone}
        if goal.kind not in kinds:
            raise unknown(text("core.rehearsal.what.fighter"), goal.kind, kinds)
        return kinds[goal.kind]

    async def _tune(self, goal: Goal, cores: int) -> None:
        last, scene, kind = self._last, self._versions[0], self._kind(goal)
        if last and last._advice and (last._goal, last._fights) == (goal, self._fights):
            self._tried, self._advice = last._tried, last._advice
            return
        self._tried = tried = {len(kind.tokens): scene}
        takes_part = any(token not in scene.prepared.lineup.idle for token in kind.tokens)
        most = await workers.run(batches.most_of, scene.packed, kind) if takes_part else 0
        search = Search(goal.band, most, self._fights)
        while self.state == "running":
            figures = {count: column.figures() for count, column in tried.items()}
            if not (trial := search.next_trial(figures)):
                self._advice = search.advice(figures)
                return
            count, fights = trial
            if count in tried:
                tried[count].wanted = fights
            else:
                tried[count] = await self._add(WhatIf(counts={goal.kind: count}), fights)
            await self._fight_all(cores)


def _share_begun(column: _Column) -> float:
    return column.begun / column.wanted
