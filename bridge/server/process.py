"""Runs a bridge as a process: prints its banner, and stops it on a signal."""

import asyncio
import gc
import signal
import sys
import threading
import webbrowser

from bridge import __version__, limits
from bridge.actions.dice_source import DiceSource
from bridge.config import Config
from bridge.i18n.console import cli_text
from bridge.logs import log, logging_to_console, show
from bridge.server.app import running
from bridge.server.event_loop import new_event_loop

_OPEN_FILES = 10_240


def serve(
    config: Config, *, open_range: bool = False, dice_source: DiceSource | None = None
) -> None:
    """Runs until SIGTERM or Ctrl-C."""
    allow_many_sockets()
    with (
        logging_to_console(config.log_format),
        asyncio.Runner(loop_factory=new_event_loop) as runner,
    ):
        runner.run(_serve(config, open_range, dice_source))


def shorten_collector_pauses() -> None:
    """Makes full garbage collections shorter and rarer.

    One stops every table, and with the largest scenes in memory it takes over 100 ms.
    """
    gc.freeze()
    gc.set_threshold(10_000, 1, 100)


def allow_many_sockets() -> None:
    """Raises the limit on open files: each connection is one, and the limit may be only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 < soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def _serve(config: Config, open_range: bool, dice_source: DiceSource | None) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and (
            name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN  # Under nohup.
        ):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with running(config, dice_source, _announce) as bridge:
        shorten_collector_pauses()
        banner = cli_text(
            "serve.banner",
            version=__version__,
            url=bridge.url,
            range=bridge.range_link,
            manifest=f"{bridge.address}/module.json",
            code=bridge.code,
            minutes=limits.CODE_SECONDS // 60,
            folder=config.data_dir,
        )
        show(banner)
        if bridge.exposed:
            log.warning(cli_text("serve.exposed", host=config.host))
        if open_range:
            threading.Thread(target=webbrowser.open, args=[bridge.range_link], daemon=True).start()
        await stop.wait()
    log.info(cli_text("serve.stopped"))


def _announce(code: str) -> None:
    show(cli_text("serve.next_code", code=code))
