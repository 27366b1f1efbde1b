import type { Snapshot } from "@larkspur/compare/snapshot/file";
import type { ServerEntry } from "@larkspur/host/entry";

/** A snapshot in `recorded`, and the release that it was made from. */
export interface Recording {
  package: string;
  version: string;
  snapshot: Snapshot;
}

/** A server that the page can choose. */
export interface Registration {
  id: string;
  entry: ServerEntry;
  /** Where it comes from, and what a call to it can change. */
  note: string;
  /** Its scratch folder. */
  folder?: string;
  /** Files that its scratch folder starts with, by name. */
  seed?: Record<string, string>;
  examples?: URL;
  variant?: string;
  /** Stands in for it until the user asks for the live one. */
  recording?: Recording;
  /** What asking for the live one does. */
  starting?: string;
}
