"""A proxy that delays what pages send to the stand-in's server, until it is told to pass it on."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class DelayingProxy:
    def __init__(self, url):
        self._server = ("127.0.0.1", urlsplit(url).port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._delaying = False
        #: Each piece that waits, with the socket that it goes to.
        self.held = []
        self._lock = threading.Lock()
        threading.Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def delaying(self):
        self._delaying = True
        try:
            yield
        finally:
            self._delaying = False
            self.pass_on()

    def pass_on(self):
        """Sends all that waits now. What the pages send in answer waits for the next call."""
        with self._lock:
            while self.held:
                sink, piece = self.held.pop(0)
                sink.sendall(piece)

    def _accept(self):
        while True:
            page, _ = self._listener.accept()
            server = socket.create_connection(self._server)
            for ends in ((page, server, True), (server, page, False)):
                threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, from_page):
        with suppress(OSError):
            while piece := source.recv(1 << 16):
                if from_page and self._delaying:
                    with self._lock:
                        self.held.append((sink, piece))
                else:
                    sink.sendall(piece)
            sink.shutdown(socket.SHUT_WR)
