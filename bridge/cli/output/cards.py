"""Draws a card, as `bridge.secrets.audience` has worded it for one audience."""

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text as Styled

from bridge.cli.output.screen import shown
from bridge.protocol.cards import Card, CardLine, CardRoll
from rules.core.text import Text, dice, text

WIDTH = 80
_TONES = {"hit": "bold green", "miss": "bold", "alert": "bold red", None: "bold"}
_KINDS = {"note": "dim", "ruling": "magenta"}


def draw_card(card: Card) -> RenderableType:
    rows = Table.grid(padding=(0, 1))
    rows.add_column(style="cyan", min_width=3)
    rows.add_column(overflow="fold")
    for line in card.lines:
        rows.add_row(shown(line.rule), _line(line))
    ruled = shown(text("terminal.ruled"), "magenta") if card.ruled else None
    heading = shown(card.title, "bold underline")
    return Panel(Group(heading, rows), subtitle=ruled, subtitle_align="right", width=WIDTH)


def draw_refusal(rule: str, why: Text) -> RenderableType:
    words = text("terminal.refused_by" if rule else "terminal.refused", rule=rule, why=why)
    return Panel(shown(words), border_style="yellow", width=WIDTH)


def _line(line: CardLine) -> Styled:
    style = _TONES[line.tone] if line.kind == "result" else _KINDS.get(line.kind, "")
    words = shown(line.text, style)
    if line.value is not None:
        words = Styled.assemble((f"{line.value:+} ", "green" if line.value > 0 else "red"), words)
    return Styled.assemble(words, "\n", _roll(line.roll)) if line.roll else words


def _roll(roll: CardRoll) -> Styled:
    """Draws a roll. A die that counts is in brackets, so that it shows without color too."""
    words = Styled.assemble("  ", shown(dice(len(roll.faces), roll.sides), "dim"))
    for face, counted in zip(roll.faces, roll.counted, strict=True):
        words.append(f" [{face}]" if counted else f" {face}", "bold yellow" if counted else "dim")
    if roll.bonus:
        words.append(f" {roll.bonus:+}")
    if roll.total is not None and (roll.bonus or len(roll.faces) > 1 or roll.tally == "count"):
        words.append(f" → {roll.total}", "bold")
    return words
