import { BaseCheckpointSaver } from "@langchain/langgraph";

type Saver = BaseCheckpointSaver;
type HistoryReader = Saver["getDeltaChannelHistory"];

/**
 * A checkpointer that stores everything in another, but has its own way to find a checkpoint's
 * earlier messages. LangGraph would look only in earlier checkpoints, and miss a thread's archive.
 */
export class HistorySaver extends BaseCheckpointSaver {
  readonly #saver: Saver;
  override readonly getDeltaChannelHistory: HistoryReader;

  constructor(saver: Saver, readHistory: HistoryReader) {
    super(saver.serde);
    this.#saver = saver;
    this.getDeltaChannelHistory = readHistory;
  }

  getTuple: Saver["getTuple"] = (...args) => this.#saver.getTuple(...args);
  list: Saver["list"] = (...args) => this.#saver.list(...args);
  put: Saver["put"] = (...args) => this.#saver.put(...args);
  putWrites: Saver["putWrites"] = (...args) => this.#saver.putWrites(...args);
  deleteThread: Saver["deleteThread"] = (...args) => this.#saver.deleteThread(...args);
  override getNextVersion: Saver["getNextVersion"] = (last) => this.#saver.getNextVersion(last);
}
