// A sign-in that a release stored must still serve, with no browser.
import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { deadOrigin, serveLoopback } from "@larkspur/testing/loopback";
import { LARKSPUR, larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { serveWithIssuer } from "@larkspur/testing/sign-in/guarded";
import { describe, expect, test } from "vitest";
import { copyOf, fixture, printed, recorded, releasesWith } from "./releases.ts";

/** Where a release keeps the sign-ins of the server at a URL. */
const fileFor = (url) => `sign-ins/${hash("sha256", url).slice(0, 32)}.json`;

describe.for(releasesWith("sign-ins"))("a sign-in from %s", (release) => {
  const { server } = recorded(release, "signed-in.json");
  const [{ issuer, client, tokens }] = recorded(release, fileFor(server)).signIns;

  /** The recorded ports may be taken, so a copy names the ports of this run. Nothing else differs. */
  function homeFor(url, newIssuer) {
    const text = readFileSync(fixture(release, fileFor(server)), "utf8");
    return { LARKSPUR_HOME: scratchFolder({ [fileFor(url)]: text.replaceAll(issuer, newIssuer) }) };
  }

  test("is found by its server's URL, and logout deletes it", async () => {
    const folder = copyOf(release, "sign-ins");
    await printed(LARKSPUR, ["logout", server], { env: { LARKSPUR_HOME: dirname(folder) } });
    expect(readdirSync(folder).filter((name) => name.endsWith(".json"))).toEqual([]);
  });

  test("sends its access token", async () => {
    const sent = new Set();
    const origin = await serveLoopback(({ headers }, response) => {
      sent.add(headers.authorization);
      response.writeHead(400).end();
    });
    const url = `${origin}/mcp`;
    await larkspur(["call", url, "search"], { env: homeFor(url, await deadOrigin()) });
    expect([...sent]).toEqual([`Bearer ${tokens.access_token}`]);
  });

  test("is refreshed as the client that it registered", { tags: "slow" }, async () => {
    const { url, issuer: running } = await serveWithIssuer("notes", { clients: [client] });
    // The practice issuer forgets all when it stops, so it is told again what it had granted.
    const { Grant, RefreshToken } = running.provider;
    const owner = { accountId: "admin", clientId: client.client_id };
    const grant = new Grant(owner);
    grant.addResourceScope(url, tokens.scope);
    await new RefreshToken({
      ...owner,
      jti: tokens.refresh_token,
      grantId: await grant.save(),
      gty: "authorization_code",
      resource: url,
      scope: tokens.scope,
    }).save();
    const grants = [];
    running.provider.on("grant.success", ({ oidc }) => grants.push(oidc.params.grant_type));

    const env = homeFor(url, running.url);
    const call = (...args) => printed(LARKSPUR, ["call", url, ...args], { env });
    await call("write", "title=Plan", "body=Buy tea");
    expect(await call("read", "title=Plan")).toContain("Buy tea");
    expect(grants).toEqual(["refresh_token"]);
  });
});
