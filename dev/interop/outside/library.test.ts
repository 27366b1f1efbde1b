// The library as another project gets it: from the tarball, with that project's own LangChain.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { serveModel } from "@larkspur/testing/model";
import { node20 } from "@larkspur/testing/old-node";
import { scratchFolder } from "@larkspur/testing/scratch";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { BUNDLED } from "../../../cli/src/bundled.ts";
import manifest from "../../../package.json" with { type: "json" };
import { Project } from "./project.ts";
import { tarball } from "./tarball.ts";

const SERVERS = Object.keys(BUNDLED);
const PASSED = { status: 0, stdout: "", stderr: "" };

/** The start of a program. `failure` describes what some work throws. */
const PRELUDE = `
  import * as larkspur from "larkspur";
  const { connect, inspect, compare } = larkspur;
  const print = (value) => console.log(JSON.stringify(value));
  const failure = (work) => Promise.resolve().then(work).then(() => "nothing was thrown", (error) =>
    error instanceof (larkspur[error.name] ?? Error) ? \`\${error.name}: \${error.message}\` : "another copy of its class");
`;

/** More of a program. `listen` serves a factory with the project's own SDK, and returns its URL. */
const HTTP = `
  import { serve } from "@hono/node-server";
  import { createMcpHandler } from "@modelcontextprotocol/server";
  const listen = (factory, handler = createMcpHandler(factory)) => new Promise((resolve) => serve(
    { fetch: (request) => handler.fetch(request), hostname: "127.0.0.1", port: 0 },
    ({ port }) => resolve(\`http://127.0.0.1:\${port}/mcp\`)));
`;

const page = readFileSync(join(import.meta.dirname, "../../../docs/library.md"), "utf8");
const examples = [...page.matchAll(/^```ts\n\/\/ (\S+)\n(.*?)^```/gms)];

const project = new Project(join(inject("runFolder"), "library"));
const evaluate = (source: string, env?: NodeJS.ProcessEnv): Promise<unknown> =>
  project.evaluate(PRELUDE + source, env);

describe("with no LangChain", () => {
  beforeAll(async () => project.install(await tarball(), "typescript@7"), 600_000);

  test("it prints nothing, handles no signal, leaves no folder and lets the process exit", async () => {
    const TMPDIR = scratchFolder();
    const result = await evaluate(
      `import { readdirSync } from "node:fs";
      const handled = [];
      process.on("newListener", (event) => /^SIG|^un(caught|handled)/.test(event) && handled.push(event));
      const warnings = [];
      const onWarning = (text) => warnings.push(text);
      const host = await connect({ servers: ["notes", "notes", "team"], collisions: "last-wins", onWarning });
      const found = await host.call("notes", "search", { query: "hello" });
      const prompt = await host.prompt("team", "code_review", { language: "js", code: "1 + 1" });
      await host.close();
      await inspect({ servers: ["notes", "node missing.js"], onWarning });
      const { same } = await compare("notes", "notes:protocol-errors", { onWarning });
      const { write } = await import("larkspur/servers/notes");
      await write({ dir: process.env.LARKSPUR_HOME }, { title: "Locked", body: "A write takes a lock." });
      const left = readdirSync(process.env.TMPDIR).filter((name) => name.startsWith("larkspur"));
      print({ handled, warnings, found: found.structuredContent.notes.length > 0, prompt, same, left });`,
      { TMPDIR },
    );
    expect(result).toMatchObject({
      handled: [],
      warnings: expect.arrayContaining([expect.stringContaining("search")]),
      found: true,
      prompt: { messages: [{ content: { text: expect.stringContaining("1 + 1") } }] },
      same: false,
      left: [],
    });
    expect(readdirSync(join(project.folder, "node_modules"))).not.toContain("@langchain");
  });

  test("inspect and compare return what --json prints", async () => {
    const calls = [{ tool: "read", arguments: { title: "Nothing" } }];
    project.write("calls.json", JSON.stringify(calls));
    const untimed = (json: string): unknown =>
      JSON.parse(json, (key, value) => (key === "milliseconds" ? 0 : value));
    const printed = async (...args: string[]): Promise<unknown> =>
      untimed((await project.node(["node_modules/.bin/larkspur", ...args, "--json"])).stdout);

    const returned = await evaluate(`print([
      await inspect({ servers: ["notes", "team"] }),
      await compare("notes", "notes:protocol-errors", { calls: ${JSON.stringify(calls)} }),
      await compare("notes", "notes:protocol-errors", { calls: "calls.json" }),
    ]);`);
    const report = await printed("inspect", "notes", "team");
    const comparison = await printed(
      "compare",
      "notes",
      "notes:protocol-errors",
      "--calls",
      "calls.json",
    );
    expect(comparison).toMatchObject({ same: false, calls: [{ request: calls[0] }] });
    expect(untimed(JSON.stringify(returned))).toEqual([report, comparison, comparison]);
  });

  test("bad input throws a typed error that names the cause", async () => {
    project.write("broken.json", '{ "mcpServers": { "odd": { "command": 1 } } }');
    const cases: Record<string, RegExp> = {
      "connect()": /^UsageError: connect takes an object of options: servers/,
      "connect({ servers: [] })": /^UsageError: connect was given no server/,
      'connect({ server: ["notes"] })': /^UsageError: connect has no option "server"/,
      'connect({ servers: "notes" })': /^UsageError: .*"servers".* an array of targets/,
      "connect({ servers: {} })": /^UsageError: connect was given no server/,
      'connect({ servers: { crm: { url: "crm" } } })':
        /^UsageError: The server "crm" can't be used: url: /,
      'connect({ servers: ["nots"] })': /^UsageError: "nots" is no bundled server/,
      'connect({ servers: ["notes --dri x"] })': /^UsageError: .*--dri/,
      'connect({ servers: ["notes"], skipFailed: true })': /^UsageError: .*needs "onWarning"/,
      'connect({ servers: ["notes", "notes"], collisions: "error" })': /^UsageError: .*search/,
      'connect({ config: "absent.json" })': /^UsageError: .*absent\.json/,
      'connect({ config: "broken.json" })': /^UsageError: .*"odd" can't be used/,
      'inspect({ servers: ["notes"], protocol: "new" })': /^UsageError: .*one of "auto"/,
      'compare("notes")': /^UsageError: compare\(a, b\) takes two servers/,
      'compare("notes", "notes", { calls: [{ tol: "x" }] })': /^UsageError: .*call 1 is not valid/,
      'compare("notes", "node missing.js")': /^UnreachableError: missing did not start/,
      'host.call("nots", "search")': /^UsageError: The server nots is not on/,
      'host.read("notes", "file://nothing")': /^(Protocol|ResourceNotFound)Error: /,
      'notes.createServer({ folder: "." })': /^UsageError: createServer has no option "folder"/,
      'handbook.createServer({ dir: "." })': /^UsageError: .*openHandbook/,
      'import("larkspur/graph")': /^UsageError: .*npm install "@langchain\/core@.*langgraph@/,
      'import("larkspur/local-model")': /^UsageError: .*npm install "@langchain\/core@[^ ]*$/,
    };
    const failures = Object.keys(cases).map((code) => `await failure(() => ${code})`);
    const messages = await evaluate(`
      import * as handbook from "larkspur/servers/handbook";
      import * as notes from "larkspur/servers/notes";
      const host = await connect({ servers: ["notes"] });
      print([${failures.join(", ")}]);
      await host.close();`);
    expect(messages).toEqual(Object.values(cases).map((pattern) => expect.stringMatching(pattern)));
  });

  test("with no onWarning, a warning is one of Node's", async () => {
    const result = await evaluate(`
      const warned = new Promise((resolve) => process.removeAllListeners("warning").once("warning", resolve));
      await (await connect({ servers: ["notes", "notes"], collisions: "last-wins" })).close();
      const { name, message } = await warned;
      print({ name, message });`);
    expect(result).toEqual({ name: "LarkspurWarning", message: expect.stringContaining("search") });
  });

  test("a server that fails to start takes the others with it, unless it is skipped", async () => {
    project.write(
      "hangs.js",
      'import fs from "node:fs"; fs.writeFileSync("pid", String(process.pid)); setInterval(() => {}, 1000);',
    );
    project.write(
      "fails.js",
      'import fs from "node:fs"; setInterval(() => { if (fs.existsSync("pid")) throw "no database"; }, 50);',
    );
    const result = await evaluate(`
      import { readFileSync } from "node:fs";
      const warnings = [];
      const onWarning = (text) => warnings.push(text);
      const thrown = await failure(() => connect({ servers: ["node hangs.js", "node fails.js"], onWarning }));
      const other = await failure(() => process.kill(Number(readFileSync("pid", "utf8")), 0));
      const host = await connect({ servers: ["notes", "node fails.js"], skipFailed: true, onWarning });
      print({ thrown, other, warnings, usable: host.usable.map(({ name }) => name) });
      await host.close();`);
    expect(result).toEqual({
      thrown: expect.stringMatching(/^UnreachableError: fails did not start.*no database/s),
      other: expect.stringContaining("ESRCH"),
      warnings: [expect.stringContaining("fails did not start")],
      usable: ["notes"],
    });
  });

  test("the tools work as functions on the bundled data, and a warning goes to a listener", async () => {
    const dir = scratchFolder({ "dogs.md": "Dogs are welcome.", "broken.pdf": "not a PDF" });
    const result = await evaluate(`
      import { readLog, SAMPLE_LOG } from "larkspur/servers/delivery-log";
      import { openHandbook, searchHandbook } from "larkspur/servers/handbook";
      import { listBookings } from "larkspur/servers/restaurant";
      import { chooseProvider, getWeather } from "larkspur/servers/weather";
      const warnings = [];
      larkspur.onServerWarning((text) => warnings.push(text));
      await searchHandbook(openHandbook({ dir: ${JSON.stringify(dir)} }), { query: "dogs" });
      print({
        warnings,
        orders: (await readLog(SAMPLE_LOG)).length,
        passage: (await searchHandbook(openHandbook(), { query: "gift cards" })).chunks[0].text,
        bookings: (await listBookings({ dir: process.env.LARKSPUR_HOME }, {})).bookings,
        place: (await getWeather(chooseProvider({ provider: "sample" }), { location: "Tokyo" })).place,
      });`);
    expect(result).toEqual({
      warnings: [expect.stringContaining("skipped broken.pdf")],
      orders: 9,
      passage: expect.stringContaining("Neither expires"),
      bookings: [],
      place: expect.stringContaining("Tokyo"),
    });
  });

  test("on Node 20, each entry point says which Node it needs", async (context) => {
    const entryPoints = [
      "",
      "/graph",
      "/local-model",
      ...SERVERS.map((name) => `/servers/${name}`),
    ];
    const messages = await project.evaluate(
      `const load = (path) => import("larkspur" + path).then(() => "it loaded", String);
      const messages = [];
      for (const path of ${JSON.stringify(entryPoints)}) messages.push(await load(path));
      console.log(JSON.stringify(messages));`,
      {},
      node20(context),
    );
    const message = expect.stringMatching(/needs Node 22\.19 or newer.* this is Node 20/);
    expect(messages).toEqual(entryPoints.map(() => message));
  });

  test("the declarations are sound and are not `any`", async () => {
    project.write(
      "types.ts",
      `import { compare, connect, inspect } from "larkspur";
      ${SERVERS.map((name, index) => `import * as server${index} from "larkspur/servers/${name}";`).join("\n")}
      import { search } from "larkspur/servers/notes";
      const host = await connect({ servers: ["notes"] });
      // @ts-expect-error
      await connect({ servers: "notes" });
      // @ts-expect-error
      (await host.call("notes", "search")).content[0].type satisfies number;
      // @ts-expect-error
      (await inspect({ servers: ["notes"] })).totals.tokens satisfies string;
      // @ts-expect-error
      await compare("a", "b", { calls: [{ tol: "search" }] });
      // @ts-expect-error
      await search({ dir: "." }, { query: 1 });
      // @ts-expect-error
      (await search({ dir: "." }, { query: "a" })).notes[0].title satisfies number;
      ${SERVERS.map((_, index) => `// @ts-expect-error\nserver${index}.createServer().connect(1);`).join("\n")}`,
    );
    expect(await project.typeCheck("--skipLibCheck", "false", "types.ts")).toEqual(PASSED);
  });
});

describe("with the project's own LangChain and MCP SDK", () => {
  beforeAll(async () => {
    const langchain = ["core@1", "langgraph@1", "openai@1"].map((name) => `@langchain/${name}`);
    const sdk = ["client@2", "server@2"].map((name) => `@modelcontextprotocol/${name}`);
    const tools = ["typescript@7", "vitest@5", "zod@4", "@hono/node-server@2"];
    await project.install(await tarball(), "langchain@1", ...langchain, ...sdk, ...tools);
    for (const [, name = "", source = ""] of examples) project.write(name, source);
  }, 600_000);

  test("the examples of docs/library.md pass tsc --strict", async () => {
    project.write(
      "graph-types.ts",
      `import { createGraph, type Graph, type GraphOptions } from "larkspur/graph";
      import { LocalChatModel } from "larkspur/local-model";
      declare const options: GraphOptions, graph: Graph;
      createGraph({ ...options, model: await LocalChatModel.load() });
      // @ts-expect-error
      createGraph({ ...options, model: "gpt" });
      // @ts-expect-error
      (await graph.invoke({ messages: [] })).messages[0].text satisfies number;`,
    );
    const files = examples.map(([, name = ""]) => name);
    expect(files).toHaveLength(page.split("```ts").length - 1);
    expect(
      await project.typeCheck("--types", "node", "--skipLibCheck", "graph-types.ts", ...files),
    ).toEqual(PASSED);
  });

  test.for([
    ["connect.ts", /notes: \[.*delivery_log/s],
    ["notes.ts", /\[ 'search', 'read' \]/],
  ] as const)("the example %s runs", async ([file, output]) => {
    expect(await project.node([file])).toEqual({
      ...PASSED,
      stdout: expect.stringMatching(output),
    });
  });

  test("the graph's example asks for approval, and then writes the note", async () => {
    const model = await serveModel([
      { calls: [["write", { title: "Shopping", body: "milk" }]] },
      "Done.",
    ]);
    const LARKSPUR_HOME = scratchFolder();
    const ending = await project.node(["graph.ts"], { ...model.env, LARKSPUR_HOME });
    expect(ending).toEqual({ ...PASSED, stdout: "Allow notes to run write?\nDone.\n" });
    expect(readFileSync(join(LARKSPUR_HOME, "notes/Shopping.md"), "utf8")).toContain("milk");
  });

  test("the events' example streams a call and the answer", async () => {
    const model = await serveModel([{ calls: [["search", { query: "hello" }]] }, "One does."]);
    const ending = await project.node(["events.ts"], model.env);
    expect(ending).toEqual({ ...PASSED, stdout: "Calling search\nOne does." });
  });

  test("the example with its own tool and rule runs one call and refuses the other", async () => {
    const model = await serveModel([
      {
        calls: [
          ["get_ticket", { id: 7 }],
          ["delete", { title: "Todo" }],
        ],
      },
      "Done.",
    ]);
    const stdout = "Ticket 7 is open.\nError: the application refused this call.\n";
    expect(await project.node(["desk.ts"], model.env)).toEqual({ ...PASSED, stdout });
  });

  test("the users' example gets each user's own tools, from the project's own createMcpHandler", async () => {
    const stdout = await evaluate(`${HTTP}
      import { execFile } from "node:child_process";
      import { promisify } from "node:util";
      import { createServer } from "larkspur/servers/notes";
      const roleOf = ({ headers }) => headers.get("authorization") === "Bearer \${HOME}" ? "admin" : "read-only";
      const url = await listen(({ requestInfo }) => createServer({}, roleOf(requestInfo)));
      const env = { ...process.env, HOME: "/home/app", DESK_URL: url };
      print((await promisify(execFile)(process.execPath, ["users.ts", "\${HOME}", "other"], { env })).stdout);
      process.exit();`);
    expect(stdout).toBe("search, read, write, delete\nsearch, read\n");
  });

  test("the serving example tells a model what the handbook is about", async () => {
    const description = await evaluate(`
      const host = await connect({ servers: { shop: { command: process.execPath, args: ["serve.ts"] } } });
      print((await host.catalog()).offered[0].description);
      await host.close();`);
    expect(description).toContain("the shop's rules for refunds and shipping");
  });

  test.for(["modern", "legacy"])(
    "with the %s handshake, each server is the same in the project's serveStdio and createMcpHandler",
    async (protocol) => {
      project.write(
        "stdio.js",
        `import { serveStdio } from "@modelcontextprotocol/server/stdio";
      const { createServer } = await import("larkspur/servers/" + process.argv[2]);
      process.env.LARKSPUR_HOME = process.argv[3];
      serveStdio(() => createServer());`,
      );
      const differences = await evaluate(`${HTTP}
      const calls = { notes: [{ tool: "search", arguments: { query: "hello" } }] };
      const differences = [];
      for (const name of ${JSON.stringify(SERVERS)}) {
        const { createServer } = await import("larkspur/servers/" + name);
        for (const target of [\`node stdio.js \${name} \${process.env.LARKSPUR_HOME}\`, await listen(() => createServer())]) {
          const comparison = await compare(name, target, { protocol: "${protocol}", calls: calls[name], onWarning() {} });
          const { problems, definitions, calls: made } = comparison;
          differences.push([...problems, ...definitions.map((each) => each.name), ...made.filter((call) => !call.same)]);
        }
      }
      print(differences);
      process.exit();`);
      // Subscriptions come from the code that serves a server, which is here the project's own.
      const lost = (name) => (/^(notes|delivery-log)$/.test(name) ? ["resources.subscribe"] : []);
      expect(differences).toEqual(SERVERS.flatMap((name) => [lost(name), lost(name)]));
    },
  );

  test("the agent's example searches the handbook", async () => {
    const model = await serveModel([{ calls: [["search_handbook", { query: "gift cards" }]] }]);
    const ending = await project.node(["agent.ts"], model.env);
    expect(ending).toEqual({ ...PASSED, stdout: expect.stringContaining("Neither expires") });
  });

  test("the Vitest example passes, and notices a broken server", async () => {
    const server = (sum: string): string => `
      import { McpServer } from "@modelcontextprotocol/server";
      import { serveStdio } from "@modelcontextprotocol/server/stdio";
      import * as z from "zod";
      serveStdio(() => {
        const server = new McpServer({ name: "sums", version: "1.0.0" });
        const inputSchema = z.object({ a: z.number().describe("One number"), b: z.number().describe("The other") });
        const outputSchema = z.object({ sum: z.number() });
        server.registerTool("add", { description: "Gives the sum of two numbers", inputSchema, outputSchema },
          ({ a, b }) => ({ content: [], structuredContent: { sum: ${sum} } }));
        return server;
      });`;
    const vitest = async (): Promise<string> =>
      (await project.node(["node_modules/vitest/vitest.mjs", "run", "--testTimeout=60000"])).stdout;

    project.write("released.js", server("a + b"));
    project.write("server.js", server("b + a"));
    expect(await vitest()).toMatch(/Tests +3 passed/);
    project.write("server.js", server("a * b"));
    expect(await vitest()).toMatch(/Tests +2 failed \| 1 passed/);
  });

  test("the graph and the local model use the project's classes, and the root's errors", async () => {
    const model = await serveModel([{ calls: [["search", { query: "hello" }]] }, "One does."]);
    const result = await evaluate(
      `import { BaseChatModel } from "@langchain/core/language_models/chat_models";
      import { ToolMessage } from "@langchain/core/messages";
      import { CompiledStateGraph } from "@langchain/langgraph";
      import { ChatOpenAI } from "@langchain/openai";
      import { createGraph } from "larkspur/graph";
      import { LocalChatModel } from "larkspur/local-model";
      const host = await connect({ servers: ["notes"] });
      const graph = createGraph({ host, model: new ChatOpenAI({ model: "gpt-4.1-mini" }) });
      const { messages } = await graph.invoke({ messages: [{ role: "user", content: "Hello?" }] });
      await host.close();
      const download = await LocalChatModel.load().catch((error) => error);
      print({
        shared: [
          graph instanceof CompiledStateGraph,
          Object.getPrototypeOf(messages[2]) === ToolMessage.prototype,
          LocalChatModel.prototype instanceof BaseChatModel,
          download instanceof larkspur.UsageError,
        ],
        download: download.name,
        record: messages[2].artifact,
        misuse: await failure(() => createGraph({ host, model: "gpt" })),
        handlers: process.eventNames().filter((name) => /^SIG/.test(String(name))),
      });`,
      model.env,
    );
    expect(result).toMatchObject({
      shared: [true, true, true, true],
      download: "DownloadNeededError",
      record: { ran: true, server: "notes", tool: "search", structuredContent: { more: false } },
      misuse: expect.stringMatching(
        /^UsageError: The option "model" of createGraph must be a LangChain chat model/,
      ),
      handlers: [],
    });
  });

  test("each server connects to the project's own SDK with no arguments", async () => {
    const offers = await evaluate(`
      import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
      const offers = [];
      for (const name of ${JSON.stringify(SERVERS)}) {
        const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
        await (await import("larkspur/servers/" + name)).createServer().connect(serverSide);
        const client = new Client({ name: "test", version: "1.0.0" });
        await client.connect(clientSide);
        const { tools } = client.getServerCapabilities().tools ? await client.listTools() : { tools: [] };
        offers.push({ name: client.getServerVersion().name, tools: tools.map(({ name }) => ({ name })) });
        await client.close();
      }
      print({ offers, report: await inspect({ servers: ${JSON.stringify(SERVERS)} }) });`);
    const { offers: inProcess, report } = offers as { offers: object[]; report: object };
    expect(inProcess).toHaveLength(SERVERS.length);
    expect(report).toMatchObject({ servers: inProcess });
  });
});

describe("with the oldest LangChain that the peer ranges allow", () => {
  const old = new Project(join(inject("runFolder"), "library-oldest"));
  const oldest = Object.entries(manifest.peerDependencies).map(([name, range]) => ({
    name,
    version: range.replace(/^\^/, ""),
  }));

  /** The start of a program. Its model calls `write` in reply to the user, and then says "Done." */
  const WRITER = `${PRELUDE}
    import { BaseChatModel } from "@langchain/core/language_models/chat_models";
    import { AIMessage } from "@langchain/core/messages";
    import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
    import { createGraph, toolsOf } from "larkspur/graph";
    class Writer extends BaseChatModel {
      _llmType() { return "writer"; }
      bindTools() { return this; }
      async _generate(messages) {
        const last = messages.at(-1);
        const tool_calls = [{ id: "1", name: "write", args: { title: last.text, body: "milk" } }];
        const message = new AIMessage(last.type === "human" ? { content: "", tool_calls } : "Done.");
        return { generations: [{ text: "", message }] };
      }
    }
    const model = new Writer({});
    const host = await connect({ servers: ["notes"] });
    const say = (content) => ({ messages: [{ role: "user", content }] });
    const thread = { configurable: { thread_id: "1" } };
  `;

  beforeAll(async () => {
    const peers = oldest.map(({ name, version }) => `${name}@${version}`);
    await old.install("--save-exact", await tarball(), ...peers);
  }, 600_000);

  test("those versions are installed, and docs/library.md names them", () => {
    for (const { name, version } of oldest) {
      const installed = join(old.folder, "node_modules", name, "package.json");
      expect(JSON.parse(readFileSync(installed, "utf8")).version).toBe(version);
      expect(page).toContain(`\`${name}\` ${version}`);
    }
  });

  test("the graph asks, calls, streams its events, and keeps a thread with a command in it", async () => {
    const result = await old.evaluate(`${WRITER}
      const graph = createGraph({ host, model, checkpointer: new MemorySaver() });
      const asked = await graph.invoke(say("Shopping"), thread);
      const resume = new Command({ resume: { answer: "once" } });
      const events = await Array.fromAsync(await graph.stream(resume, { ...thread, streamMode: "custom" }));
      const { messages } = (await graph.getState(thread)).values;
      await failure(() => graph.invoke(say("/prompt nothing"), thread));
      print({
        question: asked.__interrupt__[0].value.text,
        events: events.map(({ type }) => type),
        types: messages.map(({ type }) => type),
        ran: messages[2].artifact.ran,
        afterCommand: (await graph.getState(thread)).values.messages.map(({ type }) => type),
      });
      await host.close();`);
    const types = ["human", "ai", "tool", "ai"];
    expect(result).toEqual({
      question: "Allow notes to run write?",
      events: ["tool_result", "text", "usage"],
      types,
      ran: true,
      afterCommand: types,
    });
  });

  test.for(["top-level", "nested"])(
    "in a %s graph, a call is stored before it runs, and is not repeated",
    async (place) => {
      const result = await old.evaluate(`${WRITER}
        import { setImmediate } from "node:timers/promises";
        let unstored = 0;
        class SlowSaver extends MemorySaver {
          async put(...args) {
            unstored++;
            for (let turn = 0; turn < 20; turn++) await setImmediate();
            return super.put(...args).finally(() => unstored--);
          }
        }
        const atCalls = [];
        async function aroundNode(node, _state, run) {
          if (node !== "tools") return run();
          atCalls.push(unstored);
          const update = await run();
          if (atCalls.length === 1) throw new Error("The result was lost.");
          return update;
        }
        const checkpointer = new SlowSaver();
        const options = { host, model, approve: "all", aroundNode };
        const graph = ${place === "nested"}
          ? new StateGraph(MessagesAnnotation).addNode("chat", createGraph(options)).addEdge(START, "chat").compile({ checkpointer })
          : createGraph({ ...options, checkpointer });
        const crash = await failure(() => graph.invoke(say("Shopping"), thread));
        const { messages } = await graph.invoke(null, thread);
        print({ crash, unstored: atCalls[0], ran: messages[2].artifact.ran });
        await host.close();`);
      expect(result).toEqual({ crash: "Error: The result was lost.", unstored: 0, ran: "unknown" });
    },
  );

  test("the caller's read-only tools run together under its own rule", async () => {
    const result = await old.evaluate(`${WRITER}
      import { tool } from "@langchain/core/tools";
      import * as z from "zod";
      const both = Promise.withResolvers();
      let begun = 0;
      const meet = tool(({ n }) => (++begun === 2 && both.resolve(), both.promise.then(() => "got " + n)),
        { name: "meet", schema: z.object({ n: z.int().default(5) }), metadata: { annotations: { readOnlyHint: true } } });
      const tool_calls = [{ id: "1", name: "meet", args: {} }, { id: "2", name: "meet", args: { n: 2 } }];
      model._generate = async (messages) =>
        ({ generations: [{ text: "", message: new AIMessage(messages.length > 2 ? "Done." : { content: "", tool_calls }) }] });
      const approve = ({ arguments: args }) => args.n ? "ask" : "once";
      const graph = createGraph({ host, model, checkpointer: new MemorySaver(), extraTools: [meet], approve });
      await graph.invoke(say("Go"), thread);
      const { messages } = await graph.invoke(new Command({ resume: { answer: "once" } }), thread);
      print(messages.slice(2).map(({ text }) => text));
      await host.close();`);
    expect(result).toEqual(["got 5", "got 2", "Done."]);
  });

  test("toolsOf gives tools that run, and the local model extends that version's class", async () => {
    const result = await old.evaluate(`${WRITER}
      import { LocalChatModel } from "larkspur/local-model";
      const search = (await toolsOf(host)).find(({ name }) => name === "search");
      print([await search.invoke({ query: "hello" }), LocalChatModel.prototype instanceof BaseChatModel]);
      await host.close();`);
    expect(result).toEqual([expect.stringContaining("Welcome"), true]);
  });
});
