/** A window's edits: made one after another, each said in its footer, and taken back in reverse. */

import { html, nothing } from "lit-html";
import type { Edit } from "../../contracts/sheets";
import { button } from "../controls/buttons";
import type { Surface } from "../surface";

/** A second removal within this time is the other half of a double click, on the next row. */
const DOUBLE_CLICK_MS = 500;

export class EditLog {
  readonly #made: Array<{ words: string; edit: Edit }> = [];
  #report: string | null = null;
  #last: Promise<unknown> = Promise.resolve();
  #removedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly surface: Surface) {}

  /** `work` runs once earlier edits are stored, so it should read the sheet then. */
  make(words: string, work: () => Promise<Edit>): Promise<void> {
    return this.#inTurn(async () => {
      this.#made.push({ words, edit: await work() });
      this.#report = null;
    });
  }

  async remove(words: string, work: () => Promise<Edit>): Promise<void> {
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
      await last?.edit.undo();
      if (last) this.#report = this.surface.context.t("edit.taken_back", { what: last.words });
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#last.then(() => this.surface.save(work));
    this.#last = done;
    return done;
  }
}
