"""`sidearm serve`: runs the bridge."""

from pathlib import Path
from typing import Literal

import typer

from bridge import config
from bridge.cli.options import DATA_DIR, flag, option
from bridge.server import process


def serve(
    context: typer.Context,
    host: str | None = option("serve.help.host"),
    port: int | None = option("serve.help.port"),
    data_dir: Path | None = DATA_DIR,
    open_range: bool = flag("serve.help.open", "--open"),
    origins: str | None = option("serve.help.origins"),
    tls_cert: Path | None = option("serve.help.tls_cert"),
    tls_key: Path | None = option("serve.help.tls_key"),
    keep_days: int | None = option("serve.help.keep_days"),
    log_format: Literal["text", "json"] | None = option("serve.help.log_format"),
) -> None:
    settings = {name: context.params[name] for name in config.Config.model_fields}
    process.serve(config.load(**settings), open_range=open_range)
