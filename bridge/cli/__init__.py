"""The `sidearm` command.

Each command's module has a `register(app)` and is listed in `_COMMANDS`. They are all imported at
every start, so they import anything heavy inside the command's function.
"""

import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from bridge import __version__
from bridge.i18n.console import cli_text, prepare_console
from bridge.i18n.locale import LANGUAGES, language, language_of

_COMMANDS = "armory demo doctor journal module odds play rehearse schema serve tables"


def build_app() -> typer.Typer:
    """Imports the commands. Choose the language first: their help is worded as they load."""
    app = typer.Typer(
        help=cli_text("cli.help"),
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
    )

    @app.callback(invoke_without_command=True)
    def options(
        # Only for the help: `take_language` has already acted on it.
        lang: Annotated[
            str | None, typer.Option(help=cli_text("cli.help.lang"), metavar="|".join(LANGUAGES))
        ] = None,
        version: Annotated[
            bool, typer.Option("--version", help=cli_text("cli.help.version"))
        ] = False,
    ) -> None:
        if version:
            print(f"sidearm {__version__}")
            raise typer.Exit

    for name in _COMMANDS.split():
        import_module(f"bridge.cli.{name}").register(app)
    return app


def choose_language(name: str) -> None:
    if language_of(name) == "en" and not name.lower().startswith("en"):
        sys.exit(cli_text("cli.unknown_language", name=name, known=", ".join(LANGUAGES)))
    os.environ["SIDEARM_LANG"] = language_of(name)


def take_language(arguments: list[str]) -> list[str]:
    """Acts on `--lang` wherever it stands, before any help text is chosen. Returns the rest."""
    rest: list[str] = []
    stream = iter(arguments)
    for argument in stream:
        flag, _, name = argument.partition("=")
        if argument == "--":
            rest += [argument, *stream]
        elif flag == "--lang":
            choose_language(name or next(stream, ""))
        else:
            rest.append(argument)
    return rest


def explain(error: Exception) -> str | None:
    """Words a failure as one line, or returns None if it is a bug in Sidearm."""
    from bridge.i18n.render import render
    from rules.core.text import Text

    if isinstance(cause := getattr(error, "text", None), Text):
        return render(cause, language())
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return None


def main() -> None:
    prepare_console()
    arguments = take_language(sys.argv[1:])
    try:
        build_app()(arguments, prog_name="sidearm")
    except Exception as error:
        if (line := explain(error)) is None:
            raise
        sys.exit(line)
