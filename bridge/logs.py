"""The bridge's log and console. The log, on standard error, never holds a token, a code or a seed.

A console takes no text while some is selected in it, as when a GM copies the pairing code. So a
thread does the writing, and the bridge never waits for it.
"""

import logging
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TextIO

import structlog

#: It goes through `logging`, so a program that starts a bridge inside itself controls its output.
log: structlog.stdlib.BoundLogger = structlog.wrap_logger(
    logging.getLogger("sidearm"),
    wrapper_class=structlog.stdlib.BoundLogger,
    processors=[structlog.stdlib.filter_by_level, structlog.stdlib.render_to_log_kwargs],
)


#: While this many lines wait, further lines of the log are dropped.
_BACKLOG = threading.BoundedSemaphore(10_000)
_WRITER = ThreadPoolExecutor(1, thread_name_prefix="console")


def show(lines: str) -> None:
    """Prints to standard output, in order with the log."""
    _WRITER.submit(_write, sys.stdout, lines)


def flush() -> None:
    """Waits until everything so far is written."""
    _WRITER.submit(int).result()


def _write(stream: TextIO, lines: str) -> None:
    try:
        print(lines, file=stream, flush=True)
    except OSError as error:
        if stream is not sys.stderr:
            log.warning("cannot print to standard output", cause=error.strerror)


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            line = self.format(record)
            if _BACKLOG.acquire(blocking=False):
                _WRITER.submit(_write, sys.stderr, line).add_done_callback(
                    lambda _: _BACKLOG.release()
                )
        except Exception:
            self.handleError(record)


def start_logging(form: str) -> None:
    steps: list[Any]
    if form == "json":
        steps = [
            structlog.processors.TimeStamper("iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(ensure_ascii=False),
        ]
    else:
        # The rich traceback would print local variables, and secrets among them.
        console = structlog.dev.ConsoleRenderer(
            colors=sys.stderr.isatty() and sys.platform != "win32",
            exception_formatter=structlog.dev.plain_traceback,
            repr_native_str=True,
        )
        steps = [structlog.processors.TimeStamper("%H:%M:%S", utc=False), console]
    handler = _Handler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[structlog.stdlib.add_log_level, structlog.stdlib.ExtraAdder()],
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *steps],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("sidearm").setLevel(logging.INFO)
