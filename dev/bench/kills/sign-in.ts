// Kills a call whose access token has expired. A refresh token works once, so a kill between
// spending it and saving the new one loses the sign-in. No other kill may lose it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startIssuer } from "../../testing/src/sign-in/issuer.ts";
import { appending, startLedger } from "./ledger.ts";
import { type Command, emptied, run, type Scenario } from "./run.ts";

const BROWSER = join(import.meta.dirname, "../../testing/src/sign-in/browser.ts");

export const tokenRefresh: Scenario = async (folder) => {
  const issuer = await startIssuer();
  const ledger = await startLedger(folder, issuer.url);
  const home = emptied(join(folder, "home"));
  const issued: string[] = [];
  issuer.provider.on("refresh_token.saved", ({ jti }) => issued.push(jti));

  const files = (): string[] =>
    readdirSync(join(home, "sign-ins")).map((name) => join(home, "sign-ins", name));
  const call = (line: string): Command => ({
    home,
    args: ["call", ledger.url, "write", JSON.stringify(appending(line))],
  });
  const isFinished = (stdout: string[]): boolean => stdout.includes("saved: Ledger");

  async function signIn(): Promise<void> {
    const env = { BROWSER: `"${process.execPath}" "${BROWSER}" admin` };
    const { stdout, stderr } = await run({ home: emptied(home), args: ["login", ledger.url], env });
    assert.match(stdout.join(), /^Signed in/, stderr);
  }

  /** Spoils the access token, which the server then refuses as it would an expired one. */
  function expire(): void {
    for (const file of files().filter((name) => name.includes(".json"))) {
      const text = readFileSync(file, "utf8");
      if (text) writeFileSync(file, text.replace('"access_token":"', "$&x"));
    }
  }

  async function check(stdout: string[], issuedBefore: number): Promise<string> {
    const onDisk = files().map((file) => readFileSync(file, "utf8"));
    const wasIssued = issued.length > issuedBefore;
    const wasWritten = wasIssued && onDisk.some((text) => text.includes(issued.at(-1) ?? ""));
    // The next call has to refresh too, which shows that the stored refresh token is the live one.
    expire();
    const next = await run(call("next"));
    const ran = ledger.lines();

    if (!isFinished(next.stdout)) {
      await signIn();
      assert.match(next.stderr, /no longer valid.*larkspur login/);
      assert(!wasWritten, "The sign-in was lost, though its new token was on disk.");
      assert.deepEqual(ran, [], "The sign-in was lost after its new token was used.");
      // The issuer may have answered only after the kill, but the second refresh gave nothing.
      assert.equal(issued.length, issuedBefore + 2, "The sign-in was lost with no token spent.");
      return "a spent token, and a request to sign in again";
    }
    const mayHaveRun = isFinished(stdout) || ran.length > 1;
    assert.deepEqual(ran, mayHaveRun ? ["killed", "next"] : ["next"]);
    return wasWritten ? "the new token" : "the old token";
  }

  await signIn();
  return () => {
    ledger.clear();
    expire();
    const issuedBefore = issued.length;
    return { ...call("killed"), isFinished, check: (stdout) => check(stdout, issuedBefore) };
  };
};
