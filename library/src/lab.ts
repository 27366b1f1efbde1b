// `inspect` and `compare`, which return what the commands print with `--json`.

import { INSTALLATION } from "@larkspur/cli/bundled";
import { siblingsOf } from "@larkspur/cli/siblings";
import { type Comparison, compareServers, type WrittenRequest } from "@larkspur/compare";
import { type Caller, inspectServers, type Report } from "@larkspur/compare/inspect/servers";
import type { ConnectFlags } from "@larkspur/host/connections/options";
import { Targets } from "@larkspur/host/targets";
import { checkOptions, UsageError } from "@larkspur/platform/errors";
import * as z from "zod";
import {
  COMMON_OPTIONS,
  type CommonOptions,
  namedTargets,
  SERVER_OPTIONS,
  type ServerOptions,
  TARGET,
  warningsTo,
} from "./options.ts";

export type InspectOptions = ServerOptions;

export interface CompareOptions extends CommonOptions {
  /** The calls to make on both servers, or the path of a JSON file of them. */
  calls?: string | readonly WrittenRequest[];
  /** Places in a result that make no difference, such as `structuredContent.items.*.due`. */
  ignore?: readonly string[];
  /** The values from which a server's forms are filled. */
  answers?: Record<string, unknown>;
}

const COMPARE_OPTIONS = z.object({
  calls: z
    .union([z.array(z.unknown()), z.string().min(1)])
    .describe(
      'an array such as [{ tool: "search", arguments: { … } }], or the path of a JSON file',
    ),
  ignore: z.array(z.string()).describe('an array of paths, such as ["structuredContent.id"]'),
  answers: z.object({}).describe("an object, such as { confirmed: true }"),
  ...COMMON_OPTIONS.shape,
} satisfies Record<keyof CompareOptions, z.ZodType>);

/**
 * Reports what servers offer, what that costs and what to improve. A server that does not start has
 * `ok: false`.
 */
export async function inspect(options: InspectOptions): Promise<Report> {
  checkOptions("inspect", options, SERVER_OPTIONS);
  const settings = settingsOf(options);
  const targets = namedTargets("inspect", options);
  const servers = await new Targets(INSTALLATION, settings.env).forReport(targets, options.config);
  return inspectServers({ ...settings, servers, collisions: options.collisions });
}

/** How two servers differ in their definitions and their answers. It throws if one does not start. */
export async function compare(
  a: string,
  b: string,
  options: CompareOptions = {},
): Promise<Comparison> {
  if (!z.array(TARGET).safeParse([a, b]).success)
    throw new UsageError(`compare(a, b) takes two servers. Each must be ${TARGET.description}.`);
  checkOptions("compare", options, COMPARE_OPTIONS);
  const settings = settingsOf(options);
  const targets = new Targets(INSTALLATION, settings.env);
  const { servers, fromConfig } = await targets.each([a, b], options.config);
  const siblings = fromConfig ? undefined : siblingsOf([a, b], servers);
  const { calls, ignore, answers } = options;
  return compareServers({ ...settings, servers, siblings, calls, ignore, answers });
}

function settingsOf(options: CommonOptions): ConnectFlags & Caller {
  const { env = process.env, protocol, trace, onWarning } = options;
  return {
    env,
    protocol,
    trace,
    onTraceLost: onWarning,
    notify: warningsTo(onWarning),
    closing: (close, work) => work().finally(close),
  };
}
