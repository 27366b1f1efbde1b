import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./scratch.ts";

export interface AppOffer {
  /** Each tool's `_meta.ui`, by its name. */
  tools: Record<string, object>;
  /** The content that each URI gives. */
  views: Record<string, object>;
  resources?: object[];
}

/** A config entry for a server with Apps, and a way to change what it offers while it runs. */
export function appServer(offer: AppOffer): {
  entry: { command: string; args: string[] };
  change: (changes: Partial<AppOffer>) => void;
} {
  const file = join(scratchFolder(), "offer.json");
  const change = (changes: Partial<AppOffer>): void =>
    writeFileSync(file, JSON.stringify({ ...offer, ...changes }));
  change({});
  const script = join(import.meta.dirname, "../fixtures/app-server.js");
  return { entry: { command: process.execPath, args: [script, file] }, change };
}
