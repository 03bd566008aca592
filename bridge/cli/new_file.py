"""Writes the files that commands are asked for."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from bridge.i18n.console import cli_text


@contextmanager
def new_file(path: Path) -> Iterator[TextIO]:
    """Opens a file that does not exist yet, and deletes it again if the block fails.

    Do slow work inside the block, so that a path that cannot be written fails first.
    """
    if path.exists():
        sys.exit(cli_text("cli.new_file.exists", path=path))
    stream = path.open("x", encoding="utf-8", newline="")
    try:
        with stream:
            yield stream
    except BaseException:
        path.unlink()
        raise


@contextmanager
def announced_file(path: Path) -> Iterator[TextIO]:
    """Opens a new file, and says so once it is written."""
    with new_file(path) as stream:
        yield stream
    print(cli_text("cli.new_file.written", path=path))
