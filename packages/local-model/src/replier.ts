// A loaded model with its chat template, and the strategy that suits them.
import type { Engine } from "./engine.ts";
import type { ToolDefinition } from "./grammar.ts";
import { GuidedStrategy } from "./guided-strategy.ts";
import { nativeStrategy, presentsTools } from "./native-strategy.ts";
import { type Call, type Listener, Steps, type ToolStrategy } from "./reply.ts";
import { ChatTemplate, type TemplateMessage } from "./template.ts";

export interface TokenCounter {
  text: (text: string) => number;
  /** The tokens that offering these tools adds to a request. */
  tools: (tools: ToolDefinition[]) => number;
  /** The tokens that the chat template adds around each message and call. */
  framing: number;
}

export class Replier {
  readonly #engine: Engine;
  readonly #template: ChatTemplate;
  readonly #strategy: ToolStrategy;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#template = new ChatTemplate(engine.weights);
    this.#strategy = presentsTools(this.#template)
      ? nativeStrategy(this.#template)
      : new GuidedStrategy(engine, this.#template);
  }

  /** A guided model decides on its first calls before it writes a word. */
  get callsComeFirst(): boolean {
    return this.#strategy instanceof GuidedStrategy;
  }

  async reply(
    messages: TemplateMessage[],
    tools: ToolDefinition[],
    listener: Listener,
  ): Promise<{ text: string; calls: Call[]; steps: Steps }> {
    const steps = new Steps(this.#engine, listener);
    return { ...(await this.#strategy.reply(messages, tools, steps)), steps };
  }

  /** Counts by the model's own tokens and template. A small vocabulary may need twice OpenAI's. */
  tokenCounter(): TokenCounter {
    const start: TemplateMessage[] = [
      { role: "system", content: "" },
      { role: "user", content: "" },
    ];
    const call = { name: "", arguments: {} };
    const exchange: TemplateMessage[] = [
      { role: "assistant", content: "", tool_calls: [{ type: "function", function: call }] },
      { role: "tool", content: "" },
    ];
    const bare = this.#prompt(start, []).length;
    return {
      text: (text) => this.#template.plain(text).length,
      tools: (tools) => {
        const sent = tools.map(({ name, description, parameters }) => ({
          name,
          description,
          parameters,
        }));
        return this.#prompt(start, sent).length;
      },
      // The graph adds `framing` three times for these two messages: for the reply, its call and
      // the result.
      framing: Math.ceil((this.#prompt([...start, ...exchange], []).length - bare) / 3),
    };
  }

  #prompt(messages: TemplateMessage[], tools: ToolDefinition[]): number[] {
    return this.#template.tokens(
      this.#template.render(this.#strategy.conversation(messages, tools)),
    );
  }
}
