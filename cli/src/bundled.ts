// The servers that come with Larkspur.
import { fileURLToPath } from "node:url";
import type { Installation } from "@larkspur/host/targets";
import { UsageError } from "@larkspur/platform/errors";

/** The environment variables that each server is given. A model's key is never among them. */
export const BUNDLED: Record<string, string[]> = {
  weather: ["OPENWEATHERMAP_API_KEY", "OPENWEATHERMAP_URL", "OPEN_METEO_URL"],
  "delivery-log": [],
  notes: ["LARKSPUR_HOME"],
  handbook: ["LARKSPUR_HOME", "LARKSPUR_ADDONS"],
  research: ["LARKSPUR_HOME", "ARXIV_URL"],
  restaurant: ["LARKSPUR_HOME"],
  team: [],
};

export const DEFAULT_SERVERS = ["weather", "delivery-log", "notes", "handbook"];

/** The clone, or the installed package. This file is as deep in `src` as the bundle is in `dist`. */
export const ROOT = new URL("../../", import.meta.url);

export const INSTALLATION: Installation = {
  launcher: fileURLToPath(new URL("cli/launcher/larkspur.js", ROOT)),
  servers: BUNDLED,
  defaults: DEFAULT_SERVERS,
};

export const BUNDLED_NAMES = Object.keys(BUNDLED).join(", ");

export function isBundled(name: string): boolean {
  return Object.hasOwn(BUNDLED, name);
}

/** The built program of a bundled server. */
export function bundleOf(name: string): URL {
  if (!isBundled(name))
    throw new UsageError(`There is no server named ${name}. The servers are ${BUNDLED_NAMES}.`);
  return new URL(`servers/${name}/dist/main.js`, ROOT);
}

export function examplesOf(name: string): URL {
  return new URL("../examples.json", bundleOf(name));
}
