import { setTimeout as sleep } from "node:timers/promises";
import type { ToolDefinition } from "@langchain/core/language_models/base";
import type { ModelProfile } from "@langchain/core/language_models/profile";
import { AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { type OwnFields, textOf } from "../messages.ts";
import { Aliases } from "./aliases.ts";
import {
  BusyError,
  describeModelFailure,
  describeSilence,
  isBusy,
  secondsToWait,
} from "./failure.ts";
import type { LocalService } from "./local-service.ts";
import { type ReplyOptions, StreamingModel } from "./model.ts";
import { History } from "./provider-fields.ts";
import { type Quirk, quirkIn, withQuirks } from "./quirks.ts";
import { forGemini, forLlamaServer } from "./schemas.ts";
import type { Service } from "./service.ts";
import { busyInStream, ServiceFetch } from "./service-fetch.ts";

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
    // Only a service on the user's own machine is asked for its context's size. Ollama's cloud is
    // reached through one, and queues requests too.
    this.isConcurrent = options.contextTokens === undefined;
    if (provider === "gemini") this.#quirks.add("signatures").add("plainNames");
    if (provider === "anthropic") this.#quirks.add("plainKeys");
  }

  override get profile(): ModelProfile {
    return { ...super.profile, imageInputs: !this.#quirks.has("noImages") };
  }

  protected async *reply(
    messages: BaseMessage[],
    { tools: given = [], signal, mayStartOver }: ReplyOptions,
  ): AsyncGenerator<AIMessageChunk> {
    const service = this.#service;
    const { send, notify } = this.#options;
    const author = `${service.provider}:${service.model} ${service.url.origin}${service.url.pathname.replace(/\/$/, "")}`;
    const quirks = new Set(this.#quirks);
    const definitions = given.map((tool) => convertToOpenAITool(tool));
    const history = new History(messages, definitions, author);

    for (let retries = 0; ; ) {
      while (Date.now() < this.#busyUntil)
        await sleep(this.#busyUntil - Date.now(), undefined, { signal });
      if (quirks.has("noProviderFields")) history.dropProviderFields();
      const attempt = new ServiceFetch(service);
      const aliases = new Aliases(definitions, messages, quirks);
      const tools = given.length > 0 ? this.#loosened(aliases.tools, quirks) : undefined;
      const sent = aliases.inHistory(withQuirks(history.messages, quirks));
      // Thinking and calls are held until there is text to show, so that a retry can discard them.
      const held: AIMessageChunk[] = [];
      let isShown = false;
      try {
        const request = { service, quirks, fetch: attempt.fetch, tools, signal };
        for await (const chunk of aliases.undoneIn(send(sent, request))) {
          held.push(chunk);
          isShown ||= textOf(chunk) !== "";
          if (isShown) yield* held.splice(0);
        }
        yield* held;
        break;
      } catch (error) {
        if (attempt.wasSilent) throw new Error(describeSilence(service));
        const refusal = attempt.refusal ?? busyInStream(error);
        const quirk = attempt.refusal && quirkIn(attempt.refusal, sent, quirks, service);
        const seconds = refusal && secondsToWait(refusal, retries);
        if (quirk) quirks.add(quirk);
        else if (seconds === undefined || (isShown && !mayStartOver)) {
          const Failure = refusal && isBusy(refusal) ? BusyError : Error;
          throw new Failure(describeModelFailure(error, refusal, service));
        } else {
          if (isShown) yield ownChunk({ startsOver: true });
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
    // Stale fields are one thread's matter. A service that refuses fresh ones too takes none.
    if (!history.isUnchanged && !this.#quirks.has("noProviderFields"))
      quirks.delete("noProviderFields");
    this.#quirks = quirks;
    yield ownChunk(history.fieldsOfReply);
  }

  /** The tools, with only those keywords in their schemas that the service takes. */
  #loosened(tools: ToolDefinition[], quirks: Set<Quirk>): ToolDefinition[] {
    const loosen = this.#options.isLlama ? forLlamaServer : quirks.has("plainSchemas") && forGemini;
    if (!loosen) return tools;
    return tools.map((tool) => ({
      ...tool,
      function: { ...tool.function, parameters: loosen(tool.function.parameters) },
    }));
  }
}

function ownChunk(fields: OwnFields): AIMessageChunk {
  return new AIMessageChunk({ content: "", additional_kwargs: { ...fields } });
}
