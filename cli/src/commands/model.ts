// `larkspur model`.

import { once } from "node:events";
import type { Complete } from "@larkspur/client/endpoint/app";
import type { OpenModel } from "@larkspur/evals/model";
import { UsageError } from "@larkspur/platform/errors";
import { printable } from "@larkspur/platform/printable";
import { portOption, program, tokenCount } from "../command.ts";
import { loadEnvFile } from "../env-file/load.ts";
import type { ModelOptions } from "../open-model.ts";

const CHOICES =
  "--model takes local, local:MODEL, script:FILE, or manual, in which you play the model.";

export function addModel(): void {
  program
    .command("model")
    .description("serve a model that needs no key, for any client of OpenAI's API")
    .option("--model <SPEC>", "local (the default), local:MODEL, manual or script:FILE")
    .addOption(portOption)
    .option("--yes", "download what a local model needs without asking")
    .option(
      "--context-tokens <N>",
      "the size of a local model's context (default: 8192)",
      tokenCount,
    )
    .action(async (options) => {
      await loadEnvFile(["LARKSPUR_HOME", ...(options.model ? [] : ["LARKSPUR_MODEL"])]);
      await runModel({ ...options, env: process.env });
    });
}

/** Serves a model until a signal ends the process. */
async function runModel(options: ModelOptions & { port?: number }): Promise<void> {
  const { endpoint } = await import("@larkspur/client/endpoint/app");
  const { OTHER_MODELS } = await import("@larkspur/client/models/model");
  const { listen } = await import("@larkspur/platform/loopback");
  const { closing } = await import("../caller.ts");
  const { openModel } = await import("../open-model.ts");

  // OPENAI_API_KEY must not choose OpenAI here: it may be a placeholder for this very endpoint.
  const spec = (options.model || options.env.LARKSPUR_MODEL || "local").trim();
  if (!/^(local(:|$)|manual$|script:.)/.test(spec))
    throw new UsageError(`"${spec}" can't be served. ${CHOICES}`);
  const env = { ...options.env, OPENAI_API_KEY: undefined };
  const model = await openModel({ ...options, env, model: spec }).catch((error) => {
    if (error instanceof UsageError) error.message = error.message.replace(OTHER_MODELS, CHOICES);
    throw error;
  });

  const { server, origin } = await listen(
    endpoint(model.label, await oneAtATime(model)),
    options.port,
  );
  console.log(`${origin}/v1`);
  console.error(printable(`This is ${model.label}. Ctrl-C stops it. In your client's shell, set:`));
  console.error(`  export OPENAI_BASE_URL=${origin}/v1 OPENAI_API_KEY=none`);

  await closing(
    async () => server.close().closeAllConnections(),
    async () => {
      for await (const event of model.user.until(once(server, "close")))
        await model.follow(event, true);
    },
  );
}

/** Queues the requests, since a local model has one context, and a person one keyboard. */
async function oneAtATime({ chat, user }: OpenModel): Promise<Complete> {
  const { complete } = await import("@larkspur/client/endpoint/completion");
  const { progressNotices } = await import("@larkspur/client/events");

  let latest = Promise.resolve();
  return async function* (request, disconnected) {
    const { promise, resolve } = Promise.withResolvers<void>();
    const earlier = latest;
    latest = promise;
    const finished = new AbortController();
    const signal = AbortSignal.any([disconnected, finished.signal]);
    try {
      await earlier;
      signal.throwIfAborted();
      yield* complete(chat, request, { signal, onProgress: progressNotices(user.tell) });
      user.tell({ type: "notice", level: "info", text: "Replied." });
    } finally {
      finished.abort();
      resolve();
    }
  };
}
