// A folder may be called anything. This makes its name fit for npm.
import { isBuiltin } from "node:module";

// The MCP registry allows 200 characters. This leaves room for the owner's name and a suffix.
const MAX_LENGTH = 140;

/** `My Café Server` gives `my-cafe-server`. */
export function packageName(folder: string, dependencies: string[]): string {
  const words = folder
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const name = words?.join("-").slice(0, MAX_LENGTH).replace(/-$/, "") ?? "mcp-server";
  return isBuiltin(name) || dependencies.includes(name) ? `${name}-server` : name;
}
