/** Asks the bridge for a preview only when the request, or something on its scene, has changed. */

import type { ActionRequest, Client } from "../../contracts/client";
import type { Preview } from "../../contracts/wire";

/** Aiming at square after square would otherwise fill the cache. */
const MOST_KEPT = 200;

export type AskPreview = (request: ActionRequest, odds: boolean) => Promise<Preview>;

export class Previews {
  #basis = "";
  #kept = new Map<string, Promise<Preview>>();

  constructor(private readonly client: Client) {}

  /** Drops every kept preview, as when the link changes to a bridge that may answer otherwise. */
  forget(): void {
    this.#kept = new Map();
  }

  /** Gives a way to ask for previews, which are kept for as long as the scene's `basis` holds. */
  on(basis: string): AskPreview {
    if (basis !== this.#basis || this.#kept.size > MOST_KEPT) this.forget();
    this.#basis = basis;
    const kept = this.#kept;
    return (request, odds) => {
      const key = JSON.stringify([request, odds]);
      const preview = kept.get(key) ?? this.client.preview(request, odds);
      kept.set(key, preview);
      preview.catch(() => kept.delete(key));
      return preview;
    };
  }
}
