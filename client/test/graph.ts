import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import { ChatOpenAI } from "@langchain/openai";
import { connectionOptions } from "@larkspur/host/connections/options";
import { Host } from "@larkspur/host/host";

/** A host of servers that are given as in a config. */
export async function hostOf(servers, options = {}) {
  const entries = Object.entries(servers).map(([name, program]) => ({
    name,
    transport: { type: "stdio", env: {}, ...program },
  }));
  const host = new Host(entries, "prefix", {
    ...connectionOptions(entries, { env: {} }),
    notify() {},
    followChanges: true,
    ...options,
  });
  await host.settled();
  return host;
}

/** LangChain's own model, as a caller would bring it. */
export function stockModel({ OPENAI_BASE_URL, OPENAI_API_KEY }) {
  const configuration = { baseURL: OPENAI_BASE_URL };
  return new ChatOpenAI({ model: "m", apiKey: OPENAI_API_KEY, configuration, maxRetries: 0 });
}

/** The least that a chat model can be: it does not stream. */
export class PlainModel extends BaseChatModel {
  requests = [];
  constructor(replies) {
    super({});
    this.replies = replies;
  }
  _llmType() {
    return "plain";
  }
  bindTools() {
    return this;
  }
  async _generate(messages) {
    const reply = this.replies[this.requests.push(messages) - 1] ?? "Done.";
    return { generations: [{ text: "", message: new AIMessage(reply) }] };
  }
}

/** A reply that makes these calls, each given as a name and its arguments. */
export const callingAll = (...calls) => ({
  content: "",
  tool_calls: calls.map(([name, args = {}], index) => ({ id: `call-${index}`, name, args })),
});

export const say = (content) => ({ messages: [{ role: "user", content }] });
export const THREAD = { configurable: { thread_id: "1" } };
