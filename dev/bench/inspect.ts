// How often each of `inspect`'s rules fires on other people's tools, with a sample of hits to judge.
//
//   npm run bench:inspect -- [--seed N] [--sample N] [FILE…]
//
// Each FILE is one server's definitions: a snapshot, or the result of `tools/list`.
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { findingsOf } from "../../lab/compare/src/inspect/findings.ts";
import { isAdvice, RULE_NAMES } from "../../lab/compare/src/inspect/rules.ts";
import { emptySurvey } from "../../lab/compare/src/survey.ts";
import type { ServerEntry } from "../../packages/host/src/entry.ts";
import type { Tool } from "../../packages/host/src/lists.ts";
import { TEST_DATA } from "./programs.ts";

type Listed = Tool & { server: string };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" }, sample: { type: "string", default: "20" } },
});
const read = <Value>(file: string): Value => JSON.parse(readFileSync(file, "utf8"));

const sets: Record<string, Listed[]> = {
  files: positionals.flatMap((file) =>
    read<{ tools: Tool[] }>(file).tools.map((tool) => ({
      ...tool,
      server: basename(file, ".json"),
    })),
  ),
  azure: read(join(TEST_DATA, "tools", "azure-mcp", "tools.json")),
  bfcl: read(join(TEST_DATA, "tools", "bfcl", "tools.json")),
};

const hits = Object.entries(sets).flatMap(([set, listed]) =>
  [...Map.groupBy(listed, ({ server }) => server)].flatMap(([name, tools]) => {
    const survey = emptySurvey({ name, transport: { type: "http" } } as ServerEntry);
    const byName = new Map(tools.map((tool) => [tool.name, tool]));
    return findingsOf({ ...survey, tools }).map((finding) => ({
      ...finding,
      set,
      about: byName.get(finding.tool ?? "")?.description ?? "",
    }));
  }),
);

const rates: Record<string, object> = {};
for (const rule of RULE_NAMES) {
  const own = hits.filter((hit) => hit.rule === rule);
  const counts = Object.entries(sets).map(([name, { length }]) => [
    `${name}, of ${length} tools`,
    own.filter(({ set }) => set === name).length,
  ]);
  rates[rule] = { kind: isAdvice({ rule }) ? "advice" : "finding", ...Object.fromEntries(counts) };

  const sample = own
    .map((hit) => ({ ...hit, place: hash("sha256", `${values.seed} ${hit.server} ${hit.tool}`) }))
    .toSorted((a, b) => a.place.localeCompare(b.place))
    .slice(0, Number(values.sample));
  if (sample.length > 0) console.log(`\n${rule}`);
  for (const { server, tool, detail, about } of sample)
    console.log(`  ${JSON.stringify([server, tool, detail, about.slice(0, 160)])}`);
}
console.table(rates);
