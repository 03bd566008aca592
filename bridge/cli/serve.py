"""`sidearm serve`: runs the bridge."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bridge.cli.data_folder import DataDir
from bridge.i18n.console import cli_text


def register(app: typer.Typer) -> None:
    @app.command(help=cli_text("serve.help"))
    def serve(
        host: Annotated[str | None, typer.Option(help=cli_text("serve.help.host"))] = None,
        port: Annotated[int | None, typer.Option(help=cli_text("serve.help.port"))] = None,
        data_dir: DataDir = None,
        open_range: Annotated[
            bool, typer.Option("--open", help=cli_text("serve.help.open"))
        ] = False,
        origins: Annotated[str | None, typer.Option(help=cli_text("serve.help.origins"))] = None,
        tls_cert: Annotated[Path | None, typer.Option(help=cli_text("serve.help.tls_cert"))] = None,
        tls_key: Annotated[Path | None, typer.Option(help=cli_text("serve.help.tls_key"))] = None,
        keep_days: Annotated[
            int | None, typer.Option(help=cli_text("serve.help.keep_days"))
        ] = None,
        log_format: Annotated[
            Literal["text", "json"] | None, typer.Option(help=cli_text("serve.help.log_format"))
        ] = None,
    ) -> None:
        from bridge import config
        from bridge.server import process

        settings = config.load(
            host=host,
            port=port,
            data_dir=data_dir,
            origins=origins,
            tls_cert=tls_cert,
            tls_key=tls_key,
            keep_days=keep_days,
            log_format=log_format,
        )
        process.serve(settings, open_range=open_range)
