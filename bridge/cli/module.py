"""`sidearm module`: gets the Foundry module into Foundry."""

from pathlib import Path
from typing import Annotated

import typer

from bridge import __version__
from bridge.i18n.console import cli_text


def register(app: typer.Typer) -> None:
    group = typer.Typer(help=cli_text("setup.help.module"), no_args_is_help=True)
    app.add_typer(group, name="module")

    @group.command(help=cli_text("setup.help.install"))
    def install(
        path: Annotated[Path | None, typer.Argument(help=cli_text("setup.help.foundry"))] = None,
    ) -> None:
        from bridge.module_files import install

        folder = install.install(install.find_modules(path))
        print(cli_text("setup.installed", version=__version__, path=folder))

    @group.command(help=cli_text("setup.help.pack"))
    def pack(
        file: Annotated[Path, typer.Argument(help=cli_text("setup.help.zip"))] = Path(
            "sidearm.zip"
        ),
    ) -> None:
        from bridge.module_files import bundle

        target = file / "sidearm.zip" if file.is_dir() else file
        target.write_bytes(bundle.archive())
        print(cli_text("setup.packed", version=__version__, path=target.absolute()))
