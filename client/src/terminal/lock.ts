// `larkspur lock`: pins what a config's servers offer now, or checks them against the pins.
import { basename } from "node:path";
import { pinsOfViews } from "@larkspur/host/apps/pins";
import { readViews } from "@larkspur/host/apps/views";
import { CAPABILITY_NAMES } from "@larkspur/host/capabilities";
import { notOfferedNote, type ServerOffer } from "@larkspur/host/catalog/offer";
import type { Config } from "@larkspur/host/config/config";
import type { Connection } from "@larkspur/host/connections/connection";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import { Host } from "@larkspur/host/host";
import { listPrompts, listTemplates } from "@larkspur/host/lists";
import { type Lock, lockFileFor, pinnedFor, readLock, writeLock } from "@larkspur/host/lock/file";
import {
  describeDifference,
  describeInstructions,
  differences,
  explainNewTools,
  pinsOf,
} from "@larkspur/host/lock/pins";
import { type Redact, redacted } from "@larkspur/host/secrets";
import { messageOf } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import { notifyOnStderr } from "./display.ts";
import { closeOnSignals } from "./signals.ts";

export interface LockOptions extends ConnectFlags {
  file: string;
  config: Config;
  check?: boolean;
}

const print = (text: string): void => console.log(printable(text));

/** Returns the exit status: 1 if a server could not be read, or if `check` finds a difference. */
export async function runLock({ file, config, check, ...flags }: LockOptions): Promise<number> {
  const lockFile = lockFileFor(userPath(file));
  const before = await readLock(lockFile);
  if (check && !before) {
    notifyOnStderr(
      "warning",
      `There is no ${lockFile}. "larkspur lock --config ${file}" writes it.`,
    );
    return 1;
  }

  for (const { message } of config.problems) notifyOnStderr("warning", message);
  const options = { ...connectionOptions(config.entries, flags), notify: notifyOnStderr };
  const servers = new Host(
    config.entries.map((entry) => ({ ...entry, pins: undefined })),
    "prefix",
    options,
  );
  closeOnSignals(() => servers.close());
  await servers.settled();
  const configName = basename(file);
  const fresh = (
    await Promise.all(
      servers.usable.map((server) => pinsOfServer(server, configName, options.redact)),
    )
  ).flat();
  const unread =
    config.problems.length +
    config.entries.filter(({ disabled }) => !disabled).length -
    fresh.length;
  const summary = describeTools(
    servers.usable
      .filter((server) => fresh.some(({ name }) => name === server.name))
      .map((server) => ({ name: server.name, ...servers.offeredBy(server) })),
  );
  await servers.close();

  const earlier = (before ?? []).filter((pinned) => pinned.config === configName);
  const gone = earlier.filter(({ name }) => !config.names.includes(name));
  // A server that is off or can't be reached keeps its pins, as do those of other configs.
  const kept = (before ?? []).filter(
    (pinned) =>
      pinned.config !== configName || ![...fresh, ...gone].some(({ name }) => name === pinned.name),
  );

  const none = { tools: new Map(), prompts: new Map(), templates: new Map(), views: new Map() };
  const now: Lock = [...fresh, ...gone.map((pinned) => ({ ...pinned, ...none }))];
  const changes = before
    ? now.flatMap((server) => changesOf(pinnedFor(before, file, server.name), server, check))
    : [];
  changes.forEach(print);
  for (const { name, views } of check ? fresh : [])
    if (views?.size && earlier.some((pinned) => pinned.name === name && !pinned.views))
      notifyOnStderr(
        "warning",
        `${name} was locked by an older Larkspur, which pinned no views. Its Apps are not checked or drawn until you lock it again.`,
      );
  if (!check) {
    writeLock(lockFile, [...kept, ...fresh]);
    print(`Locked ${summary} in ${lockFile}`);
  } else if (changes.length === 0) print(`${summary} match the lock.`);

  if (unread > 0)
    notifyOnStderr(
      "warning",
      `${unread} of the servers could not be ${check ? "checked" : "locked"}.`,
    );
  return unread > 0 || (check && changes.length > 0) ? 1 : 0;
}

/** Counts as `inspect` does. A tool that no model is offered is pinned too, and is counted apart. */
function describeTools(servers: (ServerOffer & { name: string })[]): string {
  const offered = servers.flatMap(({ tools }) => tools).length;
  const others = servers.flatMap(({ notOffered }) => notOffered).length;
  const names = servers.map(({ name }) => name).join(", ") || "no server";
  return `${offered} tools${notOfferedNote(others)} of ${names}`;
}

/**
 * A server's pins, as a list of one. The list is empty if the server fails to give its prompts,
 * templates or views.
 */
async function pinsOfServer(server: Connection, config: string, redact: Redact): Promise<Lock> {
  const { name, instructions, tools } = server;
  try {
    const prompts = pinsOf(await server.request(listPrompts), redact);
    const templates = pinsOf(
      redacted(await server.request(listTemplates), redact),
      redact,
      "uriTemplate",
    );
    const views = pinsOfViews(await readViews(server), redact);
    return [
      {
        name,
        config,
        capabilities: CAPABILITY_NAMES,
        instructions,
        tools: pinsOf(tools, redact),
        prompts,
        templates,
        views,
      },
    ];
  } catch (error) {
    notifyOnStderr(
      "warning",
      redact(`${name} did not list all that it offers: ${messageOf(error)}`),
    );
    return [];
  }
}

/**
 * How a server differs from its pins. An older lock may pin no prompts, templates, views or
 * instructions, and `check` then passes those.
 */
function changesOf(pinned: Lock[number], now: Lock[number], check?: boolean): string[] {
  const { name, instructions = "" } = now;
  const changesIn = (list: "tools" | "prompts" | "templates" | "views", noun?: string): string[] =>
    differences(
      pinned[list] ?? (check ? now[list] : undefined) ?? new Map(),
      now[list] ?? new Map(),
    ).map((found) => describeDifference(name, found, noun));
  const locked = pinned.instructions ?? (check ? instructions : "");
  return [
    ...changesIn("tools"),
    ...explainNewTools(name, differences(pinned.tools, now.tools), pinned.capabilities),
    ...changesIn("prompts", "prompt"),
    ...changesIn("templates", "template"),
    ...changesIn("views", "view"),
    describeInstructions(name, locked, instructions) ?? [],
  ].flat();
}
