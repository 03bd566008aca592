/** Keeps a GM's tab connected to the world's one bridge: pairs, reconnects, and takes the lease. */

import { version } from "../../../module.json";
import { SidearmError } from "../../contracts/client";
import { randomId } from "../../contracts/ids";
import type { Pairing, Table } from "../../contracts/table";
import type { Reply, Text, Welcome } from "../../contracts/wire";
import { Offline, Rejected, rejected, sidearmError, text, textOf } from "../errors";
import { socketUrl, whyUnreachable } from "./address";
import { Lease } from "./lease";
import { Socket } from "./socket";

const RETRY_MS = [50, 150, 300, 500, 1000, 1000, 2000];
const LAST_RETRY_MS = 3000;

type Proof = { token: string } | { code: string };

interface Greeted {
  mark: string | undefined;
  socket: Socket;
  welcome: Welcome;
}

export class Connection {
  state: "unpaired" | "connecting" | "connected" | "down" = "unpaired";
  advice: Text | null = null;
  welcome: Welcome | null = null;
  /** The message templates that came with a refused hello. They cover only the refusal's reason. */
  refusalWords: Welcome["words"] = {};

  private readonly tab = randomId();
  private socket: Socket | null = null;
  private lease: Lease | null = null;
  /** The world's mark when the socket was opened. Another mark means another table. */
  private mark: string | undefined;
  /** The pairing in use, or the one that was turned down. */
  private pairing: Pairing | null = null;
  /** Counts attempts, so that a late answer to an abandoned one is ignored. */
  private attempt = 0;
  private failures = 0;
  private retry: ReturnType<typeof setTimeout> | undefined;
  /** A code works only once, so its token is kept until the GM confirms the change of bridge. */
  private offered: (Pairing & { code: string }) | null = null;

  constructor(
    private readonly table: Table,
    private readonly onChange: () => void,
    private readonly onLease: (lease: Lease, welcome: Welcome) => void,
  ) {}

  /** Follows the stored pairing and the world's bridge, which another tab may have changed. */
  sync(): void {
    const pairing = this.table.me.gm ? this.table.pairing() : null;
    const same = pairing?.url === this.pairing?.url && pairing?.token === this.pairing?.token;
    const foreign = this.welcome !== null && this.isForeign(this.welcome);
    if (same && !(this.socket && (foreign || this.mark !== this.table.world().mark))) return;
    this.drop();
    this.pairing = pairing;
    this.failures = 0;
    this.become(pairing ? "connecting" : "unpaired");
    if (pairing) void this.connect(pairing);
  }

  /** Reconnects now, without waiting for the timer, which in a hidden tab may be a minute late. */
  hurry(): void {
    this.sync();
    if (this.retry !== undefined && this.pairing) void this.connect(this.pairing);
  }

  /** Trades a code for a token. Moving the world to another bridge takes a second call. */
  async pair(address: string, typed: string): Promise<void> {
    const [url, code] = [socketUrl(address), typed.trim()];
    const moving = this.offered?.url === url && this.offered.code === code ? this.offered : null;
    const world = this.table.world();
    const mark = world.bridge ? world.mark : (world.mark ?? randomId());
    const greeted = await this.greet(url, moving ? { token: moving.token } : { code }, mark).catch(
      (error) => Promise.reject(new SidearmError(this.advise(error, url))),
    );
    const pairing = { url, token: moving?.token ?? greeted.welcome.token ?? "" };
    if (!moving && this.isForeign(greeted.welcome)) {
      greeted.socket.close();
      this.offered = { ...pairing, code };
      throw sidearmError("confirm_other_bridge");
    }
    this.offered = null;
    this.drop();
    this.pairing = pairing;
    try {
      await this.table.savePairing(pairing);
      await this.table.saveWorld({ bridge: greeted.welcome.bridge, mark });
    } catch (error) {
      greeted.socket.close();
      this.fail(error, pairing);
      throw new SidearmError(textOf(error));
    }
    this.use(greeted, pairing);
  }

  async unpair(): Promise<void> {
    await this.table.savePairing(null);
    this.sync();
  }

  private async connect(pairing: Pairing): Promise<void> {
    this.drop();
    const [{ url, token }, attempt] = [pairing, this.attempt];
    let greeted: Greeted | undefined;
    try {
      greeted = await this.greet(url, { token }, this.table.world().mark);
      if (this.isForeign(greeted.welcome)) throw sidearmError("other_bridge", { address: url });
      const isFirst = attempt === this.attempt && !this.table.world().bridge;
      if (isFirst) await this.table.saveWorld({ bridge: greeted.welcome.bridge });
    } catch (error) {
      greeted?.socket.close();
      if (attempt === this.attempt) this.fail(error, pairing);
      return;
    }
    if (attempt === this.attempt) this.use(greeted, pairing);
    else greeted.socket.close();
  }

  /** Opens a socket and says hello, with a token or a pairing code as `proof`. */
  private async greet(url: string, proof: Proof, mark?: string): Promise<Greeted> {
    const socket = await Socket.open(url);
    const { worldId, worldTitle } = this.table;
    const world = mark ? `${worldId.slice(0, 100)}/${mark}` : worldId;
    const title = [...worldTitle].slice(0, 200).join("");
    const hello = { type: "hello", version, tab: this.tab, world, title, ...proof } as const;
    try {
      return { mark, socket, welcome: (await socket.ask(hello)) as Welcome };
    } catch (error) {
      socket.close();
      throw error;
    }
  }

  private use({ mark, socket, welcome }: Greeted, pairing: Pairing): void {
    this.drop();
    this.pairing = pairing;
    this.mark = mark;
    this.socket = socket;
    this.welcome = { ...welcome, token: null };
    const hold = (held: boolean) => {
      if (!held) this.lease?.end();
      else if (!this.lease?.held) {
        this.lease = new Lease(socket);
        this.onLease(this.lease, welcome);
      }
    };
    const hear = (reply: Reply) => {
      if (socket !== this.socket) return;
      if (reply.type === "lease") hold(reply.held);
      else if (reply.type === "overdue") this.lease?.onOverdue(reply.action);
    };
    socket.onPush = hear;
    socket.onClose = () => this.fail(new Offline(), pairing);
    this.become("connected");
    if (welcome.lease) hold(true);
    // The lease may have passed, or the socket closed, while the pairing was being saved.
    socket.ask({ type: "check_lease" }).then(
      (reply) => {
        this.failures = 0;
        hear(reply);
      },
      (error) => this.socket === socket && this.fail(error, pairing),
    );
  }

  /** Says why the connection failed, and tries again later unless the token was revoked. */
  private fail(error: unknown, pairing: Pairing): void {
    this.drop();
    const revoked = rejected(error, "unpaired");
    if (!revoked) {
      const wait = RETRY_MS[this.failures++] ?? LAST_RETRY_MS;
      this.retry = setTimeout(() => void this.connect(pairing), wait);
    }
    this.become(revoked ? "unpaired" : "down", this.advise(error, pairing.url));
  }

  /** Closes the socket, ends the lease, and abandons any attempt to connect. */
  private drop(): void {
    this.attempt += 1;
    clearTimeout(this.retry);
    this.retry = undefined;
    if (this.socket) this.socket.onClose = () => {};
    this.socket?.close();
    this.socket = null;
    this.lease?.end();
  }

  private become(state: Connection["state"], advice: Text | null = null): void {
    this.state = state;
    this.advice = advice;
    this.onChange();
  }

  private isForeign(welcome: Welcome): boolean {
    return (this.table.world().bridge ?? welcome.bridge) !== welcome.bridge;
  }

  private advise(error: unknown, url: string): Text {
    if (error instanceof Offline) return whyUnreachable(url, location.href, navigator.userAgent);
    if (!(error instanceof Rejected)) return textOf(error);
    const { code, words, message } = error.failure;
    if (code === "unpaired") return text("revoked");
    if (!words) return text("bridge_said", { message });
    this.refusalWords = words;
    return error.text;
  }
}
