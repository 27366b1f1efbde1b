import type { Channel } from "@larkspur/client/channel";
import type { ChatEvent } from "@larkspur/client/events";
import type { NamedModel } from "@larkspur/client/models/model";

/** A model that is loaded once and used for many tasks, with the way to answer its questions. */
export interface OpenModel {
  chat: NamedModel;
  label: string;
  standIn: boolean;
  contextTokens?: number;
  user: Channel;
  /** Answers an event's question from the user's input, and shows a notice if asked to. */
  follow: (event: ChatEvent, showsNotices: boolean) => Promise<void>;
  close: () => Promise<void>;
}
