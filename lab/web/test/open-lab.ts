import { once } from "node:events";
import { LARKSPUR, type Launch, startScript } from "@larkspur/testing/program";
import { expect } from "vitest";

/** Starts `larkspur lab`. `ask` posts to its API as the page does. */
export async function openLab(args: string[] = [], launch: Launch = {}) {
  const running = startScript(LARKSPUR, ["lab", ...args], launch);
  await Promise.race([once(running.child.stdout, "data"), running.done]);
  expect(running.output.stdout, running.output.stderr).toMatch(
    /^http:\/\/127\.0\.0\.1:\d+\/#token=\S+\n$/,
  );
  const url = new URL(running.output.stdout);
  const authorization = `Bearer ${new URLSearchParams(url.hash.slice(1)).get("token")}`;
  const ask = async (name: string, body: object = {}) => {
    const request = { method: "POST", headers: { authorization }, body: JSON.stringify(body) };
    return (await fetch(new URL(`/api/${name}`, url), request)).json();
  };
  return { ...running, url, authorization, ask };
}
