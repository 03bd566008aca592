"""The real bridge in its own process, with dice that a test can fix. The product has no such flag.

`BridgeProcess` starts this file as `python -m tests.bridge.launcher FOLDER PORT`.
"""

import json
import os
import re
import signal
import subprocess
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from bridge import limits
from bridge.actions.dice_source import DiceSource
from bridge.journal import access, database
from rules import SeededDice

ROOT = Path(__file__).parents[2]
#: Limits that a busy computer would reach. The tests of each limit set it themselves.
PATIENT = {f"{name}_SECONDS": 120 for name in ("ODDS", "ODDS_QUEUE", "FILE", "PLANS")}
PATIENT["HELLO_SECONDS"] = 60


@dataclass
class LoadedDice:
    base: str
    fixed: dict

    def faces(self, label, sides, count):
        rolled = SeededDice(self.base.encode()).faces(label, sides, count)
        for pattern, faces in self.fixed.items():
            if pattern == f"d{sides}" or fnmatchcase(label, pattern):
                faces = [faces] if isinstance(faces, int) else faces
                return [min(faces[index % len(faces)], sides) for index in range(count)]
        return rolled


class FixedDiceSource(DiceSource):
    """The fixed faces are part of the seed, so an action keeps those it began with.

    With no `base`, the other dice differ for each seed that is drawn, and are alike in every run.
    """

    def __init__(self, faces=None, base=None):
        self.faces, self.base, self.drawn = faces or {}, base, []

    def seed(self, action):
        self.drawn.append(action.id)
        what = [self.base, action.do, action.by, action.options]
        base = str(len(self.drawn)) if self.base is None else json.dumps(what, sort_keys=True)
        return json.dumps([base, self.faces]).encode()

    def dice(self, seed):
        return LoadedDice(*json.loads(seed))


class FiledDiceSource(FixedDiceSource):
    """Takes its orders from a file, which the test may rewrite between actions."""

    def __init__(self, file):
        super().__init__()
        self.file = file

    def seed(self, action):
        if self.file.exists():
            self.faces, self.base = json.loads(self.file.read_bytes())
        return super().seed(action)


class BridgeProcess:
    def __init__(self, folder, env=None):
        self.folder, self.port, self.process = Path(folder), 0, None
        self.data_dir, self.log_file = self.folder / "data", self.folder / "bridge.log"
        self._env = env or {}
        self.folder.mkdir(parents=True, exist_ok=True)

    def start(self):
        """Returns once it listens. Started again, it has the same port and journal."""
        command = [sys.executable, "-m", "tests.bridge.launcher", self.folder, str(self.port)]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("SIDEARM_")}
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                command,
                cwd=ROOT,
                env=inherited | {"SIDEARM_LANG": "en"} | self._env,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        self.banner = ""
        while "Ctrl-C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"the bridge did not start:\n{self.log}"
            self.banner += line
        self.url = re.search(r"wss?://\S+", self.banner)[0]
        self.range_link = re.search(r"http\S+#token=\S+", self.banner)[0]
        self.code = re.search(r"code: (\S+)", self.banner)[1]
        self.address = self.url.replace("ws", "http", 1)
        self.port = int(self.url.rpartition(":")[2])
        return self

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8")

    def new_code(self):
        with database.visit(self.data_dir) as journal:
            return access.issue_code(journal)

    def token(self, world):
        """Returns what a pairing code would be traded for."""
        with database.visit(self.data_dir) as journal:
            return access.redeem(journal, access.issue_code(journal), world, world)

    def dice(self, faces=None, base="test"):
        """For actions begun from now on.

        `faces` maps `d20` or a label pattern (`*attack`) to a face, or to faces that repeat.
        All other dice follow from `base` and from the action, but not from its id.
        """
        draft = self.folder / "dice.new"
        draft.write_text(json.dumps([faces or {}, base]))
        draft.replace(self.folder / "dice.json")

    def kill(self):
        self.process.kill()
        self.process.wait(30)
        self.stop()

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
        self.process.wait(30)
        self.process.stdout.close()
        return self.process.returncode

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


def serve_in(home, port):
    from bridge.config import load
    from bridge.server.process import serve

    vars(limits).update(PATIENT)
    serve(
        load(port=port, data_dir=Path(home, "data")),
        dice_source=FiledDiceSource(Path(home, "dice.json")),
    )


if __name__ == "__main__":
    serve_in(*sys.argv[1:])
