/** Sequencer and Automated Animations, which draw in Sidearm's place where the GM chooses. */

import type { Animator, Cue, CueKind } from "../../contracts/map-view";
import type { CardAttack } from "../../contracts/wire";
import { unlessItFails, viewedFloor } from "../compat";
import { type Pixel, SceneScale } from "../read/grid";

interface EffectSection {
  file(entry: string): this;
  atLocation(place: Pixel): this;
  stretchTo(place: Pixel): this;
  size(squares: number, options: { gridUnits: true }): this;
  elevation(height: number, options: { absolute: true }): this;
  onLevels(level: string): this;
  delay(milliseconds: number): this;
}

interface Sequence {
  effect(): EffectSection;
  play(options: { local: true }): Promise<unknown>;
}

interface OtherModules {
  Sequence?: new (options: { moduleName: string; softFail: boolean }) => Sequence;
  Sequencer?: { Database: { entryExists(entry: string): boolean } };
  AutomatedAnimations?: {
    playAnimation(
      source: Token,
      item: { name: string },
      options: { targets: Token[]; hitTargets: Token[]; playOnMiss: boolean },
    ): Promise<unknown>;
  };
}

const ANIMATORS = ["sidearm", "sequencer", "autoanimations"];
const others = globalThis as OtherModules;

/** Sequencer has no pictures of its own. These are entries of JB2A's, which is a third module. */
const ENTRIES: Partial<Record<CueKind, string>> = {
  tracer: "jb2a.bullet.01.orange",
  blast: "jb2a.explosion.01.orange",
  flame: "jb2a.breath_weapons.fire.line.orange",
};

export function registerAnimatorSetting(): void {
  const words = (key: string) => `sidearm.foundry.animator.${key}`;
  game.settings.register("sidearm", "animator", {
    name: words("name"),
    hint: words("hint"),
    scope: "world",
    config: true,
    type: String,
    choices: Object.fromEntries(ANIMATORS.map((id) => [id, words(id)])),
    default: "sidearm",
  });
}

const isChosen = (module: string): boolean =>
  game.settings.get("sidearm", "animator") === module && !!game.modules.get(module)?.active;

/** Plays cues in this browser alone, so that its user sees no more. Returns those it cannot play. */
function throughSequencer(scene: Scene, cues: Cue[]): Cue[] {
  const { Sequence, Sequencer } = others;
  if (!Sequence || !Sequencer) return cues;
  const scale = new SceneScale(scene);
  const { level, elevation } = viewedFloor();
  const sequence = new Sequence({ moduleName: "Sidearm", softFail: true });
  const left = cues.filter(({ kind, at, to, size, start }) => {
    const entry = ENTRIES[kind];
    if (!entry || !Sequencer.Database.entryExists(entry)) return true;
    const effect = sequence.effect().file(entry).atLocation(scale.pixels(at)).delay(start);
    // Sequencer takes a bare point for elevation 0, which is under an upper floor.
    effect.elevation(elevation, { absolute: true });
    if (level) effect.onLevels(level);
    if (kind === "blast") effect.size(2 * size, { gridUnits: true });
    else effect.stretchTo(scale.pixels(to));
    return false;
  });
  if (left.length < cues.length) sequence.play({ local: true }).catch(console.warn);
  return left;
}

/**
 * Whether Automated Animations may play an attack. It shows one to everyone, from token to token,
 * so it gets none with an area, and none where a token can be out of somebody's sight.
 */
function suitsAutomatedAnimations(scene: Scene, attack: CardAttack): boolean {
  const shooter = scene.tokens.get(attack.shooter ?? "");
  if (!shooter || !attack.weapon_label || attack.area || attack.result === "jam") return false;
  return attack.victims.some(({ wall }) => !wall) && !scene.tokenVision;
}

export function animatorOf(scene: Scene, isPublic: boolean): Animator | null {
  if (isChosen("sequencer")) {
    const play = (cues: Cue[]) => unlessItFails(() => throughSequencer(scene, cues), cues);
    return { takesAttack: () => false, play };
  }
  if (!isPublic || !isChosen("autoanimations") || !others.AutomatedAnimations) return null;
  return { takesAttack: (attack) => suitsAutomatedAnimations(scene, attack), play: (cues) => cues };
}

/** Plays the attacks on every screen. Only the tab that posts the card calls this. */
export function startAutomatedAnimations(
  scene: Scene,
  attacks: CardAttack[],
  weaponName: (attack: CardAttack) => string,
): void {
  if (!isChosen("autoanimations")) return;
  for (const attack of attacks.filter((one) => suitsAutomatedAnimations(scene, one))) {
    const tokens = (victims: CardAttack["victims"]) =>
      victims.flatMap(({ token }) => canvas.tokens?.get(token) ?? []);
    const hit = attack.victims.filter(({ result }) =>
      ["hit", "critical", "healed"].includes(result),
    );
    const options = { targets: tokens(attack.victims), hitTargets: tokens(hit), playOnMiss: true };
    const [source, item] = [canvas.tokens?.get(attack.shooter ?? ""), { name: weaponName(attack) }];
    const play = async () =>
      source && others.AutomatedAnimations?.playAnimation(source, item, options);
    play().catch(console.warn);
  }
}
