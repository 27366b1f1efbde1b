import { setImmediate } from "node:timers/promises";
import type { FunctionDefinition } from "@langchain/core/language_models/base";
import type { AIMessageChunk, BaseMessage } from "@langchain/core/messages";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { signature, toolArguments } from "@larkspur/host/requests/tool";
import { messageOf } from "@larkspur/platform/errors";
import type { User } from "../events.ts";
import { toPlain } from "../plain-message.ts";
import { describeMessage } from "../transcript.ts";
import { type ReplyOptions, StreamingModel, standInReply } from "./model.ts";

/** The user plays the model: sees what it would be sent, and types its reply. */
export class ManualModel extends StreamingModel {
  readonly standIn = true;
  readonly #user: User;
  // A model is sent everything each time. A person is shown only what they have not seen.
  #seen = { messages: [] as string[], tools: "" };

  constructor(user: User) {
    super("manual (you play the model)");
    this.#user = user;
  }

  protected async *reply(
    messages: BaseMessage[],
    { tools = [], signal = new AbortController().signal }: ReplyOptions,
  ): AsyncGenerator<AIMessageChunk> {
    // Wait for the graph's last events to reach the user, so that they are shown first.
    await setImmediate();
    const definitions = tools.map((tool) => convertToOpenAITool(tool).function);
    this.#show(messages, definitions.map(describeTool).join("\n"));

    const text = 'Reply as the model, or call a tool: NAME {"key": "value"}';
    for (;;) {
      const line = await this.#user.ask({ kind: "model", text }, signal);
      if (line === undefined) throw new Error("No reply was typed for the model.");
      try {
        if (line) return yield this.#parse(line, definitions);
      } catch (error) {
        this.#user.tell({ type: "notice", level: "warning", text: messageOf(error) });
      }
    }
  }

  #show(messages: BaseMessage[], tools: string): void {
    const all = messages.map((message) =>
      message.type === "system" ? `system: ${message.text}` : describeMessage(toPlain(message)),
    );
    const firstNew = Math.max(
      0,
      all.findIndex((text, index) => text !== this.#seen.messages[index]),
    );
    const shown = [
      firstNew > 0 ? "The model would be sent the same again, plus:" : "The model would be sent:",
      ...(tools === this.#seen.tools ? [] : [tools ? `tools:\n${tools}` : "tools: none"]),
      ...all.slice(firstNew),
    ];
    this.#user.tell({ type: "notice", level: "info", text: shown.join("\n") });
    this.#seen = { messages: all, tools };
  }

  #parse(line: string, tools: FunctionDefinition[]): AIMessageChunk {
    const [, name = "", rest = ""] = /^([\w.-]+)\s*(.*)$/s.exec(line) ?? [];
    const call = (args: string): AIMessageChunk =>
      standInReply(this.label, "", [{ name, arguments: args }]);
    // JSON arguments are passed on unchecked, so that a learner sees what becomes of a wrong name
    // or broken JSON.
    if (rest.startsWith("{")) return call(rest);

    const tool = tools.find((offered) => offered.name === name);
    const isCall = tool && (!rest || /^[\w-]+=/.test(rest));
    return isCall
      ? call(JSON.stringify(toolArguments(rest, tool.parameters)))
      : standInReply(this.label, line.trim(), []);
  }
}

function describeTool({ name, parameters, description = "" }: FunctionDefinition): string {
  return `  ${signature(name, parameters)}: ${description.replace(/\s+/g, " ")}`;
}
