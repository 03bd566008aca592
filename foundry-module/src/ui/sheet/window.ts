/** Shows a gun sheet in a window of its own, or inside a game system's actor sheet. */

import type { SheetId, SheetView } from "../../contracts/sheets";
import type { UiContext } from "../context";
import { holdKeys, Panel } from "../panel";
import { Surface } from "../surface";
import { SheetBody } from "./body";

/** A sheet's id may hold any character, so its window's id is made of a number. */
const serials = new Map<SheetId, number>();

/** Gives a sheet's name, with the token's number where tokens share a name. */
function numberedName({ host }: UiContext, { name, token }: SheetView): string {
  const listed = token && host.tokens(token.scene).find(({ id }) => id === token.id)?.name;
  return listed?.startsWith(name) ? listed : name;
}

export function openSheet(context: UiContext, sheet: SheetId): void {
  const view = context.sheets.read(sheet);
  if (!view) {
    context.host.notify("warn", context.t("sheet.gone"));
    return;
  }
  if (!serials.has(sheet)) serials.set(sheet, serials.size + 1);
  new SheetWindow(context, sheet, numberedName(context, view)).open();
}

class SheetWindow extends Panel {
  readonly #body: SheetBody;

  constructor(context: UiContext, sheet: SheetId, name: string) {
    const title = context.t("sheet.title", { name });
    super(context, { id: `sheet-${serials.get(sheet)}`, title, width: 520 });
    this.#body = new SheetBody(this, sheet);
  }

  protected override opened(): void {
    this.onClose(this.#body.follow());
  }

  protected view(): unknown {
    return this.#body.view(this.alerts());
  }
}

export class MountedSheet extends Surface {
  readonly #body: SheetBody;

  constructor(context: UiContext, sheet: SheetId) {
    super(context);
    this.#body = new SheetBody(this, sheet);
  }

  /** Returns a function that removes it. */
  mount(element: HTMLElement): () => void {
    const { root } = this;
    Object.assign(root, { className: "sidearm sa-stack", lang: this.context.language });
    root.tabIndex = -1;
    root.dataset.window = "sheet";
    root.addEventListener("keydown", (event) => event.key !== "Escape" && holdKeys(event));
    // The system's sheet is a form, which would save itself whenever one of these boxes changed.
    root.addEventListener("change", (event) => event.stopPropagation());
    element.append(root);
    this.begin();
    this.onClose(this.#body.follow());
    this.draw();
    return () => {
      this.end();
      root.remove();
    };
  }

  protected view(): unknown {
    return this.#body.view(this.alerts());
  }
}
