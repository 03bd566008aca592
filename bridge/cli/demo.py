"""`sidearm demo`: shows the whole path without Foundry."""

import typer

from bridge.i18n.console import words


def register(app: typer.Typer) -> None:
    @app.command(help=words("demo.help"))
    def demo() -> None:
        import asyncio

        from bridge.cli.demo_fight import run_demo
        from bridge.cli.output.screen import open_console

        asyncio.run(run_demo(open_console()))
