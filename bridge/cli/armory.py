"""`sidearm armory`: checks a table's homebrew, and gives it a file to start from."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any, Literal

import typer
from rich.cells import cell_len, set_cell_size

from bridge.armory.reading import MAX_BYTES, read_file
from bridge.armory.writing import Sections, as_csv, as_toml, spelled_out
from bridge.cli.new_file import announced_file
from bridge.cli.options import argument, flag, option
from bridge.i18n.console import cli_text, language
from bridge.i18n.render import in_words
from rules.engine.registry import AnyRuleset, find_ruleset

armory = typer.Typer(no_args_is_help=True)


@armory.command(help=cli_text("armory.help.show"))
def show(
    ruleset: str = option("armory.help.ruleset", default=...),
    file: Path | None = argument("armory.help.file", None),
    as_json: bool = flag("armory.help.json", "--json"),
    ammo: bool = flag("armory.help.ammo", "--ammo"),
) -> None:
    sections = _read(find_ruleset(ruleset.lower()), file)
    if as_json:
        entries = sections["ammo" if ammo else "weapons"]
        print(json.dumps(entries, indent=2, ensure_ascii=sys.stdout.encoding != "utf-8"))
        return
    for section in ["ammo"] if ammo else sections:
        if sections[section] or ammo:
            _print_table(cli_text(f"armory.section.{section}"), sections[section])


@armory.command(help=cli_text("armory.help.export"))
def export(
    ruleset: str = option("armory.help.ruleset", default=...),
    file: Path | None = argument("armory.help.file", None),
    output: Path | None = option("armory.help.output", "--output", "-o"),
    form: Literal["csv", "toml"] | None = option("armory.help.format", "--format"),
) -> None:
    rules = find_ruleset(ruleset.lower())
    sections = _read(rules, file)
    toml = form == "toml" if form else output and output.suffix.lower() == ".toml"
    data = as_toml(rules, sections) if toml else as_csv(sections, language())
    if output is None:
        sys.stdout.buffer.write(data)
    else:
        with announced_file(output) as stream:
            stream.buffer.write(data)


def _read(rules: AnyRuleset, file: Path | None) -> Sections:
    if file is None:
        return spelled_out(rules, None, language())
    with file.open("rb") as stream:
        reading = read_file(rules, stream.read(MAX_BYTES + 1), file.name)
    for note in reading.notes:
        print(in_words(note), file=sys.stderr)
    return spelled_out(rules, reading.armory, language())


def _print_table(title: str, entries: dict[str, dict[str, Any]]) -> None:
    """Prints a column for each key that some entry has, titled as a file would title it."""
    keys = dict.fromkeys(key for one in entries.values() for key in one if one[key] is not None)
    columns = [["id", *entries], *([k, *(_shown(e[k]) for e in entries.values())] for k in keys)]
    sized = ((column, max(map(cell_len, column)) + 2) for column in columns)
    ids, *rest = ([set_cell_size(cell, width) for cell in column] for column, width in sized)
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    print(f"{title}: {len(entries)}\n")
    # What is too wide for the window continues in another table below.
    while rest:
        part = [ids, rest.pop(0)]
        while rest and sum(cell_len(column[0]) for column in (*part, rest[0])) <= room:
            part.append(rest.pop(0))
        print(*("".join(row).rstrip() for row in zip(*part, strict=True)), "", sep="\n")


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return cli_text("armory.yes" if value else "armory.no")
    if isinstance(value, float):
        return f"{value:.10g} m".replace(".", "." if language() == "en" else ",")
    return "" if value is None else str(value)
