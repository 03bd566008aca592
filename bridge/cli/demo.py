"""`sidearm demo`: shows the whole path without Foundry."""

import typer

from bridge.i18n.console import cli_text


def register(app: typer.Typer) -> None:
    @app.command(help=cli_text("demo.help"))
    def demo() -> None:
        import asyncio

        from bridge.cli.demo_fight import run_demo
        from bridge.cli.output.screen import open_console

        asyncio.run(run_demo(open_console()))
