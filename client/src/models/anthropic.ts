// One request to Anthropic's Messages API.
import { ChatAnthropic } from "@langchain/anthropic";
import { AIMessageChunk } from "@langchain/core/messages";
import { MAX_REPLY_TOKENS } from "../graph/budget/room.ts";
import type { Send } from "./service-model.ts";

type Create = ChatAnthropic["createStreamWithRetry"];
type Request = Parameters<Create>[0];

class Chat extends ChatAnthropic {
  caches = true;

  protected override createStreamWithRetry(
    ...[{ thinking: _thinking, ...request }, options]: Parameters<Create>
  ): ReturnType<Create> {
    return super.createStreamWithRetry(this.caches ? withCaching(request) : request, options);
  }
}

/**
 * Asks for the request to be cached up to the end of its tools, of its system message, and of its
 * history. So a change in a later part leaves the earlier ones cached.
 */
function withCaching({ tools, system, messages, ...rest }: Request): Request {
  const marked = <Block>(given: string | Block[]): Block[] => {
    const blocks = typeof given === "string" ? [{ type: "text", text: given } as Block] : given;
    return blocks.map((block, index) =>
      index === blocks.length - 1 ? { ...block, cache_control: { type: "ephemeral" } } : block,
    );
  };
  return {
    ...rest,
    tools: tools && marked(tools),
    system: system && marked(system),
    messages: messages.map((message, index) =>
      index === messages.length - 1
        ? ({ ...message, content: marked(message.content) } as typeof message)
        : message,
    ),
  };
}

export const send: Send = async function* (messages, { service, quirks, fetch, tools, signal }) {
  const chat = new Chat({
    model: service.model,
    apiKey: "set by fetch",
    anthropicApiUrl: service.url.href,
    clientOptions: { fetch },
    maxRetries: 0,
    // This is not sent, since whether to think is left to the model. Without it, LangChain garbles
    // the blocks of a reply to a request that has no tools.
    thinking: { type: "adaptive" },
  });
  chat.caches = !quirks.has("noCaching");
  // LangChain gives a model that it does not know half of the room that is kept for the reply.
  if (!quirks.has("shortReplies")) chat.maxTokens = Math.max(chat.maxTokens, MAX_REPLY_TOKENS);
  for await (const { message } of chat._streamResponseChunks(messages, { signal, tools }))
    if (AIMessageChunk.isInstance(message)) yield message;
};
