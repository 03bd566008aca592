"""`sidearm schema`: the wire protocol, for whoever writes another client."""

import json

import typer

from bridge.i18n.console import cli_text


def register(app: typer.Typer) -> None:
    @app.command(help=cli_text("serve.help.schema"))
    def schema() -> None:
        from bridge.tools.full_schema import full_schema

        print(json.dumps(full_schema(), indent=2))
