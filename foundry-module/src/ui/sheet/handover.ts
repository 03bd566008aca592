/** Hands a gun over: what a drag carries, and the action that a drop asks for. */

import type { ActionRequest } from "../../contracts/client";
import { sendOrNotify, type UiContext } from "../context";
import { problem } from "../i18n";
import type { OpenSheet } from "./open-sheet";

const DRAG_TYPE = "SidearmGun";

export interface Holder {
  scene: string;
  token: string;
}

interface HeldGun extends Holder {
  gun: string;
}

export function startDrag({ dataTransfer }: DragEvent, held: HeldGun): void {
  dataTransfer?.setData("text/plain", JSON.stringify({ type: DRAG_TYPE, ...held }));
}

/** Reads a drag's data. Gives null if something other than a gun was dragged. */
function draggedGun(data: unknown): HeldGun | null {
  const { type, scene, token, gun } = (data ?? {}) as Record<string, unknown>;
  const whole = [scene, token, gun].every((part) => typeof part === "string");
  return type === DRAG_TYPE && whole ? ({ scene, token, gun } as HeldGun) : null;
}

function droppedGun({ dataTransfer }: DragEvent): HeldGun | null {
  try {
    return draggedGun(JSON.parse(dataTransfer?.getData("text/plain") ?? ""));
  } catch {
    return null; // Plain words can be dragged too.
  }
}

/** Gives the request for a drop: `give` from the holder's owner, and `take` from anyone else. */
export function handover({ sheets }: UiContext, held: HeldGun, onto: Holder | null): ActionRequest {
  const { scene, token, gun: weapon } = held;
  if (onto?.scene !== scene) throw problem("gun.no_token");
  const from = sheets.ofToken(scene, token);
  if (from !== null && sheets.read(from)?.owned) {
    return { scene, do: "give", by: token, options: { weapon, to: onto.token } };
  }
  return { scene, do: "take", by: onto.token, options: { weapon, holder: token } };
}

export function dropOnSheet(sheet: OpenSheet, event: DragEvent): void {
  const [held, { token }] = [droppedGun(event), sheet];
  if (!held) return;
  event.preventDefault();
  event.stopPropagation();
  const onto = token && { scene: token.scene, token: token.id };
  if (held.token !== token?.id) sheet.send(() => handover(sheet, held, onto));
}

/** Hands over a gun that was dropped on the map. Returns false for anything but a gun. */
export function dropGun(context: UiContext, data: unknown, onto: Holder | null): boolean {
  const { client, host, t } = context;
  const held = draggedGun(data);
  if (!held) return false;
  if (!onto) host.notify("warn", t("gun.drop_on_token"));
  else if (onto.token !== held.token) {
    void sendOrNotify(context, () => client.act(handover(context, held, onto)));
  }
  return true;
}
