"""`sidearm doctor`: finds out why Sidearm will not run on this computer."""

import platform
from pathlib import Path
from typing import Annotated

import typer

from bridge import __version__
from bridge.cli.data_folder import DataDir
from bridge.i18n.console import cli_text, language


def register(app: typer.Typer) -> None:
    @app.command(help=cli_text("doctor.help"))
    def doctor(
        host: Annotated[str | None, typer.Option(help=cli_text("serve.help.host"))] = None,
        port: Annotated[int | None, typer.Option(help=cli_text("doctor.help.port"))] = None,
        data_dir: DataDir = None,
        foundry: Annotated[Path | None, typer.Option(help=cli_text("setup.help.foundry"))] = None,
    ) -> None:
        from bridge import config
        from bridge.i18n.render import render
        from bridge.tools.doctor import examine

        print(f"Sidearm {__version__}, Python {platform.python_version()}, {platform.system()}")
        findings = examine(config.load(host=host, port=port, data_dir=data_dir), foundry)
        # A folder that cannot be written is found twice: by itself, and through its journal.
        for state, line in dict.fromkeys((f.state, render(f.text, language())) for f in findings):
            print(f"{cli_text(f'doctor.state.{state}'):<8} {line}")
        if any(finding.state == "fault" for finding in findings):
            raise typer.Exit(1)
