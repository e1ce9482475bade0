import type { Abilities } from "../../planning/action.ts";
import type { Formula, Link } from "../../planning/formula.ts";
import type { Layout } from "../../planning/layout.ts";
import type { SceneGraph, SceneObject } from "../../scene/graph.ts";
import type { Intent } from "../intent.ts";
import type { Command } from "../syntax.ts";

/** The things that a description stands for: all of `ids`, or any `count` of them. */
export interface Selection {
  ids: string[];
  count?: number;
  /** Said with "each": every one may go its own way. */
  each?: boolean;
  /** Named as a tower, and listed from the bottom up. */
  pile?: boolean;
}

/** What lasts from one text to the next. Fields are replaced, never changed, so a shallow copy is a snapshot. */
export interface Memory {
  /** What the last clause was about, and the other things that it named. */
  themes: string[];
  landmarks: string[];
  /** The things from which the planner was left to choose the themes. */
  chosenFrom: string[];
  /** Everything that a command has been about. */
  handled: string[];
  spared: string[];
  /** The scene before each text that moved something, oldest first. */
  past: SceneGraph[];
  command?: Command;
}

/** Everything that one reading of a clause is understood against. */
export interface Context extends Memory {
  /** The scene as earlier clauses will leave it. */
  layout: Layout;
  /** The scene as it was when this text was said. */
  start: Layout;
  /** The scene before each step of this text that moves something and has not been undone. */
  earlier: SceneGraph[];
  abilities: Abilities;
  /** Things named so far in this text. */
  named: string[];
  /** Things that descriptions in this text were pinned to, as the bowl in "the block nearest the red bowl". */
  mentioned: string[];
  banned: Link[];
  /** What "pick up ... and" hands to the next clause. */
  carried?: Selection[];
  /** The thing whose place is being worked out, for "its bowl" and "the bowl nearest to it". */
  subject?: SceneObject;
  /** Answers to "which one?", by the word at which the description starts. */
  answers: Map<number, Selection>;
  /** What has counted against this reading so far. */
  doubt: number;
  /** Whether the reading refers back to what an earlier clause chose. */
  refersBack: boolean;
  /** Whether this text has said "slowly". */
  isSlowed?: boolean;
  /** Sentences to add to the reply. */
  notes: string[];
}

export interface Task {
  kind: "task";
  formula: Formula;
  summary: string;
  themes: Selection[];
  landmarks: string[];
  /** Whether "and" makes it one goal with its neighbour, so that the planner finds their order. */
  joinable?: boolean;
  /** It takes back an earlier step, so a second "undo" goes back further. */
  undoes?: boolean;
}

/** What a clause comes to. */
export type Deed =
  Task | Exclude<Intent, { kind: "goal" | "sequence" }> | { kind: "ban"; spared: string[]; banned: Link[] };

/** How much worse than a reading that works each kind of trouble is. The least bad is the one that the user hears of. */
export const HANDICAPS = {
  ambiguous: 0.3,
  impossible: 0.4,
  absent: 0.5,
  vague: 0.6,
  incomplete: 1.6,
  mismatch: 1.7,
  misfit: 4,
};

/** Why a reading cannot be acted on. Thrown often while readings are tried, so it carries no stack. */
export class Trouble {
  constructor(
    readonly kind: keyof typeof HANDICAPS,
    readonly reply: string,
    /** For a description that fits several things: where it starts, and those things. */
    readonly doubtful?: { at: number; ids: string[] },
  ) {}
}

export const NOT_UNDERSTOOD = "I did not understand that. Say it another way, or ask “what can you do?”";
export const misfit = (): Trouble => new Trouble("misfit", NOT_UNDERSTOOD);

export const viewpointTrouble = (): Trouble =>
  new Trouble("vague", "I do not know where you are. Say it from my side: left, right, nearer to me or farther.");

export const objectsOf = (ids: string[], { layout }: Context): SceneObject[] =>
  ids.flatMap((id) => layout.objects.get(id) ?? []);
export const idsOf = (objects: SceneObject[]): string[] => objects.map(({ id }) => id);
export const allIds = (selections: Selection[]): string[] => [...new Set(selections.flatMap(({ ids }) => ids))];
export const sureIds = (selections: Selection[]): string[] =>
  allIds(selections.filter(({ count }) => count === undefined));
export const sizeOf = (selections: Selection[]): number =>
  selections.reduce((sum, { ids, count }) => sum + (count ?? ids.length), 0);

/** Narrows to those that pass, unless none does. */
export function preferring<T>(items: T[], test: (item: T) => unknown): T[] {
  const passed = items.filter(test);
  return passed.length > 0 ? passed : items;
}
