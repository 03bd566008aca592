/** The system's one kind of actor. */

const { NumberField, SchemaField, StringField } = foundry.data.fields;

interface CharacterData {
  hp: { value: number | null; max: number | null };
  notes: string;
}

export class Character extends foundry.abstract.TypeDataModel<
  foundry.data.fields.DataSchema,
  Actor
> {
  static override defineSchema() {
    // Blank at first, so that nobody fights with a number that the GM never chose.
    const points = () => new NumberField({ integer: true, nullable: true, initial: null });
    return {
      hp: new SchemaField({ value: points(), max: points() }),
      notes: new StringField({ initial: "" }),
    };
  }
}

export const dataOf = (actor: Actor) => actor.system as unknown as CharacterData;

/** Raises the maximum to hit points that are typed above it, so that one number sets both. */
export function raiseMaximum(actor: Actor, changes: object): void {
  const hp = (changes as { system?: { hp?: Partial<CharacterData["hp"]> } }).system?.hp;
  if (typeof hp?.value !== "number" || "max" in hp) return;
  if (hp.value > (dataOf(actor).hp.max ?? 0)) hp.max = hp.value;
}
