// The data models with which a game system describes its actors.

import { mapValues, merged } from "../core/objects.js";
import { onlyKeys, Strict, strict, unmodelled } from "../core/strict.js";
import { gameSystem } from "../systems/index.js";
import * as f from "./fields.js";

class NumberField {
  constructor(options) {
    onlyKeys("a NumberField", options, ["integer", "nullable", "initial"]);
    if (options.nullable && options.initial !== null) throw unmodelled("This NumberField");
    this.clean = (options.integer ? f.integer : f.number)(options.initial);
  }
}

class StringField {
  constructor(options) {
    onlyKeys("a StringField", options, ["initial"]);
    this.clean = f.text(options.initial);
  }
}

class SchemaField {
  constructor(fields) {
    this.clean = f.record(mapValues(fields, (field) => field.clean));
  }
}

export class TypeDataModel extends Strict {}

export const fields = strict("foundry.data.fields", { NumberField, SchemaField, StringField });

/** An actor's `system` with its defaults filled in, from its type's model or the system's template. */
export function cleanSystem({ type, system }, path) {
  const model = CONFIG.Actor.dataModels[type];
  if (!model) return merged(gameSystem.template ?? {}, system);
  return new SchemaField(model.defineSchema()).clean(system, `${path}.system`);
}
