// Runs the module's link in any number of tabs. The test plays their world and their network.
// Usage: node tabs.mjs BUNDLE. Each line in or out is JSON, and the two sides take turns.

import { webcrypto } from "node:crypto";
import { readFileSync, readSync, writeFileSync } from "node:fs";

const bundle = readFileSync(process.argv[2], "utf8");
/** Loads a copy of the link, whose globals are those given. */
const load = (globals) =>
  new Function(...Object.keys(globals), `${bundle}; return link`)(...Object.values(globals));

/** The `Table` methods that the test answers at once. */
const ASKED = "people owners pairing context shows scenesWithFacts snapshot begun send announce";
const tabs = new Map();
const timers = new Set();
let now = Date.UTC(2026, 0);

/** Sends a line to the test, and waits for its next one. */
function exchange(message) {
  writeFileSync(1, `${JSON.stringify(message)}\n`);
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== "\n".charCodeAt(0)) {
    const chunk = Buffer.allocUnsafe(65536);
    const length = readSync(0, chunk);
    if (length === 0) process.exit();
    chunks.push(chunk.subarray(0, length));
  }
  return JSON.parse(Buffer.concat(chunks));
}

class Tab {
  sockets = [];
  writing = [];
  watchers = new Set();

  constructor(id, me, worldId) {
    this.id = id;
    const table = {
      ...Object.fromEntries(ASKED.split(" ").map((name) => [name, this.ask.bind(this, name)])),
      me,
      worldId,
      worldTitle: worldId,
      world: () => this.world(),
      saveWorld: async (changes) => this.ask("saveWorld", changes),
      savePairing: async (pairing) => this.ask("savePairing", pairing),
      writes: (delivery) =>
        this.ask("writes", delivery).map((part) => () => this.write(part, delivery)),
      onMessage: (listener) => Object.assign(this, { message: listener }),
      onEvent: (listener) => Object.assign(this, { event: listener }),
    };
    this.module = load(this.globals());
    this.client = this.module.createClient(table);
    this.client.subscribe((change) => this.ask("changed", change));
  }

  ask(name, ...args) {
    return exchange({ tab: this.id, name, args });
  }

  /** The test leaves the catalog out while it is the same, since it is large. */
  world() {
    const world = { catalog: this.catalog, ...this.ask("world") };
    this.catalog = world.catalog;
    return world;
  }

  write(part, delivery) {
    return new Promise((done) => this.ask("write", this.writing.push(done) - 1, part, delivery));
  }

  globals() {
    const tab = this;
    class WebSocket {
      static OPEN = 1;
      constructor(url) {
        this.number = tab.sockets.push(this) - 1;
        tab.ask("connect", this.number, url);
      }
      send(frame) {
        tab.ask("transmit", this.number, Buffer.from(frame).toString("base64"));
      }
      close() {
        tab.ask("disconnect", this.number);
      }
    }
    return {
      WebSocket,
      Date: class extends Date {
        static now = () => now;
      },
      setTimeout(run, delay = 0) {
        const timer = { tab, run, due: now + delay };
        timers.add(timer);
        return timer;
      },
      clearTimeout: (timer) => timers.delete(timer),
      sessionStorage: {
        getItem: (key) => tab.ask("getItem", key),
        setItem: (key, value) => tab.ask("setItem", key, value),
      },
      location: { href: "http://localhost:30000/game" },
      navigator: { userAgent: "Node" },
      crypto: webcrypto,
      // The link logs what it did not expect, which must fail the test.
      console: { error: (error) => Promise.reject(error) },
    };
  }

  // The rest is what the test can tell a tab.

  /** Plays turns as the GM's plan bar does. */
  playTurns(scene, order) {
    const host = {
      clock: () => this.ask("snapshot", scene).clock,
      nextTurn: async () => this.ask("nextTurn"),
      onChange: (listener) => this.watchers.add(listener) && (() => this.watchers.delete(listener)),
    };
    const table = { client: this.client, host };
    const live = new this.module.LivePlans(table, scene, () => {});
    this.playing = new this.module.Playing(table, live, order);
    return this.playing.run();
  }

  stopPlaying() {
    this.playing.stop();
  }

  sceneChanged() {
    for (const watcher of [...this.watchers]) watcher();
  }

  call(number, method, ...args) {
    const owner = method in this.client ? this.client : this;
    const trouble = (error) => (error.text ? { trouble: error.text } : Promise.reject(error));
    new Promise((resolve) => resolve(owner[method](...args)))
      .then((value = null) => ({ value }), trouble)
      .then((ending) => this.ask("ended", number, ending));
  }

  written(number) {
    this.writing[number]();
  }

  opened(number) {
    this.sockets[number].readyState = 1;
    this.sockets[number].onopen();
  }

  received(number, frame) {
    this.sockets[number].onmessage({ data: Buffer.from(frame, "base64") });
  }

  closed(number) {
    this.sockets[number].readyState = 3;
    this.sockets[number].onclose();
  }

  close() {
    for (const timer of timers) if (timer.tab === this) timers.delete(timer);
  }
}

const commands = {
  open: (id, ...args) => void tabs.set(id, new Tab(id, ...args)),
  tell: (id, method, ...args) => void tabs.get(id)[method](...args),
  now: () => now,
  /** Moves the clock to the next timer and runs it, or to `limit` and returns false. */
  tick(limit) {
    const [timer] = [...timers].filter(({ due }) => due <= limit).sort((a, b) => a.due - b.due);
    now = timer?.due ?? limit;
    timers.delete(timer);
    timer?.run();
    return timer !== undefined;
  },
};

for (let result = null; ; await new Promise(setImmediate)) {
  const [command, ...args] = exchange({ result });
  result = commands[command](...args) ?? null;
}
