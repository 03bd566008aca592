"""The `sidearm` command. Each of its commands is a function or a group of the same name."""

import os
import sys
from collections.abc import Container
from importlib import import_module

import typer

from bridge import __version__
from bridge.i18n.console import cli_text, prepare_console
from bridge.i18n.locale import LANGUAGES, language_of

_NAMES = "armory demo doctor log module odds pair play rehearse replay schema serve system tables"
#: The commands that have no file of their own name.
_FILES = {"pair": "tables", "system": "module"}


def build_app(arguments: Container[str] = ()) -> typer.Typer:
    """Loads only the commands that `arguments` name, so that `sidearm --help` is quick."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

    @app.callback(invoke_without_command=True, help=cli_text("cli.help"))
    def options(
        # Only for the help: `take_language` has already acted on it.
        lang: str = typer.Option(None, help=cli_text("cli.help.lang"), metavar="|".join(LANGUAGES)),
        version: bool = typer.Option(False, "--version", help=cli_text("cli.help.version")),
    ) -> None:
        if version:
            print(f"sidearm {__version__}")
            raise typer.Exit

    for name in _NAMES.split():
        file, summary = f"bridge.cli.{_FILES.get(name, name)}", cli_text(f"cli.command.{name}")
        command = getattr(import_module(file), name) if name in arguments else lambda: None
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=summary)
        else:
            app.command(name, help=summary)(command)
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
    from bridge.i18n.render import in_words
    from rules.core.text import Text

    if isinstance(cause := getattr(error, "text", None), Text):
        return in_words(cause)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return None


def main() -> None:
    prepare_console()
    arguments = take_language(sys.argv[1:])
    try:
        build_app(arguments)(arguments, prog_name="sidearm")
    except Exception as error:
        if (line := explain(error)) is None:
            raise
        sys.exit(line)
