/** Gun sheets, as the windows read and edit them. The host decides where they are stored. */

import type { Copy, Gun, Modifier, Text, Token } from "./wire";

export type Scalar = string | number | boolean;

/** By field. Null forgets a value. */
export type Values = Record<string, Scalar | null>;

/** An actor, or one token's own copy of it. Only the host reads the string. */
export type SheetId = string;

/** A change that has been stored. */
export interface Edit {
  /** Whether everything was as wanted already. */
  readonly empty?: boolean;
  /** Puts back what it changed. Rejects if some of that has been changed again since. */
  undo(): Promise<void>;
}

/** The key of the error for an edit that met someone else's, and gave way. It may be made again. */
export const COLLIDED = "sidearm.foundry.error.collided";

export interface Gear {
  /** The ids of the guns that are carried. */
  weapons: string[];
  /** By id. A gun that is not here has its id as its type. Save it together with `weapons`. */
  guns?: Record<string, Gun>;
  ammo: string[];
  modifiers: Modifier[];
}

/** What is typed on a gun sheet, and what a preset holds. */
export interface SheetData extends Gear {
  values: Record<string, Scalar>;
}

export interface SheetValue {
  /** Null if it is missing. */
  value: Scalar | null;
  /** `actor`: typed on the actor that this token is a copy of. */
  from: "typed" | "actor" | "preset" | "path" | "bar" | "default" | "missing";
  /** The actor path that the field is mapped to, if any. */
  path: string | null;
}

/** One of the game system's own items. */
export interface ItemRef {
  id: string;
  name: string;
  /** Null if the system does not count it. */
  quantity: number | null;
  /** The id of the gun that it is linked to. */
  gun: string | null;
}

export interface GunState {
  /** Its rounds and jam, as the bridge last described them. */
  facts: Text[];
  item: ItemRef | null;
  /** The item whose quantity it uses up. */
  supply: ItemRef | null;
}

export interface SheetView {
  name: string;
  editable: boolean;
  /** This user owns it, and so may hand its guns over even while sheets are locked. */
  owned: boolean;
  /** Where it stands, if it has a token to act with. */
  token: { scene: string; id: string; side: string; flatFooted: boolean | null } | null;
  data: SheetData;
  /** By the catalog's sheet fields. */
  values: Record<string, SheetValue>;
  /** What the rules are sent of the game system's own attacks, if it has any. */
  hostItems?: Token["host_items"];
  /** By gun id. */
  states: Record<string, GunState>;
  /** What is remembered of it apart from its guns. */
  facts: Text[];
}

export interface Sheets extends Partial<ActorTools> {
  ofToken(scene: string, token: string): SheetId | null;
  read(sheet: SheetId): SheetView | null;
  /** Null goes back to the actor's, the mapped or the default value. */
  setValue(sheet: SheetId, field: string, value: Scalar | null): Promise<Edit>;
  save(sheet: SheetId, changes: Partial<Gear>): Promise<Edit>;
  /** The guns of a token that is down, which anyone who sees it may know of. */
  loot(scene: string, token: string): Array<{ id: string; type: string }>;
  /** The sides that a token can be on. */
  sides(): Array<{ value: string; label: Text }>;
  /** Null goes back to the token's disposition, or to the combat tracker. */
  setSide(scene: string, token: string, side: string | null): Promise<Edit>;
  setFlatFooted(scene: string, token: string, flatFooted: boolean | null): Promise<Edit>;
  /** Puts copies of tokens on the scene, and into the turn order beside those tokens. */
  addCopies(scene: string, copies: Copy[]): Promise<Edit>;
}

/** The status of a token that stands behind something which is only painted on the map. */
export const IN_COVER = "in_cover";

/** The first are the usual ones. */
export const TACTICS = ["careful", "odds", "stand"] as const;

/** Gives tactics as a token stores them. The usual ones are null, so a rehearsal's option applies. */
export const storedTactics = (chosen: string) =>
  TACTICS.slice(1).find((tactics) => tactics === chosen) ?? null;

/** How a token fights when Sidearm plays its turn. Null tactics are the usual ones. */
export type Conduct = Required<Pick<Token, "tactics" | "flees">>;

/** A scene's tokens that were made from one actor. */
export interface TokenKind {
  id: string;
  name: string;
  tokens: string[];
  /** One for each token. */
  conducts: Conduct[];
  /** The actor to make more of them from. Null for a character, or a copy with a name of its own. */
  actor: SheetId | null;
}

export interface ActorRef {
  sheet: SheetId;
  name: string;
  /** A character has one sheet on every scene. A foe's tokens each have their own. */
  role: "character" | "foe";
}

export interface Preparation extends Partial<Gear>, Partial<Conduct> {
  values?: Values;
  side?: string;
  /** The type of one more gun, which each token gets beside whatever it carries. */
  addWeapon?: string;
  /** How many grenades each token has, by gun. The rules store these, after the guns are written. */
  counts?: Record<string, number>;
}

export type KindChange = [kind: string, Preparation];

/** Tokens to put on a scene. Their actor is given the figures. */
export interface Newcomer extends Preparation, Omit<ActorRef, "sheet"> {
  count: number;
  /** A new actor's token size, in squares. */
  size?: { width: number; height: number };
  /** Without one, an actor is made for them. */
  actor?: SheetId;
}

/** The token is hidden, its own vision is off, or the scene has no light. */
export type BlindCause = "hidden" | "sight" | "dark";

/** Editing that needs actors. A host with actors implements all of it, and any other none. */
export interface ActorTools {
  /** For the whole world. Null goes back to the shipped map. */
  mapField(field: string, path: string | null): Promise<void>;
  /** Whether players are kept from editing their sheets. */
  locked(): boolean;
  setLocked(locked: boolean): Promise<void>;
  /** Statuses that the game system refused, which are kept on the sheet instead. */
  keptStatuses(sheet: SheetId): Array<{ id: string; label: Text }>;
  dropKeptStatus(sheet: SheetId, status: string): Promise<void>;

  items(sheet: SheetId): ItemRef[];
  /**
   * Stores a gun, carried already or not, on an item, or with null on the sheet again. If it is
   * `counted`, it uses up that item's quantity.
   */
  link(sheet: SheetId, id: string, gun: Gun, item: string | null, counted: boolean): Promise<Edit>;
  /** Chooses the item whose quantity a gun uses up. */
  setSupply(sheet: SheetId, gun: string, item: string | null): Promise<Edit>;
  /** Names those who carry this type of weapon, anywhere in the world. */
  carriers(type: string): string[];
  /** What a weapon was called before it left the armory. */
  formerName(type: string): string | null;
  keepFormerNames(names: Array<[type: string, name: string]>): Promise<void>;

  presets(): string[];
  preset(name: string): SheetData | null;
  /** Resolves to the labels of the numbers that stay with each actor, and so were left out. */
  savePreset(name: string, from: SheetId): Promise<Text[]>;
  deletePreset(name: string): Promise<void>;
  /** What a preset can be given to: the selected tokens, then the world's actors. */
  candidates(): Array<{ sheet: SheetId; name: string; kind: "token" | "actor" }>;
  /** An actor's tokens get it too, whatever was typed on them. */
  givePreset(name: string, to: SheetId[]): Promise<Edit>;

  actors(): ActorRef[];
  kinds(scene: string): TokenKind[];
  /** Changes every token of each kind and, with `toActor`, the actor that they are copies of. */
  prepare(scene: string, changes: KindChange[], toActor: boolean): Promise<Edit>;
  addTokens(scene: string, newcomers: Newcomer[]): Promise<Edit>;
  /** Names the players' tokens that cannot see, by cause. */
  blindTokens(scene: string): Array<{ cause: BlindCause; names: string[] }>;
  mendSight(scene: string, cause: BlindCause): Promise<Edit>;
}
