import type { ChildProcess } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { deadOrigin } from "../loopback.ts";
import { LARKSPUR, type Outcome, startScript } from "../program.ts";
import { type RunningIssuer, startIssuer } from "./issuer.ts";

/** A value for `BROWSER` that signs in as this account. */
export function browserAs(account: "admin" | "reader" | "nobody"): string {
  return `"${process.execPath}" "${fileURLToPath(new URL("./browser.ts", import.meta.url))}" ${account}`;
}

/** Starts an issuer, and a bundled server that takes its tokens, until the test ends. */
export async function serveWithIssuer(
  name: string,
  options?: Parameters<typeof startIssuer>[0],
): Promise<{ issuer: RunningIssuer; url: string; output: Outcome; child: ChildProcess }> {
  const issuer = await startIssuer(options);
  onTestFinished(issuer.close);
  const url = `${await deadOrigin()}/mcp`;
  const guard = ["--issuer", issuer.url, "--resource", url];
  const { output, child } = startScript(LARKSPUR, [
    "serve",
    name,
    "--http",
    new URL(url).port,
    ...guard,
  ]);
  await expect.poll(() => output.stderr).toContain("listening");
  return { issuer, url, output, child };
}
