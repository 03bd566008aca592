"""A rehearsal's progress bar and charts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text as Styled

from bridge.cli.output.odds import bar, percent
from bridge.cli.output.screen import open_console, say, shown
from rules.core.text import text
from rules.engine.rehearsal import Figures

_WIDE = 30


@contextmanager
def progress_bar(fights: int) -> Iterator[Callable[[int], None]]:
    """Shows a progress bar on standard error, if that is a terminal."""
    console, columns = open_console(stderr=True), (BarColumn(), MofNCompleteColumn())
    quiet = not console.is_terminal
    with Progress(
        *columns, TimeRemainingColumn(), console=console, transient=True, disable=quiet
    ) as progress:
        task = progress.add_task("", total=fights)
        yield lambda done: progress.update(task, completed=done)


def print_figures(figures: Figures, rounds: int) -> None:
    for idle in figures.idle.values():
        say(text(f"rehearsal.idle.{idle.why}", who=idle.name), "yellow")
    if figures.verdict == "over":
        say(text("rehearsal.over"), "bold")
        return
    if figures.difficulty:
        say(text(f"rehearsal.difficulty.{figures.difficulty}"), "bold")
    say(text("rehearsal.wins", count=figures.fights), "bold")
    open_console().print(_wins(figures), "", sep="\n")
    say(text("rehearsal.any_down"), "bold")
    open_console().print(_any_down(figures), "", sep="\n")
    say(text("rehearsal.length", rounds=round(figures.rounds, 1)), "bold")
    open_console().print(_lengths(figures), "", _tokens(figures), "", sep="\n")
    say(text("rehearsal.not_played", rounds=rounds), "dim")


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
        margin = f"± {percent(figures.margins[side])}"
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
        averages = (
            text("core.literal", words=round(n, 1)) for n in (token.damage, token.ammunition)
        )
        names = map(shown, (token.name, token.side))
        table.add_row(*names, bar(token.down), bar(token.dead), *map(shown, averages))
    return table
