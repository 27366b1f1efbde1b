// `NAME.snapshot.json`: what a server listed, and how it answered some calls.

import type { ServerEntry } from "@larkspur/host/entry";
import { DEFINITIONS } from "@larkspur/host/lists";
import { isExcluded } from "@larkspur/host/variant/offer";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import {
  canonicalJson,
  isObject,
  type JsonObject,
  mapValues,
  parseExact,
} from "@larkspur/platform/json";
import { readJsonFile } from "@larkspur/platform/json-file";
import { writeOutput } from "@larkspur/platform/output";
import { specTypeSchemas } from "@modelcontextprotocol/client";
import * as z from "zod";
import { errorIn } from "../calls/outcome.ts";
import { type Request, requestSchema } from "../calls/requests.ts";
import { emptySurvey, type Survey } from "../survey.ts";

/** Format 2 adds `capabilities`, `views` and each reply's `_meta`. Its client declared elicitation and Apps. */
export const FORMAT_VERSION = 2;
/**
 * Format 1 gave this label to a number that it guessed to be a duration. The label is dropped on
 * reading, so that the number is compared.
 */
const GUESSED_DURATION = "a moment";
const MAX_MEGABYTES = 64;

const callSchema = z
  .object({
    /** The request as the user wrote it, with its references. */
    request: requestSchema,
    /** The request as the server got it, if that differs. */
    sent: requestSchema.optional(),
    /** The result, or `{error}`. */
    reply: z.custom<JsonObject>(isObject).transform((reply) => mapTexts(reply, joined)),
    madeUp: z
      .record(z.string(), z.string())
      .transform((labels) =>
        Object.fromEntries(
          Object.entries(labels).filter(([, label]) => label !== GUESSED_DURATION),
        ),
      )
      .optional(),
  })
  .refine(({ request, reply }) => isReplyTo(request, reply));

const viewSchema = z.object({
  uri: z.string(),
  html: z.preprocess(joined, z.string()).optional(),
  ui: z.custom<JsonObject>(isObject).optional(),
  problem: z.string().optional(),
});

const snapshotSchema = z.object({
  version: z.literal([1, FORMAT_VERSION]),
  identity: z.string().optional(),
  protocol: z.string().optional(),
  capabilities: z.record(z.string(), z.unknown()).optional(),
  instructions: z.string().optional(),
  /** The working folder. It is stored only if an answer holds its path anyway. */
  folder: z.string().optional(),
  tools: z.array(DEFINITIONS.tool),
  resources: z.array(DEFINITIONS.resource),
  templates: z.array(DEFINITIONS.template),
  prompts: z.array(DEFINITIONS.prompt),
  views: z.array(viewSchema).optional(),
  calls: z.array(callSchema),
});

export type Snapshot = z.infer<typeof snapshotSchema>;
export type RecordedCall = Snapshot["calls"][number];

export async function readSnapshot(file: string): Promise<Snapshot> {
  const { value, locate } = await readJsonFile(file, { exact: true, maxMegabytes: MAX_MEGABYTES });
  if (isObject(value) && typeof value.version === "number" && value.version > FORMAT_VERSION)
    throw new UsageError(`${file} was written by a newer Larkspur. Update Larkspur to use it.`);
  const { data, error } = snapshotSchema.safeParse(value);
  if (data) return data;
  const path = error.issues[0]?.path ?? [];
  throw new UsageError(
    `${locate(path)}: this is not a snapshot${path.length > 0 ? `, because of ${path.join(".")}` : ""}. Restore the file, or record it again with "larkspur snapshot".`,
  );
}

/** Checks a snapshot that is bundled with the program, and not read from a user's file. */
export function parseSnapshot(value: unknown): Snapshot {
  return snapshotSchema.parse(value);
}

type Listing =
  | "identity"
  | "protocol"
  | "capabilities"
  | "instructions"
  | "tools"
  | "resources"
  | "templates"
  | "prompts"
  | "views";

/** The part of a survey that a snapshot keeps. */
export function listingOf<From extends Pick<Survey, Listing>>(from: From): Pick<From, Listing> {
  const { identity, protocol, capabilities, instructions, tools, resources, templates, prompts } =
    from;
  const lists = { tools, resources, templates, prompts, views: from.views };
  return { identity, protocol, capabilities, instructions, ...lists };
}

/** The survey that the recorded server would give. */
export function surveyIn(snapshot: Snapshot, entry: ServerEntry): Survey {
  const tools = snapshot.tools.filter(({ name }) => !isExcluded(name, entry));
  const views = snapshot.version === 1 ? undefined : (snapshot.views ?? []);
  return { ...emptySurvey(entry), ...listingOf(snapshot), tools, views };
}

/**
 * Writes a snapshot. To keep diffs short, definitions and keys are sorted, and each line of a text
 * gets a line of the file.
 */
export function writeSnapshot(file: string, snapshot: Snapshot): void {
  const sorted = <Item extends JsonObject>(items: Item[], key: keyof Item): unknown[] =>
    items.toSorted((a, b) => (String(a[key]) < String(b[key]) ? -1 : 1)).map(withSortedKeys);
  const { version, identity, protocol, capabilities, instructions, folder } = snapshot;
  const views = (snapshot.views ?? []).map((view) => ({ ...view, html: split(view.html) }));
  const written = {
    version,
    identity,
    protocol,
    capabilities: capabilities && withSortedKeys(capabilities),
    instructions,
    folder,
    tools: sorted(snapshot.tools, "name"),
    resources: sorted(snapshot.resources, "uri"),
    templates: sorted(snapshot.templates, "uriTemplate"),
    prompts: sorted(snapshot.prompts, "name"),
    views: views.length > 0 ? sorted(views, "uri") : undefined,
    calls: snapshot.calls.map(({ request, sent, reply, madeUp }) => ({
      request: withSortedKeys(request),
      sent: sent && withSortedKeys(sent),
      reply: withSortedKeys(mapTexts(reply, split)),
      madeUp,
    })),
  };

  const text = `${JSON.stringify(written, null, 2)}\n`;
  if (Buffer.byteLength(text) > MAX_MEGABYTES * 2 ** 20)
    throw new UsageError(
      `The snapshot would be over the limit of ${MAX_MEGABYTES} MB. Record fewer calls.`,
    );
  try {
    writeOutput(file, text);
  } catch (error) {
    throw new UsageError(`Can't write ${file}: ${fileProblem(error)}.`);
  }
}

/**
 * Sorts an object's keys, but puts its name or URI first, so that the reader of a diff sees what it
 * is.
 */
function withSortedKeys(value: JsonObject): unknown {
  const { name, tool, prompt, uri, uriTemplate } = value;
  return {
    name,
    tool,
    prompt,
    uri,
    uriTemplate,
    ...(parseExact(canonicalJson(value)) as JsonObject),
  };
}

function split(text: unknown): unknown {
  return typeof text === "string" && text.includes("\n") ? text.split("\n") : text;
}

function joined(text: unknown): unknown {
  const isLines = Array.isArray(text) && text.every((line) => typeof line === "string");
  return isLines ? text.join("\n") : text;
}

/** Changes the text of each block in a reply, and nothing in its data. */
function mapTexts(holder: JsonObject, change: (text: unknown) => unknown): JsonObject {
  const inner = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(inner) : isObject(value) ? mapTexts(value, change) : value;
  return mapValues(holder, (value, key) => {
    if (["content", "contents", "messages", "resource"].includes(key)) return inner(value);
    return key === "text" && ("type" in holder || "uri" in holder) ? change(value) : value;
  });
}

function isReplyTo(request: Request, reply: JsonObject): boolean {
  if (errorIn(reply)) return true;
  const { CallToolResult, ReadResourceResult, GetPromptResult } = specTypeSchemas;
  const schema =
    "tool" in request
      ? CallToolResult
      : "resource" in request
        ? ReadResourceResult
        : GetPromptResult;
  return (
    (!("tool" in request) || Array.isArray(reply.content)) &&
    !schema["~standard"].validate(reply).issues
  );
}
