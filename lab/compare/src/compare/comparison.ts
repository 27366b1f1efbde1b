import { TASKS_EXTENSION } from "@larkspur/host/capabilities";
import { serverOffer } from "@larkspur/host/catalog/offer";
import { layersOf } from "@larkspur/host/entry";
import { isExcluded } from "@larkspur/host/variant/offer";
import { canonicalJson } from "@larkspur/platform/json";
import type { Request } from "../calls/requests.ts";
import { findingsOf } from "../inspect/findings.ts";
import type { Cost } from "../inspect/report.ts";
import type { Finding } from "../inspect/rules.ts";
import { KeyMask } from "../snapshot/keys.ts";
import type { Survey } from "../survey.ts";
import type { Aligner } from "./align.ts";
import { type ComparedCall, compareCall } from "./calls.ts";
import { compareDefinitions, type Difference } from "./definitions.ts";
import { keepAdviceToItsCall } from "./noise.ts";
import type { PassedOver } from "./passed-over.ts";
import type { Side } from "./side.ts";

export interface ComparedServer
  extends Cost,
    Pick<Survey, "name" | "identity" | "protocol" | "listErrors"> {
  /** How many tools a model is offered. */
  tools: number;
  /** How many more the server lists. They are compared, but cost nothing. */
  notOffered: number;
}

export interface Comparison {
  /** Whether everything was compared, nothing differs, and B met every call's `expect`. */
  same: boolean;
  /** Whether a caller of A could fail on B, B misses a call's `expect`, or something could not be compared. */
  breaking: boolean;
  /** What could not be compared, and why. With any, the check fails. */
  problems: string[];
  servers: { a: ComparedServer; b: ComparedServer };
  definitions: Difference[];
  calls: ComparedCall[];
  /** Each value that differs and was not counted. */
  passedOver: PassedOver[];
  /** What a reader must know about an older snapshot. */
  notes: string[];
  /** Errors returned as successes, and the rules that one side breaks and the other keeps. */
  findings: Finding[];
}

/** Decides whether a call may be sent. It returns the reason if it may not. */
export type Gate = (request: Request, sides: Side[]) => Promise<string | undefined>;

export async function compare(
  sides: [Side, Side],
  requests: Request[],
  aligner: Aligner,
  gate?: Gate,
): Promise<Comparison> {
  const [a, b] = [surveyOf(sides[0], sides[1]), surveyOf(sides[1], sides[0])];
  const definitions = compareDefinitions(a, b);

  const isRecorded = sides.some(({ snapshot }) => snapshot);
  for (const [index, side] of sides.entries()) {
    side.recordedIn = sides[1 - index]?.snapshot?.folder;
    if (isRecorded) side.keys = new KeyMask(requests);
  }
  aligner.see(a, b, false);
  const calls: ComparedCall[] = [];
  const passed: PassedOver[][] = [];
  for (const request of requests) {
    const refusal = await gate?.(request, sides);
    const { passedOver, ...call } = await compareCall(sides, request, aligner, refusal);
    calls.push(call);
    passed.push(passedOver.map((value) => ({ call: calls.length, ...value })));
  }

  const problems = [
    ...sides.flatMap(problemsOf),
    ...calls.flatMap(({ problem }, index) => (problem ? `Call ${index + 1}: ${problem}` : [])),
  ];
  const [ofA, ofB] = [findingsOf(sides[0].survey), findingsOf(sides[1].survey)];
  const onlyIn = (own: Finding[], other: Finding[]): Finding[] => {
    const shared = new Set(other.map(({ rule }) => rule));
    // A snapshot can't show how its server was started, or what that printed.
    if (isRecorded) shared.add("unpinned-package").add("stdout-noise");
    if (!a.views || !b.views) shared.add("broken-app");
    return own.filter(({ rule }) => !shared.has(rule));
  };
  return {
    same:
      problems.length === 0 &&
      definitions.length === 0 &&
      calls.every(({ same, miss }) => same && !miss),
    breaking: problems.length > 0 || [...definitions, ...calls].some(({ breaking }) => breaking),
    problems,
    servers: {
      a: await serverOf(sides[0].survey, isRecorded),
      b: await serverOf(sides[1].survey, isRecorded),
    },
    definitions,
    calls: keepAdviceToItsCall(calls),
    passedOver: passed.flat(),
    notes: notesOnOlderSnapshots(sides, definitions),
    findings: [
      ...calls.flatMap(({ findings }) => findings),
      ...onlyIn(ofA, ofB),
      ...onlyIn(ofB, ofA),
    ],
  };
}

/**
 * Notes on a snapshot of format 1, which has no capabilities, and was recorded by a client that did
 * not declare elicitation or follow tasks.
 */
function notesOnOlderSnapshots(sides: [Side, Side], definitions: Difference[]): string[] {
  return sides.flatMap(({ snapshot }, index) => {
    if (snapshot?.version !== 1) return [];
    const [own, other, change] = index === 0 ? ["A", "B", "added"] : ["B", "A", "removed"];
    const lacksTools =
      sides[1 - index]?.snapshot?.version !== 1 &&
      definitions.some((each) => each.kind === "tool" && each.change === change);
    const tools = ` It was recorded by a client that did not declare elicitation. Some servers list more tools to one that does, so the tools only in ${other} may not be new.`;
    const apps = sides[1 - index]?.survey.views?.length
      ? " It holds no views, so those were not compared. Its client did not declare MCP Apps, and some servers give a tool's `_meta.ui` and its view only to one that does."
      : "";
    const tasks = sides.some(({ survey }) => hasTasks(survey.capabilities))
      ? " That Larkspur did not follow tasks, so it may have recorded a refusal where a task now gives a result."
      : "";
    return `${own} is a snapshot from an older Larkspur, which did not record capabilities, so those were not compared.${lacksTools ? tools : ""}${tasks}${apps} Record it again with "larkspur snapshot".`;
  });
}

function hasTasks({ tasks, extensions }: Survey["capabilities"] = {}): boolean {
  return Boolean(tasks || Object(extensions)[TASKS_EXTENSION]);
}

/** A tool that we hide is still compared, unless it is one side's filter that makes the difference. */
function surveyOf({ survey, listed, entry }: Side, other: Side): Survey {
  const isCompared = (name: string): boolean =>
    !isExcluded(name, entry) || isExcluded(name, other.entry);
  return { ...survey, tools: [...listed.values()].filter(({ name }) => isCompared(name)) };
}

/** What a side has that could not be compared: lists that failed, and whatever the lock withholds. */
export function problemsOf({ survey, listed, entry, withholdsInstructions }: Side): string[] {
  const offered = new Set(survey.tools.map(({ name }) => name));
  const locked = [...listed.keys()].filter(
    (name) => !offered.has(name) && !isExcluded(name, entry),
  );
  const configFile = layersOf(entry).find(({ pins }) => pins)?.configFile;
  const withheld = [...locked, ...(withholdsInstructions ? ["its instructions"] : [])];
  return [
    ...survey.listErrors,
    ...(withheld.length > 0
      ? [
          `The lock withholds ${withheld.join(", ")}. Accept the change with "larkspur lock --config ${configFile}".`,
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
  const offer = serverOffer({ ...survey, tools: counted });
  const { characters, tokens } = await offer.cost();
  return {
    name,
    identity,
    protocol,
    listErrors,
    tools: offer.tools.length,
    notOffered: offer.notOffered.length,
    characters,
    tokens,
  };
}
