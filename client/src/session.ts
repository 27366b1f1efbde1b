// One conversation: a line or an answer goes in, and events come out.
import { failureText } from "@larkspur/host/content";
import type { Host } from "@larkspur/host/host";
import { HIDDEN } from "@larkspur/host/secrets";
import { memoize } from "@larkspur/platform/memoize";
import { type Attachment, withAttachments } from "./attachments.ts";
import { type Channel, LINE_TOO_LONG, MAX_LINE_CHARACTERS } from "./channel.ts";
import type { Chat } from "./commands/chat.ts";
import { commandFor } from "./commands/commands.ts";
import type { ChatEvent, ToolUsage } from "./events.ts";
import type { GraphOptions } from "./graph/context.ts";
import { ResourceChanges } from "./resource-changes.ts";
import { resultsFolder } from "./threads/record.ts";
import type { TurnOptions } from "./threads/thread.ts";

export interface SessionOptions
  extends Chat,
    Pick<GraphOptions, "approve" | "system" | "aroundNode"> {
  /**
   * The channel to the user. Give the same one to a manual model, and to the host for its servers'
   * questions.
   */
  user: Channel;
  /**
   * Is given the events that no line asked for: the notices that an attached resource has changed.
   * Without it, no resource is followed. With it, the host must be this conversation's alone.
   */
  onEvent?: (event: ChatEvent) => void;
}

/** Subscriptions last as long as their host, which in the lab outlives a session. */
const changesOf = memoize((host: Host) => new ResourceChanges(host));

export class Session {
  /** The chat that commands work on. A command may replace its thread. */
  readonly chat: SessionOptions;

  readonly #changes: ResourceChanges | undefined;

  constructor(options: SessionOptions) {
    this.chat = { ...options };
    if (!options.onEvent) return;
    this.#changes = changesOf(options.host);
    this.#changes.tell = options.onEvent;
  }

  /**
   * Handles one line. A failure is an event. After each `question`, the events wait for `answer`.
   * With `commands: false`, even a line such as `/help` goes to the graph.
   */
  send(
    line: string,
    signal?: AbortSignal,
    { commands = true, attachments = [] }: { commands?: boolean; attachments?: Attachment[] } = {},
  ): AsyncGenerator<ChatEvent, void> {
    const { chat } = this;
    return this.#eventsOf(signal, async (cancel) => {
      if (line.length > MAX_LINE_CHARACTERS) throw new Error(LINE_TOO_LONG);
      const command = commands && commandFor(line);
      if (command) return this.#notify("result", await command(chat, cancel));
      const text = this.#withoutSecrets(line);
      const message =
        attachments.length > 0 ? await withAttachments(text, attachments, chat) : text;
      await this.#runTurn(cancel, (turn) => chat.thread.send(message, turn));
    });
  }

  /** Answers the question that was last yielded. With no text, it is cancelled. */
  answer(text?: string): void {
    this.chat.user.answer(text);
  }

  /** Takes up the question or the task at which the thread was left, if there is one. */
  resume(signal?: AbortSignal): AsyncGenerator<ChatEvent, void> {
    const { thread, user } = this.chat;
    return this.#eventsOf(signal, async (cancel) => {
      if (user.hasLeft) return;
      if (thread.waitsForTask) return this.#runTurn(cancel, (turn) => thread.followTask(turn));
      if (!thread.question) return;
      if (user.present) return this.#runTurn(cancel, async () => {});
      const { text } = thread.question;
      this.#notify("info", `This thread was left at a question, which is now cancelled: ${text}`);
      await thread.endTurn({ keepResource: true });
    });
  }

  /** Starts some work and yields its events. A reader that stops early cancels the work. */
  async *#eventsOf(
    signal: AbortSignal | undefined,
    work: (cancel: AbortSignal) => Promise<void>,
  ): AsyncGenerator<ChatEvent, void> {
    const { user, host } = this.chat;
    const stopped = new AbortController();
    const cancel = AbortSignal.any([stopped.signal, ...(signal ? [signal] : [])]);
    const done = work(cancel).catch((error) => this.#report(error, cancel));
    try {
      for await (const event of user.until(done))
        yield "text" in event ? { ...event, text: host.redact(event.text) } : event;
    } finally {
      stopped.abort();
      await done;
      user.clear();
      this.#changes?.follow(this.chat.thread.messages);
    }
  }

  async #runTurn(cancel: AbortSignal, begin: (turn: TurnOptions) => Promise<void>): Promise<void> {
    const { thread, user, model, home } = this.chat;
    const usage = { inputTokens: 0, outputTokens: 0, estimated: false };
    let tools: ToolUsage | undefined;
    const turn: TurnOptions = {
      ...this.chat,
      cancel,
      noteOn: (messages) => this.#changes?.noteOn(messages) ?? "",
      unattended: !user.present,
      resultsFolder: resultsFolder(home, thread.name),
      onEvent: (event) => {
        if (event.type !== "usage") return user.tell(event);
        usage.inputTokens += event.inputTokens;
        usage.outputTokens += event.outputTokens;
        usage.estimated ||= event.estimated;
        if (!event.tools) return;
        const { tokens = 0, savedTokens = 0 } = tools ?? {};
        tools = {
          ...event.tools,
          tokens: tokens + event.tools.tokens,
          savedTokens: savedTokens + event.tools.savedTokens,
        };
      },
    };

    const run = async (): Promise<void> => {
      await begin(turn);
      await this.#answerQuestions(turn, cancel);
    };
    let ok = true;
    try {
      await (this.#changes?.during(thread.messages, cancel, run) ?? run());
    } catch (error) {
      this.#report(error, cancel);
      ok = false;
    }
    const label = model.label ?? model.getName();
    user.tell({
      type: "turn_end",
      ok,
      thread: thread.name,
      model: label,
      usage,
      ...(tools && { tools }),
    });
  }

  async #answerQuestions(turn: TurnOptions, cancel: AbortSignal): Promise<void> {
    const { thread, user } = this.chat;
    for (let question = thread.question; question; question = thread.question) {
      const answer = await user.ask(question, cancel);
      if (answer !== undefined)
        await thread.answer(question.kind === "task" ? this.#withoutSecrets(answer) : answer, turn);
      else if (user.hasLeft) return;
      else {
        await thread.endTurn({ keepResource: false });
        cancel.throwIfAborted();
      }
    }
  }

  #withoutSecrets(typed: string): string {
    const kept = this.chat.host.redact(typed);
    const text = `That line holds a secret of your config. The thread and the model get ${HIDDEN} in its place.`;
    if (kept !== typed) this.#notify("info", text);
    return kept;
  }

  #report(error: unknown, cancel: AbortSignal): void {
    if (cancel.aborted) this.#notify("info", "Cancelled.");
    else this.chat.user.tell({ type: "error", text: failureText(error) });
  }

  #notify(level: "result" | "info", text: string): void {
    this.chat.user.tell({ type: "notice", level, text });
  }
}
