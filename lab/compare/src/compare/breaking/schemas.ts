// How a tool's input or output schema has changed, and who would be hurt by that.
import { type Direction, type Gap, gapsBetween } from "./gaps.ts";

export interface Change {
  /** What changed, from A to B. */
  text: string;
  breaking: boolean;
  /** If it is breaking: who would be hurt. */
  hurts?: string;
}

export const harmless = (text: string): Change => ({ text, breaking: false });
export const breaking = (text: string, hurts: string): Change => ({ text, breaking: true, hurts });

/** The changes in which values a schema allows. */
export function schemaChanges(a: unknown, b: unknown, direction: Direction): Change[] {
  const [forward, backward] = [gapsBetween(a, b, direction), gapsBetween(b, a, direction)].map(
    joined,
  );
  const [harms = [], gains = []] =
    direction === "input" ? [forward, backward] : [backward, forward];
  const words = direction === "input" ? INPUT : OUTPUT;

  return [
    ...harms.map((gap) => {
      const [text, hurts] = words.harm(subjectOf(gap, direction), gap.what)[gap.kind];
      return breaking(text, hurts);
    }),
    ...gains
      // A rule that was replaced, or a new argument that is required, has been named already.
      .filter(
        (gap) =>
          gap.kind === "values" || !harms.some(({ path }) => path.join() === gap.path.join()),
      )
      .map((gap) => harmless(words.gain(subjectOf(gap, direction), gap.what)[gap.kind])),
  ];
}

interface Words {
  harm: (subject: string, what?: string) => Record<Gap["kind"], [text: string, hurts: string]>;
  gain: (subject: string, what?: string) => Record<Gap["kind"], string>;
}

const INPUT: Words = {
  harm: (subject, what) => ({
    values: [`${subject} no longer accepts ${what}`, "callers that send such a value"],
    required: [`${subject} is newly required`, "callers that leave it out"],
    undeclared: [`${subject} is gone`, "callers that send it"],
    unknown: [
      `${subject} has a new rule (${what}), and we can't tell what it refuses`,
      "any caller, perhaps",
    ],
  }),
  gain: (subject, what) => ({
    values: `${subject} now accepts ${what}`,
    required: `${subject} is now optional`,
    undeclared: `${subject} is new`,
    unknown: `${subject} has lost a rule (${what})`,
  }),
};

const OUTPUT: Words = {
  harm: (subject, what) => ({
    values: [`${subject} may now be ${what}`, "programs that do not expect such a value"],
    required: [`${subject} is no longer required`, "programs that count on it"],
    undeclared: [`${subject} is gone`, "programs that read it"],
    unknown: [
      `${subject} has lost a rule (${what}), and we can't tell what it may now be`,
      "any program that reads it, perhaps",
    ],
  }),
  gain: (subject, what) => ({
    values: `${subject} is no longer ${what}`,
    required: `${subject} is now always there`,
    undeclared: `${subject} is new`,
    unknown: `${subject} has a new rule (${what})`,
  }),
};

export function subjectOf({ path }: Pick<Gap, "path">, direction: Direction): string {
  if (path.length === 0) return `the ${direction}`;
  return `${direction === "input" ? "argument" : "output"} ${path.join(".")}`;
}

/** Merges the gaps of one kind at one path, so that they are reported in one sentence. */
function joined(gaps: Gap[]): Gap[] {
  const groups = Map.groupBy(gaps, ({ kind, path }) => JSON.stringify([kind, path]));
  return [...groups.values()].flatMap(([first, ...rest]) => {
    if (!first) return [];
    const all = [first, ...rest].map(({ what }) => what).join(", ");
    return {
      ...first,
      what: all.replace("whole numbers, fractions", "numbers").replace("true, false", "a boolean"),
    };
  });
}
