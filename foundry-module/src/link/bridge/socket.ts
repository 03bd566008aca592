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

export class Socket {
  /** Called with each message that is no reply to a request. */
  onPush: (reply: Reply) => void = () => {};
  onClose: () => void = () => {};

  /** Who waits for a reply, by the request's id. Each is given null if the socket closes first. */
  private readonly owed = new Map<number, (reply: Reply | null) => void>();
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
    const opening = new Promise<Socket>((resolve, reject) => {
      const socket = new Socket(new WebSocket(url, SUBPROTOCOL));
      socket.silence = setTimeout(() => socket.close(), OPENING_MS);
      socket.onClose = reject;
      socket.websocket.onopen = () => resolve(socket);
    });
    return opening.catch(() => Promise.reject(new Offline()));
  }

  /** Sends a request, without walls that were sent before. Rejects with `Rejected` or `Offline`. */
  async ask(request: Ask): Promise<Reply> {
    if (!("snapshot" in request) || !request.snapshot.walls?.digest) return this.send(request);
    const { digest } = request.snapshot.walls;
    if (this.wallsSent.has(digest)) {
      const snapshot = { ...request.snapshot, walls: { digest } };
      try {
        return await this.send({ ...request, snapshot });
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
    for (const settle of this.owed.values()) settle(null);
    this.owed.clear();
  }

  private async send(request: Ask): Promise<Reply> {
    if (this.websocket.readyState !== WebSocket.OPEN) this.close();
    if (this.closed) throw new Offline();
    const id = ++this.lastId;
    this.websocket.send(encode({ id, ...request }, { ignoreUndefined: true }));
    const replied = new Promise<Reply | null>((settle) => this.owed.set(id, settle));
    if (this.owed.size === 1) this.watchSilence();
    const reply = await replied;
    if (!reply) throw new Offline();
    if (reply.type === "error") throw new Rejected(reply);
    return reply;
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
    const id = reply.id ?? (reply.type === "error" ? Math.max(...this.owed.keys()) : 0);
    const take = this.owed.get(id) ?? this.onPush;
    this.owed.delete(id);
    this.watchSilence();
    take(reply);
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
