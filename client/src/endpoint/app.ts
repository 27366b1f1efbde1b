// The part of OpenAI's API that a tutorial's code uses: the list of models, and Chat Completions.
import { randomUUID } from "node:crypto";
import { messageOf } from "@larkspur/platform/errors";
import { isOverLimit } from "@larkspur/platform/http-server";
import { foreignHeader } from "@larkspur/platform/loopback";
import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import type { Ending } from "./completion.ts";
import { ApiError } from "./error.ts";
import { type ChatRequest, readRequest } from "./request.ts";

const MAX_BODY_MB = 4;

export type Complete = (
  request: ChatRequest,
  signal: AbortSignal,
) => AsyncGenerator<string | Ending, void>;

/** Any name and any key are accepted, so that code runs unchanged. Each reply says which `model` answered. */
export function endpoint(model: string, complete: Complete): Hono {
  const app = new Hono();
  const now = (): number => Math.floor(Date.now() / 1000);
  const listed = { id: model, object: "model", created: now(), owned_by: "larkspur" };

  app.onError((error, c) => c.json(asApiError(error).body, asApiError(error).status));
  app.use((c, next) => {
    if (!foreignHeader(c)) return next();
    throw new ApiError(
      "This model answers only programs on this machine, at 127.0.0.1 or localhost.",
      null,
      403,
    );
  });
  app.use(async (c, next) => {
    if (!(await isOverLimit(c.req.raw, MAX_BODY_MB * 2 ** 20))) return next();
    throw new ApiError(`The request is over the limit of ${MAX_BODY_MB} MB.`, null, 413);
  });

  app.get("/v1/models", (c) => c.json({ object: "list", data: [listed] }));
  app.get("/v1/models/:name{.+}", (c) => c.json(listed));

  app.post("/v1/chat/completions", async (c) => {
    const json: unknown = await c.req.json().catch(() => {
      throw new ApiError("The body is not valid JSON.");
    });
    const request = readRequest(json);
    const pieces = complete(request, c.req.raw.signal);
    const envelope = { id: `chatcmpl-${randomUUID()}`, created: now(), model };

    if (!request.stream) {
      const all = await Array.fromAsync(pieces);
      const { tool_calls, finish_reason, usage } = all.pop() as Ending;
      const message = {
        role: "assistant",
        content: all.join("") || (tool_calls ? null : ""),
        tool_calls,
      };
      return c.json({
        ...envelope,
        object: "chat.completion",
        choices: [{ index: 0, message, finish_reason }],
        usage,
      });
    }

    // Wait for the first piece before responding, so that an early failure can still set the HTTP
    // status.
    let next = await pieces.next();
    return streamSSE(c, async (stream) => {
      const send = (fields: object): Promise<void> =>
        stream.writeSSE({
          data: JSON.stringify({ ...envelope, object: "chat.completion.chunk", ...fields }),
        });
      const delta = (delta: object, finish_reason: string | null = null): Promise<void> =>
        send({ choices: [{ index: 0, delta, finish_reason }] });
      try {
        await delta({ role: "assistant", content: "" });
        for (; !next.done; next = await pieces.next()) {
          if (typeof next.value === "string") await delta({ content: next.value });
          else {
            const { tool_calls, finish_reason, usage } = next.value;
            if (tool_calls) await delta({ tool_calls });
            await delta({}, finish_reason);
            if (request.streamsUsage) await send({ choices: [], usage });
          }
        }
        await stream.writeSSE({ data: "[DONE]" });
      } catch (error) {
        await stream.writeSSE({ data: JSON.stringify(asApiError(error).body) });
      }
    });
  });

  return app.all("*", ({ req }) => {
    const known =
      "This model has GET /v1/models and POST /v1/chat/completions, so the base URL must end in /v1.";
    throw new ApiError(`There is no ${req.method} ${req.path}. ${known}`, null, 404);
  });
}

/**
 * Gives a failure a status that clients don't retry. Retrying would not help a script that has run
 * out, for example.
 */
function asApiError(error: unknown): ApiError {
  return error instanceof ApiError ? error : new ApiError(messageOf(error));
}
