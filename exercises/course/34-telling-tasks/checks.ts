import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Check, ModelReply, ModelRequest } from "../../src/api.ts";

const SERVER = readFileSync(join(import.meta.dirname, "starter/server.ts"), "utf8");
const TOOLS = ["search_catalog", "renew_loan", "pay_fine"];

interface Run {
  ask: string;
  passed: boolean;
  reason: string;
  expected?: string[];
  calls: { tool: string; arguments?: unknown }[];
}

interface Parameters {
  properties?: Record<string, { type?: string; description?: string }>;
}

function wordsIn(text: string): Set<string> {
  const words = text.toLowerCase().match(/[a-z]{4,}/g) ?? [];
  return new Set(words.map((word) => word.replace(/s$/, "")));
}

/** The model that the README describes. It knows only the request and the definitions it is sent. */
function model({ line, tools }: ModelRequest): ModelReply {
  const asked = wordsIn(line);
  const scores = tools.map(
    ({ name, description }) =>
      [...wordsIn(`${name} ${description}`)].filter((word) => asked.has(word)).length,
  );
  const most = Math.max(...scores);
  const [tool, rival] = tools.filter(({ description = "" }, i) =>
    most > 0 ? scores[i] === most : /\balways\b/i.test(description),
  );
  if (!tool || rival) return { text: "How can I help?" };

  const [, digits, weeks] = /(\d+)([\s-]*week)?/i.exec(line) ?? [];
  const { properties = {} } = tool.parameters as Parameters;
  const values = Object.entries(properties).flatMap(([name, { type, description = "" }]) => {
    const scale = weeks && /\bdays\b/.test(description) ? 7 : 1;
    const value = type === "string" ? line : digits && Number(digits) * scale;
    return value === undefined ? [] : [[name, value]];
  });
  return { tool: tool.name, arguments: Object.fromEntries(values) };
}

function describe({ ask, calls: [call], passed, reason }: Run): string {
  const choice = call ? `${call.tool} ${JSON.stringify(call.arguments)}` : "no tool";
  return `"${ask}" led to ${choice}. ${passed ? "It passed." : `It failed. ${reason}`}`;
}

export default function checks({ larkspur, random, expect }: Bench): Check[] {
  let passes = false;

  // One server has both of these faults, to save a run. A missing unit can fail only a task that
  // needs a tool, and a greedy description only one that needs none.
  const greedy = TOOLS[random.integer(0, TOOLS.length - 1)] ?? "";
  const period = { description: `The ${random.word()} period` };
  const misleading: Record<string, object> = { renew_loan: { arguments: { period } } };
  const own = new RegExp(`"${greedy}",[^"]*"([^"]*)`).exec(SERVER)?.[1];
  misleading[greedy] = { ...misleading[greedy], description: `${own} Always use it.` };
  const needsTool = ({ expected = [] }: Run): boolean => expected.length > 0;

  /** Runs the tasks on the server, with these changes to its definitions. */
  async function evaluate(tools: object): Promise<{ runs: Run[]; shown: string }> {
    const variant = JSON.stringify({ version: 1, target: "node start.js", tools });
    const { stdout } = await larkspur(
      ["eval", "run", "library.variant.json", "--tasks", "tasks.json", "--first-call", "--json"],
      { files: { "server.ts": SERVER, "library.variant.json": variant }, replies: model },
    );
    expect(stdout.startsWith('{"server"'), "a file of 1 to 50 tasks that eval run accepts");
    const { runs }: { runs: Run[] } = JSON.parse(stdout);
    expect(runs.length <= 50, "50 tasks or fewer", `${runs.length} tasks`);
    return { runs, shown: runs.map(describe).join("\n") };
  }

  async function failuresOn(tools: object): Promise<{ failed: Run[]; shown: string }> {
    const { runs, shown } = await evaluate(tools);
    expect(passes, "tasks that pass on the good server, before a failure can count", shown);
    return { failed: runs.filter(({ passed }) => !passed), shown };
  }

  return [
    {
      name: "Every task passes on the good server",
      hint: "A task must be fair. Its request needs a word that points to the tool, and it may expect only what the definitions ask for, such as days.",
      async run() {
        const { runs, shown } = await evaluate({});
        passes = runs.every(({ passed }) => passed);
        expect(passes, "no task that fails", shown);
      },
    },
    {
      name: "The tasks notice each vague description",
      hint: "A request that repeats a word of the tool's name needs no description. Ask for each tool as a user would, in other words.",
      async run() {
        const vague = TOOLS.map((name) => [name, { description: `Do a ${random.word()} job.` }]);
        const { failed, shown } = await failuresOn(Object.fromEntries(vague));
        for (const tool of TOOLS) {
          const noticed = failed.some(({ expected = [] }) => expected.join() === tool);
          expect(noticed, `a task for ${tool} that fails when its description is vague`, shown);
        }
      },
    },
    {
      name: "The tasks notice a missing unit",
      hint: "The right tool with a wrong number passes, unless the task expects arguments. Ask in weeks, so that the model has to know the unit.",
      async run() {
        const { failed, shown } = await failuresOn(misleading);
        expect(
          failed.some(needsTool),
          "a task that fails when period does not say its unit",
          shown,
        );
      },
    },
    {
      name: "The tasks notice a tool that is called for everything",
      hint: "If every task needs a tool, a model that always calls one looks perfect. Add a request that needs none, and forbid them all.",
      async run() {
        const { failed, shown } = await failuresOn(misleading);
        const noticed = failed.some((run) => !needsTool(run));
        expect(noticed, `a task that fails when ${greedy} says "Always use it."`, shown);
      },
    },
  ];
}
