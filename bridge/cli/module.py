"""`sidearm module` and `sidearm system`: get the module and the game system into Foundry."""

from pathlib import Path
from typing import Annotated

import typer

from bridge import __version__
from bridge.i18n.console import cli_text


def register(app: typer.Typer) -> None:
    _register_module(app)
    _register_system(app)


def _register_module(app: typer.Typer) -> None:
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


def _register_system(app: typer.Typer) -> None:
    group = typer.Typer(help=cli_text("setup.help.system"), no_args_is_help=True)
    app.add_typer(group, name="system")

    @group.command(help=cli_text("setup.help.system_install"))
    def install(
        path: Annotated[Path | None, typer.Argument(help=cli_text("setup.help.foundry"))] = None,
    ) -> None:
        from bridge.module_files import bundle, install

        modules = install.find_modules(path)
        install.install(modules)
        folder = install.install(modules, bundle.SYSTEM)
        print(cli_text("setup.system_installed", version=__version__, path=folder))

    @group.command(help=cli_text("setup.help.system_pack"))
    def pack(
        file: Annotated[Path, typer.Argument(help=cli_text("setup.help.zip"))] = Path(
            "sidearm-basic.zip"
        ),
    ) -> None:
        from bridge.module_files import bundle

        target = file / "sidearm-basic.zip" if file.is_dir() else file
        target.write_bytes(bundle.archive(package=bundle.SYSTEM))
        print(cli_text("setup.system_packed", version=__version__, path=target.absolute()))
