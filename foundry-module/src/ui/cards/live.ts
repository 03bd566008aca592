/** A card in the chat, in the reader's language, with the GM's buttons and private lines. */

import { html, nothing, render } from "lit-html";
import type { ActionResult } from "../../contracts/client";
import type { Card } from "../../contracts/wire";
import { explain, type UiContext } from "../context";
import { button } from "../controls/buttons";
import { holdKeys } from "../panel";
import { badgeOf, type PostedCard } from "./posted";
import { badgeTag, cardBody } from "./story";
import { whenSeen } from "./when-seen";

/** How many frames a redrawn card waits for the focus to come free. */
const FOCUS_FRAMES = 120;

/** What outlives a card's element, which the host may replace at any time. */
interface Kept {
  detail?: Card;
  /** `detail` is shown only until it has been asked for again. */
  stale?: boolean;
  expanded?: boolean;
  pinned?: boolean;
  /** The revision that `detail` belongs to. */
  revisedBy?: string;
  /** Undo or Correct was pressed by keyboard, so the redrawn card takes the focus. */
  hadFocus?: boolean;
  /** The GM's latest drawing of it. */
  live?: LiveCard;
}

class LiveCard {
  readonly root = document.createElement("article");
  #busy = false;

  constructor(
    private readonly context: UiContext,
    private readonly posted: PostedCard,
    private readonly kept: Kept,
    /** By scene, the areas that are on the map. A scene that is not listed may have any. */
    private readonly onMap: Map<string, string[]>,
  ) {
    Object.assign(this.root, { className: "sidearm sa-card", lang: context.language });
    this.root.dataset.outcome = posted.outcome;
    this.root.tabIndex = -1;
    this.root.toggleAttribute("data-undone", posted.undone);
    this.root.toggleAttribute("data-void", posted.state === "void");
    this.root.addEventListener("keydown", holdKeys);
    this.#draw();
  }

  /** Takes the focus once the host has attached the card and the review has let the focus go. */
  takeFocus(framesLeft = FOCUS_FRAMES): void {
    const { activeElement, body } = this.root.ownerDocument;
    const free = activeElement === body;
    if (free && this.root.isConnected) this.root.focus({ preventScroll: true });
    else if (framesLeft > 0) requestAnimationFrame(() => this.takeFocus(framesLeft - 1));
  }

  /** Shows the GM's card. The public one stays if the bridge is down or has forgotten it. */
  showDetail(): void {
    const { context, kept } = this;
    const { outcome, scene, areas = [] } = this.posted;
    whenSeen(context.client, this.root, async () => {
      if (!kept.detail || kept.stale) {
        kept.stale = false;
        kept.detail = (await context.client.detail(outcome)).card;
      }
      this.#draw();
      if (areas.length === 0) return;
      const { pinned } = await context.client.preview({ scene, do: "shoot" }, false);
      kept.pinned ??= areas.some((area) => pinned.includes(area));
      this.#draw();
    });
  }

  areasChanged(): void {
    if (this.posted.areas?.length) this.#draw();
  }

  #draw(): void {
    const { context, kept } = this;
    const card = kept.detail ?? this.posted.card;
    const toggle = () => {
      kept.expanded = !kept.expanded;
      this.#draw();
    };
    const badge = badgeOf(this.posted);
    const body = card
      ? cardBody(context, this.posted.scene, card, { expanded: kept.expanded, badge })
      : html`<p class="sa-hint">${context.t("card.gm_only")} ${badgeTag(context, badge)}</p>`;
    const details = { kind: "quiet", pressed: Boolean(kept.expanded) } as const;
    render(
      html`${body}
        <footer>
          ${card ? button("details", context.t("card.details"), toggle, details) : nothing}
          ${this.#gmButtons()}
        </footer>`,
      this.root,
    );
  }

  #gmButtons(): unknown {
    const { client, t } = this.context;
    const { scene, undone, undoable = true, areas: placed = [] } = this.posted;
    const areas = placed.filter((area) => this.onMap.get(scene)?.includes(area) ?? true);
    if (!client.isGm || undone || !undoable) return nothing;
    const look = { kind: "quiet", off: this.#busy } as const;
    const pin = button("pin", t("card.pin"), () => this.#run(() => this.#pin(areas)), {
      ...look,
      pressed: Boolean(this.kept.pinned),
      hint: t("card.pin_hint"),
    });
    const reverse = (how: "amend" | "undo") => () => this.#run(() => this.#reverse(how));
    return [
      areas.length > 0 ? pin : nothing,
      button("correct", t("card.correct"), reverse("amend"), look),
      button("undo", t("card.undo"), reverse("undo"), look),
    ];
  }

  async #run(work: () => Promise<void>): Promise<void> {
    this.#busy = true;
    this.#draw();
    await work().catch((error) => this.context.host.notify("error", explain(this.context, error)));
    this.#busy = false;
    this.#draw();
  }

  async #reverse(how: "amend" | "undo"): Promise<void> {
    const { scene, outcome } = this.posted;
    this.kept.hadFocus = this.root.querySelector(":focus-visible") !== null;
    this.#refused(await this.context.client[how](scene, outcome));
  }

  async #pin(areas: string[]): Promise<void> {
    const pinned = !this.kept.pinned;
    for (const area of areas) {
      const request = { scene: this.posted.scene, do: "pin", options: { area, pinned } };
      if (this.#refused(await this.context.client.act(request))) return;
    }
    this.kept.pinned = pinned;
  }

  #refused(result: ActionResult): boolean {
    if (result.state === "refused") this.context.host.notify("warn", this.context.say(result.text));
    return result.state === "refused";
  }
}

/** Mounts the chat's cards. A GM's ask for their private lines once they scroll into view. */
export class Cards {
  #kept = new Map<string, Kept>();
  #onMap = new Map<string, string[]>();

  constructor(private readonly context: UiContext) {}

  mount(element: HTMLElement, posted: PostedCard): void {
    const texts = posted.card ? [posted.card.title, ...posted.card.lines.map((l) => l.text)] : [];
    // After a change of ruleset the old words are gone, and the stored HTML reads better.
    if (element.hasChildNodes() && !texts.every(this.context.knows)) return;
    const isNew = !this.#kept.has(posted.outcome);
    if (isNew && (posted.kind === "undo" || posted.kind === "amend")) this.#forgetDetails();
    const earlier = this.#kept.get(posted.outcome) ?? { revisedBy: posted.revisedBy };
    const revised = earlier.revisedBy !== posted.revisedBy;
    const { expanded } = earlier;
    const kept: Kept = revised ? { expanded, revisedBy: posted.revisedBy } : earlier;
    this.#kept.set(posted.outcome, kept);
    const card = new LiveCard(this.context, posted, kept, this.#onMap);
    element.replaceChildren(card.root);
    if (revised && earlier.hadFocus) card.takeFocus();
    if (!this.context.client.isGm) return;
    kept.live = card;
    if (!kept.detail || kept.stale) card.showDetail();
  }

  /** Notes which areas are on the map, since a card offers Pin only for those. */
  noteAreas(scene: string, areas: string[]): void {
    if (JSON.stringify(areas) === JSON.stringify(this.#onMap.get(scene))) return;
    this.#onMap.set(scene, areas);
    for (const { live } of this.#kept.values()) live?.areasChanged();
  }

  /** Marks every fetched card as stale, since a revision can change any card's private numbers. */
  #forgetDetails(): void {
    for (const kept of this.#kept.values()) {
      if (!kept.detail || !kept.live) continue;
      kept.stale = true;
      kept.live.showDetail();
    }
  }
}
