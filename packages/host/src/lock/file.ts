// `larkspur.lock.json`: the definitions that the user has read and accepted.

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { writeAtomically } from "@larkspur/platform/files";
import { canonicalJson } from "@larkspur/platform/json";
import { readJsonFile } from "@larkspur/platform/json-file";
import * as z from "zod";
import type { Pins } from "../entry.ts";

/**
 * `views` was added without a new number. An older Larkspur draws no view, so it may ignore them,
 * and if it rewrites the lock without them, no view is drawn.
 */
const FORMAT_VERSION = 1;

/**
 * The pins of each locked server. Configs in one folder share a lock, so each server names the
 * config that it came from.
 */
export type Lock = {
  name: string;
  config: string;
  tools: Pins;
  /** The client capabilities that the server was told of. A lock from before 0.3.0 has none. */
  capabilities?: string[];
  /**
   * `instructions`, `prompts`, `templates` and `views` are empty if the server had none, and absent
   * in an older lock that did not pin them.
   */
  instructions?: string;
  prompts?: Pins;
  templates?: Pins;
  views?: Pins;
}[];

const versioned = z.object({ version: z.number() });

const pinsSchema = z
  .array(z.object({ name: z.string(), hash: z.string(), definition: z.unknown() }))
  .transform((pins): Pins => new Map(pins.map(({ name, ...pin }) => [name, pin])));

const lockSchema = z.object({
  servers: z.array(
    z.object({
      name: z.string(),
      config: z.string(),
      capabilities: z.array(z.string()).default([]),
      instructions: z.string().optional(),
      tools: pinsSchema,
      prompts: pinsSchema.optional(),
      templates: pinsSchema.optional(),
      views: pinsSchema.optional(),
    }),
  ),
});

export function lockFileFor(config: string): string {
  return join(dirname(config), "larkspur.lock.json");
}

/** A lock that can't be read is an error, since ignoring it would offer every tool. */
export async function readLock(file: string): Promise<Lock | undefined> {
  if (!existsSync(file)) return undefined;
  const { value, locate } = await readJsonFile(file);
  if ((versioned.safeParse(value).data?.version ?? 0) > FORMAT_VERSION) {
    throw new UsageError(`${file} was written by a newer Larkspur. Update Larkspur to use it.`);
  }

  const { data, error } = lockSchema.safeParse(value);
  if (error) {
    const place = locate(error.issues[0]?.path ?? []);
    throw new UsageError(
      `${place}: this is not a lock. Restore the file, or delete it and run "larkspur lock".`,
    );
  }
  return data.servers;
}

/** A server's pins. A config that was renamed or copied keeps those that were accepted for its servers. */
export function pinnedFor(lock: Lock, configFile: string, server: string): Lock[number] {
  const named = lock.filter(({ name }) => name === server);
  const own = named.find(({ config }) => config === basename(configFile));
  return own ?? named[0] ?? { name: server, config: "", tools: new Map(), instructions: "" };
}

/** Writes the lock in sorted order, so that the file changes only when a definition does. */
export function writeLock(file: string, lock: Lock): void {
  const sorted = lock.toSorted((a, b) =>
    `${a.config}/${a.name}` < `${b.config}/${b.name}` ? -1 : 1,
  );
  const servers = sorted.map(
    ({ name, config, capabilities, instructions, tools, prompts, templates, views }) => ({
      name,
      config,
      capabilities,
      instructions,
      tools: listOf(tools),
      prompts: prompts && listOf(prompts),
      templates: templates && listOf(templates),
      views: views && listOf(views),
    }),
  );

  try {
    writeAtomically(file, `${JSON.stringify({ version: FORMAT_VERSION, servers }, null, 2)}\n`);
  } catch (error) {
    throw new UsageError(`Can't write ${file}: ${fileProblem(error)}.`);
  }
}

function listOf(pins: Pins): object[] {
  return [...pins]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { hash, definition }]) => ({
      name,
      hash,
      definition: JSON.parse(canonicalJson(definition)),
    }));
}
