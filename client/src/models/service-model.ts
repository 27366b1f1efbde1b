import { setTimeout as sleep } from "node:timers/promises";
import type { ToolDefinition } from "@langchain/core/language_models/base";
import type { ModelProfile } from "@langchain/core/language_models/profile";
import { AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { BusyError, describeModelFailure, isBusy, secondsToWait } from "./failure.ts";
import type { LocalService } from "./local-service.ts";
import { type ReplyOptions, StreamingModel } from "./model.ts";
import { type Quirk, quirkIn, withQuirks } from "./quirks.ts";
import { forGemini, forLlamaServer } from "./schemas.ts";
import type { Service } from "./service.ts";
import { ServiceFetch } from "./service-fetch.ts";

/** Makes one request through a provider's LangChain package. */
export type Send = (
  messages: BaseMessage[],
  request: {
    service: Service;
    quirks: Set<Quirk>;
    fetch: typeof fetch;
    tools?: ToolDefinition[];
    signal?: AbortSignal;
  },
) => AsyncIterable<AIMessageChunk>;

interface Options extends LocalService {
  send: Send;
  notify: (text: string) => void;
}

/** A model behind an HTTP API. It waits for a busy service, and a failure names its cause and fix. */
export class ServiceModel extends StreamingModel {
  readonly isConcurrent: boolean;
  readonly #service: Service;
  readonly #options: Options;
  /**
   * The quirks that this service is known to have. A guess is kept only if its request succeeds.
   */
  #quirks = new Set<Quirk>();
  /** The time until which the service has asked us to wait. It holds for every request. */
  #busyUntil = 0;

  constructor(service: Service, options: Options) {
    const { provider, model, official, url } = service;
    super(`${provider}:${model}${official ? "" : ` at ${url.host}`}`, options.contextTokens);
    this.#service = service;
    this.#options = options;
    // Only a service on the user's own machine is asked for its context's size.
    this.isConcurrent = options.contextTokens === undefined;
    if (provider === "gemini") this.#quirks.add("signatures");
  }

  override get profile(): ModelProfile {
    return { ...super.profile, imageInputs: !this.#quirks.has("noImages") };
  }

  protected async *reply(
    messages: BaseMessage[],
    { tools: given = [], signal }: ReplyOptions,
  ): AsyncGenerator<AIMessageChunk> {
    const service = this.#service;
    const { send, notify, isLlama } = this.#options;
    const author = `${service.provider}:${service.model} ${service.url.origin}${service.url.pathname.replace(/\/$/, "")}`;
    const quirks = new Set(this.#quirks);

    // A refusal comes before any of the reply, so nothing is ever yielded twice.
    for (let retries = 0; ; ) {
      while (Date.now() < this.#busyUntil)
        await sleep(this.#busyUntil - Date.now(), undefined, { signal });
      const attempt = new ServiceFetch(service);
      const loosen = isLlama ? forLlamaServer : quirks.has("plainSchemas") && forGemini;
      const tools = given.length > 0 ? given.map((tool) => convertToOpenAITool(tool)) : undefined;
      if (loosen)
        for (const { function: tool } of tools ?? []) tool.parameters = loosen(tool.parameters);
      const sent = withQuirks(messages, author, quirks);
      try {
        yield* send(sent, { service, quirks, fetch: attempt.fetch, tools, signal });
        break;
      } catch (error) {
        const { refusal } = attempt;
        const quirk = refusal && quirkIn(refusal, sent, quirks);
        const seconds = refusal && secondsToWait(refusal, retries);
        if (quirk) quirks.add(quirk);
        else if (seconds === undefined) {
          const Failure = refusal && isBusy(refusal) ? BusyError : Error;
          throw new Failure(describeModelFailure(error, refusal, service));
        } else {
          notify(
            `${service.url.host} is busy (HTTP ${refusal?.status}). Trying again in ${seconds} s.`,
          );
          retries++;
          this.#busyUntil = Math.max(this.#busyUntil, Date.now() + seconds * 1000);
        }
      }
    }
    // The libraries end a cancelled stream as if it were whole.
    signal?.throwIfAborted();
    if (quirks.has("noImages") && !this.#quirks.has("noImages"))
      notify(`${service.model} did not take the images, so it is sent only the text.`);
    this.#quirks = quirks;
    yield new AIMessageChunk({ content: "", additional_kwargs: { service: author } });
  }
}
