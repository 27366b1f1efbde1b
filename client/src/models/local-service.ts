// Ollama, LM Studio and llama.cpp often run a model with a small context, and the first two drop what
// does not fit without a word. Each has its own way to say the size.
import { anySignal } from "@larkspur/platform/async";
import { proxiedFetch } from "@larkspur/platform/proxy";
import * as z from "zod";
import type { Service } from "./service.ts";

/**
 * The context size that Ollama and LM Studio usually load. It is assumed when they don't report
 * one.
 */
const SMALL_CONTEXT = 4096;
const SECONDS = { ask: 3, cloud: 20, load: 300 };

/** A model with such a tag runs on Ollama's own servers, whether or not it has been pulled. */
const CLOUD_TAG = /:(.*-)?cloud$/i;

const size = z.int().positive();
const llamaCpp = z.object({
  default_generation_settings: z.object({ n_ctx: size }),
  chat_template_caps: z.object({ supports_tools: z.boolean().optional() }).optional(),
});
const ollama = z.object({
  models: z.array(z.object({ name: z.string(), context_length: size.optional() })),
});
const ollamaModel = z.object({
  remote_host: z.string().optional(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
});
const lmStudio = z.object({
  data: z.array(
    z.object({ id: z.string(), state: z.string(), loaded_context_length: size.optional() }),
  ),
});

export interface LocalService {
  contextTokens?: number;
  isLlama?: boolean;
  /** Set if the model's chat template has no place for tools. */
  dropsTools?: boolean;
}

/**
 * Asks a local service for its context size. A hosted service, on HTTPS, is not asked. A failure is
 * ignored here, since the first chat request reports it.
 */
export async function askLocalService(
  { provider, model, url, key }: Service,
  { notify, signal }: { notify: (text: string) => void; signal?: AbortSignal },
): Promise<LocalService> {
  if (provider !== "ollama" && (provider !== "openai" || url.protocol !== "http:")) return {};
  const ask = <Said>(
    path: string,
    schema: z.ZodType<Said>,
    body?: object,
    seconds = SECONDS.ask,
  ): Promise<Said | undefined> =>
    proxiedFetch(new URL(url.pathname.replace(/(\/v1)?\/?$/, path), url), {
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      headers: key ? { authorization: `Bearer ${key}` } : {},
      redirect: "error",
      signal: anySignal(AbortSignal.timeout(seconds * 1000), signal),
    })
      .then(async (response) => schema.parse(await response.json()))
      .catch(() => undefined);

  const [llama, running, studio] = await Promise.all([
    provider === "openai" ? ask("/props", llamaCpp) : undefined,
    ask("/api/ps", ollama),
    provider === "openai" ? ask("/api/v0/models", lmStudio) : undefined,
  ]);
  if (llama) {
    const dropsTools = llama.chat_template_caps?.supports_tools === false;
    return { isLlama: true, dropsTools, contextTokens: llama.default_generation_settings.n_ctx };
  }
  if (studio?.data.length) {
    // Given a name that it does not know, LM Studio uses a model that is loaded.
    const chosen =
      studio.data.find(({ id }) => id === model) ??
      studio.data.find(({ state }) => state === "loaded");
    return { contextTokens: chosen?.loaded_context_length ?? SMALL_CONTEXT };
  }
  if (!running && provider !== "ollama") return {};

  const ownIn = (list = running): { context_length?: number } | undefined =>
    list?.models.find(({ name }) => [model, `${model}:latest`].includes(name));
  let loaded = ownIn(running);
  if (!loaded && (running || CLOUD_TAG.test(model))) {
    const shown = await ask("/api/show", ollamaModel, { model }, SECONDS.cloud);
    // A cloud model is never loaded here, and runs with all the context that it can have.
    if (shown?.remote_host || CLOUD_TAG.test(model)) {
      const info = Object.entries(shown?.model_info ?? {});
      const [, tokens] = info.find(([key]) => key.endsWith(".context_length")) ?? [];
      return { contextTokens: size.safeParse(tokens).data };
    }
    // Ollama chooses the size as it loads a model, which a request with no prompt makes it do.
    notify(`Waiting for Ollama to load ${model}…`);
    await ask("/api/generate", z.unknown(), { model, stream: false }, SECONDS.load);
    loaded = ownIn(await ask("/api/ps", ollama));
  }
  return { contextTokens: loaded?.context_length ?? SMALL_CONTEXT };
}
