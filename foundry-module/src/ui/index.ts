/** Sidearm's windows and cards, for any host that can give them a `UiHost` and `Sheets`. */

import type { Client } from "../contracts/client";
import type { SheetId, Sheets, Shortcut, UiHost } from "../contracts/ui-host";
import type { Card, CardAttack, Recap, Text } from "../contracts/wire";
import { ActionBar } from "./bar/bar";
import { fireShortcut } from "./bar/shortcuts";
import { fixedCard } from "./cards/fixed";
import { Cards } from "./cards/live";
import { badgeOf, type PostedCard } from "./cards/posted";
import { mountRecap, type PostedRecap, recapHtml } from "./cards/recap";
import { cardHtml } from "./cards/static";
import type { FireRequest, UiContext } from "./context";
import { Effects } from "./effects";
import { releaseDropped } from "./fire/dropped";
import { LastShots } from "./fire/last-shots";
import { Previews } from "./fire/previews";
import { openFire } from "./fire/window";
import { createWords, type Templates } from "./i18n";
import { hearAppeal } from "./prompts/dialogs";
import { PromptManager } from "./prompts/manager";
import type { Watch } from "./rehearsal/one-fight";
import { openRehearsal } from "./rehearsal/window";
import { openRoster } from "./roster/window";
import { offerRestWhenReady } from "./settings/rest-offers";
import { openSettings } from "./settings/window";
import { dropGun, type Holder } from "./sheet/handover";
import { MountedSheet, openSheet } from "./sheet/window";
import { StatusLight } from "./status";

export { offerRequest } from "./action-buttons";
export { postedFrom, withRevision } from "./cards/posted";
export { select, submitted } from "./controls/fields";
export { downloadScenario } from "./download";
export { percent } from "./fire/odds";
export { FireState, PICKS, type TargetPick } from "./fire/state";
export type { Words } from "./i18n";
export type { FireRequest, PostedCard, PostedRecap };
export { createWords };

export interface UiOptions {
  client: Client;
  host: UiHost;
  sheets: Sheets;
  /** The reader's, such as `pl` or `pt-BR`. English stands in for one that Sidearm lacks. */
  language: string;
  /** The host's own messages. */
  words?: Templates;
}

/** Prompts, notices and the offer to rest appear by themselves from the moment it is created. */
export interface Ui {
  /** For these tokens, or else the selected ones. Several make a volley, for a GM. */
  openFire(request?: FireRequest): void;
  openSheet(sheet: SheetId): void;
  /** Shows a gun sheet inside this element. Returns a function that removes it. */
  mountSheet(element: HTMLElement, sheet: SheetId): () => void;
  /** For a GM, on a host that has actors. */
  openRoster(): void;
  /** For a GM. A host that can show one of the rehearsed fights gives `watch`. */
  openRehearsal(watch?: Watch): void;
  /** Hands a gun that was dragged from a sheet to this token. False if `data` is not a gun. */
  dropGun(data: unknown, onto: Holder | null): boolean;
  /** For a GM, the first-run steps or the table's settings. For a player, their own answers. */
  openSettings(): void;
  /** Returns a function that removes it. */
  mountStatus(element: HTMLElement): () => void;
  /** Shows the action bar in this element, until `close`. */
  mountBar(element: HTMLElement): void;
  /** Gives the action bar the keyboard's focus. */
  enterBar(): void;
  /** Fires the selected token's weapon, or opens the fire window if the shot needs more. */
  fireShortcut(shortcut: Shortcut): Promise<void>;
  /** Plain text, never HTML. */
  say(text: Text): string;
  /** Static, escaped HTML that needs neither the module nor its styles. */
  cardHtml(posted: PostedCard): string;
  recapHtml(recap: Recap): string;
  /** Replaces the element's content. Call it again when the card is revised. */
  mountCard(element: HTMLElement, posted: PostedCard): void;
  /** A card that is only for reading. */
  fixedCard(card: Card): HTMLElement;
  mountRecap(element: HTMLElement, posted: PostedRecap): void;
  /** Shows and sounds attacks that this user may know of. `isPublic`: everyone else may too. */
  playEffects(scene: string, attacks: CardAttack[], isPublic: boolean): void;
  /** Closes every window and stops listening. */
  close(): void;
}

export function createUi({ client, host, sheets, language, words }: UiOptions): Ui {
  const context: UiContext = {
    client,
    host,
    sheets,
    ...createWords(language, () => [words, client.world().catalog?.words, client.words()]),
    panels: new Map(),
    previews: new Previews(client),
    lastShots: new LastShots(host),
    openFire: (request) => openFire(context, request),
    openSheet: (sheet) => openSheet(context, sheet),
    openRoster: () => openRoster(context),
    openSettings: () => openSettings(context),
  };
  const prompts = new PromptManager(context);
  const cards = new Cards(context);
  const effects = new Effects(context);
  const light = new StatusLight(context, prompts, (scene, areas) => cards.noteAreas(scene, areas));

  const stopReleasing = releaseDropped(context);
  let bar: ActionBar | null = null;

  const stop = client.subscribe((change) => {
    if (change.kind === "status") context.previews.forget();
    if (change.kind === "notice") host.notify(change.level, context.say(change.text));
    offerRestWhenReady(context, change);
    if (change.kind === "appeal") hearAppeal(context, change);
    prompts.heard(change);
    light.heard(change);
  });
  prompts.sync();

  return {
    openFire: context.openFire,
    openSheet: context.openSheet,
    mountSheet: (element, sheet) => new MountedSheet(context, sheet).mount(element),
    openRoster: context.openRoster,
    openRehearsal: (watch) => openRehearsal(context, watch),
    dropGun: (data, onto) => dropGun(context, data, onto),
    openSettings: context.openSettings,
    mountStatus: (element) => light.mount(element),
    mountBar(element) {
      bar?.close();
      bar = new ActionBar(context, element);
    },
    enterBar: () => void bar?.enter(),
    fireShortcut: (shortcut) => fireShortcut(context, shortcut),
    say: context.say,
    cardHtml: (posted) => cardHtml(context, posted.card, badgeOf(posted)),
    recapHtml: (recap) => recapHtml(context, recap),
    mountCard: (element, posted) => cards.mount(element, posted),
    fixedCard: (card) => fixedCard(context, card),
    mountRecap: (element, posted) => mountRecap(context, element, posted),
    playEffects: (scene, attacks, isPublic) => effects.play(scene, attacks, isPublic),
    close() {
      stop();
      stopReleasing();
      bar?.close();
      light.close();
      effects.stop();
      for (const panel of [...context.panels.values()]) panel.close();
    },
  };
}
