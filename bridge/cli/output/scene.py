"""Draws where the tokens of a scene stand: hit points and statuses."""

from rich import box
from rich.table import Table

from bridge.cli.output.screen import shown
from rules.core.scene.snapshot import Snapshot
from rules.core.text import text
from rules.engine.registry import find_ruleset


def draw_scene(snapshot: Snapshot, ruleset: str, gm: bool = True) -> Table:
    """Lists the tokens. Players see only the players' characters."""
    label = find_ruleset(ruleset).status_label
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column(shown(text("terminal.token")), overflow="fold")
    table.add_column(shown(text(f"{ruleset}.sheet.hp")), justify="right")
    table.add_column(shown(text("terminal.statuses")))
    for token in snapshot.tokens:
        if gm or token.player:
            listed = shown(text("terminal.list", items=[*map(label, token.statuses)]), "red")
            table.add_row(shown(token.name or token.id), str(token.sheet.get("hp", "")), listed)
    return table
