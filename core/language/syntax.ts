/** The logical forms that the grammar builds. String values are the meanings that the lexicon gives to words. */

export interface Description {
  /** The word at which it starts, by which an answer to "which one?" is tied to it. */
  at: number;
  determiner?: string;
  count?: number;
  pronoun?: string;
  /** A label or a synonym of one, or the kinds `thing`, `container` and `tower`. Absent in "the red one". */
  noun?: string;
  plural: boolean;
  modifiers: Modifier[];
  /** "Two of the blocks". */
  among?: Phrase;
  except?: Exception;
}

export interface Phrase {
  items: Description[];
  /** Joined by "or". */
  either?: boolean;
}

export interface Exception {
  phrase: Phrase;
  /** "Not the red one" may only stress a choice; "except the red one" must rule something out. */
  contrast: boolean;
  /** "Not the red one, the blue one". */
  instead?: Phrase;
}

export type Modifier =
  | { kind: "color"; colors: string[] }
  | { kind: "state"; state: string }
  /** `bare` when nothing but its position ties it to the noun, so that it may belong to the verb instead. */
  | { kind: "relation"; relation: string; object: Phrase; bare?: boolean }
  /** The converse: something stands in the relation to it. With no relation, whichever suits "has". */
  | { kind: "has"; subject: Phrase; relation?: string }
  | { kind: "rank"; scale: string; ordinal: number; from?: Phrase; viewer?: string }
  /** Compares it with `object`, or else with the other thing that the command names: `same` and `mismatch` by colour. */
  | { kind: "match"; match: string; object?: Phrase }
  | { kind: "beats"; rank: Modifier; rival: Phrase }
  | { kind: "is"; object: Phrase }
  | { kind: "not"; modifier: Modifier };

export interface Place {
  kind: "place";
  relation: string;
  object: Phrase;
  /** Said with a word of motion, such as "into". */
  directed?: boolean;
  negated?: boolean;
}

export type Argument =
  | Place
  | { kind: "theme"; phrase: Phrase }
  | { kind: "source"; relation: string; object: Phrase }
  | { kind: "with"; phrase: Phrase }
  | { kind: "order"; phrase: Phrase }
  | { kind: "except"; exception: Exception }
  | { kind: "spare"; phrase: Phrase }
  /** "Where the red block was". */
  | { kind: "spot"; phrase: Phrase }
  | { kind: "level"; level: string; phrase: Phrase }
  /** "To the left" is a direction; "on the left" is a `region`. */
  | { kind: "side"; side: string; region: boolean; viewer?: string }
  | { kind: "amount"; unit: "length" | "angle" | "vague" | "none"; value: number }
  | { kind: "shape"; shape: string; height?: number }
  | { kind: "times"; count: number }
  | { kind: "body"; part: string }
  | { kind: "adverb"; value: string };

export interface Command {
  kind: "command";
  verb?: string;
  negated?: boolean;
  args: Argument[];
}

/** With no predicate, it says that the subject exists. */
export interface Statement {
  subject: Phrase;
  predicate?: Modifier;
}

export type Question =
  | { kind: "ask"; about: string; subject: Phrase }
  | { kind: "whether"; statement: Statement }
  | { kind: "topic"; topic: string };

export type Clause = Command | Question | { kind: "control"; word: string } | Condition;

export interface Condition {
  kind: "condition";
  statement: Statement;
  unless: boolean;
  /** "Unless it is there", which may speak of the place that the command names. */
  there?: boolean;
}

export const only = (description: Description): Phrase => ({ items: [description] });

export const pronounPhrase = (pronoun: string): Phrase =>
  only({ at: -1, pronoun, plural: pronoun === "them", modifiers: [] });

export const named = (id: string): Phrase => only({ at: -1, noun: id, plural: false, modifiers: [] });

export const everything = (modifiers: Modifier[] = []): Phrase =>
  only({ at: -1, determiner: "all", noun: "thing", plural: true, modifiers });

export const modified = (phrase: Phrase, ...modifiers: Modifier[]): Phrase => ({
  ...phrase,
  items: phrase.items.map((item) => ({ ...item, modifiers: [...item.modifiers, ...modifiers] })),
});

export const negatedIf = (negated: unknown, modifier: Modifier): Modifier =>
  negated ? { kind: "not", modifier } : modifier;

export const isPlural = ({ plural, determiner }: Description): boolean =>
  plural || ["all", "each", "both"].includes(determiner ?? "");
