import { NO_TABLE } from "../../planning/demands.ts";
import { isContainer } from "../../scene/graph.ts";
import { allIds, type Context, misfit, objectsOf, type Selection, Trouble } from "../grounding/context.ts";
import { select } from "../grounding/select.ts";
import { nameAll, sayingOf } from "../grounding/wording.ts";
import { type Argument, isPlural, modified, type Phrase } from "../syntax.ts";

type Of<K extends Argument["kind"]> = Extract<Argument, { kind: K }>;

/** A command's arguments, taken one by one. Whatever a verb does not take rules the reading out, so no word is dropped. */
export class Arguments {
  private left: Argument[];

  constructor(args: Argument[]) {
    this.left = args;
  }

  peek<K extends Argument["kind"]>(kind: K): Of<K>[] {
    return this.left.filter((arg): arg is Of<K> => arg.kind === kind);
  }

  takeAll<K extends Argument["kind"]>(kind: K, test: (arg: Of<K>) => boolean = () => true): Of<K>[] {
    const taken = this.peek(kind).filter(test);
    this.left = this.left.filter((arg) => !taken.includes(arg as Of<K>));
    return taken;
  }

  take<K extends Argument["kind"]>(kind: K, test: (arg: Of<K>) => boolean = () => true): Of<K> | undefined {
    const taken = this.peek(kind).find(test);
    this.left = this.left.filter((arg) => arg !== taken);
    return taken;
  }

  says(...values: string[]): boolean {
    return this.peek("adverb").some(({ value }) => values.includes(value));
  }

  /** Takes every one of these adverbs, and gives the first that was there. */
  adverb(...values: string[]): string | undefined {
    return this.takeAll("adverb", ({ value }) => values.includes(value))[0]?.value;
  }

  add(...args: Argument[]): this {
    this.left = [...this.left, ...args];
    return this;
  }

  get remaining(): readonly Argument[] {
    return this.left;
  }

  /** Called before anything is looked up in the scene, so that a reading that makes no sense asks no questions. */
  finish(): void {
    if (this.left.length > 0) throw misfit();
  }
}

/** The thing acted on, together with "from the bowl" and "except the red one", which narrow it. */
export function takeTheme(args: Arguments, fallback?: Phrase): Phrase | undefined {
  const phrase = args.take("theme")?.phrase ?? fallback;
  if (!phrase) return undefined;
  const sources = args.takeAll("source").map(({ relation, object }) => ({
    kind: "relation" as const,
    relation: relation === "under" ? "under" : "from",
    object,
  }));
  const except = args.take("except")?.exception;
  if (except && phrase.items.some((item) => item.except)) throw misfit();
  const narrowed = modified(phrase, ...sources);
  return except ? { ...narrowed, items: narrowed.items.map((item) => ({ ...item, except })) } : narrowed;
}

/** Selects things to move. "All" and "a" pass over what is to be left alone; naming such a thing overrules an older order. */
export function selectThemes(phrase: Phrase, context: Context): Selection[] {
  const [first, ...more] = phrase.items;
  if (context.carried && first!.pronoun) {
    if (more.length === 0 && !first!.except && first!.modifiers.length === 0) return context.carried;
    // Which things those are is not chosen yet, so they cannot be narrowed down.
    if (context.carried.some(({ count }) => count)) throw misfit();
  }
  const selections = select(phrase, context, { use: "theme" }).map((selection, index) => {
    const item = phrase.items[index]!;
    if (!selection.count && (!isPlural(item) || (phrase.items.length > 1 && selection.ids.length === 1)))
      return selection;
    const objects = objectsOf(selection.ids, context);
    const spared = objects.filter(({ id }) => context.spared.includes(id));
    const unfit =
      item.noun === "thing"
        ? objects.filter((object) => !isContainer(object) && context.abilities.whyNotPick(object))
        : [];
    const ids = objects.filter((object) => !spared.includes(object) && !unfit.includes(object)).map(({ id }) => id);
    if (ids.length < (selection.count ?? 1)) {
      if (spared.length > 0) throw new Trouble("impossible", `You told me to leave ${nameAll(spared)} alone.`);
      return selection;
    }
    if (spared.length > 0 && !selection.count)
      context.notes = [...context.notes, `I left ${nameAll(spared)} alone, as you asked.`];
    if (unfit.length > 0 && !selection.count)
      context.notes = [...context.notes, sayingOf(unfit, "more than I can pick up")];
    return { ...selection, ids };
  });
  const meant = allIds(selections);
  context.spared = context.spared.filter((id) => !meant.includes(id));
  return selections;
}

export function tableOf({ layout }: Context): string {
  if (!layout.table) throw new Trouble("impossible", NO_TABLE);
  return layout.table.id;
}
