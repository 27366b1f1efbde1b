// The graph that `langgraph.json` names, and the servers and model that all its runs share.
import { join } from "node:path";
import type { User } from "@larkspur/client/events";
import type { ApprovalPolicy, GraphOptions } from "@larkspur/client/graph/context";
import { createGraph, type Graph } from "@larkspur/client/graph/graph";
import { chooseModel } from "@larkspur/client/models/choose";
import { ManualModel } from "@larkspur/client/models/manual";
import { agreeToDownload } from "@larkspur/downloads/terminal";
import type { Additions } from "@larkspur/host/additions";
import type { CollisionPolicy } from "@larkspur/host/catalog/catalog";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import { Host } from "@larkspur/host/host";
import { UsageError } from "@larkspur/platform/errors";
import { larkspurHome } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import { targetsIn } from "../src/targets.ts";

/** The chat's options of the same names. */
export interface Settings extends Omit<ConnectFlags, "env">, Additions {
  server?: string[];
  config?: string;
  model?: string;
  approve?: ApprovalPolicy;
  tools?: GraphOptions["tools"];
  collisions?: CollisionPolicy;
  contextTokens?: number;
  yes?: boolean;
}

const stopping = new AbortController();
let host: Host | undefined;
let opened: Promise<GraphOptions> | undefined;

/**
 * LangGraph's server calls this for every request and sets the graph's checkpointer, so each call
 * makes a new graph.
 */
export async function graph(): Promise<Graph> {
  return createGraph(await open());
}

/** Starts the servers and loads the model, the first time that it is called. */
export function open(settings: Settings = {}): Promise<GraphOptions> {
  opened ??= connect(settings);
  return opened;
}

/** Cancels the runs under way, and stops the servers. */
export async function close(): Promise<void> {
  stopping.abort();
  await host?.close();
}

async function connect(settings: Settings): Promise<GraphOptions> {
  const {
    server = [],
    config,
    collisions = "prefix",
    approve,
    tools,
    contextTokens,
    yes,
  } = settings;
  const { env } = process;
  const { signal } = stopping;
  const { servers, problems } = await targetsIn(env, settings).forChat(server, config);
  const wire = connectionOptions(servers, { ...settings, env });
  const say = (text: string): void => console.error(printable(wire.redact(text)));
  for (const { message } of problems) say(message);

  const notify = (_level: string, text: string): void => say(text);
  host = new Host(servers, collisions, { ...wire, notify, followChanges: true });
  await host.refuseBadUsage();

  const options = { yes, contextTokens, signal, repeatScript: true };
  const model = await chooseModel(settings.model, env, operator(say), options);
  if (model instanceof ManualModel)
    throw new UsageError("The manual model needs the chat's terminal. Choose another --model.");

  await host.settled();
  const resultsFolder = join(larkspurHome(env), "studio", "results");
  // LangGraph's server saves checkpoints seconds late, so each call is also marked as begun in a
  // file. Otherwise a crash could repeat the call.
  const marksFolder = join(larkspurHome(env), "studio", "marks");
  return { host, model, approve, tools, contextTokens, resultsFolder, marksFolder, cancel: signal };
}

/**
 * The person who started the server. They are shown a model's progress at every 10%, and may allow
 * a download.
 */
function operator(say: (text: string) => void): User {
  let shown: number | undefined;
  return {
    present: Boolean(process.stdin.isTTY),
    tell: (event) => {
      if (event.type !== "notice") return;
      const tenth = event.progress && Math.floor(event.progress * 10);
      if (tenth === undefined || tenth !== shown) say(event.text);
      shown = tenth;
    },
    ask: async ({ text }) => ((await agreeToDownload(text, false)) ? "yes" : "no"),
  };
}
