/** One websocket to the bridge, from opening to closing: requests, replies and walls. */

import { decode, encode } from "@msgpack/msgpack";
import type { Reply, Request } from "../../contracts/wire";
import { Offline, Rejected, rejected } from "../errors";

const SUBPROTOCOL = "sidearm.v1.msgpack";
/** If a reply is this late, the bridge is probed. After `SILENCE_MS` more, the socket is closed. */
const PROBE_MS = 3000;
const SILENCE_MS = 7000;
/** Long enough for a GM to read Chrome's question about the local network. */
const OPENING_MS = 30_000;

type WithoutId<Each> = Each extends unknown ? Omit<Each, "id"> : never;
export type Ask = WithoutId<Request>;
export type ReplyOf<Type> = Extract<Reply, { type: Type }>;

interface Owed {
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

export class Socket {
  /** Called with each message that is no reply to a request. */
  onPush: (reply: Reply) => void = () => {};
  onClose: () => void = () => {};

  private readonly owed = new Map<number, Owed>();
  private readonly wallsSent = new Set<string>();
  private lastId = 0;
  private closed = false;
  private silence: ReturnType<typeof setTimeout> | undefined;

  private constructor(private readonly websocket: WebSocket) {
    websocket.binaryType = "arraybuffer";
    websocket.onmessage = (event) => this.receive(event.data);
    websocket.onclose = () => this.close();
  }

  /** Opens a socket. Rejects with `Offline`, also where the browser forbids the address. */
  static open(url: string): Promise<Socket> {
    return new Promise((resolve, reject) => {
      let websocket: WebSocket;
      try {
        websocket = new WebSocket(url, SUBPROTOCOL);
      } catch {
        return reject(new Offline());
      }
      const timer = setTimeout(() => websocket.close(), OPENING_MS);
      websocket.onclose = () => {
        clearTimeout(timer);
        reject(new Offline());
      };
      websocket.onopen = () => {
        clearTimeout(timer);
        resolve(new Socket(websocket));
      };
    });
  }

  /** Sends a request, without walls that were sent before. Rejects with `Rejected` or `Offline`. */
  async ask(request: Ask): Promise<Reply> {
    if (!("snapshot" in request) || !request.snapshot.walls?.digest) return this.send(request);
    const { digest } = request.snapshot.walls;
    if (this.wallsSent.has(digest)) {
      try {
        return await this.send({
          ...request,
          snapshot: { ...request.snapshot, walls: { digest } },
        });
      } catch (error) {
        if (!rejected(error, "need_walls")) throw error;
      }
    }
    this.wallsSent.add(digest);
    return this.send(request);
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    clearTimeout(this.silence);
    this.websocket.close();
    this.onClose();
    for (const { reject } of this.owed.values()) reject(new Offline());
    this.owed.clear();
  }

  private send(request: Ask): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.closed || this.websocket.readyState !== WebSocket.OPEN) {
        this.close();
        return reject(new Offline());
      }
      const id = ++this.lastId;
      this.websocket.send(encode({ id, ...request }, { ignoreUndefined: true }));
      this.owed.set(id, { resolve, reject });
      if (this.owed.size === 1) this.watchSilence();
    });
  }

  private receive(frame: ArrayBuffer): void {
    if (this.closed) return;
    let reply: Reply;
    try {
      reply = decode(frame) as Reply;
    } catch {
      this.close();
      return;
    }
    // An error without an id is about a frame that could not be read, usually the latest.
    const id = reply.id ?? (reply.type === "error" ? [...this.owed.keys()].at(-1) : undefined);
    const owed = id === undefined ? undefined : this.owed.get(id);
    if (id !== undefined) this.owed.delete(id);
    this.watchSilence();
    if (!owed) this.onPush(reply);
    else if (reply.type === "error") owed.reject(new Rejected(reply));
    else owed.resolve(reply);
  }

  private watchSilence(): void {
    clearTimeout(this.silence);
    if (!this.owed.size) return;
    this.silence = setTimeout(() => {
      this.silence = setTimeout(() => this.close(), SILENCE_MS);
      // Exact odds can take longer than this, but the bridge answers other requests meanwhile.
      this.send({ type: "check_lease" }).catch(() => {});
    }, PROBE_MS);
  }
}
