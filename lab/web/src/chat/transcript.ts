// A thread as the page reads it: its messages, with the last line's notices in their places among
// them. A turn under way and a stored one are both shown from their messages, so they look alike.
import type { BaseMessage } from "@langchain/core/messages";
import type { ChatEvent } from "@larkspur/client/events";
import { ownFieldsOf, type ToolCall, turnStarts } from "@larkspur/client/messages";
import { type PlainMessage, toPlain } from "@larkspur/client/plain-message";
import type { JsonObject } from "@larkspur/platform/json";
import { forPage } from "../for-page.ts";
import { nextNumber } from "./next-number.ts";

type Notice = Extract<ChatEvent, { type: "notice" }>;
type Result = Extract<PlainMessage, { role: "tool" }> & { images: JsonObject[] };

export type Entry =
  /** `sent` is what the model got, where that is more than was typed. */
  | { type: "typed"; text: string; sent?: string; images?: JsonObject[] }
  | { type: "reply"; text: string; standIn?: string }
  | (ToolCall & { type: "call"; result?: Result })
  | { type: "files"; content: object[] }
  | Extract<ChatEvent, { type: "notice" | "error" | "turn_end" }>;

export interface Entries {
  version: number;
  /** An entry's `key` stays the same for as long as the entry is shown. */
  entries: (Entry & { key: string })[];
  /** How many earlier turns are left out. */
  earlier: number;
}

/** The parts that change too often to be among the entries. */
export interface Live {
  entriesVersion: number;
  isEmpty: boolean;
  /** The model's reply so far. */
  streamed: string;
  /** The latest report of each piece of work that is under way. */
  progress: Notice[];
}

export class Transcript {
  live: Live = { entriesVersion: nextNumber(), isEmpty: true, streamed: "", progress: [] };

  #messages: BaseMessage[] = [];
  /** `after` is the number of messages before a note. It is unset until the line has its place. */
  #notes: { entry: Entry; key: string; after?: number }[] = [];
  /** The line that was typed, until the graph has made a message of it. */
  #line: Entry | undefined;

  /** Shows a line that was just typed, in place of the last line's notes. */
  begin(text: string): void {
    this.clearNotes();
    this.#line = { type: "typed", text };
    this.#note(this.#line);
  }

  clearNotes(): void {
    this.#notes = [];
    this.#line = undefined;
    this.#change({ entriesVersion: nextNumber() });
  }

  /** Shows the messages that the store holds. */
  load(messages: BaseMessage[]): void {
    this.#messages = messages;
    this.#change({ entriesVersion: nextNumber(), streamed: "", progress: [] });
  }

  /** Shows the messages of the turn under way. */
  advance(messages: BaseMessage[]): void {
    const { length } = this.#messages;
    if (messages.length === length) return;
    if (this.#line && messages.length > length) {
      this.#notes = this.#notes.filter(({ entry }) => entry !== this.#line);
      this.#placeNotes(length + 1);
    }
    this.load(messages);
  }

  /** Ends a line. One that became no message, such as a command, stays among the notes. */
  end(): void {
    this.#placeNotes(this.#messages.length);
    this.#change({ streamed: "", progress: [] });
  }

  add(event: ChatEvent): void {
    const { streamed, progress } = this.live;
    // A call's progress lasts until its result, and any other until the next event.
    const id = "id" in event ? event.id : undefined;
    const others = progress.filter((each) => each.id && each.id !== id);
    const isProgress = event.type === "notice" && (event.progress !== undefined || event.tool);
    const reports = isProgress ? [...others, event] : others;
    this.#change({
      streamed: event.type === "text" ? streamed + event.text : streamed,
      progress: reports.toSorted((a, b) => String(a.id).localeCompare(String(b.id))),
    });

    if (event.type === "error" || (event.type === "notice" && event.level === "warning")) {
      const text = forPage(event.text);
      if (!this.#notes.some(({ entry }) => entry.type === event.type && entry.text === text))
        this.#note({ ...event, text });
    } else if (event.type === "turn_end" || (event.type === "notice" && !isProgress))
      this.#note(event);
  }

  /** Offers a result's files for download. The thread does not store them, so they are a note. */
  addFiles(content: object[]): void {
    this.#note({ type: "files", content });
  }

  /** The entries of the last turns. */
  entries(turns: number): Entries {
    const messages = this.#messages;
    const starts = turnStarts(messages);
    const earlier = Math.max(0, starts.length - turns);
    const notes = Map.groupBy(this.#notes, ({ after = messages.length }) =>
      Math.min(after, messages.length),
    );
    const entries: Entries["entries"] = [];
    for (let index = starts[earlier] ?? 0; index <= messages.length; index++) {
      for (const { entry, key } of notes.get(index) ?? []) entries.push({ ...entry, key });
      const message = messages[index];
      if (message?.type === "tool") giveResult(entries, message);
      else if (message)
        entries.push(...entriesOf(message).map((each, at) => ({ ...each, key: `${index}.${at}` })));
    }
    return { version: this.live.entriesVersion, entries, earlier };
  }

  #note(entry: Entry): void {
    const after = this.#line ? undefined : this.#messages.length;
    this.#notes.push({ entry, key: String(nextNumber()), after });
    this.#change({ entriesVersion: nextNumber() });
  }

  #placeNotes(after: number): void {
    for (const note of this.#notes) note.after ??= after;
    this.#line = undefined;
  }

  #change(changes: Partial<Live>): void {
    const isEmpty = this.#messages.length + this.#notes.length === 0;
    this.live = { ...this.live, ...changes, isEmpty };
  }
}

function entriesOf(message: BaseMessage): Entry[] {
  const plain = toPlain(message);
  const { text, opensTurn } = plain;
  const isCommand = typeof opensTurn === "string";
  if (plain.role !== "assistant") {
    const { images } = ownFieldsOf(message);
    return [{ type: "typed", images, ...(isCommand ? { text: opensTurn, sent: text } : { text }) }];
  }
  return [
    ...(text ? [{ type: "reply" as const, text, standIn: plain.standIn }] : []),
    ...(plain.calls ?? []).map((call) => ({ ...call, type: "call" as const })),
  ];
}

/** Puts a tool's result with its call. A service may use an id again, so that is the latest with it. */
function giveResult(entries: Entry[], message: BaseMessage): void {
  const plain = toPlain(message);
  if (plain.role !== "tool") return;
  const call = entries.findLast((each) => each.type === "call" && each.id === plain.callId);
  const blocks = Array.isArray(message.content) ? message.content : [];
  const images = blocks.filter(({ type }) => type === "image");
  if (call?.type === "call") call.result = { ...plain, structuredContent: undefined, images };
}
