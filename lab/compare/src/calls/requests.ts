// The requests that a comparison makes: a tool call, a resource read or a prompt.

import type { Tool } from "@larkspur/host/lists";
import * as z from "zod";
import { oneOrMore, patternSchema } from "./match.ts";

export const MAX_REQUESTS = 10_000;

const promptValue = z.union([z.string(), z.number(), z.boolean()]).transform(String);

export const expectSchema = z
  .strictObject({ contains: oneOrMore.optional(), matches: patternSchema.optional() })
  .refine(
    ({ contains, matches }) => contains || matches !== undefined,
    'it needs "contains" or "matches"',
  );

const checks = {
  /** What B's result must hold. */
  expect: expectSchema.optional(),
  /** Whether the call is meant to fail. */
  isError: z.boolean().optional(),
  /** Paths to ignore in this call's result, written as for `--ignore`. */
  ignore: z.array(z.string()).optional(),
};

/**
 * The schema is strict, since a misspelt "arguments" would otherwise make a different call in
 * silence.
 */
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

/** A request as the server gets it, without the keys that only the comparison reads. */
export function withoutChecks({
  expect: _expect,
  isError: _isError,
  ignore: _ignore,
  ...request
}: Request): Request {
  return request;
}

/**
 * Whether a request may change data. Only a tool can, unless one of its definitions marks it
 * read-only.
 */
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
