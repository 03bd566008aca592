"""Carries the tabs' frames to a real bridge, one request at a time, and can lose them."""

from base64 import b64encode
from contextlib import ExitStack, suppress

import msgpack
from websockets.sync.client import connect

from tests.browser.harness.seat import PATIENCE
from tests.faults.wire import SOCKETS


class Network:
    """A step is a request's type, such as "act", or that of the one answered: "act reply"."""

    def __init__(self):
        #: Sees each step, message and tab first, and may change the message. If it returns False,
        #: that frame and all that follow on its socket are lost.
        self.gate = lambda step, message, tab: True
        self.unplugged = False
        self.log = []
        self.sockets = []

    def seen(self, step):
        return [message for name, message in self.log if name == step]

    def unplug(self):
        """Breaks every connection, and lets nobody connect while `unplugged` is true."""
        self.unplugged = True
        for socket in self.sockets:
            socket.close()

    def lose(self, lost, *, unplug=False):
        """Loses the next frame of that step. The socket goes silent, unless it is unplugged."""

        def gate(step, message, tab):
            if step == lost:
                self.gate = lambda step, message, tab: True
                if unplug:
                    self.unplug()
            return step != lost

        self.gate = gate


class Socket:
    def __init__(self, network, tab, number, url):
        self.network, self.tab, self.number = network, tab, number
        self.is_open, self._silent = not network.unplugged, False
        self._open = ExitStack()
        if self.is_open:
            self._bridge = self._open.enter_context(connect(url, proxy=None, **SOCKETS))
            network.sockets.append(self)
        self._tell("opened" if self.is_open else "closed")

    def send(self, frame):
        """Returns once the bridge has replied."""
        request = msgpack.unpackb(frame)
        if not self._passes(request["type"], request):
            return
        self._bridge.send(msgpack.packb(request))
        while (reply := msgpack.unpackb(self._bridge.recv(PATIENCE))).get("id") != request["id"]:
            self._deliver(reply["type"], reply)
        self._deliver(f"{request['type']} reply", reply)

    def listen(self):
        """Takes what the bridge has sent unasked, such as the lease."""
        with suppress(TimeoutError):
            while self.is_open:
                pushed = msgpack.unpackb(self._bridge.recv(0))
                self._deliver(pushed["type"], pushed)

    def close(self):
        if self.is_open:
            self.is_open = False
            self._open.close()
            self._tell("closed")

    def _passes(self, step, message):
        if not self.is_open or self._silent:
            return False
        self.network.log.append((step, message))
        self._silent = not self.network.gate(step, message, self.tab)
        return not self._silent

    def _deliver(self, step, message):
        if self._passes(step, message):
            self._tell("received", b64encode(msgpack.packb(message)).decode())

    def _tell(self, *what):
        self.tab.tell(what[0], self.number, *what[1:])
