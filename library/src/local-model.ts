// `larkspur/local-model`: a GGUF file as a chat model, on the caller's own copy of LangChain.
import type * as Local from "@larkspur/local-model";
import { withPeers } from "./peers.ts";

export type { LocalModelOptions } from "@larkspur/local-model";

const local = await withPeers(
  "larkspur/local-model",
  ["@langchain/core"],
  () => import("@larkspur/local-model"),
);

/** A model that runs in this process. Make one with `await LocalChatModel.load(…)`. */
export const LocalChatModel: typeof Local.LocalChatModel = local.LocalChatModel;
export type LocalChatModel = Local.LocalChatModel;

/** Something must be downloaded, and the option `download` did not allow it. */
export const DownloadNeededError: typeof Local.DownloadNeededError = local.DownloadNeededError;
export type DownloadNeededError = Local.DownloadNeededError;
