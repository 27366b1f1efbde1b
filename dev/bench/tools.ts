// How well, how cheaply and how fast `--tools relevant` chooses. It runs the graph's own step, with no model.
//
//   npm run bench:tools -- [tuning]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { HumanMessage } from "@langchain/core/messages";
import { chooseTools, toolsToSend, toolUsageOf } from "../../client/src/graph/choose-tools.ts";
import type { Context } from "../../client/src/graph/context.ts";
import type { ChatState } from "../../client/src/graph/state.ts";
import { buildCatalog, type Catalog } from "../../packages/host/src/catalog/catalog.ts";
import type { Tool } from "../../packages/host/src/lists.ts";
import { machine, median, timed } from "./measure.ts";
import { TEST_DATA } from "./programs.ts";

interface Task {
  ask: string;
  tools: string[];
}

/**
 * Which half of the requests to use. Settings are tuned on the first, third, fifth and so on, and
 * figures come from the rest.
 */
const half = process.argv[2] === "tuning" ? 0 : 1;

function dataOf(name: string): { tools: Tool[]; tasks: Task[] } {
  const read = (file: string): string => readFileSync(join(TEST_DATA, "tools", name, file), "utf8");
  const tasks: Task[] = read("tasks.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  // BFCL has a few tools for each task. Here they make one catalog, with each name once.
  const tools: Tool[] = JSON.parse(read("tools.json"));
  return {
    tools: [...new Map(tools.map((tool) => [tool.name, tool])).values()],
    tasks: tasks.filter(({ tools }) => tools.length > 0).filter((_, index) => index % 2 === half),
  };
}

function contextFor(catalog: Catalog): Context {
  const host = { catalog: async () => catalog };
  return { host, model: {}, tools: "relevant", contextTokens: 128_000 } as unknown as Context;
}

async function choose(ask: string, context: Context): Promise<string[]> {
  const state = { messages: [new HumanMessage(ask)], chosen: null } as unknown as ChatState;
  return (await chooseTools(state, context)).chosen as string[];
}

const quality: Record<string, object> = {};
for (const name of ["azure-mcp", "bfcl"]) {
  const { tools, tasks } = dataOf(name);
  const catalog = buildCatalog([{ name, tools }], "prefix");
  const context = contextFor(catalog);
  const totals = { found: 0, sent: 0, share: 0 };
  for (const task of tasks) {
    const sent = await toolsToSend(await choose(task.ask, context), catalog, context);
    const { tokens = 0, savedTokens = 0 } = (await toolUsageOf(sent, catalog)) ?? {};
    totals.found += Number(
      task.tools.every((wanted) => sent.some(({ tool }) => tool.name === wanted)),
    );
    totals.sent += sent.length;
    totals.share += tokens / (tokens + savedTokens);
  }
  quality[name] = {
    tools: catalog.offered.length,
    offered: `${totals.found} of ${tasks.length} (${((100 * totals.found) / tasks.length).toFixed(1)}%)`,
    "sent, with find_tools": (totals.sent / tasks.length).toFixed(1),
    "share of the tokens": `${((100 * totals.share) / tasks.length).toFixed(1)}%`,
  };
}

const speed: Record<string, object> = {};
const azure = dataOf("azure-mcp");
for (const size of [200, 2000, 20_000]) {
  const tools = Array.from({ length: size }, (_, index) => {
    const tool = azure.tools[index % azure.tools.length] as Tool;
    return { ...tool, name: `${tool.name}_${index}` };
  });
  const context = contextFor(buildCatalog([{ name: "copies", tools }], "prefix"));
  const times: number[] = [];
  for (const { ask } of azure.tasks) times.push(await timed(() => choose(ask, context)));
  const [first = 0, ...later] = times;
  speed[size] = {
    "first turn, with the index, ms": first.toFixed(0),
    "a later turn, ms": median(later).toFixed(1),
  };
}

console.log(`The ${half ? "held-out" : "tuning"} half, on ${machine()}`);
console.table(quality);
console.table(speed);
