import type { Snapshot } from "@larkspur/compare/snapshot/file";
import type { ServerEntry } from "@larkspur/host/entry";

/** A snapshot from lab/web/recorded, and the release that it was made from. */
export interface Recording {
  package: string;
  version: string;
  snapshot: Snapshot;
}

/** A server that the page can choose. */
export interface Registration {
  id: string;
  entry: ServerEntry;
  /** Where the server is from. One that was `added` on the page can be removed there. */
  origin: "configured" | "added" | "bundled" | "reference";
  /** A line for the page on what the server shows, or what it is. */
  shows: string;
  /** The id of the server under which the page lists this one. */
  variantOf?: string;
  /** A sentence for the page on where the server comes from, and what a call to it can change. */
  note: string;
  /** The server's scratch folder, if it has one. */
  folder?: string;
  /** The files that the scratch folder starts with, by name. */
  seed?: Record<string, string>;
  examples?: URL;
  variant?: string;
  /** A recording that stands in for the server until the user asks for the live one. */
  recording?: Recording;
  /** A sentence for the page on what "Start live" will download and run. */
  starting?: string;
}
