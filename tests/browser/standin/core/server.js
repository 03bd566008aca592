// The page's connection to the world server, and the session that the server hands it.

const address = new URL(`/socket${location.search}`, location.href.replace(/^http/, "ws"));
const socket = new WebSocket(address);
const waiting = new Map();
const listeners = new Map();
const held = [];
let listening = false;
let serial = 0;
let heard = 0;

/** The user, the Foundry generation, the installed packages and the world's documents. */
export const session = await new Promise((resolve) => {
  socket.onmessage = ({ data }) => {
    heard++;
    const message = JSON.parse(data);
    if (message.kind === "session") resolve(message);
    else if (listening) dispatch(message);
    else held.push(message);
  };
});
export const v14 = session.generation >= 14;
/** The manifests of the game system and the modules, in the order that they load. */
export const packages = [
  { ...session.system, folder: `/systems/${session.system.id}` },
  ...session.modules.map((one) => ({ ...one, folder: `/modules/${one.id}` })),
];

function dispatch(message) {
  const result = listeners.get(message.kind)?.(message);
  const caller = waiting.get(message.reply);
  if (!caller) return;
  waiting.delete(message.reply);
  if (message.error) caller.reject(new Error(message.error));
  else caller.resolve(result ?? message.result);
}

export const listen = (kind, listener) => listeners.set(kind, listener);
export const tell = (kind, body) => socket.send(JSON.stringify({ kind, ...body }));

export function ask(kind, body) {
  const id = ++serial;
  tell(kind, { id, ...body });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

/** Waits until this page has had every message. `sent` counts them for each socket. */
export async function caughtUp(sent) {
  while (heard < sent[session.socketId]) {
    await new Promise((next) => socket.addEventListener("message", next, { once: true }));
  }
}

/** Deliver what arrived while the page was loading, as Foundry does just before `ready`. */
export function startListening() {
  listening = true;
  for (const message of held.splice(0)) dispatch(message);
}
