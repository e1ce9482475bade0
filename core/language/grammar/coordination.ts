import type { Description, Modifier, Phrase } from "../syntax.ts";
import { isColor } from "./nominals.ts";

const LONGEST_LIST = 20;

/** "The closest block to the bowl" and "the second block from the left" finish after the noun what they start before it. */
export function completed(description: Description, tail: Modifier & { kind: "rank" }): Description | undefined {
  const scales = tail.from ? ["near", "far"] : ["order"];
  const started = description.modifiers.find((modifier) => modifier.kind === "rank" && scales.includes(modifier.scale));
  if (started?.kind !== "rank") return undefined;
  const whole = tail.from ? { ...started, from: tail.from } : { ...tail, ordinal: started.ordinal };
  return {
    ...description,
    modifiers: description.modifiers.map((modifier) => (modifier === started ? whole : modifier)),
  };
}

/** In "the red and blue blocks", the first takes its noun from the second, and the second its determiner from the first. */
export function coordinate(first: Description, rest: Phrase, conjunction: string | null): Phrase | undefined {
  if (rest.items.length >= LONGEST_LIST) return undefined;
  const [next, ...others] = rest.items as [Description, ...Description[]];
  const sharesNoun =
    !first.noun && !first.pronoun && !first.among && first.modifiers.every(isColor) && first.modifiers.length > 0;
  const shared = next.determiner ? [] : next.modifiers.filter(({ kind }) => kind === "relation");
  const lender = sharesNoun
    ? { noun: next.noun, plural: next.plural || first.plural, modifiers: [...first.modifiers, ...shared] }
    : {};
  const inherit = (item: Description): Description =>
    item.determiner || item.count || !sharesNoun || first.determiner === "both"
      ? item
      : { ...item, determiner: first.determiner };
  // In "both the red and the blue block", "both" belongs to the list.
  const determiner =
    first.determiner === "both" && sharesNoun
      ? "the"
      : first.determiner === "both" && !first.plural
        ? "the"
        : first.determiner;
  return {
    items: [{ ...first, ...lender, determiner }, ...[next, ...others].map(inherit)],
    either: conjunction === "or" || rest.either,
  };
}
