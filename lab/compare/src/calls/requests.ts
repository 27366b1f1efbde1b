// The requests that a comparison makes, and the file that lists them.

import type { Tool } from "@larkspur/host/lists";
import { UsageError } from "@larkspur/platform/errors";
import { expandHome } from "@larkspur/platform/folders";
import { readJsonFile } from "@larkspur/platform/json-file";
import * as z from "zod";
import { referencesIn } from "./references.ts";

export const MAX_REQUESTS = 10_000;

const SHAPES = 'Each is {"tool", "arguments"}, {"resource"} or {"prompt", "arguments"}';

const promptValue = z.union([z.string(), z.number(), z.boolean()]).transform(String);

const checks = {
  /** Whether the call is meant to fail. */
  isError: z.boolean().optional(),
  /** Paths in its result, as for `--ignore`. */
  ignore: z.array(z.string()).optional(),
};

/** Strict, since a misspelt "arguments" would quietly make another call. */
export const requestSchema = z.union([
  z.strictObject({
    tool: z.string(),
    arguments: z.record(z.string(), z.unknown()).optional(),
    ...checks,
  }),
  z.strictObject({ resource: z.string(), ...checks }),
  z.strictObject({
    prompt: z.string(),
    arguments: z.record(z.string(), promptValue).optional(),
    ...checks,
  }),
]);

export type Request = z.infer<typeof requestSchema>;

/** A request as it is written, where a prompt's argument may be a number or a boolean. */
export type WrittenRequest = z.input<typeof requestSchema>;

/** A request without what is said of its result. */
export function bare({ isError: _isError, ignore: _ignore, ...request }: Request): Request {
  return request;
}

export async function readRequests(path: string): Promise<Request[]> {
  const { value, locate } = await readJsonFile(expandHome(path), { exact: true });
  return parseRequests(value, path, locate);
}

/** `source` names the list, and `locate` a place in it, for an error's message. */
export function parseRequests(
  value: unknown,
  source: string,
  locate: (path: number[]) => string = () => source,
): Request[] {
  if (!Array.isArray(value) || value.length === 0)
    throw new UsageError(`${locate([])}: expected a JSON array of one or more calls. ${SHAPES}.`);
  if (value.length > MAX_REQUESTS)
    throw new UsageError(`${source} has more than the limit of ${MAX_REQUESTS} calls. Split it.`);

  return value.map((written, index) => {
    const { data } = requestSchema.safeParse(written);
    const refuse = (problem: string): UsageError =>
      new UsageError(`${locate([index])}: call ${index + 1} ${problem}.`);
    if (!data) throw refuse(`is not valid. ${SHAPES}`);
    const ahead = referencesIn(data).find(({ call }) => call < 1 || call > index);
    if (ahead)
      throw refuse(`uses ${ahead.written}, which is no earlier call's result. The first call is 1`);
    return data;
  });
}

/** A resource or a prompt is a read, and so is a tool that any of these definitions marks read-only. */
export function mayWrite(
  request: Request,
  definitionsOf: (tool: string) => (Tool | undefined)[],
): boolean {
  return (
    "tool" in request &&
    !definitionsOf(request.tool).some((tool) => tool?.annotations?.readOnlyHint)
  );
}

export function describeRequest(request: Request): string {
  if ("resource" in request) return `read ${request.resource}`;
  const name = "tool" in request ? request.tool : `prompt ${request.prompt}`;
  return `${name} ${JSON.stringify(request.arguments ?? {})}`;
}
