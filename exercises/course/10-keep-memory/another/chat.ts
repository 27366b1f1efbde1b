import type { StructuredToolInterface } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import type { ChatOpenAI } from "@langchain/openai";

/** This answer always uses the same thread id, and starts over with a new checkpointer. */
class Chat {
  readonly #build: () => ReturnType<typeof createReactAgent>;
  #agent: ReturnType<typeof createReactAgent>;

  constructor(llm: ChatOpenAI, tools: StructuredToolInterface[]) {
    this.#build = () => createReactAgent({ llm, tools, checkpointer: new MemorySaver() });
    this.#agent = this.#build();
  }

  async say(line: string): Promise<string> {
    const config = { configurable: { thread_id: "only" } };
    const { messages } = await this.#agent.invoke({ messages: [["user", line]] }, config);
    return messages.at(-1)?.text ?? "";
  }

  startOver(): void {
    this.#agent = this.#build();
  }
}

export function createChat(model: ChatOpenAI, tools: StructuredToolInterface[]): Chat {
  return new Chat(model, tools);
}
