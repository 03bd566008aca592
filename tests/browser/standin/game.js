// The globals that a module sees.

import { Collection } from "./core/collection.js";
import { CONFIG, CONST } from "./core/constants.js";
import { Hooks } from "./core/hooks.js";
import { keybindings } from "./core/keybindings.js";
import { i18n } from "./core/localization.js";
import { utils } from "./core/objects.js";
import { session, v14 } from "./core/server.js";
import { settings } from "./core/settings.js";
import { socket } from "./core/socket.js";
import { strict } from "./core/strict.js";
import { ActiveEffect, Actor, Item } from "./documents/actors.js";
import { Combat, Combatant, Combats } from "./documents/combats.js";
import { classes, fromUuidSync } from "./documents/database.js";
import { Macro } from "./documents/macros.js";
import { ChatMessage } from "./documents/messages.js";
import { fields, TypeDataModel } from "./documents/models.js";
import { deletion, ForcedDeletion, ForcedReplacement } from "./documents/operators.js";
import { diceSoNice, Roll } from "./documents/rolls.js";
import { RegionDocument, Scene, Scenes, WallDocument } from "./documents/scenes.js";
import { TokenDocument } from "./documents/tokens.js";
import { User, Users } from "./documents/users.js";
import { ApplicationV2, instances } from "./screen/application.js";
import { canvas, Token } from "./screen/board.js";
import { chat } from "./screen/chat.js";
import { PIXI } from "./screen/graphics.js";
import { hotbar } from "./screen/hotbar.js";
import { combatTracker, controls, notifications, players } from "./screen/panels.js";
import { ActorSheetV2, DocumentSheetConfig, DocumentSheetV2, FilePicker } from "./screen/sheets.js";

const build = v14 ? 366 : 351;
const version = `${session.generation}.${build}`;
const { id, title, grid, primaryTokenAttribute, actorTypes } = session.system;

const game = strict("game", {
  ready: false,
  paused: false,
  version,
  release: strict("game.release", { generation: session.generation, build, version }),
  system: strict("game.system", { id, title, version: "1.0.0", grid, primaryTokenAttribute }),
  world: strict("game.world", session.world),
  documentTypes: strict("game.documentTypes", {
    Actor: actorTypes,
    Item: session.system.documentTypes ? ["base"] : ["base", "weapon"],
  }),
  modules: new Collection(session.modules.map((one) => [one.id, { ...one, active: true }])),
  userId: session.userId,
  users: new Users(),
  actors: new Collection(),
  scenes: new Scenes(),
  combats: new Combats(),
  messages: new Collection(),
  macros: new Collection(),
  _settings: new Collection(),
  dice3d: diceSoNice(),
  clipboard: strict("game.clipboard", {
    copyPlainText: (text) => navigator.clipboard.writeText(text),
  }),
  i18n,
  keybindings,
  settings,
  socket,
  get user() {
    return this.users.current ?? null;
  },
  get combat() {
    return this.combats.viewed;
  },
});

const documents = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  Macro,
  RegionDocument,
  Scene,
  TokenDocument,
  User,
  WallDocument,
};
const fromUuid = async (uuid) => fromUuidSync(uuid);

const foundry = strict("foundry", {
  CONST,
  utils: Object.assign(utils, { fromUuid, fromUuidSync, Collection }),
  documents: strict("foundry.documents", { ...documents }),
  dice: strict("foundry.dice", { Roll }),
  abstract: strict("foundry.abstract", { TypeDataModel }),
  data: strict("foundry.data", {
    fields,
    ...(v14 && { operators: { ForcedDeletion, ForcedReplacement } }),
  }),
  canvas: strict("foundry.canvas", { placeables: strict("placeables", { Token }) }),
  applications: strict("foundry.applications", {
    instances,
    apps: strict("foundry.applications.apps", { DocumentSheetConfig, FilePicker }),
    api: strict("foundry.applications.api", { ApplicationV2, DocumentSheetV2 }),
    sheets: strict("foundry.applications.sheets", { ActorSheetV2 }),
  }),
});

Object.assign(
  globalThis,
  documents,
  v14 && { _del: deletion, _replace: ForcedReplacement.create },
  {
    CONFIG,
    CONST,
    Hooks,
    PIXI,
    Roll,
    canvas,
    foundry,
    fromUuid,
    fromUuidSync,
    game,
    getDocumentClass: (name) => classes[name],
    ui: strict("ui", { chat, combat: combatTracker, controls, hotbar, notifications, players }),
  },
);
