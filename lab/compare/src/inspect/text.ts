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

export function describeReport(report: Report, { full }: { full?: boolean }): string {
  return sections([
    ...report.servers.map((server) => describeServer(server, full)),
    describeCost(report),
    describeRouting(report),
    report.findings.length > 0
      ? ["Findings", ...describeFindings(report.findings)]
      : report.servers.some(({ ok }) => ok)
        ? ["No findings."]
        : [],
  ]);
}

function describeServer(server: InspectedServer, full?: boolean): string[] {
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
    ...tools.flatMap((tool) => item("tool", tool.name + noteOn(tool), tool.description)),
    ...server.resources.flatMap(({ uri, description }) => item("resource", uri, description)),
    ...server.templates.flatMap((each) => item("template", each.uriTemplate, each.description)),
    ...server.prompts.flatMap((prompt) => item("prompt", promptUsage(prompt), prompt.description)),
    ...[...server.withheld, ...server.listErrors].flatMap((text) => paragraph(text, "  ")),
  ];
}

function noteOn({ appOnly, exposedAs }: InspectedTool): string {
  if (appOnly) return " (for its App only)";
  return exposedAs === null ? " (not offered)" : "";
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

function describeRouting({ advertised, routes, collisions, warnings, totals }: Report): string[] {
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
    ...warnings.flatMap((warning) => paragraph(warning)),
  ];
}

/** One entry for each rule that a server breaks, however many of its tools do. */
export function describeFindings(findings: Finding[]): string[] {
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
    return [
      ...paragraph(`${first.server}: ${first.problem}: ${[...new Set(places)].join(", ")}`, "  "),
      ...paragraph(`${first.why} ${first.fix}`, "    "),
    ];
  });
}
