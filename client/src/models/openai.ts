// One request to OpenAI, on either of its APIs, or to a service that copies it.
import { AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import type { ChatGenerationChunk } from "@langchain/core/outputs";
import { ChatOpenAI, ChatOpenAIResponses, type OpenAIClient } from "@langchain/openai";
import { CompatibleChat } from "./completions.ts";
import type { Send } from "./service-model.ts";

type Event = OpenAIClient.Responses.ResponseStreamEvent;

/** Throws on the events that say why a response failed, which LangChain ignores. */
class ResponsesChat extends ChatOpenAIResponses {
  // @ts-expect-error The library also has a form that does not stream, which is never used here.
  override async completionWithRetry(
    request: OpenAIClient.Responses.ResponseCreateParamsStreaming,
    options?: OpenAIClient.RequestOptions,
  ): Promise<AsyncIterable<Event>> {
    // OpenAI is told to store nothing, so it must return the reasoning for us to send with the next
    // request.
    const include = ["reasoning.encrypted_content" as const];
    return throwingOnFailure(
      await super.completionWithRetry({ ...request, store: false, include }, options),
    );
  }
}

async function* throwingOnFailure(events: AsyncIterable<Event>): AsyncGenerator<Event> {
  for await (const event of events) {
    if (event.type === "response.failed" || event.type === "error") {
      const error = event.type === "error" ? event : event.response.error;
      // The libraries' own errors have the service's in this field.
      throw Object.assign(new Error(error?.message ?? "it failed"), { error });
    }
    yield event;
  }
}

export const send: Send = async function* (
  messages: BaseMessage[],
  { service, quirks, fetch, tools, signal },
) {
  const { origin, pathname, searchParams } = service.url;
  // Azure has the Responses API only at its newer address, where the deployment is the model.
  const [, deployment] = /^\/openai\/deployments\/([^/]+)/.exec(pathname) ?? [];
  const isMoved = quirks.has("responsesApi") && deployment !== undefined;
  const fields = {
    model: isMoved ? deployment : service.model,
    apiKey: "set by fetch",
    configuration: {
      baseURL: origin + (isMoved ? "/openai/v1" : pathname),
      defaultQuery: isMoved ? {} : Object.fromEntries(searchParams),
      fetch,
    },
    streamUsage: !quirks.has("noUsageOption"),
    maxRetries: 0,
  };
  const completions = Object.assign(new CompatibleChat(fields), { quirks });
  // Strict tools would make the model fill in every optional argument.
  const responses = new ResponsesChat({
    ...fields,
    zdrEnabled: true,
    supportsStrictToolCalling: false,
  });
  // LangChain knows which of OpenAI's own models need the newer API. Other services may not have it.
  const isOpenAi = service.official && service.provider === "openai";
  const usual = isOpenAi
    ? new ChatOpenAI({ ...fields, completions, responses } as object)
    : completions;
  const chat = quirks.has("responsesApi") ? responses : usual;

  // The public `stream` method would join the pieces a second time.
  const chunks: AsyncIterable<ChatGenerationChunk> = chat._streamResponseChunks(messages, {
    signal,
    tools,
  });
  for await (const { message, generationInfo } of chunks) {
    // The Responses API echoes the whole request, which need not be stored with each reply.
    const {
      tools: _tools,
      instructions: _instructions,
      ...metadata
    } = message.response_metadata as Record<string, unknown>;
    message.response_metadata = { ...generationInfo, ...metadata };
    if (AIMessageChunk.isInstance(message)) yield message;
  }
  if (Object.keys(completions.received).length > 0)
    yield new AIMessageChunk({
      content: "",
      additional_kwargs: { providerFields: completions.received },
    });
};
