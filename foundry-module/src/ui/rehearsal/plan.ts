/** What the GM wants rehearsed: the options, the what-ifs and the numbers that no sheet has. */

import type { Given, Query } from "../../contracts/calls";
import type { Kind, Tuning } from "../../contracts/wire";
import type { UiContext } from "../context";

/** The bridge's limits. */
export const MOST_WHAT_IFS = 3;
export const MOST_OF_A_KIND = 40;

type RehearsalQuery = Extract<Query, { type: "get_rehearsal" }>;
type Options = Required<Pick<RehearsalQuery, "fights" | "tactics" | "rounds" | "shuffle">>;
const USUAL: Options = { fights: 500, tactics: "careful", rounds: 20, shuffle: false };

/** A change to one kind of fighter. A null count or weapon stays as it is. */
export interface ChosenWhatIf {
  kind: Kind;
  count: number | null;
  weapon: string | null;
}

/** Asks how many of `kind` bring the fight into `band`. */
interface ChosenGoal {
  kind: Kind;
  band: Tuning["band"];
}

export class RehearsalPlan {
  whatIfs: ChosenWhatIf[] = [];
  goal: ChosenGoal | null = null;
  /** The band that was last asked for. It outlasts its goal. */
  band: ChosenGoal["band"] = "hard";
  /** The tokens with no attack that the GM has chosen to leave out. */
  readonly leftOut = new Set<string>();
  /** Those whose `answers` leave them out, in place of their missing numbers. */
  readonly lacking = new Set<string>();
  answers: Record<string, Given> = {};
  options: Options;

  constructor(
    private readonly context: UiContext,
    readonly scene: string,
  ) {
    this.options = { ...USUAL, ...(context.host.recall("rehearsal") as Partial<Options>) };
  }

  /** Changes options, and keeps them from one evening to the next. */
  choose(changes: Partial<Options>): void {
    this.options = { ...this.options, ...changes };
    this.context.host.keep("rehearsal", this.options);
  }

  /** Whether each fight gets a turn order of its own. */
  get shuffles(): boolean {
    const { host } = this.context;
    return this.options.shuffle || !host.clock(this.scene) || Boolean(host.isOrderOpen?.());
  }

  has({ kind, count, weapon }: ChosenWhatIf): boolean {
    const ofKind = this.whatIfs.filter((one) => one.kind.tokens[0] === kind.tokens[0]);
    return ofKind.some((one) => one.count === count && one.weapon === weapon);
  }

  /** Builds the request, and drops any what-if about a kind that has left the scene. */
  request(): RehearsalQuery {
    const present = this.context.host.tokens(this.scene).map(({ id }) => id);
    const tokenOf = ({ tokens }: Kind) => tokens.find((id) => present.includes(id)) ?? "";
    this.whatIfs = this.whatIfs.filter(({ kind }) => tokenOf(kind));
    if (this.goal && !tokenOf(this.goal.kind)) this.goal = null;
    return {
      type: "get_rehearsal",
      onScene: this.scene,
      ...this.options,
      shuffle: this.shuffles,
      answers: { ...this.answers },
      what_ifs: this.whatIfs.map(({ kind, count, weapon }) => ({
        counts: count === null ? {} : { [tokenOf(kind)]: count },
        weapons: weapon === null ? {} : { [tokenOf(kind)]: weapon },
      })),
      tune: this.goal && { ...this.goal, kind: tokenOf(this.goal.kind) },
    };
  }
}
