"""`sidearm module`: gets the Foundry module into Foundry."""

from pathlib import Path
from typing import Annotated

import typer

from bridge import __version__
from bridge.i18n.console import words


def register(app: typer.Typer) -> None:
    group = typer.Typer(help=words("setup.help.module"), no_args_is_help=True)
    app.add_typer(group, name="module")

    @group.command(help=words("setup.help.install"))
    def install(
        path: Annotated[Path | None, typer.Argument(help=words("setup.help.foundry"))] = None,
    ) -> None:
        from bridge.module_files import install

        folder = install.install(install.find_modules(path))
        print(words("setup.installed", version=__version__, path=folder))

    @group.command(help=words("setup.help.pack"))
    def pack(
        file: Annotated[Path, typer.Argument(help=words("setup.help.zip"))] = Path("sidearm.zip"),
    ) -> None:
        from bridge.module_files import bundle

        target = file / "sidearm.zip" if file.is_dir() else file
        target.write_bytes(bundle.archive())
        print(words("setup.packed", version=__version__, path=target.absolute()))
