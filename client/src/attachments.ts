// `@PATH`: a text file or an image that goes with a line.
import { readFile, stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { HumanMessage } from "@langchain/core/messages";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { count } from "@larkspur/platform/format";
import { decodeText, detectEncoding, isBinary, legacyName, readAs } from "@larkspur/platform/text";
import type { Chat } from "./commands/chat.ts";
import { tokensInText } from "./graph/budget/room.ts";
import { contextSizeOf } from "./graph/context.ts";
import { contextBlock, type OwnFields } from "./messages.ts";

const MAX_MEGABYTES = { text: 1, image: 5 };
const MAX_FILES = 20;

const IMAGE_NAME = /\.(png|jpe?g|gif|webp)$/i;
/** The bytes with which each type of image begins. A file's extension is often wrong. */
const IMAGE_TYPES: [mimeType: string, start: RegExp][] = [
  ["image/png", /^\x89PNG.{8}IHDR/s],
  ["image/jpeg", /^\xff\xd8\xff.{13}/s],
  ["image/gif", /^GIF8.{12}/s],
  ["image/webp", /^RIFF.{4}WEBP/s],
];

/** A file's path, or a file that a browser has sent. */
export type Attachment = string | { name: string; bytes: Buffer };

/**
 * A message with files attached. Throws if any can't be attached, so that the model is never asked
 * about a file that it lacks.
 */
export async function withAttachments(
  line: string,
  attachments: Attachment[],
  chat: Chat,
): Promise<HumanMessage> {
  const { host, model, user } = chat;
  if (attachments.length > MAX_FILES)
    throw new UsageError(`A line may attach at most ${MAX_FILES} files.`);
  const files = await Promise.all(
    attachments.map(async (file) => ({
      path: nameOf(file),
      uri: typeof file === "string" ? pathToFileURL(userPath(file)).href : file.name,
      ...(await read(file, model.profile?.imageInputs === true).catch((error) => {
        throw new UsageError(
          `Can't attach ${nameOf(file)}: ${fileProblem(error)}. Your line was not sent.`,
        );
      })),
    })),
  );
  const size = contextSizeOf(chat);
  const tokens = await tokensInText(model, files.map(({ text }) => text ?? "").join(""));
  if (tokens > size)
    throw new UsageError(
      `Can't attach ${attachments.map(nameOf).join(" and ")}: that is ${count(tokens, "token")}, and the model's context holds ${size.toLocaleString("en")}. Attach a part. Your line was not sent.`,
    );
  for (const { path, text, encoding } of files) {
    user.tell({
      type: "notice",
      level: "info",
      text: `Attached ${path}: ${text === undefined ? "an image" : count(text.length, "character")}.`,
    });
    if (encoding) user.tell({ type: "notice", level: "warning", text: readAs(path, encoding) });
  }

  // A text file is attached in the same form as a `/resource`, so it stays when older turns are
  // left out.
  const texts = files.filter(({ text }) => text !== undefined);
  const contexts = texts.map(({ path, text = "" }) => contextBlock(path, text));
  const images = files.flatMap(({ image }) => image ?? []);
  const resource = texts.map(({ uri }) => uri).join(" and ");
  const ownFields: OwnFields = {
    ...(resource && { resource, opensTurn: line }),
    ...(images.length > 0 && { images }),
  };
  const content = resource ? host.redact(`${contexts.join("")}TASK: ${line}`) : line;
  return new HumanMessage({ content, additional_kwargs: { ...ownFields } });
}

function nameOf(file: Attachment): string {
  return typeof file === "string" ? file : file.name;
}

async function sizeOf(path: string): Promise<number> {
  const stats = await stat(userPath(path));
  if (stats.isFile()) return stats.size;
  throw new Error(
    stats.isDirectory() ? "it is a folder, so name a file in it" : "it is no ordinary file",
  );
}

async function read(
  file: Attachment,
  takesImages: boolean,
): Promise<{ text?: string; encoding?: string; image?: NonNullable<OwnFields["images"]>[number] }> {
  const isImage = IMAGE_NAME.test(nameOf(file));
  const kind = isImage ? "image" : "text";
  const size = typeof file === "string" ? await sizeOf(file) : file.bytes.length;
  if (size > MAX_MEGABYTES[kind] * 2 ** 20)
    throw new Error(
      `it is larger than the limit of ${MAX_MEGABYTES[kind]} MB for ${isImage ? "an image" : "text"}`,
    );
  if (isImage && !takesImages)
    throw new Error("this model takes no images, so choose another with /model");

  const bytes = typeof file === "string" ? await readFile(userPath(file)) : file.bytes;
  if (isImage) {
    // A service that is sent a broken image would refuse every later request of the thread too.
    const [mimeType] =
      IMAGE_TYPES.find(([, start]) => start.test(bytes.toString("latin1", 0, 16))) ?? [];
    if (!mimeType) throw new Error("it is not the image that its name says");
    return { image: { mimeType, data: bytes.toString("base64") } };
  }
  const encoding = await detectEncoding(bytes);
  const text = await decodeText(bytes, encoding);
  if (isBinary(text) || text.startsWith("%PDF-"))
    throw new Error("it is not text, or a PNG, JPEG, GIF or WebP image");
  return { text: text.replace(/\r\n?/g, "\n"), encoding: legacyName(encoding) };
}
