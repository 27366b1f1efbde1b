// A comparison as the terminal shows it. It aims to fit one screen, unless `--full` is given.
import { notOfferedNote } from "@larkspur/host/catalog/offer";
import { count } from "@larkspur/platform/format";
import { revealed } from "@larkspur/platform/printable";
import { errorIn } from "../calls/outcome.ts";
import { describeRequest } from "../calls/requests.ts";
import type { ComparedCall } from "../compare/calls.ts";
import type { ComparedServer, Comparison } from "../compare/comparison.ts";
import type { Difference } from "../compare/definitions.ts";
import { describeBlocks } from "../compare/explain.ts";
import { describePassed, type PassedOver, REASONS } from "../compare/passed-over.ts";
import { describeFindings } from "../inspect/text.ts";
import { figure, paragraph, sections, sideBySide } from "../layout.ts";

type Summary = ComparedCall["outcomes"]["a"];

export function describeComparison(comparison: Comparison, { full }: { full?: boolean }): string {
  const { servers, definitions, calls, findings, problems, passedOver, notes } = comparison;
  const most = full ? undefined : 2;
  const misses = calls.flatMap(({ miss }, index) =>
    miss ? paragraph(`Call ${index + 1}: ${miss}`, "  ") : [],
  );
  return sections([
    describeSides(servers.a, servers.b),
    [
      "Definitions",
      ...describeDefinitions(definitions, most),
      ...notes.flatMap((note) => paragraph(note, "  ")),
    ],
    calls.length > 0 ? ["Calls", ...calls.flatMap((call) => describeCall(call, most))] : [],
    // The options stay on one line, so that they can be copied.
    describeNoise(calls),
    passedOver.length > 0 ? ["Passed over", ...describePassedOver(passedOver, full)] : [],
    findings.length > 0 ? ["Findings", ...describeFindings(findings)] : [],
    problems.length > 0
      ? ["Not compared", ...problems.flatMap((text) => paragraph(text, "  "))]
      : [],
    misses.length > 0 ? ["Expected", ...misses] : [],
    paragraph(verdictOf(comparison)),
  ]);
}

/** How to ignore what may be noise in these calls. `first` is the number of the first of them. */
export function describeNoise(calls: ComparedCall[], first = 1): string[] {
  const options = [...new Set(calls.flatMap(({ mayBeNoise = [] }) => mayBeNoise))].map(
    (path) => `--ignore ${/^[\p{L}\p{N}_.-]+$/u.test(path) ? path : `"${path}"`}`,
  );
  const lead = "If a value changes on every run,";
  const own = calls.flatMap(({ request: { ignore = [] }, mayBeOwnNoise }, index) =>
    mayBeOwnNoise
      ? `${lead} give call ${first + index} this in the calls file: "ignore": ${revealed(JSON.stringify([...ignore, ...mayBeOwnNoise]))}`
      : [],
  );
  return options.length > 0 ? [`${lead} ignore it: ${options.join(" ")}`, ...own] : own;
}

/**
 * Without `full`, values that share a call and a reason share a line, and the items of a list are
 * written once, with `*`. An ignored value is still shown, so that a real change in it can be seen.
 */
function describePassedOver(values: PassedOver[], full?: boolean): string[] {
  if (full)
    return values.flatMap((each) => paragraph(`Call ${each.call}, ${describePassed(each)}`, "  "));
  const groups = Map.groupBy(values, ({ call, reason }) => `Call ${call}, ${reason}`);
  return [...groups].flatMap(([heading, group]) => {
    const lists = Map.groupBy(
      new Map(group.map((each) => [each.path, each])).values(),
      ({ path }) => path.replace(/(?<!\.numbers)\.\d+(?=\.|$)/g, ".*"),
    );
    const paths = [...lists].map(([any, all]) => {
      const [{ path, reason, a, b }] = all as [PassedOver];
      const more = all.length > 1 ? `, and ${all.length - 1} more` : "";
      const values = reason === REASONS.ignored ? ` (A: ${a}, B: ${b}${more})` : "";
      return (more ? any : path) + values;
    });
    return paragraph(`${heading}: ${paths.join(", ")}`, "  ");
  });
}

function describeSides(a: ComparedServer, b: ComparedServer): string[] {
  const cost = ({ tools, notOffered, characters, tokens }: ComparedServer): string => {
    const offered = (tools === 0 ? "no tools" : count(tools, "tool")) + notOfferedNote(notOffered);
    return tokens === 0
      ? offered
      : `${offered}, ${figure(characters)} characters, ${count(tokens, "token")}`;
  };
  const growth = b.tokens - a.tokens;
  const share = a.tokens > 0 ? ` (${Math.round((100 * Math.abs(growth)) / a.tokens)}%)` : "";
  return [
    ...sideBySide("", `A: ${a.name}`, `B: ${b.name}`),
    ...(a.protocol === b.protocol ? [] : sideBySide("Protocol", `${a.protocol}`, `${b.protocol}`)),
    ...sideBySide("Cost", cost(a), cost(b)),
    ...(growth === 0
      ? []
      : [
          `B costs ${figure(Math.abs(growth))} ${growth > 0 ? "more" : "fewer"} tokens${share} in every request.`,
        ]),
  ];
}

/** Definitions that differ in the same way share their lines. No change is left out. */
function describeDefinitions(differences: Difference[], most?: number): string[] {
  if (differences.length === 0) return ["  The same."];
  const groups = Map.groupBy(differences, ({ kind, change, details, breaking }) =>
    change === "changed" || kind === "instructions"
      ? details.join("; ")
      : `${kind === "capability" ? "capabilities" : `${kind}s`} only in ${change === "added" ? "B" : "A"}${breaking ? ": breaking" : ""}`,
  );
  return [...groups].flatMap(([how, group]) => {
    const names = group.map(({ name }) => name).join(", ");
    const { kind, change, changes = [] } = group[0] ?? {};
    const harms = changes.filter(({ breaking }) => breaking);
    if (change !== "changed" && kind !== "instructions") {
      const harm = harms.length > 0 ? " (breaking, for everyone who uses them)" : "";
      return paragraph(
        `${how.replace(/:.*/, "").replace(/^./, (first) => first.toUpperCase())}: ${names}${harm}`,
        "  ",
      );
    }
    const rest = changes.filter(({ breaking }) => !breaking).map(({ text }) => text);
    return [
      ...paragraph(`${names}: ${rest.join("; ")}`, "  "),
      ...harms.flatMap(({ text, hurts }) =>
        paragraph(`Breaking: ${text}. It hurts ${hurts}.`, "    "),
      ),
      ...(most ? [] : group.flatMap(describeDescriptions)),
    ];
  });
}

function describeDescriptions({ a, b }: Difference): string[] {
  if (a?.description === b?.description) return [];
  return sideBySide("    Says", `${a?.description ?? ""}`, `${b?.description ?? ""}`);
}

function describeCall(call: ComparedCall, most?: number): string[] {
  const { request, same, breaking, problem, differences, hurts, bothFail, outcomes, onlyOn } = call;
  const alike = call.miss ? "= (not as expected)" : "=";
  const mark = problem ? "?" : same ? alike : breaking ? "≠ (breaking)" : "≠";
  const title = paragraph(`${mark} ${describeRequest(request)}`, "", most && 1);
  if (most && problem) return title;
  if (most && same) {
    // A misspelt tool or a missing key fails alike on both sides, and proves little.
    const failure = `Both fail: ${describeResult(outcomes.a)}`;
    return outcomes.a.status === "success" ? title : [...title, ...paragraph(failure, "  ", 1)];
  }
  if (most && onlyOn) {
    const answer =
      outcomes[onlyOn].forModel?.replace(/\s+/g, " ") ?? describeResult(outcomes[onlyOn]);
    return [...title, ...paragraph(`Only ${onlyOn.toUpperCase()} has it: ${answer}`, "  ", 1)];
  }

  const row = (label: string, cell: (outcome: Summary, side: "a" | "b") => string): string[] =>
    sideBySide(`  ${label}`, cell(outcomes.a, "a"), cell(outcomes.b, "b"), most);
  const hasStructure = [outcomes.a, outcomes.b].some(({ structured }) => structured !== undefined);
  return [
    ...title,
    ...row("Result", describeResult),
    ...(hasStructure
      ? row("Structured", ({ structured }) => JSON.stringify(structured) ?? "none")
      : []),
    ...row(
      "Model gets",
      ({ forModel }, side) => forModel ?? `nothing: ${JSON.stringify(errorIn(call[side]))}`,
    ),
    ...(same
      ? []
      : paragraph(
          [...differences, hurts ?? [], bothFail ? "Both fail." : []].flat().join(" "),
          "  ",
        )),
  ];
}

export function describeResult({ status, code, blocks }: Summary): string {
  if (status === "no answer" || status === "not sent") return status;
  if (status === "JSON-RPC error") return `${status} ${code}`;
  return `${status === "success" ? status : "isError: true"}, ${describeBlocks(blocks)}`;
}

/**
 * The comparison's summary. It holds only counts and none of a server's text, so it needs no
 * escaping.
 */
export function verdictOf({ definitions, calls, problems, passedOver }: Comparison): string {
  const differing = calls.filter(({ same, problem }) => !same && !problem);
  const breaking = [...definitions, ...differing].filter((each) => each.breaking).length;
  const failing = calls.filter(({ bothFail, problem }) => bothFail && !problem).length;
  const places = [
    definitions.length > 0 && count(definitions.length, "definition"),
    calls.length > 0 && `${differing.length} of ${count(calls.length, "call")}`,
  ].filter(Boolean);

  const sentences = [];
  if (problems.length > 0)
    sentences.push(
      `The check fails, since ${count(problems.length, "thing")} could not be compared.`,
    );
  const missed = calls.filter(({ miss }) => miss).length;
  if (missed > 0)
    sentences.push(`The check fails, since B misses what is expected of ${count(missed, "call")}.`);
  if (definitions.length + differing.length > 0) {
    const share = breaking === 0 ? "None is" : breaking === 1 ? "One is" : `${breaking} are`;
    sentences.push(`They differ in ${places.join(" and ")}. ${share} breaking.`);
  } else if (problems.length + missed === 0)
    sentences.push(
      calls.length > 0
        ? `No difference, in the definitions or in ${count(calls.length, "call")}.`
        : "No difference.",
    );
  if (passedOver.length > 0) sentences.push(`It passed over ${count(passedOver.length, "value")}.`);
  if (failing > 0) sentences.push(`${count(failing, "call")} failed on both sides.`);
  if (calls.length === 0) sentences.push("Nothing was called; --calls FILE compares behaviour.");
  return sentences.join(" ");
}
