"""Draws odds: fire modes side by side, and weapons by range."""

import math
from collections.abc import Callable, Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text as Styled

from bridge.cli.output.screen import shown
from bridge.tools.odds.by_range import WeaponRow
from rules.core.odds import Odds
from rules.core.text import Text, meters, text
from rules.engine.preview.choices import ModePreview, Prospect

BAR = 5
#: The most rows that a damage distribution takes.
BUCKETS = 12
_NOTHING = "–"


def half_up(number: float) -> int:
    """Rounds as the module's windows do. Python's `round` takes a half to the even side."""
    return math.floor(number + 0.5)


def percent(chance: float | None) -> str:
    """Writes a chance as a percentage. Only what is certain reads 0% or 100%."""
    if chance is None:
        return _NOTHING
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{half_up(chance * 100)}%"


def bar(chance: float | None) -> Styled:
    halves = round((chance or 0) * BAR * 2)
    filled = "█" * (halves // 2) + "▌" * (halves % 2)
    return Styled.assemble((filled.ljust(BAR), "green"), percent(chance).rjust(5))


def _number(value: float | None) -> Styled:
    return shown(_NOTHING if value is None else text("terminal.number", value=round(value, 1)))


_ROWS: dict[str, Callable[[Odds], Styled]] = {
    "hit": lambda odds: bar(odds.hit),
    "jam": lambda odds: bar(odds.jam),
    "drop": lambda odds: bar(odds.drop),
    "mean": lambda odds: _number(odds.mean),
    "rounds": lambda odds: _number(odds.rounds or None),
}


def draw_modes(modes: Sequence[ModePreview]) -> Iterator[RenderableType]:
    """Draws the usable modes as a table, and then why each other mode cannot be used."""
    usable = [(entry.mode.label, odds) for entry in modes if (odds := entry.prospect.odds)]
    if usable:
        yield _modes_table([label for label, _ in usable], [odds for _, odds in usable])
    for entry in modes:
        if entry.prospect.odds is None:
            why = text("terminal.odds.cannot", mode=entry.mode.label, why=_why(entry.prospect))
            yield shown(why, "yellow")


def _why(prospect: Prospect) -> Text:
    if prospect.refusal:
        return prospect.refusal.text
    if prospect.missing:
        return prospect.missing[0].text
    return text("terminal.odds.unaimed" if prospect.unaimed else "terminal.odds.none")


def _modes_table(labels: Sequence[Text], columns: Sequence[Odds]) -> Table:
    table = Table("", box=box.SIMPLE_HEAD, collapse_padding=True)
    for label in labels:
        table.add_column(shown(label), justify="right", min_width=BAR + 5)
    for key, cell in _ROWS.items():
        if key not in ("jam", "rounds") or any(getattr(odds, key) for odds in columns):
            table.add_row(shown(text(f"terminal.odds.{key}")), *map(cell, columns))
    table.add_section()
    for low, high in _buckets(columns):
        amount = str(low) if low == high else f"{low}–{high}"
        chances = [sum(c for n, c in odds.damage or () if low <= n <= high) for odds in columns]
        heading = shown(text("terminal.odds.damage", amount=amount))
        table.add_row(heading, *(bar(chance) if chance else "" for chance in chances))
    return table


def _buckets(columns: Sequence[Odds]) -> Iterator[tuple[int, int]]:
    """Groups damage into rows. Zero has its own row, and unlikely high amounts share the last."""
    entries = [entry for odds in columns for entry in odds.damage or ()]
    most = max((amount for amount, _ in entries), default=0)
    likely = max((amount for amount, chance in entries if chance >= 0.002), default=0)
    size = max(-(-likely // (BUCKETS - 1)), 1)
    if most:
        yield 0, 0
        for low in range(1, max(likely, 1) + 1, size):
            yield low, most if low + size > likely else low + size - 1


def draw_ranges(distances: Sequence[float], rows: Sequence[WeaponRow]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    table.add_column(overflow="fold")
    for distance in distances:
        table.add_column(shown(meters(distance)), justify="right", min_width=BAR + 5)
    for row in rows:
        table.add_row(shown(row.weapon), *map(_range_cell, row.shots))
    return table


def _range_cell(shot: Prospect | None) -> Styled:
    if shot is None or shot.refusal:
        return shown("✗", "dim")
    if (odds := shot.odds) is None or odds.hit is None:
        return shown(_NOTHING, "dim")
    mean = _number(odds.mean)
    mean.stylize("dim")
    return Styled.assemble(bar(odds.hit), "\n", mean)
