import { isAppOnly } from "@larkspur/host/catalog/catalog";
import { costOf } from "@larkspur/host/catalog/cost";
import { isFilteredOut } from "@larkspur/host/lock/filter";
import { canonicalJson } from "@larkspur/platform/json";
import type { Request } from "../calls/requests.ts";
import { findingsOf } from "../inspect/findings.ts";
import type { Cost } from "../inspect/report.ts";
import type { Finding } from "../inspect/rules.ts";
import type { Survey } from "../survey.ts";
import type { Aligner } from "./align.ts";
import { type ComparedCall, compareCall } from "./calls.ts";
import { compareDefinitions, type Difference } from "./definitions.ts";
import type { Side } from "./side.ts";

export interface ComparedServer
  extends Cost,
    Pick<Survey, "name" | "identity" | "protocol" | "listErrors"> {
  tools: number;
}

export interface Comparison {
  same: boolean;
  /** A caller of A could fail on B, or there is a problem. */
  breaking: boolean;
  /** What could not be compared, and why. With any, the check fails. */
  problems: string[];
  servers: { a: ComparedServer; b: ComparedServer };
  definitions: Difference[];
  calls: ComparedCall[];
  /** Errors returned as successes, and the rules that one side breaks and the other keeps. */
  findings: Finding[];
}

/** Is asked before each call. It gives the reason, if the call may not be sent. */
export type Gate = (request: Request, sides: Side[]) => Promise<string | undefined>;

export async function compare(
  sides: [Side, Side],
  requests: Request[],
  aligner: Aligner,
  gate?: Gate,
): Promise<Comparison> {
  const [a, b] = [surveyOf(sides[0], sides[1]), surveyOf(sides[1], sides[0])];
  const definitions = compareDefinitions(a, b);

  for (const [side, other] of [sides, sides.toReversed()])
    if (side) side.recordedIn = other?.snapshot?.folder;
  const calls: ComparedCall[] = [];
  for (const request of requests)
    calls.push(await compareCall(sides, request, aligner, await gate?.(request, sides)));

  const problems = [
    ...sides.flatMap(problemsOf),
    ...calls.flatMap(({ problem }, index) => (problem ? `Call ${index + 1}: ${problem}` : [])),
  ];
  const isRecorded = sides.some(({ snapshot }) => snapshot);
  const [ofA, ofB] = [findingsOf(sides[0].survey), findingsOf(sides[1].survey)];
  const onlyIn = (own: Finding[], other: Finding[]): Finding[] => {
    const shared = new Set(other.map(({ rule }) => rule));
    // A snapshot can't show how its server was started, or what that printed.
    if (isRecorded) shared.add("unpinned-package").add("stdout-noise");
    return own.filter(({ rule }) => !shared.has(rule));
  };
  return {
    same: problems.length === 0 && definitions.length === 0 && calls.every(({ same }) => same),
    breaking: problems.length > 0 || [...definitions, ...calls].some(({ breaking }) => breaking),
    problems,
    servers: {
      a: await serverOf(sides[0].survey, isRecorded),
      b: await serverOf(sides[1].survey, isRecorded),
    },
    definitions,
    calls,
    findings: [
      ...calls.flatMap(({ findings }) => findings),
      ...onlyIn(ofA, ofB),
      ...onlyIn(ofB, ofA),
    ],
  };
}

/** A tool that we hide is still compared, unless it is one side's filter that makes the difference. */
function surveyOf({ survey, listed, entry }: Side, other: Side): Survey {
  const isCompared = (name: string): boolean =>
    !isFilteredOut(name, entry) || isFilteredOut(name, other.entry);
  return { ...survey, tools: [...listed.values()].filter(({ name }) => isCompared(name)) };
}

/** What a side has that we could not get at. */
export function problemsOf({ survey, listed, entry, withholdsInstructions }: Side): string[] {
  const offered = new Set(survey.tools.map(({ name }) => name));
  const locked = [...listed.keys()].filter(
    (name) => !offered.has(name) && !isFilteredOut(name, entry),
  );
  const withheld = [...locked, ...(withholdsInstructions ? ["its instructions"] : [])];
  return [
    ...survey.listErrors,
    ...(withheld.length > 0
      ? [
          `The lock withholds ${withheld.join(", ")}. Accept the change with "larkspur lock --config ${entry.configFile}".`,
        ]
      : []),
  ].map((text) => `${entry.name}: ${text}`);
}

/** A snapshot's keys are sorted, which changes the count of tokens a little, so then both sides' are. */
async function serverOf(survey: Survey, isRecorded: boolean): Promise<ComparedServer> {
  const { name, identity, protocol, listErrors, tools } = survey;
  const counted = isRecorded
    ? JSON.parse(canonicalJson(tools.toSorted((x, y) => (x.name < y.name ? -1 : 1))))
    : tools;
  return {
    name,
    identity,
    protocol,
    listErrors,
    tools: tools.length,
    ...(await costOf(counted.filter((tool: Survey["tools"][number]) => !isAppOnly(tool)))),
  };
}
