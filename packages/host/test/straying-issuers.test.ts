// Issuers that stray from the RFCs: a harmless slip signs in, and anything else gets a plain refusal.
import { spawn } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { configFile } from "@larkspur/testing/odd";
import { isolatedEnv, LARKSPUR, larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { browserAs } from "@larkspur/testing/sign-in/guarded";
import { serveStrayingIssuer } from "@larkspur/testing/sign-in/straying";
import { expect, test } from "vitest";
import { Authorizer } from "../src/sign-in/authorizer.ts";

async function visit(slips, settings = {}) {
  const issuer = await serveStrayingIssuer(slips);
  const home = scratchFolder();
  const authorizer = (login) =>
    new Authorizer({
      url: new URL(issuer.url),
      env: { LARKSPUR_HOME: home },
      settings: { ...settings, issuer: settings.issuer?.replace("ORIGIN", issuer.origin) },
      target: "s",
      login,
      show: (page) => void fetch(page),
      signal: new AbortController().signal,
    });
  /** The status of a request to the server, or why it could not be made. */
  const request = (login = false) =>
    authorizer(login)
      .fetch(issuer.url, { method: "POST", body: '{"id": 1, "method": "tools/list"}' })
      .then(
        ({ status }) => status,
        ({ message }) => message.replaceAll(issuer.origin, "ORIGIN"),
      );
  const stored = () =>
    JSON.parse(readFileSync(globSync(join(home, "sign-ins/*.json"))[0], "utf8")).signIns;
  return { ...issuer, request, stored };
}

const adding = (fields) => (right) => ({ ...right, ...fields });
const OTHER = "http://issuer.localhost";
const ENTRA = { named: "ORIGIN/common/v2.0", claimed: "ORIGIN/{tenantid}/v2.0" };

test.for([
  ["a slash in the metadata", { claimed: "ORIGIN/", iss: "ORIGIN/" }],
  ["a slash in the metadata, and none in the redirect", { claimed: "ORIGIN/", iss: "ORIGIN" }],
  ["a slash in the server's name for it", { named: "ORIGIN/a/", claimed: "ORIGIN/a" }],
  ["a slash in that name and in the redirect", { named: "ORIGIN/", iss: "ORIGIN/" }],
  ["a slash in the redirect alone, if accepted", { iss: "ORIGIN/" }, "ORIGIN/"],
  ["another host, if accepted", { claimed: OTHER, iss: OTHER }, `${OTHER}/`],
  ["another host, if accepted with spaces around it", { claimed: OTHER }, ` ${OTHER} `],
  ["any tenant, if accepted", { ...ENTRA, iss: "ORIGIN/1234/v2.0" }, ENTRA.claimed],
  [
    "empty fields in the metadata",
    {
      metadata: adding({
        revocation_endpoint: "",
        service_documentation: "See the wiki",
        scopes_supported: ["read", null],
        response_types_supported: null,
      }),
    },
  ],
  [
    "empty fields in the registration",
    {
      registration: adding({
        client_uri: "",
        jwks_uri: " ",
        client_secret: "",
        redirect_uris: null,
        scope: ["read"],
        client_id_issued_at: "yesterday",
      }),
    },
  ],
  [
    "malformed fields that it does not need",
    {
      metadata: adding({ revocation_endpoint: "/revoke", scopes_supported: "read write" }),
      registration: adding({ contacts: "ops", grant_types: "authorization_code" }),
      token: adding({ scope: 7, id_token: {}, expires_in: "never" }),
    },
  ],
  ["a scope as a list", { token: adding({ scope: ["read", "write"] }) }],
  ["no token_type", { token: adding({ token_type: undefined }) }],
  ["a token as a form", { token: (right) => new URLSearchParams({ ...right, scope: "" }) }],
])("%s: it signs in, and refreshes", async ([, slips, issuer]) => {
  const { request, expire, asked } = await visit(slips, { issuer });
  expect(await request(true)).toBe(200);
  for (const _ of [1, 2]) {
    expire();
    expect(await request()).toBe(200);
  }
  expect(asked.join(" ")).toBe("register authorize authorization_code refresh_token refresh_token");
});

test("a sign-in outlasts a slash that comes or goes, and a scope's list is kept as text", async () => {
  const slips = { named: "ORIGIN/", claimed: "ORIGIN/", token: adding({ scope: ["a", "b"] }) };
  const { request, expire, stored } = await visit(slips);
  await request(true);
  slips.named = slips.claimed = "ORIGIN";
  expire();
  expect(await request()).toBe(200);
  expect(stored()).toMatchObject([{ tokens: { scope: "a b" } }]);
});

test.for([
  [{ claimed: OTHER }, undefined, OTHER],
  [{ claimed: OTHER }, `${OTHER}/another`, OTHER],
  [{ named: "ORIGIN/tenant" }, undefined, "ORIGIN"],
  [ENTRA, undefined, ENTRA.claimed],
])("metadata with %j and oauth.issuer %j is not used", async ([slips, issuer, claimed]) => {
  const { request, asked } = await visit(slips, { issuer });
  expect(await request(true)).toContain(`set oauth.issuer to "${claimed}"`);
  expect(asked).toEqual([]);
});

test.for([
  [{ iss: "ORIGIN/" }, undefined, /set oauth\.issuer to "ORIGIN\/"/],
  [{ iss: OTHER }, undefined, /came back from "http:\/\/issuer\.localhost", (?!.*oauth\.issuer)/],
  // The config's issuer gave this code, and the server has named another to receive it.
  [{ iss: OTHER }, OTHER, /came back from/],
  [{ ...ENTRA, iss: `${OTHER}/1234/v2.0` }, ENTRA.claimed, /came back from/],
])("a code from %j with oauth.issuer %j is not sent on", async ([slips, issuer, reason]) => {
  const { request, asked } = await visit(slips, { issuer });
  expect(await request(true)).toMatch(reason);
  expect(asked).toEqual(["register", "authorize"]);
});

test.for([
  [{}, /no longer valid/],
  [{ clientId: "mine", clientSecret: "a-long-secret" }, /your client secret is for ORIGIN\/a/],
])(
  "another issuer gets no stored secret by claiming the accepted name: %j",
  async ([client, reason]) => {
    const slips = { named: "ORIGIN/a", claimed: OTHER };
    const { request, expire, asked } = await visit(slips, { ...client, issuer: OTHER });
    expect(await request(true)).toBe(200);
    slips.named = "ORIGIN/b";
    expire();
    expect(await request()).toMatch(reason);
    expect(asked).not.toContain("refresh_token");
  },
);

const failing = (body) => () => new Response(body, { status: 400 });

test.for([
  ["metadata", adding({ token_endpoint: "" }), 'metadata has no valid "token_endpoint"'],
  ["metadata", () => "<html>", "metadata is not a JSON object"],
  ["registration", adding({ client_id: null }), 'registration has no valid "client_id"'],
  ["token", ({ access_token }) => ({ data: { access_token } }), 'no valid "access_token"'],
  ["token", ({ access_token }) => access_token, "token reply is not a JSON object"],
  ["token", () => "error=bad_code&error_description=It+has+expired", "It has expired"],
  ["token", failing("error=bad_code"), "bad_code"],
  ["token", failing('{"error": "bad_code", "error_description": null}'), "bad_code"],
  ["token", failing('{"message": "Try later"}'), "HTTP 400: Try later"],
  ["token", failing("<html>hush"), "HTTP 400"],
])("%s that is still malformed gets one sentence (%#)", async ([reply, change, reason]) => {
  const message = await (await visit({ [reply]: change })).request(true);
  expect(message).toContain(reason);
  expect(message).not.toMatch(/hush|[{[<]/);
});

test("a refusal that quotes the request shows neither its code nor its secret", async () => {
  const slips = {
    metadata: adding({ token_endpoint_auth_methods_supported: ["client_secret_post"] }),
    token: (_right, form) => ({
      error: "invalid_request",
      error_description: `Bad code ${form.get("code")} in ${form}`,
    }),
  };
  const { request } = await visit(slips, { clientId: "mine", clientSecret: "hush8Q~a b!" });
  const message = await request(true);
  expect(message).toMatch(/Bad code \[secret].*code_verifier=\[secret].*client_secret=\[secret]/);
  expect(message).not.toMatch(/a-code|hush/);
});

test("a secret that was pasted with an invisible character is named as the cause", async () => {
  const { request } = await visit({}, { clientId: "mine", clientSecret: "hush-hush\u200b" });
  expect(await request(true)).toContain('"clientSecret" has a character that is not ASCII');
});

test("a code does not follow a redirect to another origin", async () => {
  const other = await serveStrayingIssuer();
  const { request } = await visit({ token: () => Response.redirect(`${other.origin}/token`, 307) });
  expect(await request(true)).toMatch(/: its issuer redirects to another host[^:]*$/);
  expect(other.asked).toEqual([]);
});

test("a malformed reply to a refresh gets one sentence too", async () => {
  const slips = {};
  const { request, expire } = await visit(slips);
  await request(true);
  slips.token = adding({ access_token: 7 });
  expire();
  expect(await request()).toMatch(/^[^{[]*no valid "access_token"[^{[]*$/);
});

test.skipIf(process.platform === "win32")(
  "a config accepts an issuer, and with no room on the disk its refresh token is not spent",
  { tags: "slow" },
  async () => {
    const { url, asked, expire } = await serveStrayingIssuer({ claimed: OTHER });
    const env = { LARKSPUR_HOME: scratchFolder(), BROWSER: browserAs("admin") };
    const config = configFile({ s: { url, oauth: { issuer: OTHER } } });
    const args = ["call", "s", "greet", "--config", config];
    expect((await larkspur([...args, "--login"], { env })).stdout).toBe("Hello.\n");

    expire();
    const command = [process.execPath, fileURLToPath(LARKSPUR), ...args];
    const full = spawn("sh", ["-c", 'ulimit -f 0 && exec "$@"', "sh", ...command], {
      env: isolatedEnv(env),
    });
    expect(await text(full.stderr)).toMatch(/Can't write .*sign-ins/);
    expect(asked).not.toContain("refresh_token");
    expect((await larkspur(args, { env })).stdout).toBe("Hello.\n");
    expect(globSync("sign-ins/*.tmp", { cwd: env.LARKSPUR_HOME })).toEqual([]);
  },
);
