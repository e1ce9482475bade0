// The rules of the blocks world, written again from scratch so that they can judge the planner.

const isBowl = (id) => id.endsWith("Bowl");
const TABLE = "table_1";

function stateOf({ objects, relations, held }) {
  const under = {};
  for (const { id } of objects.filter(({ id }) => id !== TABLE && !isBowl(id))) {
    const of = (kind) => relations.find(({ subject, relation }) => subject === id && relation === kind)?.object;
    under[id] = id === held ? "hand" : (of("on") ?? of("in"));
  }
  return { under };
}

const heldIn = ({ under }) => Object.keys(under).find((id) => under[id] === "hand");
const isClear = ({ under }, id) => !Object.values(under).includes(id);
const canPick = (state, id, untouched) =>
  !heldIn(state) && id in state.under && isClear(state, id) && !untouched.includes(id);
const canPlace = (state, id, target) =>
  heldIn(state) === id && target !== id && (target === TABLE || isBowl(target) || isClear(state, target));

export function replay(plan, scene, untouched = []) {
  const state = stateOf(scene);
  for (const step of plan) {
    const [predicate, target] = step.relations?.[0] ?? [];
    const isLegal =
      step.action === "pick"
        ? canPick(state, step.object, untouched)
        : canPlace(state, step.object, target) && isBowl(target) === (predicate === "inside");
    if (!isLegal) throw new Error(`Illegal step: ${JSON.stringify(step)}`);
    state.under[step.object] = target ?? "hand";
  }
  return state;
}

function isTrue(formula, { under }) {
  const check = (part) => isTrue(part, { under });
  const floorOf = (id) => (id in under ? floorOf(under[id]) : id);
  const stands = ([level, ...upper], below) =>
    !level || level.some((id) => (!below || under[id] === below) && stands(upper, id));
  return {
    and: () => formula.parts.every(check),
    or: () => formula.parts.some(check),
    not: () => !check(formula.part),
    ontop: () => under[formula.subject] === formula.object,
    inside: () => floorOf(formula.subject) === formula.object,
    tower: () => stands(formula.levels),
  }[formula.op]();
}

export const isMet = (formula, state) => !heldIn(state) && isTrue(formula, state);

/** Breadth-first over every state that can be reached. */
export function fewestActions({ formula, untouched }, scene) {
  const queue = [[stateOf(scene), 0]];
  const seen = new Set();
  for (const [state, length] of queue) {
    if (isMet(formula, state)) return length;
    for (const id of Object.keys(state.under)) {
      const targets = canPick(state, id, untouched)
        ? ["hand"]
        : scene.objects.map((object) => object.id).filter((target) => canPlace(state, id, target));
      for (const target of targets) {
        const under = { ...state.under, [id]: target };
        const key = Object.values(under).join();
        if (!seen.has(key)) queue.push([{ under }, length + 1]);
        seen.add(key);
      }
    }
  }
  return undefined;
}
