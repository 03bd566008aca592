"""A process that works out previews with odds. It ends when the bridge's pipe to it closes."""

import os
import pickle
import signal
import sys
from functools import lru_cache

from bridge.protocol.audience import Audience
from bridge.protocol.requests import GetPreview
from rules import Preview, RulesError, Snapshot, preview
from rules.core.text import Text
from rules.core.walls import Walls

HEADER = 4


def previewed(request: GetPreview, snapshot: Snapshot, odds: bool) -> Preview:
    action, reveal = request.action, request.policy.reveal
    reader = Audience(snapshot, gm=not action.from_player, reveal=reveal, own=action.by)
    return reader.preview(preview(reader.scene(), action, request.settings, odds))


def framed(message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(HEADER) + body


@lru_cache(maxsize=4)
def _walls(written: bytes) -> Walls:
    return Walls.model_validate_json(written)


def _answer(request: GetPreview, walls: bytes) -> Preview | Text:
    snapshot = request.snapshot.model_copy(update={"walls": _walls(walls)})
    try:
        return previewed(request, snapshot, odds=True)
    except RulesError as error:
        return error.text


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    asked, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    while size := int.from_bytes(asked.read(HEADER)):
        if len(body := asked.read(size)) < size:
            return
        try:
            answers.write(framed(_answer(*pickle.loads(body))))
            answers.flush()
        except BrokenPipeError:
            os._exit(0)  # The bridge was killed, and nothing is left to flush to.


if __name__ == "__main__":
    main()
