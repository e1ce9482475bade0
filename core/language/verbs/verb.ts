import type { Context, Deed } from "../grounding/context.ts";
import { type Argument, everything, type Phrase } from "../syntax.ts";
import type { Arguments } from "./arguments.ts";

export type Verb = (args: Arguments, context: Context) => Deed[];

export const asTheme = (phrase: Phrase): Argument => ({ kind: "theme", phrase });

export const adverb = (value: string): Argument => ({ kind: "adverb", value });

export const hasPlace = (args: Arguments) => args.peek("place").length > 0;

export const orEverything = (args: Arguments) =>
  args.peek("theme").length > 0 ? args : args.add(asTheme(everything()));

export const namesTower = (args: Arguments) => args.peek("theme")[0]?.phrase.items[0]?.noun === "tower";
