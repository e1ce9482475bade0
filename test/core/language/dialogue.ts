import { Conversation } from "../../../core/language/conversation.ts";
import { goalHolds } from "../../../core/planning/goal.ts";
import { sceneAfter } from "../../../core/planning/predict.ts";
import { plans } from "../../../core/planning/search.ts";
import { sceneOf, smallGripper } from "../planning/scenes.ts";

const centimetres = (metres) => Math.round(metres * 100) + 0;

function skillText({ skill, offset, part, angle, object }) {
  const detail =
    offset?.map(centimetres) ?? (part ? [part, Math.round((angle * 180) / Math.PI)] : object ? [object] : []);
  return [skill, ...detail].join(" ");
}

/** A conversation whose intents are carried out on a scene, by the first plan for each. */
export class Dialogue {
  conversation = new Conversation();

  constructor(public scene = sceneOf()) {}

  /** What came of a text: the moves made, as in "red inside greenBowl; wave", or the kind of reply. */
  say(text) {
    const heard = this.conversation.hear(text, this.scene, smallGripper);
    this.heard = heard;
    this.reply = heard.reply ?? "";
    if (heard.kind !== "intent") return heard.kind;
    const steps = heard.intent.kind === "sequence" ? heard.intent.steps : [heard.intent];
    this.reply = steps.flatMap((step) => step.reply ?? step.summary ?? []).join(" ");
    return steps.flatMap((step) => this.carryOut(step)).join("; ") || "nothing";
  }

  carryOut(intent) {
    if (intent.kind === "skill") return [skillText(intent.call)];
    if (intent.kind !== "goal") return [intent.word ?? "answer"];
    const plan = plans(intent.goal, this.scene, smallGripper).next();
    if (plan.done) throw new Error(`Accepted a goal with no plan: ${plan.value}`);
    this.scene = plan.value.reduce(sceneAfter, this.scene);
    if (!goalHolds(intent.goal, this.scene)) return ["goal missed"];
    return plan.value.flatMap((action, index) => {
      if (action.action === "pick") return index === plan.value.length - 1 ? [`hold ${action.object}`] : [];
      const relations = action.relations.filter(([, target]) => target !== "table_1").map((pair) => pair.join(" "));
      return [`${action.object} ${relations.join(" ") || (action.at ? "to a point" : "down")}`];
    });
  }
}
