"""`sidearm module` and `sidearm system`: get the module and the game system into Foundry."""

from pathlib import Path
from typing import Annotated

import typer

from bridge import __version__
from bridge.i18n.console import cli_text
from bridge.module_files import bundle

_FoundryData = Annotated[Path | None, typer.Argument(help=cli_text("setup.help.foundry"))]
_Zip = Annotated[Path, typer.Argument(help=cli_text("setup.help.zip"))]


def register(app: typer.Typer) -> None:
    module = typer.Typer(help=cli_text("setup.help.module"), no_args_is_help=True)
    system = typer.Typer(help=cli_text("setup.help.system"), no_args_is_help=True)
    app.add_typer(module, name="module")
    app.add_typer(system, name="system")

    @module.command("install", help=cli_text("setup.help.install"))
    def install_module(path: _FoundryData = None) -> None:
        from bridge.module_files import install

        folder = install.install(install.find_modules(path))
        print(cli_text("setup.installed", version=__version__, path=folder))

    @system.command("install", help=cli_text("setup.help.system_install"))
    def install_system(path: _FoundryData = None) -> None:
        from bridge.module_files import install

        modules = install.find_modules(path)
        install.install(modules)
        folder = install.install(modules, bundle.SYSTEM)
        print(cli_text("setup.system_installed", version=__version__, path=folder))

    @module.command("pack", help=cli_text("setup.help.pack"))
    def pack_module(file: _Zip = Path("sidearm.zip")) -> None:
        _pack(bundle.MODULE, file, "setup.packed")

    @system.command("pack", help=cli_text("setup.help.system_pack"))
    def pack_system(file: _Zip = Path("sidearm-basic.zip")) -> None:
        _pack(bundle.SYSTEM, file, "setup.system_packed")


def _pack(package: bundle.Package, file: Path, message: str) -> None:
    target = file / f"{package.id}.zip" if file.is_dir() else file
    target.write_bytes(bundle.archive(package=package))
    print(cli_text(message, version=__version__, path=target.absolute()))
