import { spawn } from "node:child_process";
import type { Env } from "@larkspur/platform/folders";
import { splitWords } from "./words.ts";

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  // `start` is part of the shell, which would read the URL's `&` as a second command.
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

/**
 * The URL, if it is http or https. A server chooses the URL, and any other scheme could start a
 * program of its choice.
 */
export function webUrl(text: string | URL): URL | undefined {
  const url = URL.parse(String(text));
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** Opens a page with the command in BROWSER, or the system's. The caller prints the URL, in case neither works. */
export function openInBrowser(url: URL, env: Env): void {
  const words = splitWords(env.BROWSER ?? "").map(({ text }) => text);
  const [command = "xdg-open", ...args] =
    words.length > 0 ? words : (OPENERS[process.platform] ?? []);
  spawn(command, [...args, url.href], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
