"""One tab in Node: what a test does in it, and the `Table` that its link is given."""

from base64 import b64decode

from tests.browser.harness.seat import until
from tests.link.network import Socket


class Tab:
    def __init__(self, world, user, *, pairing=None, storage=None):
        self.world, self.node, self.user = world, world.node, user
        self.pairing, self.storage = pairing, storage or {}
        self.is_open, self.number = True, len(self.node.tabs)
        #: The messages that other tabs have sent it, and what its link has told its windows.
        self.inbox, self._changes = [], []
        self._sockets, self._endings, self._catalog = [], [], None
        self.node.tabs.append(self)
        world.tabs.append(self)
        world.emit(kind="people")
        self.node.run("open", self.number, user, world.id)
        self.node.settle()

    def close(self):
        self.node.run("tell", self.number, "close")
        self.is_open = False
        for socket in self._sockets:
            socket.close()
        self.world.tabs.remove(self)
        self.world.emit(kind="people")
        self.node.settle()

    def reloaded(self):
        """Closes the tab, and returns the one that takes its place."""
        self.close()
        return Tab(self.world, self.user, pairing=self.pairing, storage=self.storage)

    def start(self, method, *arguments):
        """Calls `playTurns` or a `Client` method. The dict gets its `value` or `trouble`."""
        self._endings.append(ending := {})
        self.tell("call", len(self._endings) - 1, method, *arguments)
        self.node.settle()
        return ending

    def finish(self, ending):
        """Waits for a call's value, or for the key of its trouble."""
        __tracebackhide__ = True
        self.world.until(lambda: ending)
        return ending["value"] if "value" in ending else ending["trouble"]["key"]

    def call(self, method, *arguments):
        __tracebackhide__ = True
        return self.finish(self.start(method, *arguments))

    @property
    def state(self):
        return self.call("status")["state"]

    def await_lease(self):
        """Waits in real time, because the bridge passes the lease on a moment after a close."""
        until(lambda: self.call("status")["executing"])

    def told(self, *kinds):
        return [message for message in self.inbox if message.get("kind") in kinds]

    def changes(self, kind):
        return [change for change in self._changes if change["kind"] == kind]

    @property
    def notices(self):
        return [change["text"] for change in self.changes("notice")]

    def tell(self, method, *arguments):
        self.node.tell(self, method, *arguments)

    def listen(self):
        for socket in self._sockets:
            socket.listen()

    # The rest is what `tabs.mjs` asks.

    def on_ended(self, number, ending):
        self._endings[number].update(ending)

    def on_changed(self, change):
        self._changes.append(change)

    def on_connect(self, number, url):
        self._sockets.append(Socket(self.world.network, self, number, url))

    def on_transmit(self, number, frame):
        self._sockets[number].send(b64decode(frame))

    def on_disconnect(self, number):
        self._sockets[number].close()

    def on_get_item(self, key):
        return self.storage.get(key)

    def on_set_item(self, key, value):
        self.storage[key] = value

    def on_pairing(self):
        return self.pairing

    def on_save_pairing(self, pairing):
        self.pairing = pairing

    def on_world(self):
        stored = dict(self.world.stored)
        known, self._catalog = self._catalog, stored["catalog"]
        if known and known is self._catalog:
            del stored["catalog"]
        return stored

    def on_save_world(self, changes):
        self.world.save(**changes)

    def on_people(self):
        return [*{tab.user["id"]: tab.user for tab in self.world.tabs}.values()]

    def on_owners(self, scene, token):
        return self.world.owners.get(token, [])

    def on_context(self):
        return {"user": self.user["id"]}

    def on_shows(self, context, player):
        return True

    def on_snapshot(self, scene):
        return self.world.snapshot.model_dump(mode="json")

    def on_next_turn(self):
        self.world.next_turn()

    def on_begun(self, delivery):
        return self.world.unwritten(delivery) != self.world.PARTS

    def on_writes(self, delivery):
        return self.world.unwritten(delivery)

    def on_write(self, number, part, delivery):
        self.world.write(self, number, part, delivery)

    def on_announce(self, moment, delivery):
        pass

    def on_send(self, message, to=None):
        self.world.relay(self, message, to)
