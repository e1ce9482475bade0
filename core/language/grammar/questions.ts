import {
  everything,
  type Modifier,
  modified,
  negatedIf,
  only,
  type Phrase,
  pronounPhrase,
  type Question,
  type Statement,
} from "../syntax.ts";
import { constituent, costing, either, map, notBefore, optional, type Rule, sequence, word } from "./combinators.ts";
import { having, object, postmodifiers, predicate, verbPhrase } from "./modifiers.ts";
import { nominal, preposition } from "./nominals.ts";
import { phrase } from "./phrases.ts";

const HELD: Modifier = { kind: "state", state: "held" };
const is = word("is");
const there = word("there");
const present = optional(word("present"));
const youSee = either(
  sequence([optional(either(word("does"), word("see", "have"))), word("you"), word("see")], () => null),
  map(word("see", "see"), () => null),
);
const youHold = either(
  sequence([either(is, word("does")), word("you"), word("holding")], () => HELD),
  sequence([word("you"), is, word("holding")], () => HELD),
);
const complement = either(
  predicate,
  costing(
    0.6,
    map(object, (other): Modifier => ({ kind: "is", object: other })),
  ),
);

/** Says that there is such a thing, so that "the red block" not being there makes it false rather than puzzling. */
const existence = (subject: Phrase, said?: Modifier | null): Statement => ({
  subject: said ? modified(subject, said) : subject,
});

/** In the order of a plain sentence, as after "if". */
export const statement: Rule<Statement> = constituent(() =>
  either<Statement>(
    sequence([phrase, notBefore(word("with")), verbPhrase], ([subject, , said]) => ({ subject, predicate: said })),
    sequence(
      [
        either(
          sequence([there, is], () => null),
          sequence([word("you"), optional(word("does")), word("see")], () => null),
        ),
        phrase,
        present,
      ],
      ([, subject]) => existence(subject),
    ),
    sequence([youHold, phrase], ([, subject]) => ({ subject, predicate: HELD })),
    sequence([word("you"), is, word("not"), word("holding"), phrase], ([, , , , subject]) => ({
      subject: pronounPhrase("robot"),
      predicate: negatedIf(true, { kind: "has", subject }),
    })),
    sequence([word("body", "hand"), is, word("state", "empty")], () => ({
      subject: pronounPhrase("robot"),
      predicate: negatedIf(true, { kind: "has", subject: everything() }),
    })),
    sequence([phrase, is, word("present")], ([subject]) => existence(subject)),
  ),
);

const inverted: Rule<Statement> = either<Statement>(
  sequence([is, phrase, complement], ([, subject, said]) => ({ subject, predicate: said })),
  sequence([word("does"), phrase, either(having, predicate)], ([, subject, said]) => ({ subject, predicate: said })),
  sequence(
    [
      either(
        sequence([is, there], () => null),
        youSee,
      ),
      phrase,
      present,
      optional(predicate),
    ],
    ([, subject, , said]) => existence(subject, said),
  ),
  sequence([is, phrase, word("present")], ([, subject]) => existence(subject)),
  sequence([is, word("body", "hand"), word("state", "empty")], () => ({
    subject: pronounPhrase("robot"),
    predicate: negatedIf(true, { kind: "has", subject: everything() }),
  })),
);

/** "Which block", "how many of the red ones", "what". */
const asked = sequence(
  [nominal(word("wh")), optional(sequence([word("of"), phrase], ([, whole]) => whole)), postmodifiers],
  ([found, among, after]) => ({ ...found, among: among ?? undefined, modifiers: [...found.modifiers, ...after] }),
);

/** What a question says of the thing that it asks for. */
const gap: Rule<Modifier | null> = either<Modifier | null>(
  verbPhrase,
  youHold,
  sequence(
    [
      either(
        sequence([is, present], () => null),
        sequence([there, is], () => null),
        youSee,
      ),
      present,
      optional(predicate),
    ],
    ([, , said]) => said,
  ),
  sequence([is, phrase, optional(word("participle")), preposition], ([, subject, , relation]) => ({
    kind: "has",
    subject,
    relation,
  })),
  sequence([word("does"), phrase, word("has", "has")], ([, whole]) => ({
    kind: "relation",
    relation: "in",
    object: whole,
  })),
  costing(
    0.3,
    sequence([is, object], ([, other]): Modifier => ({ kind: "is", object: other })),
  ),
);

const ask = (about: string, subject: Phrase): Question => ({ kind: "ask", about, subject });
const subjectOfIs = either(
  sequence([is, phrase, optional(either(word("participle"), word("present")))], ([, subject]) => subject),
  sequence([phrase, is], ([subject]) => subject),
);

export const question: Rule<Question> = constituent(() =>
  sequence(
    [
      optional(word("tell")),
      either<Question>(
        map(word("topic"), (topic) => ({ kind: "topic", topic })),
        sequence(
          [asked, optional(gap), optional(sequence([word("comma"), phrase], ([, among]) => among))],
          ([found, said, among]) => {
            const subject = only({ ...found, among: among ?? found.among });
            return ask(found.determiner!, said ? modified(subject, said) : subject);
          },
        ),
        sequence([word("where"), subjectOfIs], ([, subject]) => ask("where", subject)),
        sequence([word("wh", "which"), word("hue"), subjectOfIs], ([, , subject]) => ask("color", subject)),
        sequence([word("wh", "which"), word("hue"), optional(phrase), gap], ([, , subject, said]) =>
          ask("color", modified(subject ?? everything(), ...(said ? [said] : []))),
        ),
        sequence([word("ask"), phrase], ([about, subject]) => ask(about, subject)),
        map(inverted, (found) => ({ kind: "whether", statement: found })),
        // A remark about the scene is checked, never carried out.
        costing(
          0.4,
          map(statement, (found): Question => ({ kind: "whether", statement: found })),
        ),
      ),
    ],
    ([, found]) => found,
  ),
);

export const indirectQuestion: Rule<Question> = sequence([word("tell"), word("whether"), statement], ([, , found]) => ({
  kind: "whether",
  statement: found,
}));
