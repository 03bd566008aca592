"""`sidearm module` and `sidearm system`: get the module and the game system into Foundry."""

from pathlib import Path

import typer

from bridge import __version__
from bridge.cli.options import argument
from bridge.i18n.console import cli_text
from bridge.module_files import bundle
from bridge.module_files.install import find_modules, install

module, system = typer.Typer(no_args_is_help=True), typer.Typer(no_args_is_help=True)


@module.command("install", help=cli_text("setup.help.install"))
def install_module(path: Path | None = argument("setup.help.foundry", None)) -> None:
    print(cli_text("setup.installed", version=__version__, path=install(find_modules(path))))


@system.command("install", help=cli_text("setup.help.system_install"))
def install_system(path: Path | None = argument("setup.help.foundry", None)) -> None:
    modules = find_modules(path)
    install(modules)
    folder = install(modules, bundle.SYSTEM)
    print(cli_text("setup.system_installed", version=__version__, path=folder))


@module.command("pack", help=cli_text("setup.help.pack"))
def pack_module(file: Path = argument("setup.help.zip", "sidearm.zip")) -> None:
    _pack(bundle.MODULE, file, "setup.packed")


@system.command("pack", help=cli_text("setup.help.system_pack"))
def pack_system(file: Path = argument("setup.help.zip", "sidearm-basic.zip")) -> None:
    _pack(bundle.SYSTEM, file, "setup.system_packed")


def _pack(package: bundle.Package, file: Path, message: str) -> None:
    target = file / f"{package.id}.zip" if file.is_dir() else file
    target.write_bytes(bundle.archive(package=package))
    print(cli_text(message, version=__version__, path=target.absolute()))
