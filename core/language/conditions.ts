import { goalHolds } from "../planning/goal.ts";
import { attend, check } from "./answers.ts";
import { everythingIn } from "./grounding/candidates.ts";
import { allIds, type Context, idsOf, objectsOf, type Task } from "./grounding/context.ts";
import { isRelated } from "./grounding/relations.ts";
import type { Condition, Phrase } from "./syntax.ts";

/** Whether what a condition says is so. `intended` is the task that it was said after, and that hangs on it. */
export function isSo({ statement, there }: Condition, context: Context, intended?: Task): boolean {
  const { subject, predicate } = statement;
  if (there && intended) return isInPlace(subject, intended, context);
  const { isTrue, objects } = check(statement, context);
  attend(idsOf(objects), predicate ? [predicate] : subject.items[0]!.modifiers, context);
  return isTrue;
}

function isInPlace(subject: Phrase, { formula, themes, landmarks }: Task, context: Context): boolean {
  const { layout } = context;
  const objects = everythingIn(subject, context, { use: "theme" });
  if (objects.every(({ id }) => allIds(themes).includes(id))) return goalHolds({ formula }, layout.scene);
  return objects.some((object) =>
    objectsOf(landmarks, context).some((place) => isRelated("from", object, place, layout)),
  );
}
