/** Shows and sounds a card's attacks on this user's map. Nothing ever waits for it. */

import type { CardAttack } from "../../contracts/wire";
import type { UiContext } from "../context";
import { EffectsCanvas } from "./canvas";
import { cuesOf, type Viewer } from "./cues";
import { motionOf, volumeOf } from "./preferences";
import { playSounds, prepareSounds } from "./sounds";
import { solidWalls } from "./walls";

/** The outcome's writes, and the redrawing that they cause, get this long to themselves. */
const HEAD_START_MS = 80;

function viewerOf({ host: { map }, t }: UiContext, scene: string): Viewer {
  return {
    walls: solidWalls(map.walls(scene)),
    seesToken: (token) => map.seesToken(scene, token),
    seesPoint: (point, area) => map.seesPoint(scene, point, area),
    label(what) {
      if (what === "jam") return { words: t("card.result.jam") };
      const { damage, healing } = what;
      if (healing) return map.floatsDamage() ? null : { words: `+${healing}` };
      if (damage) return map.floatsDamage() ? null : { words: `−${damage}`, harm: true };
      return what.result === "hit" ? null : { words: t(`card.result.${what.result}`) };
    },
  };
}

export class Effects {
  readonly #canvas: EffectsCanvas;

  constructor(private readonly context: UiContext) {
    this.#canvas = new EffectsCanvas(context.host.map);
    // A browser allows sound only after a click or a key.
    const prepare = () => motionOf(context) !== "off" && volumeOf(context) > 0 && prepareSounds();
    for (const gesture of ["pointerup", "keyup"]) {
      addEventListener(gesture, () => setTimeout(prepare), { once: true, capture: true });
    }
  }

  /** Starts the effects, and returns at once. */
  play(scene: string, attacks: CardAttack[], isPublic: boolean): void {
    if (attacks.length > 0) setTimeout(() => this.#play(scene, attacks, isPublic), HEAD_START_MS);
  }

  stop(): void {
    this.#canvas.stop();
  }

  #play(scene: string, attacks: CardAttack[], isPublic: boolean): void {
    const { context } = this;
    const motion = motionOf(context);
    if (motion === "off" || !context.host.map.placement(scene)) return;
    const viewer = viewerOf(context, scene);
    const animator = context.host.map.animator?.(scene, isPublic);
    const taken = attacks.filter((attack) => animator?.takesAttack(attack));
    const left = attacks.filter((attack) => !taken.includes(attack));
    const labels = cuesOf(taken, viewer).filter(({ kind }) => kind === "label");
    const cues = [...cuesOf(left, viewer), ...labels];
    const drawn = animator && motion === "full" ? animator.play(cues) : cues;
    if (drawn.length > 0) this.#canvas.play(scene, drawn, motion === "reduced");
    playSounds(cues, volumeOf(context) / 100);
  }
}
