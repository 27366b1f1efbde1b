// A route of the page's API: a POST whose body is checked, and whose reply has a known type.
import { UsageError } from "@larkspur/platform/errors";
import { parseVerbatim } from "@larkspur/platform/json";
import type { Hono } from "hono";
import * as z from "zod";
import type { Lab } from "./lab.ts";
import type { LabServer } from "./lab-server.ts";

export type AddRoute<Replies> = <Name extends keyof Replies & string, Shape extends z.ZodRawShape>(
  name: Name,
  shape: Shape,
  reply: (
    body: z.output<z.ZodObject<Shape, z.core.$strict>>,
    /** Aborted if the page stops waiting. */
    signal: AbortSignal,
  ) => Replies[Name] | Promise<Replies[Name]>,
) => void;

export function routesOn<Replies>(app: Hono): AddRoute<Replies> {
  return (name, shape, reply) => {
    const schema = z.strictObject(shape);
    app.post(`/${name}`, async (c) => {
      const body = schema.safeParse(parseVerbatim(await c.req.text()));
      if (!body.success)
        throw new UsageError(`The request is not valid.\n${z.prettifyError(body.error)}`);
      return Response.json(await reply(body.data, c.req.raw.signal));
    });
  };
}

/**
 * A schema that turns an id into its server. Only `servers/add` takes a command, and it asks in the
 * terminal first.
 */
export function serverIn(lab: Lab): z.ZodType<LabServer, string> {
  return z.string().transform((id, context) => {
    const found = lab.server(id);
    if (!found) context.addIssue("The lab has no server with this id");
    return found ?? z.NEVER;
  });
}

export function serversIn(lab: Lab): z.ZodArray<z.ZodType<LabServer, string>> {
  return z
    .array(serverIn(lab))
    .refine((all) => new Set(all).size === all.length, "A server is named twice");
}
