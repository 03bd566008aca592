/** A card in the chat, in the reader's language, with the GM's buttons and private lines. */

import { html, nothing, render } from "lit-html";
import { sameJson } from "../../contracts/json";
import type { Card } from "../../contracts/wire";
import { glance, sendOrNotify, type UiContext } from "../context";
import { quietButton } from "../controls/buttons";
import { createRoot } from "../panel";
import { badgeOf, type PostedCard } from "./posted";
import { badgeTag, cardBody, detailsButton } from "./story";
import { whenSeen } from "./when-seen";

/** How many frames a redrawn card waits for the focus to come free. */
const FOCUS_FRAMES = 120;

/** What outlives a card's element, which the host may replace at any time. */
interface Kept {
  detail?: Card;
  /** `detail` is shown only until it has been asked for again. */
  stale?: boolean;
  expanded: boolean;
  pinned?: boolean;
  /** The revision that `detail` belongs to. */
  revisedBy?: string;
  /** Undo or Correct was pressed by keyboard, so the redrawn card takes the focus. */
  hadFocus?: boolean;
  /** The GM's latest drawing of it. */
  live?: LiveCard;
}

/** Runs `grow`, which lengthens a card. A chat that was scrolled to its end stays at its end. */
function stayingAtEnd(card: HTMLElement, grow: () => void): void {
  let log = card.parentElement;
  while (log?.scrollTop === 0) log = log.parentElement;
  const atEnd = log && log.scrollHeight - log.scrollTop - log.clientHeight < 2;
  grow();
  if (atEnd) log?.scrollTo({ top: log.scrollHeight, behavior: "instant" });
}

class LiveCard {
  readonly root: HTMLElement;
  #busy = false;

  constructor(
    private readonly context: UiContext,
    private readonly posted: PostedCard,
    private readonly kept: Kept,
    /** By scene, the areas that are on the map. A scene that is not listed may have any. */
    private readonly onMap: Map<string, string[]>,
  ) {
    this.root = createRoot(context, "article", "sa-card");
    this.root.dataset.outcome = posted.outcome;
    this.root.tabIndex = -1;
    this.root.toggleAttribute("data-undone", posted.undone);
    this.root.toggleAttribute("data-void", posted.state === "void");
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
        kept.detail = (await context.client.ask({ type: "get_detail", outcome })).card;
      }
      stayingAtEnd(this.root, () => this.#draw());
      if (areas.length === 0) return;
      const { pinned } = await glance(context.client, scene);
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
      ? cardBody(context, this.posted.scene, card, kept.expanded, badge)
      : html`<p class="sa-hint">${context.t("card.gm_only")} ${badgeTag(context, badge)}</p>`;
    const details = card && detailsButton(context, kept.expanded, toggle);
    render(html`${body}<footer>${details}${this.#gmButtons()}</footer>`, this.root);
  }

  #gmButtons(): unknown {
    const { client, t } = this.context;
    const { scene, undone, undoable = true, areas: placed = [] } = this.posted;
    if (!client.isGm || undone || !undoable) return nothing;
    const areas = placed.filter((area) => this.onMap.get(scene)?.includes(area) ?? true);
    const action = (id: "pin" | "correct" | "undo", work: () => Promise<void>, look = {}) =>
      quietButton(id, t(`card.${id}`), () => this.#run(work), { ...look, off: this.#busy });
    const pinLook = { pressed: Boolean(this.kept.pinned), hint: t("card.pin_hint") };
    return [
      areas.length > 0 ? action("pin", () => this.#pin(areas), pinLook) : nothing,
      action("correct", () => this.#revise("amend")),
      action("undo", () => this.#revise("undo")),
    ];
  }

  async #run(work: () => Promise<void>): Promise<void> {
    this.#busy = true;
    this.#draw();
    await work();
    this.#busy = false;
    this.#draw();
  }

  async #revise(how: "amend" | "undo"): Promise<void> {
    const { scene, outcome } = this.posted;
    this.kept.hadFocus = this.root.querySelector(":focus-visible") !== null;
    await sendOrNotify(this.context, () => this.context.client[how](scene, outcome));
  }

  async #pin(areas: string[]): Promise<void> {
    const pinned = !this.kept.pinned;
    for (const area of areas) {
      const request = { scene: this.posted.scene, do: "pin", options: { area, pinned } };
      if (!(await sendOrNotify(this.context, () => this.context.client.act(request)))) return;
    }
    this.kept.pinned = pinned;
  }
}

/** Mounts the chat's cards. A GM's card asks for its private lines once it scrolls into view. */
export class Cards {
  #kept = new Map<string, Kept>();
  #onMap = new Map<string, string[]>();

  constructor(private readonly context: UiContext) {}

  mount(element: HTMLElement, posted: PostedCard): void {
    const texts = posted.card ? [posted.card.title, ...posted.card.lines.map((l) => l.text)] : [];
    // After a change of ruleset the old words are gone, and the stored HTML reads better.
    if (element.hasChildNodes() && !texts.every(this.context.knows)) return;
    const { outcome, kind, revisedBy } = posted;
    const earlier = this.#kept.get(outcome);
    if (!earlier && (kind === "undo" || kind === "amend")) this.#forgetDetails();
    const same = earlier && earlier.revisedBy === revisedBy;
    const kept: Kept = same ? earlier : { expanded: earlier?.expanded ?? false, revisedBy };
    this.#kept.set(outcome, kept);
    const card = new LiveCard(this.context, posted, kept, this.#onMap);
    element.replaceChildren(card.root);
    if (!same && earlier?.hadFocus) card.takeFocus();
    if (!this.context.client.isGm) return;
    kept.live = card;
    if (!kept.detail || kept.stale) card.showDetail();
  }

  /** Notes which areas are on the map, since a card offers Pin only for those. */
  noteAreas(scene: string, areas: string[]): void {
    if (sameJson(areas, this.#onMap.get(scene))) return;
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
