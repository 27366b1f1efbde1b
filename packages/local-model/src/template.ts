// Turns messages into tokens, by the chat template that the model's file carries.
import { Template } from "@huggingface/jinja";
import { messageOf } from "@larkspur/platform/errors";
import { isObject } from "@larkspur/platform/json";
import type { Prompt } from "./engine.ts";
import type { Weights } from "./runtime.ts";

/**
 * The text on each side of this character is tokenized separately. Unicode reserves it for a
 * program's internal use.
 */
const BREAK = "\uFDD0";

export interface TemplateMessage {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  /** Set if the message is some text for the model to work from, and its last paragraph the task. */
  hasAttachment?: boolean;
  /** Set on a tool's result that is an error. */
  isError?: boolean;
  tool_calls?: { type: "function"; function: { name: string; arguments: object } }[];
}

export interface Conversation {
  messages: TemplateMessage[];
  tools?: object[];
}

export class ChatTemplate {
  readonly #weights: Weights;
  readonly #source: string;
  #template: Template | undefined;
  /** Matches the first character of a special token, such as `<|im_end|>`. */
  readonly #special: RegExp;

  constructor(weights: Weights) {
    const source = weights.fileInfo.metadata.tokenizer?.chat_template;
    if (!source) throw new Error("It has no chat template. Use a chat or instruct model.");
    this.#weights = weights;
    this.#source = source;
    const spellings = specialTokens(weights).map((text) =>
      text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
    );
    this.#special = new RegExp(`(?=${spellings.join("|") || "(?!)"}).`, "gsu");
  }

  /** The prompt, up to where the model's reply begins. */
  render(conversation: Conversation): string {
    const { bosString, eosString } = this.#weights.tokens;
    try {
      this.#template ??= new Template(this.#source);
      return this.#template.render({
        messages: this.#asText(conversation.messages),
        ...(conversation.tools && { tools: this.#asText(conversation.tools) }),
        add_generation_prompt: true,
        // On a CPU, thinking aloud would take minutes before each reply.
        enable_thinking: false,
        bos_token: bosString ?? "",
        eos_token: eosString ?? "",
      });
    } catch (error) {
      throw new Error(`The model's chat template failed: ${messageOf(error)}`);
    }
  }

  tokens(prompt: string): number[] {
    const tokens = prompt
      .split(BREAK)
      .flatMap((part, index) =>
        this.#weights.tokenize(part, true, index > 0 ? "trimLeadingSpace" : undefined),
      );
    const { bos, shouldPrependBosToken } = this.#weights.tokens;
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  }

  /** Whether the template accepts a conversation, and its output has each of these texts. */
  writes(conversation: Conversation, texts: string[]): boolean {
    try {
      const prompt = this.render(conversation);
      return texts.every((text) => prompt.includes(text));
    } catch {
      return false;
    }
  }

  /**
   * The prompt for some messages, followed by the `start` of the reply. Its prefix is what would be
   * the same in any chat with this first system message.
   */
  prompt(
    messages: TemplateMessage[],
    arrange: (messages: TemplateMessage[]) => Conversation,
    start = "",
  ): Prompt {
    const tokens = this.tokens(this.render(arrange(messages)) + start);
    const system = messages.slice(0, 1).filter(({ role }) => role === "system");
    const empty = this.tokens(this.render(arrange([...system, { role: "user", content: "" }])));
    return {
      tokens,
      prefix: Math.max(
        0,
        empty.findIndex((token, at) => token !== tokens[at]),
      ),
    };
  }

  /** The tokens of a text with no template around it. */
  plain(text: string): number[] {
    return this.tokens(this.#broken(text));
  }

  /**
   * Breaks up the special tokens in a text. Otherwise `<|im_end|>` in a tool's result would end its
   * message, and the result could go on as a system message.
   */
  #broken(text: string): string {
    return text.toWellFormed().replaceAll(BREAK, "\uFFFD").replace(this.#special, `$&${BREAK}`);
  }

  #asText(value: unknown): unknown {
    if (typeof value === "string") return this.#broken(value);
    if (Array.isArray(value)) return value.map((item) => this.#asText(item));
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [this.#broken(key), this.#asText(inner)]),
    );
  }
}

/** Some vocabularies also count runs of white space as special, and those are harmless. */
function specialTokens(weights: Weights): string[] {
  return [...weights.iterateAllTokens()]
    .filter((token) => {
      const { control, userDefined, unknown } = weights.getTokenAttributes(token);
      return control || userDefined || unknown;
    })
    .map((token) => weights.detokenize([token], true).trim())
    .filter((text) => text.length > 1);
}
