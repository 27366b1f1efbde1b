// Hints for mistakes that any exercise can have. They replace a check's own hint, which would send
// the learner to look for a mistake that they have not made.
import type { ServerEntry } from "@larkspur/host/entry";

/** What `kit/files/typescript.js` throws. */
export const UNDECLARED_PACKAGE = /"([^"\n]+)" is not one of this exercise's packages/;

export const PORT_TAKEN = /\bEADDRINUSE\b/;

const SIGNS: [RegExp, string][] = [
  [
    UNDECLARED_PACKAGE,
    "Do without that package. An answer may import only Node's own modules and the packages that the starter came with.",
  ],
  [
    /Cannot find package '|Package subpath '.*' is not defined/,
    "That import is not in the folder's node_modules. Check its spelling, and run npm install in the folder.",
  ],
  [
    PORT_TAKEN,
    "The port is taken. The checker names a free one in PORT, so listen there, and only once. PORT=0 asks the system for one, so don't replace 0 with || or a fixed number.",
  ],
  [/\[object Promise\]/, "A promise was used as text, so an await is missing before a call."],
];

/** The hint for a known mistake whose sign is in what a check received. */
export function diagnosis(received: string): string | undefined {
  return SIGNS.find(([sign]) => sign.test(received))?.[1];
}

export function isPython({ transport }: ServerEntry): boolean {
  if (transport.type !== "stdio") return false;
  const { command, args } = transport;
  return (
    /(^|[/\\])(python[\d.]*|py|uvx?|pipx|poetry|fastmcp)(\.exe)?$/i.test(command) ||
    [command, ...args].some((word) => word.endsWith(".py"))
  );
}
