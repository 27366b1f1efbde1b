import { basename } from "node:path";
import type { Env } from "@larkspur/platform/folders";
import { progressNotices, type User } from "../../events.ts";
import { streamReply } from "../langchain.ts";
import type { Model } from "../model.ts";
import { LocalChatModel } from "./chat-model.ts";
import { Engine, type LoadOptions } from "./engine.ts";
import { type Consent, obtain } from "./obtain.ts";
import { Replier } from "./replier.ts";

/** An open model that runs in this process. With no name, it is the default. */
export async function localModel(
  name: string,
  env: Env,
  user: User,
  options: Consent & LoadOptions,
): Promise<Model> {
  const file = await obtain(name, env, user, options);
  user.tell({ type: "notice", level: "info", text: `Loading ${basename(file)}…` });
  const onProgress = progressNotices(user);
  const onLoad = (done: number): void => onProgress("Loading the model", done);
  const engine = await Engine.load(file, env, { ...options, onLoad });
  const replier = new Replier(engine);
  const chat = new LocalChatModel(replier);
  return {
    label: `local:${basename(file)}`,
    contextTokens: engine.contextTokens,
    meter: replier.meter(),
    reply: (request) => streamReply(chat, request, { isLocal: true }),
  };
}
