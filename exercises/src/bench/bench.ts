// Builds the `Bench` that checks use, and cleans up its processes and folders afterwards.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { costOf } from "@larkspur/host/catalog/cost";
import type { Config } from "@larkspur/host/config/config";
import { Connection, type ConnectionOptions } from "@larkspur/host/connections/connection";
import { connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import type { Redact } from "@larkspur/host/secrets";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { isObject } from "@larkspur/platform/json";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";
import type { Bench, Launch, Server } from "../api.ts";
import { chat } from "./chat.ts";
import { larkspurCommand } from "./command.ts";
import { describeVariables, type Evidence } from "./evidence.ts";
import { httpServer } from "./http-server.ts";
import { Inbox } from "./inbox.ts";
import { serveIssuer } from "./issuer.ts";
import { serverScript, withLaunch } from "./launch.ts";
import { serveLoopback } from "./loopback.ts";
import { Program, type Start } from "./program.ts";
import { seededRandom } from "./random.ts";
import { Scratch } from "./scratch.ts";
import { type Labels, recordedServer } from "./server.ts";

/** The learner's answer, and what is needed to run it. */
export interface Answer {
  entry: ServerEntry;
  /** The learner's folder, if it was given with `--dir`. */
  dir?: string;
  /** The path of the script that starts Larkspur. */
  launcher: string;
  connectOptions: ReturnType<typeof connectionOptions>;
  /** Reads a config, which sees only these variables. A bundled server in it keeps its data in `home`. */
  readConfig: (file: string, env: Env, home: string) => Promise<Config>;
}

export function openBench(
  learnerAnswer: Answer,
  seed: string,
  evidence: Evidence,
): { bench: Bench; redact: Redact; close: () => Promise<void> } {
  const connections: Connection[] = [];
  const closers: (() => void)[] = [];
  const closed = new AbortController();
  const programs: Program[] = [];
  const scratch = new Scratch();
  // Hide the user's secrets, but not the keys that a check makes up, which a failure has to show.
  const redactors = [learnerAnswer.connectOptions.redact];
  const redact: Redact = (text) => redactors.reduce((rest, each) => each(rest), text);

  function connect(
    entry: ServerEntry,
    labels: Labels,
    options: Pick<ConnectionOptions, "signIn" | "protocol"> = {},
  ): Server {
    const inbox = new Inbox();
    const connection = new Connection(
      { ...entry },
      { ...learnerAnswer.connectOptions, ...options, ...inbox.options, redact, notify: () => {} },
    );
    connections.push(connection);
    return recordedServer({ connection, inbox, closed: closed.signal }, evidence, labels);
  }

  function learnersFolder(what: string): string {
    if (learnerAnswer.dir) return learnerAnswer.dir;
    throw new UsageError(`This exercise is about ${what}, so it needs --dir DIR, not --server.`);
  }

  const startFor =
    (what: string): Start =>
    ({ files = {}, ...how }) => {
      const dir = learnersFolder(what);
      const cwd = Object.keys(files).length > 0 ? scratch.copyOf(dir, files) : dir;
      const program = new Program(cwd, how);
      programs.push(program);
      return program;
    };

  const bench: Bench = {
    random: seededRandom(seed),
    expect: (condition, expected, received, hint) =>
      void (condition || evidence.fail(expected, received, hint)),
    server: (launch = {}) =>
      connect(
        withLaunch(learnerAnswer.entry, launch),
        { started: describeLaunch(launch) },
        launch.protocol && { protocol: launch.protocol },
      ),
    chat: (conversation) => chat(startFor("a client"), conversation, evidence),
    sharedChat: (conversation) =>
      evidence.shared((own) => chat(startFor("a client"), conversation, own)),
    httpServer: (env) => httpServer(startFor("listening on a port"), env, evidence, connect),
    larkspur: larkspurCommand(learnerAnswer.launcher, startFor("your files"), scratch, evidence),
    issuer: () => serveIssuer(bench),
    folder: (files) => scratch.folder(files),
    tokens: async (tools) => (await costOf(tools)).tokens,
    fits: (schema, value) =>
      isObject(schema) && new AjvJsonSchemaValidator().getValidator(schema)(value).valid,

    copy(files) {
      const script = serverScript(learnerAnswer.entry);
      const source = script && dirname(script);
      const hasAll = source && Object.keys(files).every((path) => existsSync(join(source, path)));
      return hasAll ? scratch.copyOf(source, files) : undefined;
    },

    async run(file, files = {}) {
      const replaced = Object.keys(files).join(", ");
      evidence.send(`node start.js ${file}${replaced && `, with the checker's ${replaced}`}`);
      const program = startFor("a file of your own")({ args: ["start.js", file], files });
      const status = await program.finish("program");
      const output = program.stdout + program.stderr;
      evidence.received = `${output.trim()}\nIt exited with status ${status}.`.trim();
      return { status, output };
    },

    async packed(project) {
      const dir = learnersFolder("a package");
      const { installPacked } = await import("./packed.ts");
      return installPacked(project, { dir, scratch, evidence, programs, connect });
    },

    async configured(file, env = {}) {
      const path = resolve(learnersFolder("a config file"), file);
      evidence.send(
        `read ${file} ${Object.keys(env).length > 0 ? `with ${describeVariables(env)}` : ""}`,
      );
      const unusable = (problem: string): never =>
        evidence.fail("a config that can be used", problem);
      // The config chooses what is run and called, so it gets neither the user's data nor their sign-ins.
      const home = scratch.folder();
      const { entries, problems } = await learnerAnswer
        .readConfig(path, env, home)
        .catch((error) => unusable(messageOf(error)));
      redactors.push(connectionOptions(entries, { env: {} }).redact);
      for (const { message } of problems) unusable(message);
      return entries
        .filter(({ disabled }) => !disabled)
        .map((entry) =>
          connect(entry, { label: entry.name }, { signIn: { env: { LARKSPUR_HOME: home } } }),
        );
    },

    async service(answer) {
      const { origin, close } = await serveLoopback(async (url) => {
        const { status, json } = await answer(url);
        return Response.json(json, { status });
      });
      closers.push(close);
      return origin;
    },
  };

  async function close(): Promise<void> {
    closed.abort();
    await Promise.all(connections.map((connection) => connection.close()));
    await Promise.all(programs.map((program) => program.end()));
    for (const closer of closers) closer();
    scratch.remove();
  }
  return { bench, redact, close };
}

function describeLaunch({ env, cwd, from, protocol }: Launch): string | undefined {
  const how = [
    from && `from ${from}`,
    cwd && `in ${cwd}`,
    env && `with ${describeVariables(env)}`,
    protocol && "for a client on the older protocol",
  ];
  return how.some(Boolean) ? ["started", ...how].filter(Boolean).join(" ") : undefined;
}
