/** Makes a window's edits one after another, says each in the footer, and takes them back. */

import { html, nothing } from "lit-html";
import { SidearmError } from "../contracts/client";
import { Queue } from "../contracts/queue";
import { COLLIDED, type Edit } from "../contracts/sheets";
import type { Catalog } from "../contracts/wire";
import type { UiContext } from "./context";
import { button } from "./controls/buttons";
import type { Surface } from "./surface";

/** A second removal within this time is the other half of a double click, on the next row. */
const DOUBLE_CLICK_MS = 500;

const MOST_TRIES = 3;

export type EditStep = () => Promise<Edit>;

/** The context of a window that makes edits, for one drawing of it. */
export interface Editor extends UiContext {
  surface: Surface;
  edits: EditLog;
  catalog: Catalog;
}

/** Makes an edit, and makes it again if it met someone else's. */
async function persistently(work: EditStep): Promise<Edit> {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      const collided = error instanceof SidearmError && error.text.key === COLLIDED;
      if (!collided || tries === MOST_TRIES) throw error;
    }
  }
}

export class EditLog {
  readonly #made: Array<{ words: string; edits: Edit[] }> = [];
  #report: string | null = null;
  readonly #queue = new Queue();
  #removedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly surface: Surface) {}

  editor(catalog: Catalog): Editor {
    return { ...this.surface.context, surface: this.surface, edits: this, catalog };
  }

  /**
   * Makes the steps as one edit. Each runs once earlier edits are stored, and may run again, so it
   * should read the sheet then. `note` is said whether or not anything changes.
   */
  make(words: string, steps: EditStep | EditStep[], note = ""): Promise<void> {
    return this.#inTurn(async () => {
      const edits: Edit[] = [];
      this.#report = null;
      for (const step of [steps].flat()) {
        const edit = await persistently(step);
        if (!edit.empty && edits.push(edit) === 1) this.#made.push({ words, edits });
      }
      const said = edits.length > 0 ? words : this.surface.context.t("edit.nothing");
      this.#report = `${said} ${note}`.trim();
    });
  }

  /** Makes an edit that is reported as a change to `name`. */
  change(name: string, steps: EditStep | EditStep[]): Promise<void> {
    return this.make(this.surface.context.t("edit.changed", { name }), steps);
  }

  async remove(words: string, work: EditStep): Promise<void> {
    if (performance.now() - this.#removedAt < DOUBLE_CLICK_MS) return;
    this.#removedAt = performance.now();
    await this.make(words, work);
  }

  /** Says something that has nothing to take back. */
  report(words: string): void {
    this.#report = words;
    this.surface.draw();
  }

  view(): unknown {
    const { t } = this.surface.context;
    const last = this.#made.at(-1);
    const words = this.#report ?? last?.words;
    if (!words) return nothing;
    const look = { hint: last?.words };
    return html`<div class="sa-actions sa-edit-log">
      <span class="sa-hint" role="status">${words}</span>
      ${last ? button("take-back", t("edit.take_back"), () => this.#takeBack(), look) : nothing}
    </div>`;
  }

  #takeBack(): Promise<void> {
    return this.#inTurn(async () => {
      const last = this.#made.pop();
      for (const edit of last?.edits.toReversed() ?? []) await edit.undo();
      if (last) this.#report = this.surface.context.t("edit.taken_back", { what: last.words });
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    return this.#queue.add(() => this.surface.save(work));
  }
}
