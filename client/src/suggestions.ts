import type { ServerEntry } from "@larkspur/host/entry";

/** The servers' example lines. Each server's first comes before any server's second. */
export function suggestionsOf(entries: ServerEntry[]): string[] {
  const lineAt = (index: number): string[] =>
    entries.flatMap(({ suggestions }) => suggestions?.[index] ?? []);
  return [...new Set([0, 1, 2].flatMap(lineAt))];
}
