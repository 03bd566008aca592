import { v14 } from "./server.js";
import { strict, unmodelled } from "./strict.js";

const DOCUMENTS = `User|Scene|Token|Actor|Item|ActiveEffect|Wall|AmbientLight|Combat|Combatant|ChatMessage|Setting|Region${v14 ? "" : "|MeasuredTemplate"}`;

/** Listening for a core hook that the stand-in never calls would pass a test by doing nothing. */
const MODELLED = [
  /^(init|i18nInit|setup|ready|canvasReady|canvasTearDown|canvasPan|userConnected|pauseGame)$/,
  new RegExp(`^(create|update|delete|preCreate|preUpdate|preDelete)(${DOCUMENTS})$`),
  /^(preMoveToken|moveToken|controlToken|controlWall|sightRefresh|targetToken|hoverToken)$/,
  /^(combatStart|combatTurn|combatRound|combatTurnChange|clientSettingChanged)$/,
  /^(render|close)(TokenHUD|ApplicationV2|DialogV2|ActorSheetV2|DocumentSheetV2)$/,
  /^render(ChatMessageHTML|Players|SceneControls|CombatTracker)$/,
  /^getHeaderControls(ApplicationV2|DocumentSheetV2|ActorSheetV2)$/,
  /^(getSceneControlButtons|getActorSheetHeaderButtons|diceSoNiceRollComplete)$/,
  /^(hotbarDrop|dropCanvasData|chatMessage)$/,
  /\./, // a package's own hook, such as "sidearm.ready"
];

let registered = [];
let serial = 0;

function run(entry, args) {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    console.error(`Error thrown in a "${entry.hook}" hook: ${error.stack}`);
  }
}

const listeners = (hook) => registered.filter((entry) => entry.hook === hook);

export const Hooks = strict("Hooks", {
  on(hook, fn, { once = false } = {}) {
    if (!MODELLED.some((pattern) => pattern.test(hook))) throw unmodelled(`The hook "${hook}"`);
    registered.push({ hook, fn, once, id: ++serial });
    return serial;
  },
  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),
  off(hook, which) {
    const entry = listeners(hook).find(({ id, fn }) => id === which || fn === which);
    registered = registered.filter((other) => other !== entry);
  },
  call: (hook, ...args) => listeners(hook).every((entry) => run(entry, args) !== false),
  callAll(hook, ...args) {
    for (const entry of listeners(hook)) run(entry, args);
    return true;
  },
});
