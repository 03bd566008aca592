"""The Node process of `tabs.mjs`, and the queue of what its tabs are still to be told."""

import json
import re
import subprocess
from collections import deque
from pathlib import Path

PROGRAM = Path(__file__).with_name("tabs.mjs")


class Node:
    def __init__(self, bundle):
        command = ["node", PROGRAM, bundle]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, encoding="utf-8", **pipes)
        self.tabs = []
        self._due = deque()
        self._result()

    def close(self):
        self._process.communicate()

    def run(self, *command):
        """Runs a command, and all the work that it starts in the tabs."""
        self._send(command)
        return self._result()

    def tell(self, tab, method, *arguments):
        """Queues a call to a method of that tab in `tabs.mjs`."""
        self._due.append((tab, method, arguments))

    def settle(self):
        """Delivers everything that is due or that follows from it. No time passes."""
        while True:
            for tab in self.tabs:
                tab.listen()
            if not self._due:
                return
            tab, method, arguments = self._due.popleft()
            if tab.is_open:
                self.run("tell", tab.number, method, *arguments)

    def wait(self, seconds):
        """Moves the tabs' clock on. Everything settles between one timer and the next."""
        limit = self.run("now") + seconds * 1000
        self.settle()
        while self.run("tick", limit):
            self.settle()

    def _send(self, value):
        print(json.dumps(value), file=self._process.stdin, flush=True)

    def _result(self):
        """Answers what the tabs ask, until the command is done. `saveWorld` is `on_save_world`."""
        while True:
            line = self._process.stdout.readline()
            assert line, "Node has stopped: see the captured stderr"
            message = json.loads(line)
            if "result" in message:
                return message["result"]
            method = "on_" + re.sub("([A-Z])", r"_\1", message["name"]).lower()
            self._send(getattr(self.tabs[message["tab"]], method)(*message["args"]))
