/** Shows a gun sheet in a window of its own, or inside a game system's actor sheet. */

import type { SheetId } from "../../contracts/sheets";
import type { UiContext } from "../context";
import { holdKeys, Panel } from "../panel";
import { Surface } from "../surface";
import { SheetBody } from "./body";

/** A sheet's id may hold any character, so its window's id is made of a number. */
const serials = new Map<SheetId, number>();

export function openSheet(context: UiContext, sheet: SheetId): void {
  const { t, host, sheets } = context;
  const { name, token } = sheets.read(sheet) ?? {};
  if (name === undefined) return void host.notify("warn", t("sheet.gone"));
  if (!serials.has(sheet)) serials.set(sheet, serials.size + 1);
  // The host's name for a token has its number, where tokens share a name.
  const listed = token && host.tokens(token.scene).find(({ id }) => id === token.id)?.name;
  new SheetWindow(context, sheet, listed?.startsWith(name) ? listed : name).open();
}

class SheetWindow extends Panel {
  readonly #body: SheetBody;

  constructor(context: UiContext, sheet: SheetId, name: string) {
    const title = context.t("sheet.title", { name });
    super(context, { id: `sheet-${serials.get(sheet)}`, title, width: 520 });
    this.#body = new SheetBody(this, sheet);
  }

  protected override opened(): void {
    this.#body.follow();
  }

  protected view(): unknown {
    return this.#body.view();
  }
}

export class MountedSheet extends Surface {
  readonly #body: SheetBody;

  constructor(context: UiContext, sheet: SheetId) {
    super(context);
    this.#body = new SheetBody(this, sheet);
  }

  /** Shows the sheet in the element. Returns a function that removes the sheet. */
  mount(element: HTMLElement): () => void {
    const { root } = this;
    root.className = "sidearm sa-stack";
    root.dataset.window = "sheet";
    root.addEventListener("keydown", (event) => event.key !== "Escape" && holdKeys(event));
    // The system's sheet is a form, which would save itself whenever one of these boxes changed.
    root.addEventListener("change", (event) => event.stopPropagation());
    element.append(root);
    this.begin();
    this.#body.follow();
    this.draw();
    return () => {
      this.end();
      root.remove();
    };
  }

  protected view(): unknown {
    return this.#body.view();
  }
}
