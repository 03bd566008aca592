"""`sidearm armory`: checks a table's homebrew, and gives it a file to start from."""

import json
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from bridge.i18n.console import cli_text, language

if TYPE_CHECKING:
    from bridge.armory.writing import Sections


def register(app: typer.Typer) -> None:
    group = typer.Typer(help=cli_text("armory.help"), no_args_is_help=True)
    app.add_typer(group, name="armory")
    ruleset_option = typer.Option(help=cli_text("armory.help.ruleset"))
    file_argument = typer.Argument(help=cli_text("armory.help.file"))

    @group.command(help=cli_text("armory.help.show"))
    def show(
        ruleset: Annotated[str, ruleset_option],
        file: Annotated[Path | None, file_argument] = None,
        as_json: Annotated[bool, typer.Option("--json", help=cli_text("armory.help.json"))] = False,
        ammo: Annotated[bool, typer.Option("--ammo", help=cli_text("armory.help.ammo"))] = False,
    ) -> None:
        sections = _read(ruleset, file)
        if as_json:
            entries = sections["ammo" if ammo else "weapons"]
            print(json.dumps(entries, indent=2, ensure_ascii=sys.stdout.encoding != "utf-8"))
            return
        for section in ["ammo"] if ammo else sections:
            if sections[section] or ammo:
                _print_table(cli_text(f"armory.section.{section}"), sections[section])

    @group.command(help=cli_text("armory.help.export"))
    def export(
        ruleset: Annotated[str, ruleset_option],
        file: Annotated[Path | None, file_argument] = None,
        output: Annotated[
            Path | None, typer.Option("--output", "-o", help=cli_text("armory.help.output"))
        ] = None,
        form: Annotated[
            Literal["csv", "toml"] | None,
            typer.Option("--format", help=cli_text("armory.help.format")),
        ] = None,
    ) -> None:
        from bridge.armory.writing import as_csv, as_toml
        from rules.engine.registry import find_ruleset

        rules, sections = find_ruleset(ruleset.lower()), _read(ruleset, file)
        toml = form == "toml" or (not form and output and output.suffix.lower() == ".toml")
        data = as_toml(rules, sections) if toml else as_csv(sections, language())
        if output is None:
            sys.stdout.buffer.write(data)
        elif output.exists():
            sys.exit(cli_text("armory.exists", path=output))
        else:
            output.write_bytes(data)
            print(cli_text("armory.written", path=output))


def _read(ruleset: str, file: Path | None) -> "Sections":
    from bridge.armory.reading import MAX_BYTES, read_file
    from bridge.armory.writing import spelled_out
    from bridge.i18n.render import render
    from rules.engine.registry import find_ruleset

    rules = find_ruleset(ruleset.lower())
    if file is None:
        return spelled_out(rules, None, language())
    with file.open("rb") as stream:
        reading = read_file(rules, stream.read(MAX_BYTES + 1), file.name)
    for note in reading.notes:
        print(render(note, language()), file=sys.stderr)
    return spelled_out(rules, reading.armory, language())


def _print_table(title: str, entries: dict[str, dict[str, Any]]) -> None:
    """Prints a column for each key that some entry has, titled as a file would title it."""
    from rich.cells import cell_len, set_cell_size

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
