"""One rehearsal: its columns are fought in batches, and its figures sharpen as they come in."""

import asyncio
import os
import pickle
import secrets
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from bridge.protocol.rehearsals import Column, Fair, State
from bridge.queries import workers
from bridge.queries.rehearsals import batches, saving
from rules.core.errors import unknown
from rules.core.outcome.questions import Question
from rules.core.text import text
from rules.engine.rehearsal import Kind, Setup, Totals, WhatIf
from rules.engine.rehearsal.kinds import MOST_OF_A_KIND, MOST_TOKENS

#: Short enough that figures keep moving and that stopping is prompt.
_BATCH_SECONDS = 0.3
#: The most fights for each count that "make it fair" tries.
_FAIR_FIGHTS = 120


@dataclass(eq=False)
class _Column:
    setup: Setup
    packed: bytes
    prepared: batches.Prepared
    wanted: int
    tally: Totals = field(default_factory=Totals)
    #: How many of its fights have been handed to workers.
    begun: int = 0


class Run:
    def __init__(
        self, setup: Setup, fights: int, changed: Callable[[], None], last: "Run | None" = None
    ) -> None:
        """`changed` is called at any news. Fights of the same scene in `last` are kept."""
        self._setup, self._fights, self._changed = setup, fights, changed
        self._columns: list[_Column] = []
        self._earlier: list[_Column] = last._columns if last else []
        self.id = secrets.token_hex(8)
        self.state: State = "running"
        self.failure: Exception | None = None
        self.kinds: tuple[Kind, ...] = ()
        self.missing: tuple[Question, ...] = ()
        #: The column that comes nearest to the chance that was asked for.
        self.fair: int | None = None

    def columns(self) -> tuple[Column, ...]:
        return tuple(
            Column(
                what_if=each.setup.what_if,
                figures=each.tally.figures(each.prepared.tokens, each.prepared.idle),
            )
            for each in self._columns
        )

    def fought(self) -> int:
        return sum(column.tally.fights for column in self._columns)

    async def saved_fight(self, column: int, number: int) -> str | None:
        """Writes one fight as a scenario, or returns None if there is no such column."""
        if self.state == "missing" or column >= len(self._columns):
            return None
        chosen = self._columns[column]
        names = {token.id: token.name for token in chosen.prepared.tokens}
        return await workers.run(saving.saved_fight, chosen.packed, number, names)

    async def prepare(self, what_ifs: Sequence[WhatIf]) -> None:
        """Adds a column for the scene and one for each what-if. Raises if any cannot be fought."""
        for what_if in (WhatIf(), *what_ifs):
            await self._add(what_if, self._fights)

    async def fight(self, fair: Fair | None = None, cores: int | None = None) -> None:
        cores = cores or os.cpu_count() or 1
        await self._fight_all(cores)
        if fair:
            await self._find_fair(fair, cores)
        self.end("done")

    def end(self, state: State) -> None:
        if self.state == "running":
            self.state = state
            self._changed()

    async def _add(self, what_if: WhatIf, fights: int) -> _Column:
        setup, first = self._setup.model_copy(update={"what_if": what_if}), not self._columns
        alike = [column for column in self._earlier if column.setup == setup]
        if alike:
            packed, prepared = alike[0].packed, alike[0].prepared
        else:
            packed = await asyncio.to_thread(pickle.dumps, setup)
            prepared = await workers.run(batches.prepare, packed, first)
        if first:
            self.kinds = prepared.kinds
        self._columns.append(column := _Column(setup, packed, prepared, fights))
        for earlier in alike:
            # An earlier column with an unfinished batch has a gap in its fights, and is no use.
            if column.begun < earlier.begun == earlier.tally.fights <= fights:
                column.tally, column.begun = deepcopy(earlier.tally), earlier.begun
        self._lacks(prepared.missing)
        return column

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
            if (column := min(unfinished, key=lambda column: column.begun, default=None)) is None:
                return
            numbers = range(column.begun, min(column.begun + size, column.wanted))
            column.begun = numbers.stop
            batch = await workers.run(batches.fight, column.packed, numbers, share=workers.FIGHTS)
            column.tally.add(batch.tally)
            self._lacks(batch.missing)
            self._changed()
            fitting = int(len(numbers) * _BATCH_SECONDS / max(batch.seconds, 1e-3))
            size = max(min(fitting, size * 4), 1)

    async def _find_fair(self, fair: Fair, cores: int) -> None:
        """Bisects the count, assuming that more tokens of a kind never hurt their own side."""
        first = self._columns[0]
        kind = next((kind for kind in self.kinds if fair.kind in kind.everyone), None)
        sides = {token.side for token in first.prepared.tokens}
        if kind is None or fair.side not in sides:
            wrong = fair.side if kind else fair.kind
            raise unknown(text("core.rehearsal.what.fighter"), wrong, [*sides])
        count = len(kind.tokens)
        low, high = 1, min(MOST_OF_A_KIND, MOST_TOKENS - len(first.prepared.tokens) + count)
        column, off_by = first, {}
        while self.state == "running":
            chance = column.tally.wins[fair.side] / column.tally.fights
            off_by[self._columns.index(column)] = abs(chance - fair.chance)
            if (chance > fair.chance) != (kind.side == fair.side):
                low = count + 1
            else:
                high = count - 1
            if low > high or not kind.tokens:  # With all of them down there is none to copy.
                self.fair = min(off_by, key=off_by.__getitem__)
                return
            count = min((low + high) // 2, count * 2)  # Crowds are slow, so it grows by steps.
            what_if = WhatIf(counts={fair.kind: count})
            column = await self._add(what_if, min(self._fights, _FAIR_FIGHTS))
            await self._fight_all(cores)
