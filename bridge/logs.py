"""The bridge's log and console. The log, on standard error, never holds a token, a code or a seed.

A console takes no text while some is selected in it, as when a GM copies the pairing code. So a
thread does the writing, and the bridge never waits for it.
"""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from typing import Any

import structlog

#: It goes through `logging`, so a program that starts a bridge inside itself controls its output.
log: structlog.stdlib.BoundLogger = structlog.wrap_logger(
    logging.getLogger("sidearm"),
    wrapper_class=structlog.stdlib.BoundLogger,
    processors=[structlog.stdlib.filter_by_level, structlog.stdlib.render_to_log_kwargs],
)
_LINES: SimpleQueue[logging.LogRecord] = SimpleQueue()
#: While this many lines wait, further lines of the log are dropped.
_BACKLOG = 10_000
_STDOUT = "stdout"


def show(lines: str) -> None:
    """Prints to standard output, in order with the log."""
    _LINES.put(logging.makeLogRecord({"name": _STDOUT, "msg": lines}))


class _Console(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # A closed pipe must not stop the bridge.
            print(record.msg, file=sys.stdout if record.name == _STDOUT else sys.stderr, flush=True)


@contextmanager
def logging_to_console(form: str) -> Iterator[None]:
    """Writes the log and what is shown until the block ends. `form` is `text` or `json`."""
    handler, listener = QueueHandler(_LINES), QueueListener(_LINES, _Console())
    handler.setFormatter(_formatter(form))
    handler.addFilter(lambda _: _LINES.qsize() < _BACKLOG)
    logging.root.addHandler(handler)
    logging.getLogger("sidearm").setLevel(logging.INFO)
    listener.start()
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        listener.stop()


def _formatter(form: str) -> logging.Formatter:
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
    return structlog.stdlib.ProcessorFormatter(
        foreign_pre_chain=[structlog.stdlib.add_log_level, structlog.stdlib.ExtraAdder()],
        processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *steps],
    )
