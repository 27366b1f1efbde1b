// The server that `langgraph dev` runs. It is too large to be a dependency.
import { type Addon, isInstalled } from "@larkspur/downloads/addon";
import { install } from "@larkspur/downloads/install";
import { agreeToDownload } from "@larkspur/downloads/terminal";
import { UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";

export const LANGGRAPH_SERVER: Addon = {
  name: "langgraph-server",
  packages: {
    "@langchain/langgraph-api": "1.7.0",
    "@langchain/langgraph-sdk": "1.17.0",
    // The server's checkpointer comes from these, so keep them at the client's versions.
    "@langchain/langgraph": "1.7.5",
    "@langchain/core": "1.5.1",
  },
  megabytes: 145,
};

export async function installServer(env: Env, yes?: boolean, signal?: AbortSignal): Promise<void> {
  if (isInstalled(LANGGRAPH_SERVER, env)) return;
  const needs = `Studio needs LangGraph's server (${LANGGRAPH_SERVER.megabytes} MB, from npm).`;
  if (!(await agreeToDownload(needs, yes))) throw new UsageError("Nothing was downloaded.");
  console.error("Installing. This takes a minute or two, once.");
  await install(LANGGRAPH_SERVER, env, signal);
}
