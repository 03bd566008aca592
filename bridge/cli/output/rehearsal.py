"""A rehearsal's progress bar, verdict and charts."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text as Styled

from bridge.cli.output.odds import bar, half_up, percent
from bridge.cli.output.screen import open_console, say, shown
from bridge.protocol.rehearsals import Column, Tuning
from bridge.queries.rehearsals.run import Run
from bridge.scenarios.squares import plain
from rules.core.text import Text, text
from rules.engine.rehearsal import Figures, Goal

_WIDE = 30


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Shows a progress bar on standard error, if that is a terminal, from the first news on."""
    console, columns = open_console(stderr=True), (BarColumn(), MofNCompleteColumn())
    quiet = not console.is_terminal
    progress = Progress(
        *columns, TimeRemainingColumn(), console=console, transient=True, disable=quiet
    )
    task = progress.add_task("", total=None)

    def show(done: int, wanted: int) -> None:
        progress.start()
        progress.update(task, completed=done, total=wanted)

    try:
        yield show
    finally:
        progress.stop()


def print_idle(run: Run) -> None:
    for idle in run.columns()[0].figures.idle.values():
        say(text(f"rehearsal.idle.{idle.why}", who=idle.name), "yellow")


def print_rehearsal(run: Run, goal: Goal | None, rounds: int) -> None:
    names = {token: kind.name for kind in run.kinds for token in kind.everyone}
    scene, *what_ifs = run.columns()
    figures = scene.figures
    say(text(f"rehearsal.verdict.{figures.verdict}", side=figures.party), "bold")
    rows: list[tuple[Text | str, Figures]] = [(text("rehearsal.as_it_stands"), figures)]
    if careless := run.careless():
        rows.append((text("rehearsal.careless"), careless))
    rows += [(_label(column, names), column.figures) for column in what_ifs]
    if any(figures.fights for _, figures in rows):
        open_console().print(_risks(rows), "", sep="\n")
    if figures.fights:
        _print_charts(figures)
    for column in what_ifs:
        if column.figures.fights:
            say(text("core.literal", words=_label(column, names)), "bold underline")
            _print_charts(column.figures)
    if any(figures.fights for _, figures in rows):
        say(text("rehearsal.not_played", rounds=rounds), "dim")
    if goal and (tuning := run.tuning()):
        _print_tuning(tuning, names[goal.kind])


def _label(column: Column, names: dict[str, str]) -> str:
    counts = (f"{names[token]} ×{count}" for token, count in column.what_if.counts.items())
    weapons = (f"{names[token]}: {weapon}" for token, weapon in column.what_if.weapons.items())
    return ", ".join([*counts, *weapons])


def _risks(rows: Iterable[tuple[Text | str, Figures]]) -> Table:
    """Lists each version's verdict, with the two shares of the players' side that decide it."""
    table = Table("", box=None, pad_edge=False)
    for heading in ("difficulty", "loses", "somebody_drops", "fights"):
        justify: Literal["left", "right"] = "left" if heading == "difficulty" else "right"
        table.add_column(shown(text(f"rehearsal.column.{heading}")), justify=justify)
    for label, figures in rows:
        shares = figures.rounded.loses, figures.rounded.any_down
        cells = (percent(share if figures.fights else None) for share in shares)
        band = shown(text(f"rehearsal.band.{figures.verdict}"))
        table.add_row(shown(label), band, *cells, str(figures.fights))
    return table


def _print_tuning(tuning: Tuning, name: str) -> None:
    advice, tried = tuning.advice, tuning.tried
    assert advice
    open_console().print()
    if advice.fit not in ("early", "none"):
        fought = ((f"{name} ×{n}", one.figures) for n, one in tried.items() if one.figures.fights)
        open_console().print(_risks(fought))
    who, band = f"{name} ×{advice.count}", text(f"rehearsal.band.{tuning.band}")
    say(text(f"rehearsal.fit.{advice.fit}", who=who, band=band), "bold")
    changes = tried[str(advice.count)].changes
    if changes.added:
        squares = ", ".join(str([*map(plain, copy.at)]) for copy in changes.added)
        say(text("rehearsal.add", name=changes.added[0].of, squares=squares))
    if changes.removed:
        say(text("rehearsal.remove", names=", ".join(changes.removed)))


def _print_charts(figures: Figures) -> None:
    say(text("rehearsal.wins", count=figures.fights), "bold")
    open_console().print(_wins(figures), "", sep="\n")
    say(text("rehearsal.any_down"), "bold")
    open_console().print(_any_down(figures), "", sep="\n")
    say(text("rehearsal.length", rounds=_tenths(figures.rounds)), "bold")
    open_console().print(_lengths(figures), "", _tokens(figures), "", sep="\n")


def _tenths(number: float) -> float:
    return half_up(number * 10) / 10


def _long_bar(share: float) -> Styled:
    return Styled(("█" * round(share * _WIDE)).ljust(_WIDE), "green")


def _chart() -> Table:
    chart = Table.grid(padding=(0, 1))
    for justify in ("left", "left", "right", "left"):
        chart.add_column(justify=justify)
    return chart


def _wins(figures: Figures) -> Table:
    chart, rounded = _chart(), figures.rounded
    for side, share in rounded.wins.items():
        margin = f"± {math.ceil(100 * figures.margins[side])}%"
        chart.add_row(shown(side), _long_bar(share), percent(share), margin)
    chart.add_row(shown(text("rehearsal.draws")), _long_bar(rounded.draws), percent(rounded.draws))
    return chart


def _any_down(figures: Figures) -> Table:
    chart = _chart()
    for side, share in figures.any_down.items():
        chart.add_row(shown(side), _long_bar(share), percent(share))
    return chart


def _lengths(figures: Figures) -> Table:
    chart, commonest = _chart(), max(figures.rounded.lengths, default=0) or 1
    for length, share in enumerate(figures.rounded.lengths, 1):
        if share:
            chart.add_row(str(length), _long_bar(share / commonest), percent(share))
    return chart


def _tokens(figures: Figures) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in ("token", "side", "down", "dead", "damage", "ammunition"):
        number = heading in ("damage", "ammunition")
        table.add_column(shown(text(f"rehearsal.{heading}")), justify="right" if number else "left")
    for token in figures.tokens.values():
        # Some rules do not count a weapon's ammunition, and 0 would say that it was never fired.
        spent = _tenths(token.ammunition) if token.ammunition else "–"
        averages = (text("core.literal", words=n) for n in (_tenths(token.damage), spent))
        names = map(shown, (token.name, token.side))
        table.add_row(*names, bar(token.down), bar(token.dead), *map(shown, averages))
    return table
