// Larkspur beside its peers, taking turns at the same work on the same Node. Linux only.
//
//   npm run bench -- [spawn] [shell] [first-answer] [warm-turn] [tool-call] [definition]
import { execFile, execSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { BUNDLED, DEFAULT_SERVERS } from "../../cli/src/bundled.ts";
import { interleave, machine, median, memoryOf } from "./measure.ts";
import { type Chat, ourChat, stockChat, WEATHER } from "./peers/chats.ts";
import { serveInstantModel } from "./peers/instant-model.ts";
import { inScratchFolder, LARKSPUR, SERVER_MEMORY, startServer } from "./programs.ts";

const ROUNDS = 21;
/**
 * The wait before memory is read. After a first request, V8 optimises Node's HTTP parser in the
 * background, which takes about 15 MB.
 */
const SETTLING_MILLISECONDS = 500;
const WARM_TURN = 500;
const CALL = { location: "San Francisco" };

type Env = Record<string, string>;
const run = async (args: string[], env: Env): Promise<string> =>
  (await promisify(execFile)(process.execPath, args, { env, cwd: env.LARKSPUR_HOME })).stdout;

function report(
  work: string,
  unit: string,
  [ours = [], theirs = []]: number[][],
  target: number,
): void {
  const ratio = median(ours) / median(theirs);
  const figures = [ours, theirs].map((all) => `${Number(median(all).toPrecision(3))} ${unit}`);
  const verdict = `${Number(target.toFixed(2))}${ratio > target ? ", missed" : ""}`;
  console.log(`| ${[work, ...figures, ratio.toFixed(2), verdict].join(" | ")} |`);
}

/**
 * Times how long each program takes to get ready, and reads its memory soon after. The first round
 * is a warm-up.
 */
async function starts(
  rivals: (() => Promise<Pick<Chat, "pid" | "close">>)[],
): Promise<{ ms: number[]; mb: number[] }[]> {
  const results = rivals.map(() => ({ ms: [] as number[], mb: [] as number[] }));
  await interleave(
    ROUNDS + 1,
    rivals.map((start, i) => async (round: number) => {
      const began = performance.now();
      const { pid, close } = await start();
      if (round > 0) {
        results[i]?.ms.push(performance.now() - began);
        await sleep(SETTLING_MILLISECONDS);
        results[i]?.mb.push(memoryOf(pid).peak);
      }
      await close();
    }),
  );
  return results;
}

const BENCHMARKS: Record<string, (env: Env) => Promise<void>> = {
  async spawn(env) {
    const listed = (args: string[]) => async () => {
      const { client, pid } = await startServer(args, env);
      // A server with no tools has no such list, so it gives its resources.
      await (client.getServerCapabilities()?.tools ? client.listTools() : client.listResources());
      return { pid, close: () => client.close() };
    };
    const names = Object.keys(BUNDLED);
    const [peer, ...ours] = await starts(
      [[SERVER_MEMORY], ...names.map((name) => [LARKSPUR, "serve", name])].map(listed),
    );
    for (const [i, name] of names.entries()) {
      const target = DEFAULT_SERVERS.includes(name) ? 0.45 : 0.6;
      report(`Spawn ${name}`, "ms", [ours[i]?.ms ?? [], peer?.ms ?? []], target);
      report("its memory", "MB", [ours[i]?.mb ?? [], peer?.mb ?? []], 1);
    }
  },

  async shell(env) {
    // Inspector and mcporter are installed apart, since they are too large for the workspace's
    // install.
    const outside = join(import.meta.dirname, "../interop/outside");
    const inspector = join(outside, "node_modules/.bin/mcp-inspector");
    const mcporter = join(outside, "node_modules/.bin/mcporter");
    if (![inspector, mcporter].every(existsSync))
      execSync("npm ci --loglevel=error", { cwd: outside, stdio: ["ignore", 2, 2] });

    // On its command line, Inspector would take the server's options for its own. Without
    // `imports`, mcporter would also read the configs of editors.
    const config = join(env.LARKSPUR_HOME ?? "", "config.json");
    const air = { command: process.execPath, args: WEATHER };
    writeFileSync(config, JSON.stringify({ mcpServers: { air }, imports: [] }));

    const tool = "get_air_quality";
    const argument = `location=${CALL.location}`;
    const request = ["--method", "tools/call", "--tool-name", tool, "--tool-arg", argument];
    const rivals = [
      [LARKSPUR, "call", "weather --provider sample", tool, argument],
      [inspector, "--cli", "--config", config, "--server", "air", ...request],
      [mcporter, "--config", config, "call", `air.${tool}`, argument],
    ].map((args) => async () => {
      const answer = await run(args, { ...env, MCP_INSPECTOR_SECRET_STORE: "memory" });
      if (!answer.includes(CALL.location)) throw new Error(`A call failed: ${answer}`);
    });
    await interleave(1, rivals);
    const [ours = [], ofInspector = [], ofMcporter = []] = await interleave(ROUNDS, rivals);
    report("One call from the shell, beside Inspector", "ms", [ours, ofInspector], 0.4);
    report("… beside mcporter", "ms", [ours, ofMcporter], 0.5);
  },

  async "first-answer"(env) {
    const answered = (start: (env: Env) => Chat) => async () => {
      const chat = start(env);
      await chat.turn();
      return chat;
    };
    const results = await starts([ourChat, stockChat].map(answered));
    report(
      "Start to first answer",
      "ms",
      results.map(({ ms }) => ms),
      0.35,
    );
    report(
      "its memory",
      "MB",
      results.map(({ mb }) => mb),
      0.7,
    );
  },

  // Takes a few minutes, and 2 GB of disk for the peer's thread.
  async "warm-turn"(env) {
    const chats = [ourChat(env), stockChat(env, join(env.LARKSPUR_HOME ?? "", "stock.db"))];
    const turns = chats.map(({ turn }) => turn);
    await interleave(WARM_TURN - 10, turns);
    report(`Turn ${WARM_TURN} of a thread`, "ms", await interleave(20, turns), 0.5);
    await Promise.all(chats.map(({ close }) => close()));
  },

  async "tool-call"(env) {
    const minimal = [join(import.meta.dirname, "peers/minimal-server.ts")];
    const servers = await Promise.all([WEATHER, minimal].map((args) => startServer(args, env)));
    const calls = servers.map(
      ({ call }) =>
        () =>
          call("get_air_quality", CALL),
    );
    await interleave(2000, calls);
    report("A tool call over stdio", "ms", await interleave(5000, calls), 1.2);
    await Promise.all(servers.map(({ client }) => client.close()));
  },

  async definition(env) {
    const { totals } = JSON.parse(await run([LARKSPUR, "inspect", "handbook", "--json"], env));
    report("search_handbook's definition", "characters", [[totals.characters], [417]], 700 / 417);
  },
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(
    `There is no benchmark ${unknown}. They are: ${Object.keys(BENCHMARKS).join(", ")}.`,
  );
  process.exit(2);
}

const model = await serveInstantModel();
console.log(`${machine()}\n\n| Work | Larkspur | Peer | Ratio | Target |\n|---|---|---|---|---|`);
for (const name of asked.length > 0 ? asked : Object.keys(BENCHMARKS)) {
  await inScratchFolder(async (home) =>
    BENCHMARKS[name]?.({ ...model, PATH: process.env.PATH ?? "", HOME: home, LARKSPUR_HOME: home }),
  );
}
