// Formats `inspect`'s report for a terminal.

import { promptUsage } from "@larkspur/host/requests/prompt";
import { count } from "@larkspur/platform/format";
import { revealed } from "@larkspur/platform/printable";
import { figure, paragraph, sections, table } from "../layout.ts";
import {
  type Cost,
  estimatedTokens,
  type InspectedServer,
  type InspectedTool,
  type Report,
} from "./report.ts";
import { type Finding, RULE_NAMES } from "./rules.ts";
import { describeSchema } from "./schema-text.ts";

/** How many tools a piece of advice names without `--full`. */
const MOST_ADVISED = 5;

export function describeReport(report: Report, { full }: { full?: boolean }): string {
  const { servers, findings, advice, allowed, warnings } = report;
  const isAlone = servers.length === 1;
  const most = full ? undefined : MOST_ADVISED;
  const verdict = servers.some(({ ok }) => ok) ? ["No findings."] : [];
  // Findings come last, where the eye lands when the output ends.
  return sections([
    ...servers.map((server) => describeServer(server, isAlone, full)),
    describeCost(report),
    isAlone ? [] : describeRouting(report),
    advice.length > 0 ? ["Advice", ...describeFindings(advice, { named: true, most })] : [],
    findings.length > 0 ? ["Findings", ...describeFindings(findings, { named: true })] : verdict,
    [
      ...(allowed.length > 0 ? [`Accepted with --allow: ${figure(allowed.length)}.`] : []),
      ...warnings.flatMap((warning) => paragraph(warning)),
    ],
  ]);
}

function describeServer(server: InspectedServer, isAlone: boolean, full?: boolean): string[] {
  const { name, error, identity, protocol, instructions, tools } = server;
  if (error) return [revealed(error)];
  const item = (kind: string, text: string, description?: string): string[] =>
    paragraph(
      `${kind} ${text}${description ? `: ${description}` : ""}`,
      "  ",
      full ? undefined : 1,
    );

  return [
    ...paragraph(`${name} (${[identity, `protocol ${protocol}`].filter(Boolean).join(", ")})`),
    ...(instructions ? item("instructions", instructions) : []),
    ...tools.flatMap((tool) => [
      ...item("tool", tool.name + noteOn(tool, isAlone), tool.description),
      ...(full ? describeTool(tool) : []),
    ]),
    ...server.resources.flatMap(({ uri, description }) => item("resource", uri, description)),
    ...server.templates.flatMap((each) => item("template", each.uriTemplate, each.description)),
    ...server.prompts.flatMap((prompt) => item("prompt", promptUsage(prompt), prompt.description)),
    ...[...server.withheld, ...server.listErrors].flatMap((text) => paragraph(text, "  ")),
  ];
}

function describeTool({ parameters, annotations, outputSchema }: InspectedTool): string[] {
  const hints = Object.entries(annotations ?? {}).map(
    ([key, value]) => `${key} ${JSON.stringify(value)}`,
  );
  return [
    ...describeSchema("arguments", parameters),
    ...paragraph(`annotations: ${hints.join(", ") || "none"}`, "    "),
    ...(outputSchema ? describeSchema("output", outputSchema) : ["    output: no schema"]),
  ];
}

function noteOn({ name, appOnly, exposedAs }: InspectedTool, isAlone: boolean): string {
  if (appOnly) return " (for its App only)";
  if (exposedAs === null) return " (not offered)";
  // With several servers, the routing table shows an alias.
  return isAlone && exposedAs !== name ? ` (offered as ${exposedAs})` : "";
}

function describeCost({ servers, totals, unsent, advertised }: Report): string[] {
  if (totals.definitions === 0 && totals.tokens === 0) return [];
  const row = (label: string, { characters, tokens }: Cost): string[] => [
    label,
    ...[characters, tokens, estimatedTokens(characters)].map(figure),
    `${Math.round((100 * tokens) / (totals.tokens || 1))}%`,
  ];
  const rows = servers
    .map((server) => ({
      ...server,
      tools: server.tools.filter(({ exposedAs }) => exposedAs !== null),
    }))
    .filter(({ tools, instructionsCost }) => tools.length > 0 || instructionsCost)
    .flatMap((server) => [
      row(`${server.name}, ${count(server.tools.length, "tool")}`, server),
      ...(server.instructionsCost ? [row("  (its instructions)", server.instructionsCost)] : []),
      ...server.tools.map((tool) => row(`  ${tool.name}`, tool)),
    ]);
  const sent = table(
    [
      ["Sent with every request", "Characters", "Tokens", "Characters/4", "Share"],
      ...rows,
      row(`Total, ${count(advertised.length, "tool")}`, totals),
    ],
    [1, 2, 3, 4],
  );
  if (unsent.definitions === 0) return sent;
  return [
    ...sent,
    `Not sent, and not counted here: ${count(unsent.definitions, "definition")} of ${count(unsent.tokens, "token")}.`,
  ];
}

function describeRouting({ advertised, routes, collisions, totals }: Report): string[] {
  if (totals.definitions === 0) return [];
  const rows = advertised.map(({ name, server }) => [
    name,
    server,
    routes[name] === server ? server : `${routes[name]}  ← another server`,
  ]);
  const shared = Map.groupBy(collisions, ({ servers }) => servers.join(" and "));
  return [
    ...table([["Advertised as", "Defined by", "A call goes to"], ...rows]),
    `${count(advertised.length, "definition")} for ${count(totals.names, "name")}.`,
    ...[...shared].flatMap(([servers, names]) =>
      paragraph(`Collisions between ${servers}: ${names.map(({ name }) => name).join(", ")}.`),
    ),
  ];
}

/**
 * One entry for each rule that a server breaks, however many of its tools do. With `named`, it ends
 * in the rule's name, which `--allow` takes. It lists no more than `most` tools.
 */
export function describeFindings(
  findings: Finding[],
  { named, most }: { named?: boolean; most?: number } = {},
): string[] {
  const bySeverity = findings.toSorted(
    (a, b) => RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule),
  );
  const groups = Map.groupBy(bySeverity, ({ server, rule }) => `${rule} ${server}`);
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const places = group.map(({ tool, detail }) =>
      tool && detail ? `${tool} (${detail})` : (tool ?? detail),
    );
    const all = [...new Set(places)];
    const listed = all.slice(0, most);
    if (listed.length < all.length) listed.push(`and ${figure(all.length - listed.length)} more`);
    return [
      ...paragraph(`${first.server}: ${first.problem}: ${listed.join(", ")}`, "  "),
      ...paragraph(`${first.why} ${first.fix}${named ? ` [${first.rule}]` : ""}`, "    "),
    ];
  });
}
