"""A real bridge process that starts in a blink: it is forked from one that has done the imports."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.bridge.launcher import ROOT, BridgeProcess, serve_in

GONE = "gone\n"


class ForkedBridge(BridgeProcess):
    def __init__(self, folder):
        super().__init__(folder)
        self.pid = None
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("SIDEARM_")}
        with self.log_file.open("ab") as log:
            self._parent = subprocess.Popen(
                [sys.executable, "-m", "tests.faults.forking", self.folder],
                cwd=ROOT,
                env=inherited | {"SIDEARM_LANG": "en", "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )

    def start(self):
        print(self.port, file=self._parent.stdin, flush=True)
        self.pid = int(self._parent.stdout.readline())
        while "Ctrl-C" not in (line := self._parent.stdout.readline()):
            assert line not in ("", GONE), f"the bridge did not start:\n{self.log}"
            if "ws://" in line:
                self.url = "ws://" + line.split("ws://")[1].split()[0]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def kill(self):
        self.stop(signal.SIGKILL)

    def stop(self, how=signal.SIGTERM):
        pid, self.pid = self.pid, None
        if pid:
            with suppress(ProcessLookupError):
                os.kill(pid, how)
            while self._parent.stdout.readline() not in ("", GONE):
                pass

    def __exit__(self, *_):
        self.kill()
        self._parent.communicate()


def fork_on_request(home):
    import shapely  # noqa: F401

    import bridge.server.process  # noqa: F401
    from bridge.queries import catalog

    catalog.common_words()
    for port in sys.stdin:
        if (child := os.fork()) == 0:
            print(os.getpid(), flush=True)
            serve_in(home, int(port))
            os._exit(0)
        os.waitpid(child, 0)
        print(GONE, end="", flush=True)


if __name__ == "__main__":
    fork_on_request(Path(sys.argv[1]))
