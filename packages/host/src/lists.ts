// Lists a server's tools, prompts, resources and templates. The SDK's own list calls fail a whole
// list for one invalid item or a repeated cursor, so this file fetches the pages itself.
import { isDeepStrictEqual } from "node:util";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import {
  type Client,
  METHOD_NOT_FOUND,
  ProtocolError,
  type RequestOptions,
} from "@modelcontextprotocol/client";
import * as z from "zod";
import { isOwnRefusal } from "./errors.ts";

const MAX_PAGES = 1000;

const text = z.string().optional().catch(undefined);

/** An object that keeps the fields outside `shape`, even `__proto__`, which `z.looseObject` drops. */
function wholeObject<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape, z.core.$loose>>> {
  const schema = z.looseObject(shape);
  return z.unknown().transform((raw, context) => {
    const { data, error } = schema.safeParse(raw);
    if (!error) return { ...(raw as object), ...data };
    for (const { path, message } of error.issues)
      context.addIssue({ code: "custom", path, message });
    return z.NEVER;
  });
}

const tool = wholeObject({
  name: z.string(),
  description: text,
  inputSchema: z.custom<JsonObject>(isObject).catch({}),
  annotations: wholeObject({ readOnlyHint: z.boolean().optional().catch(undefined) })
    .optional()
    .catch(undefined),
});

const prompt = wholeObject({
  name: z.string(),
  description: text,
  arguments: z
    .array(wholeObject({ name: z.string(), description: text, required: z.boolean().nullish() }))
    .catch([]),
});

const resource = wholeObject({ uri: z.string(), name: text, description: text });
const template = wholeObject({ uriTemplate: z.string(), name: text, description: text });

export const DEFINITIONS = { tool, prompt, resource, template };

export type Tool = z.infer<typeof tool>;
export type Prompt = z.infer<typeof prompt>;

type Lister<Item> = (client: Client, options: RequestOptions) => Promise<Item[]>;

const REPEATS = new WeakMap<object, string[]>();

/** The names that a server listed more than once. The list has only the first of each. */
export function repeatsIn(list: object): string[] {
  return REPEATS.get(list) ?? [];
}

function lister<Item>(
  capability: "tools" | "prompts" | "resources",
  [method, field]: [method: string, field: string],
  schema: z.ZodType<Item>,
  idOf: (item: Item) => string,
): Lister<Item> {
  const pageSchema = z.looseObject({ nextCursor: z.string().nullish() });

  return async (client, options) => {
    if (!client.getServerCapabilities()?.[capability]) return [];
    const items = new Map<string, Item>();
    const repeated = new Set<string>();
    const cursors = new Set<string | undefined>();

    for (let cursor: string | undefined; !cursors.has(cursor); ) {
      if (cursors.add(cursor).size > MAX_PAGES) {
        throw new Error(`its ${method} has more than the limit of ${MAX_PAGES} pages.`);
      }
      const params = cursor === undefined ? {} : { cursor };
      const page = await client
        .request({ method, params }, pageSchema, options)
        .catch((error) => ignoreMissingPage(error, params.cursor));
      const inPage = new Set<string>();
      for (const raw of z.array(z.unknown()).catch([]).parse(page?.[field])) {
        const item = schema.safeParse(raw).data;
        if (!item) continue;
        const id = idOf(item);
        // An identical item on a later page is not a duplicate name: the server has only sent a
        // page again.
        if (inPage.has(id) || (items.has(id) && !isDeepStrictEqual(items.get(id), item)))
          repeated.add(id);
        if (!items.has(id)) items.set(id, item);
        inPage.add(id);
      }
      cursor = page?.nextCursor ?? undefined;
    }
    const list = [...items.values()];
    REPEATS.set(list, [...repeated]);
    return list;
  };
}

/**
 * Ignores two errors that only mean "no more items". Many servers declare resources but have no
 * method to list templates. Some end a list with an empty cursor, and then refuse a request for it.
 */
function ignoreMissingPage(error: unknown, cursor: string | undefined): undefined {
  const isFromServer = error instanceof ProtocolError && !isOwnRefusal(error.message);
  if (isFromServer && (error.code === METHOD_NOT_FOUND || cursor === "")) return undefined;
  throw error;
}

export const listTools = lister("tools", ["tools/list", "tools"], tool, (t) => t.name);
export const listPrompts = lister("prompts", ["prompts/list", "prompts"], prompt, (p) => p.name);
export const listResources = lister(
  "resources",
  ["resources/list", "resources"],
  resource,
  (r) => r.uri,
);
export const listTemplates = lister(
  "resources",
  ["resources/templates/list", "resourceTemplates"],
  template,
  (t) => t.uriTemplate,
);
