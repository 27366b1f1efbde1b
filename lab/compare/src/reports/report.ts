// Turns a comparison into a `Report`: a verdict and a list of checks, which every format in
// formats.ts renders.
import { count } from "@larkspur/platform/format";
import { canonicalJson } from "@larkspur/platform/json";
import { errorIn } from "../calls/outcome.ts";
import { describeRequest } from "../calls/requests.ts";
import type { ComparedCall } from "../compare/calls.ts";
import type { Comparison } from "../compare/comparison.ts";
import type { Change, Difference } from "../compare/definitions.ts";
import { describePassed, REASONS } from "../compare/passed-over.ts";
import { describeNoise, describeResult, verdictOf } from "./text.ts";

export type FailOn = "any" | "breaking";

export interface Check {
  group: "Problems" | "Definitions" | "Calls" | "Tasks";
  name: string;
  verdict: "same" | "changed" | "breaking" | "not compared" | "passed" | "failed";
  failed: boolean;
  notes: string[];
  /** What each side has, for a reader to set side by side. */
  sides?: [a: string, b: string];
  /** A task's messages, once for each server. */
  transcripts?: string[];
}

/** Any string in a report except `verdict` may come from a server, so a format must escape them all. */
export interface Report {
  command: "compare" | "eval";
  passed: boolean;
  verdict: string;
  /** One line for each server. */
  servers: string[];
  checks: Check[];
  findings: string[];
  /** One line for each value that differs and was not counted. */
  passedOver: string[];
  notes: string[];
  /** `choices` is a table of which tool was taken for which, with its heading first. */
  tasks?: { rows: TaskRow[]; notes: string[]; choices?: string[][] };
}

/** What a model's tasks add to a report. `@larkspur/evals` makes it from their scores. */
export interface TaskSection {
  checks: Omit<Check, "failed">[];
  rows: TaskRow[];
  notes: string[];
}

export interface TaskRow {
  label: string;
  share: number;
  interval: [low: number, high: number];
  summary: string;
}

/** The most characters that are shown of one side of a check. */
const MAX_SHOWN = 20_000;

export function failureReport(reason: string, command: Report["command"]): Report {
  const isEval = command === "eval";
  const check: Check = {
    group: "Problems",
    name: isEval ? "The measurement" : "The comparison",
    verdict: isEval ? "failed" : "not compared",
    failed: true,
    notes: [reason],
  };
  return {
    command,
    passed: false,
    verdict: `Nothing could be ${isEval ? "measured" : "compared"}.`,
    servers: [],
    checks: [check],
    findings: [],
    passedOver: [],
    notes: [],
  };
}

export function reportOf(result: Comparison, failOn: FailOn, section?: TaskSection): Report {
  const { servers, problems, definitions, calls, findings } = result;
  const checks: Omit<Check, "failed">[] = [
    // The problems of calls come last in the list, and are left out here, since each is shown with
    // its call.
    ...problems
      .slice(0, problems.length - calls.filter(({ problem }) => problem).length)
      .map((text, index) => ({
        group: "Problems" as const,
        name: `Problem ${index + 1}`,
        verdict: "not compared" as const,
        notes: [text],
      })),
    ...(definitions.length > 0
      ? definitions.map(definitionCheck)
      : [
          {
            group: "Definitions" as const,
            name: "All definitions",
            verdict: "same" as const,
            notes: [],
          },
        ]),
    ...calls.map(callCheck),
    ...(section?.checks ?? []),
  ];
  const passed = failOn === "any" ? result.same : !result.breaking;
  const fails = ({ verdict }: Pick<Check, "verdict">): boolean =>
    verdict !== "same" && (failOn === "any" || verdict !== "changed");
  const tasks = checks.filter(
    ({ group, verdict }) => group === "Tasks" && verdict !== "same",
  ).length;
  return {
    command: "compare",
    passed,
    verdict:
      verdictOf(result) +
      (tasks > 0 ? ` The model's passes differ on ${count(tasks, "task")}.` : ""),
    servers: Object.entries(servers).map(
      ([letter, { name, identity, tools, tokens }]) =>
        `${letter.toUpperCase()}: ${name}${identity ? ` (${identity})` : ""}, ${count(tools, "tool")}, ${count(tokens, "token")}`,
    ),
    checks: checks.map((check) => ({ ...check, failed: fails(check) })),
    findings: findings.map(
      ({ server, tool, message }) => `${[server, tool].filter(Boolean).join(", ")}: ${message}`,
    ),
    // Ignored values come first, so that a format which cuts this list short keeps them.
    passedOver: result.passedOver
      .toSorted(
        (x, y) => Number(y.reason === REASONS.ignored) - Number(x.reason === REASONS.ignored),
      )
      .map((each) => `Call ${each.call}, ${describePassed(each)}`),
    notes: result.notes,
    tasks: section && { rows: section.rows, notes: section.notes },
  };
}

function definitionCheck({
  kind,
  name,
  breaking,
  changes,
  a,
  b,
}: Difference): Omit<Check, "failed"> {
  const note = ({ text, hurts }: Change): string =>
    hurts ? `Breaking: ${text}. It hurts ${hurts}.` : `${text}.`;
  const shown = (definition?: object): string =>
    definition ? cut(canonicalJson(definition, 2)) : "";
  return {
    group: "Definitions",
    name: kind === "instructions" ? name : `${kind} ${name}`,
    verdict: breaking ? "breaking" : "changed",
    notes: changes.map(note),
    sides: [shown(a), shown(b)],
  };
}

function callCheck(call: ComparedCall, index: number): Omit<Check, "failed"> {
  const { request, same, breaking, problem, miss, differences, hurts, bothFail, outcomes } = call;
  const noise = describeNoise([call], index + 1);
  const shown = (side: "a" | "b"): string => {
    const { forModel, structured } = outcomes[side];
    const parts = [describeResult(outcomes[side]), forModel ?? errorIn(call[side])?.message];
    return cut(
      [...parts, ...(structured === undefined ? [] : [canonicalJson(structured, 2)])].join("\n\n"),
    );
  };
  return {
    group: "Calls",
    name: `${index + 1}. ${cut(describeRequest(request), 200)}`,
    verdict: problem ? "not compared" : breaking ? "breaking" : same ? "same" : "changed",
    notes: [
      miss ?? [],
      problem ??
        [...differences, hurts ?? [], bothFail ? "It fails on both sides." : [], noise].flat(),
    ].flat(),
    sides: same && !bothFail && !miss ? undefined : [shown("a"), shown("b")],
  };
}

function cut(text: string, most = MAX_SHOWN): string {
  return text.length > most
    ? `${text.slice(0, most)}… (${count(text.length - most, "more character")})`
    : text;
}

/** A row as a line of text, with its interval drawn from 0 to 100%. */
export function drawnRow({ label, share, interval: [low, high], summary }: TaskRow): string {
  const STEPS = 40;
  const [from = 0, at, to = 0] = [low, share, high].map((point) => Math.round(point * STEPS));
  const marks = Array.from({ length: STEPS + 1 }, (_, i) =>
    i === at ? "●" : i >= from && i <= to ? "━" : "·",
  );
  return `0% ${marks.join("")} 100%  ${label}, ${summary}`;
}
