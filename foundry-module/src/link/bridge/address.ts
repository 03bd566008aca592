/** The bridge's address, and why this browser may not be let through to it. */

import type { Text } from "../../contracts/wire";
import { sidearmError, text } from "../errors";

const DEFAULT_PORT = 8765;
const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;
/** What browsers count as the local network. 100.64.0.0/10 is where Tailscale's addresses are. */
const PRIVATE = [
  /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/,
  /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.\d+\.\d+$/,
  /^(\[f[cde].*\]|.*\.local|[^.[]+)$/,
];

/** Takes an address as a GM may type or paste it: `localhost`, `host:8765`, `https://host/`. */
export function socketUrl(typed: string): string {
  const address = typed.trim();
  const bare = !address.includes("://");
  let url: URL;
  try {
    url = new URL(bare ? `ws://${address}` : address.replace(/^http/i, "ws"));
  } catch {
    throw sidearmError("bad_address", { address });
  }
  if (!/^wss?:$/.test(url.protocol)) throw sidearmError("bad_address", { address });
  if (bare && !/:\d+(\/|$)/.test(address)) url.port = String(DEFAULT_PORT);
  return `${url.protocol}//${url.host}${url.pathname.replace(/\/$/, "")}`;
}

/** Guesses why a socket failed, from what browsers forbid. They never say why. */
export function whyUnreachable(address: string, pageUrl: string, userAgent: string): Text {
  const [bridge, page] = [new URL(address), new URL(pageUrl)];
  const chromium = /Chrome\//.test(userAgent);
  const safari = /AppleWebKit\//.test(userAgent) && !chromium;
  const nearby = ({ hostname }: URL) => [LOOPBACK, ...PRIVATE].some((one) => one.test(hostname));

  if (page.protocol === "https:" && bridge.protocol === "ws:") {
    if (!LOOPBACK.test(bridge.hostname)) return text("needs_wss", { address });
    if (safari) return text("safari", { address });
  }
  if (!safari && nearby(bridge) && !nearby(page)) {
    // Chromium refuses a plain http page without asking. Firefox is not known to.
    const refused = chromium && page.protocol === "http:";
    return text(refused ? "needs_https" : "needs_permission", { address });
  }
  return text(bridge.protocol === "wss:" ? "unreachable_wss" : "unreachable", { address });
}
