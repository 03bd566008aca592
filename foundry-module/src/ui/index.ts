/** Sidearm's windows and cards, for any host that can give them a `UiHost` and `Sheets`. */

import type { Client } from "../contracts/client";
import type { ActorTools, SheetId, Sheets } from "../contracts/sheets";
import type { Shortcut, UiHost } from "../contracts/ui-host";
import type { Card, CardAttack, Recap } from "../contracts/wire";
import { ActionBar } from "./bar/bar";
import { fireShortcut } from "./bar/shortcuts";
import { Cards } from "./cards/live";
import { badgeOf, type PostedCard } from "./cards/posted";
import { mountRecap, type PostedRecap, recapHtml } from "./cards/recap";
import { cardHtml } from "./cards/static";
import { fixedCard } from "./cards/story";
import type { UiContext } from "./context";
import { Effects } from "./effects";
import { releaseDropped } from "./fire/dropped";
import { LastShots } from "./fire/last-shots";
import { Previews } from "./fire/previews";
import { openFire } from "./fire/window";
import { createWords, type Templates } from "./i18n";
import { PlanBar } from "./plans/bar";
import { hearAppeal } from "./prompts/dialogs";
import { PromptManager } from "./prompts/manager";
import { offerRestWhenReady } from "./prompts/rest";
import type { Watch } from "./rehearsal/one-fight";
import { openRehearsal } from "./rehearsal/window";
import { ridingOffers } from "./riding";
import { openRoster } from "./roster/window";
import { openSettings } from "./settings/window";
import { dropGun, type Holder } from "./sheet/handover";
import { MountedSheet, openSheet } from "./sheet/window";
import { StatusLight } from "./status";
import { openWalls } from "./walls/window";

export { offerRequest } from "./action-buttons";
export { postedFrom, withRevision } from "./cards/posted";
export { formList } from "./controls/chooser";
export { entryOptions, select, submitted } from "./controls/fields";
export { base64Of, downloadScenario } from "./files";
export { percent } from "./fire/odds";
export { FireState, PICKS, type TargetPick } from "./fire/state";
export type { Words } from "./i18n";
export type { PostedCard, PostedRecap };
export { createWords };

interface UiOptions {
  client: Client;
  host: UiHost;
  sheets: Sheets;
  /** The reader's, such as `pl` or `pt-BR`. English stands in for one that Sidearm lacks. */
  language: string;
  /** The host's own messages. */
  words?: Templates;
}

export type Ui = ReturnType<typeof createUi>;

/** Makes the windows. From then on prompts, notices and the offer to rest appear by themselves. */
export function createUi({ client, host, sheets, language, words }: UiOptions) {
  const context: UiContext = {
    client,
    host,
    sheets,
    tools: "presets" in sheets ? (sheets as ActorTools) : null,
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
  let plans: PlanBar | null = null;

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
    /** Opens the fire window for these tokens, or else the selected ones. A GM's may be several. */
    openFire: context.openFire,
    openSheet: context.openSheet,
    /** Opens a GM's roster, on a host that has actors. */
    openRoster: context.openRoster,
    /** Opens a GM's first-run steps or settings, or a player's own answers. */
    openSettings: context.openSettings,
    /** Opens a GM's rehearsal. A host that can show one of the rehearsed fights gives `watch`. */
    openRehearsal: (watch?: Watch) => openRehearsal(context, watch),
    /** Opens a GM's window for the selected walls. */
    openWalls: () => openWalls(context),
    closeWalls: () => context.panels.get("walls")?.close(),
    /** Shows a gun sheet inside this element. Returns a function that removes it. */
    mountSheet: (into: HTMLElement, sheet: SheetId) => new MountedSheet(context, sheet).mount(into),
    /** Hands a gun that was dragged from a sheet to this token. False if `data` is not a gun. */
    dropGun: (data: unknown, onto: Holder | null) => dropGun(context, data, onto),
    mountStatus: (into: HTMLElement) => light.mount(into),
    mountBar(into: HTMLElement) {
      bar = new ActionBar(context, into);
    },
    /** Shows a GM the plans for the current turn of a combat, and Play the foes. */
    mountPlans(into: HTMLElement) {
      if (client.isGm) plans = new PlanBar(context, into);
    },
    /** Gives the action bar the keyboard's focus. */
    enterBar: () => void bar?.enter(),
    fireShortcut: (shortcut: Shortcut) => fireShortcut(context, shortcut),
    ridingOffers: (scene: string, token: string) => ridingOffers(context, scene, token),
    /** Words a text as plain text, never as HTML. */
    say: context.say,
    /** Writes static, escaped HTML that needs neither the module nor its styles. */
    cardHtml: (posted: PostedCard) => cardHtml(context, posted.card, badgeOf(posted)),
    recapHtml: (recap: Recap) => recapHtml(context, recap),
    /** Replaces the element's content. Call it again when the card is revised. */
    mountCard: (into: HTMLElement, posted: PostedCard) => cards.mount(into, posted),
    fixedCard: (card: Card) => fixedCard(context, card),
    mountRecap: (into: HTMLElement, posted: PostedRecap) => mountRecap(context, into, posted),
    /** Shows and sounds attacks that this user may know of. `isPublic`: everyone else may too. */
    playEffects: (scene: string, attacks: CardAttack[], isPublic: boolean) =>
      effects.play(scene, attacks, isPublic),
    /** Closes every window and stops listening. */
    close() {
      stop();
      stopReleasing();
      bar?.close();
      plans?.close();
      light.close();
      effects.stop();
      for (const panel of [...context.panels.values()]) panel.close();
    },
  };
}
