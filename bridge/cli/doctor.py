"""`sidearm doctor`: finds out why Sidearm will not run on this computer."""

import platform
from pathlib import Path

import typer

from bridge import __version__, config
from bridge.cli.options import DATA_DIR, option
from bridge.i18n.console import cli_text
from bridge.i18n.render import in_words
from bridge.tools.doctor import examine


def doctor(
    host: str | None = option("serve.help.host"),
    port: int | None = option("doctor.help.port"),
    data_dir: Path | None = DATA_DIR,
    foundry: Path | None = option("setup.help.foundry"),
) -> None:
    print(f"Sidearm {__version__}, Python {platform.python_version()}, {platform.system()}")
    findings = examine(config.load(host=host, port=port, data_dir=data_dir), foundry)
    # A folder that cannot be written is found twice: by itself, and through its journal.
    for state, line in dict.fromkeys((f.state, in_words(f.text)) for f in findings):
        print(f"{cli_text(f'doctor.state.{state}'):<8} {line}")
    if any(finding.state == "fault" for finding in findings):
        raise typer.Exit(1)
