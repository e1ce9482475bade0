import { atomsOf, type Link, link } from "../../planning/formula.ts";
import { isContainer } from "../../scene/graph.ts";
import { everythingIn } from "../grounding/candidates.ts";
import { allIds, type Context, type Deed, idsOf, misfit, objectsOf } from "../grounding/context.ts";
import { isRelated } from "../grounding/relations.ts";
import { select } from "../grounding/select.ts";
import { type Arguments, takeTheme } from "./arguments.ts";
import { related } from "./placing.ts";
import type { Verb } from "./verb.ts";

export const spare: Verb = (args, context) => {
  const theme = takeTheme(args);
  args.adverb("alone", "there", "out");
  const place = args.take("place");
  args.finish();
  if (!theme) throw misfit();
  const objects = objectsOf(allIds(select(theme, context, { use: "theme" })), context);
  if (place) {
    const landmarks = everythingIn(place.object, context, { use: place.relation });
    if (!objects.every((object) => landmarks.some((other) => isRelated(place.relation, object, other, context.layout))))
      throw misfit();
    // Holding it already, or not, "leave it there" reads better as this than as an order to move it.
    context.doubt -= 0.1;
  }
  return [{ kind: "ban", spared: idsOf(objects), banned: [] }];
};

/** "Don't touch it" spares a thing; "don't put it in the bowl" rules out one place for it. */
export function forbid(verb: string, args: Arguments, context: Context): Deed[] {
  const theme = takeTheme(args);
  if (!theme) return [{ kind: "ban", spared: [], banned: [] }];
  const things = everythingIn(theme, context, {
    use: ["touch", "fill", "empty"].includes(verb) && theme.items[0]!.noun ? "any" : "theme",
  });
  const places = args.takeAll("place");
  if (args.peek("spare").length + args.peek("with").length + args.peek("level").length > 0 || verb === "spare")
    throw misfit();
  if (places.length > 0 && !["put", "stack", "release"].includes(verb)) throw misfit();
  context.themes = idsOf(things);
  if (places.length > 0) {
    const targets = places.flatMap(({ relation, object }) =>
      everythingIn(object, context, { use: relation }).map((target) => ({ relation, target })),
    );
    const atoms = things.flatMap(({ id }) =>
      targets.map(({ relation, target }) => atomsOf(related(relation, id, target, context, false))[0]),
    );
    return [
      { kind: "ban", spared: [], banned: atoms.filter((atom): atom is Link => atom !== undefined && "object" in atom) },
    ];
  }
  // A bowl is not used when nothing goes in it, and is not emptied when what is in it stays.
  const movable = context.layout.scene.objects.filter(({ fixed }) => !fixed);
  const banned =
    verb === "empty"
      ? []
      : things
          .filter(isContainer)
          .flatMap((bowl) =>
            movable
              .filter(({ id }) => context.layout.containerOf(id) !== bowl)
              .map(({ id }) => link("inside", id, bowl.id)),
          );
  const contents = things.filter(isContainer).flatMap(({ id }) => context.layout.above(id));
  const isTouching =
    ["touch", "put", "pick", "lift", "remove", "stack", "unstack", "empty", "sort"].includes(verb) &&
    args.remaining.every((arg) => arg.kind === "adverb" && !["left", "right", "down", "back"].includes(arg.value));
  return [{ kind: "ban", spared: isTouching ? [...idsOf(things), ...contents] : [], banned: isTouching ? banned : [] }];
}
