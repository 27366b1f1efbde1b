// `larkspur model`.
import { once } from "node:events";
import { type Complete, endpoint } from "@larkspur/client/endpoint/app";
import { complete } from "@larkspur/client/endpoint/completion";
import { progressNotices } from "@larkspur/client/events";
import { OTHER_MODELS } from "@larkspur/client/models/model";
import type { OpenModel } from "@larkspur/evals/model";
import { UsageError } from "@larkspur/platform/errors";
import { listen } from "@larkspur/platform/loopback";
import { printable } from "@larkspur/platform/printable";
import { closing } from "../caller.ts";
import { type ModelOptions, openModel } from "../open-model.ts";

const CHOICES =
  "--model takes local, local:MODEL, script:FILE, or manual, in which you play the model.";

/** Serves a model until a signal ends the process. */
export async function runModel(options: ModelOptions & { port?: number }): Promise<void> {
  // A key in this shell is no reason to choose OpenAI: it may be a made-up one, meant for us.
  const spec = (options.model || options.env.LARKSPUR_MODEL || "local").trim();
  if (!/^(local(:|$)|manual$|script:.)/.test(spec))
    throw new UsageError(`"${spec}" can't be served. ${CHOICES}`);
  const env = { ...options.env, OPENAI_API_KEY: undefined };
  const model = await openModel({ ...options, env, model: spec }).catch((error) => {
    if (error instanceof UsageError) error.message = error.message.replace(OTHER_MODELS, CHOICES);
    throw error;
  });

  const { server, origin } = await listen(endpoint(model.label, inTurn(model)), options.port);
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

/** One request at a time, since a local model has one context, and a person one keyboard. */
function inTurn({ chat, user }: OpenModel): Complete {
  let latest = Promise.resolve();
  return async function* (request, left) {
    const { promise, resolve } = Promise.withResolvers<void>();
    const earlier = latest;
    latest = promise;
    const finished = new AbortController();
    const signal = AbortSignal.any([left, finished.signal]);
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
