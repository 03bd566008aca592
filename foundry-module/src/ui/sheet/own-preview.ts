/** Keeps one token's preview up to date, for the notes and corrections beside its guns. */

import { SidearmError } from "../../contracts/client";
import type { Preview } from "../../contracts/wire";
import { glance } from "../context";
import { Latest } from "../latest";
import type { Surface } from "../surface";

export class OwnPreview extends Latest {
  /** Null without a token or without the bridge. The rest of a sheet works all the same. */
  value: Preview | null = null;

  constructor(surface: Surface, tokenOf: () => { scene: string; id: string } | null) {
    super(async () => {
      const [{ client }, token] = [surface.context, tokenOf()];
      try {
        const ready = token && client.status().state === "ready";
        this.value = ready ? await glance(client, token.scene, token.id) : null;
      } catch (error) {
        if (!(error instanceof SidearmError)) throw error;
        this.value = null;
      }
      surface.draw();
    });
  }

  /** Lists the GM's offers for one gun, or those that are about no gun. */
  corrections(gun?: string): Preview["offers"] {
    const { offers = [] } = this.value ?? {};
    return offers.filter(({ offer }) => offer.gm_only && offer.options.weapon === gun);
  }
}
