// The images in tools' results: saved for the user, and shown to a model that takes them.
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { ownFieldsOf } from "../messages.ts";
import type { Context } from "./context.ts";
import { saveResult } from "./save-result.ts";

/** How many of the results' images a request may send. Each costs about a thousand tokens. */
const MAX_SENT = 4;

/**
 * The image types that every service takes. A server chooses the type, so only these may become a
 * file's extension.
 */
const COMMON_TYPE = /^image\/(png|jpeg|gif|webp)$/;

/** Saves the images, and returns a sentence for the user about each. */
export async function saveImages(
  images: JsonObject[],
  { resultsFolder }: Context,
): Promise<string[]> {
  if (!resultsFolder) return [];
  const saving = images.map(({ data, mimeType }) => {
    const [, extension = "img"] = COMMON_TYPE.exec(String(mimeType)) ?? [];
    return saveResult("The image", Buffer.from(String(data), "base64"), extension, resultsFolder);
  });
  return Promise.all(saving);
}

/**
 * Most services refuse an image in a tool message. So the latest images are sent in a user message
 * that follows the results.
 */
export function withImages(messages: BaseMessage[]): BaseMessage[] {
  const attached = messages.findLast(({ type }) => type === "human");
  const sent = new Set([
    ...messages.flatMap(imagesOf).slice(-MAX_SENT),
    ...(attached ? imagesOf(attached) : []),
  ]);
  if (sent.size === 0) return messages;

  const waiting: JsonObject[] = [];
  return messages.flatMap((message, index) => {
    waiting.push(...imagesOf(message).filter((image) => sent.has(image)));
    if (waiting.length === 0 || messages[index + 1]?.type === "tool") return [message];
    const blocks = waiting.splice(0).map(({ data, mimeType }) => ({
      type: "image_url",
      image_url: { url: `data:${mimeType};base64,${data}` },
    }));
    const text =
      message.type === "tool"
        ? "These images are from the tools' results above, not from the user."
        : "These images go with my message above.";
    const content = [{ type: "text", text }, ...blocks];
    return [message, new HumanMessage({ content, additional_kwargs: { resultImages: true } })];
  });
}

function imagesOf(message: BaseMessage): JsonObject[] {
  const { type, content } = message;
  if (type === "human") return ownFieldsOf(message).images ?? [];
  if (type !== "tool" || typeof content === "string") return [];
  return content.filter((block) => isObject(block) && COMMON_TYPE.test(String(block.mimeType)));
}
