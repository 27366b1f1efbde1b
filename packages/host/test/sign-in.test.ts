// Our client and our servers, with oidc-provider as the issuer.
import { existsSync, globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { chat } from "@larkspur/testing/chat";
import { serveLoopback } from "@larkspur/testing/loopback";
import { serveModel } from "@larkspur/testing/model";
import { configFile } from "@larkspur/testing/odd";
import { LARKSPUR, larkspur, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { browserAs, serveWithIssuer } from "@larkspur/testing/sign-in/guarded";
import { generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";

function user(account = "admin") {
  const env = { LARKSPUR_HOME: scratchFolder(), BROWSER: browserAs(account) };
  const file = () => globSync(join(env.LARKSPUR_HOME, "sign-ins/*.json"))[0];
  const saved = () => JSON.parse(readFileSync(file(), "utf8"));
  /** Spoils the access token, which the server then refuses as it would an expired one. */
  const expire = () =>
    writeFileSync(file(), JSON.stringify(saved()).replace(/"access_token":"/, "$&x"));
  return { env, file, saved, expire, run: (...args) => larkspur(args, { env }) };
}

const SEARCH = ["search", "query=welcome"];

test("login, a call and logout", async () => {
  const { url, output } = await serveWithIssuer("notes");
  const { run, file, saved, env } = user();

  const refused = await run("call", url, ...SEARCH);
  expect([refused.status, refused.stderr]).toEqual([
    3,
    expect.stringContaining(`"larkspur login ${url}"`),
  ]);

  const login = await run("login", url);
  expect(login).toMatchObject({
    status: 0,
    stdout: "Signed in to 127.0.0.1. It offers 4 tools.\n",
  });
  expect(login.stderr).toMatch(/open this page:\nhttp.*code_challenge_method=S256/);
  expect(statSync(file()).mode & 0o777).toBe(0o600);

  const trace = join(scratchFolder(), "trace.jsonl");
  const { access_token, refresh_token } = saved().signIns[0].tokens;
  const talk = await chat(
    ["--server", url, "--trace", trace, "--thread", "t", "--approve", "all"],
    [
      `/call write title=Keys body="${access_token} ${refresh_token}"`,
      "Read it",
      "read title=Keys",
      "Done.",
    ],
    env,
  );
  expect(talk.results).toEqual([expect.stringContaining("[secret] [secret]")]);
  const kept = [
    talk.stdout,
    output.stderr,
    readFileSync(trace, "utf8"),
    (await run("threads", "export", "t")).stdout,
  ].join();
  expect([access_token, refresh_token].filter((token) => kept.includes(token))).toEqual([]);

  expect((await run("logout", url)).stdout).toBe("Signed out of 127.0.0.1.\n");
  expect([file(), (await run("call", url, ...SEARCH)).status]).toEqual([undefined, 3]);
}, 120_000);

test("--login signs in on the way, and a token without mcp:write is read-only", {
  tags: "slow",
}, async () => {
  const { url } = await serveWithIssuer("notes");
  const { stdout } = await user("reader").run("inspect", url, "--login", "--json");
  expect(
    JSON.parse(stdout)
      .advertised.map(({ name }) => name)
      .sort(),
  ).toEqual(["read", "search"]);
});

test("a refusal at the issuer is reported, and keeps the earlier sign-in", {
  tags: "slow",
}, async () => {
  const { url } = await serveWithIssuer("notes");
  const { run, env } = user();
  await run("login", url);
  const again = await larkspur(["login", url], { env: { ...env, BROWSER: browserAs("nobody") } });
  expect([again.status, again.stderr]).toEqual([
    3,
    expect.stringContaining("the issuer refused (access_denied"),
  ]);
  expect((await run("call", url, ...SEARCH)).status).toBe(0);
});

test("processes that refresh at once use the refresh token once, and a dead one names login", {
  tags: "slow",
}, async () => {
  const { url, issuer } = await serveWithIssuer("notes");
  const { run, expire, saved } = user();
  await run("login", url);
  const grants = [];
  issuer.provider.on("grant.success", ({ oidc }) => grants.push(oidc.params.grant_type));

  for (const round of [1, 2]) {
    expire();
    const calls = await Promise.all([1, 2, 3].map(() => run("call", url, ...SEARCH)));
    // On a busy machine there is also a notice that the server is slow to start.
    const said = (stderr) => stderr.replace(/.* is (still starting|ready).*\n/g, "");
    expect(calls.map(({ status, stderr }) => status + said(stderr))).toEqual(["0", "0", "0"]);
    expect(grants).toEqual(Array(round).fill("refresh_token"));
  }

  await (
    await issuer.provider.RefreshToken.find(saved().signIns[0].tokens.refresh_token)
  ).destroy();
  expire();
  const lapsed = await run("call", url, ...SEARCH);
  expect([lapsed.status, lapsed.stderr]).toEqual([
    3,
    expect.stringMatching(/no longer valid.*larkspur login/),
  ]);
});

test("a client that was registered beforehand, by either grant, whose secret is not stored", {
  tags: "slow",
}, async () => {
  const client_secret = "a-long-client-secret";
  const common = {
    client_secret,
    application_type: "native",
    redirect_uris: ["http://127.0.0.1/callback"],
  };
  const clients = [
    { ...common, client_id: "person", grant_types: ["authorization_code", "refresh_token"] },
    { ...common, client_id: "robot", grant_types: ["client_credentials"], response_types: [] },
  ];
  const { url } = await serveWithIssuer("notes", { clients });
  const robot = { clientId: "robot", clientSecret: "$SECRET", grant: "client_credentials" };
  const config = configFile({
    person: { url, oauth: { clientId: "person", clientSecret: "$SECRET" } },
    reader: { url, oauth: { ...robot, scope: "mcp:read" } },
    writer: { url, oauth: robot },
    wrong: { url, oauth: { ...robot, scope: "other", clientSecret: "not-the-secret" } },
  });
  const { env, file, run } = user();
  env.SECRET = client_secret;
  const write = (name) => run("call", name, "--config", config, "write", `title=${name}`, "body=x");

  expect((await write("person")).stderr).toContain(`larkspur login person --config ${config}`);
  await run("login", "person", "--config", config);
  expect([
    (await write("person")).status,
    (await write("writer")).status,
    (await write("reader")).status,
  ]).toEqual([0, 0, 1]);
  expect(await write("wrong")).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/signing in failed: client authentication failed/),
  });
  expect(readFileSync(file(), "utf8")).not.toContain(client_secret);
});

test("the server takes only a live, signed token of its issuer, for itself", async () => {
  const { url, issuer } = await serveWithIssuer("notes");
  const claims = { iss: issuer.url, aud: url, exp: Date.now() / 1000 + 600, scope: "mcp:write" };
  const signed = (changes, key = issuer.privateKey, alg = "RS256") =>
    new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg }).sign(key);
  const post = async (token) =>
    fetch(url, {
      method: "POST",
      headers: {
        authorization: `Bearer ${await token}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
    });

  expect(await (await post(signed({}))).text()).toContain('"delete"');
  expect(await (await post(signed({ scope: "mcp:writer" }))).text()).toMatch(
    /^(?!.*"delete").*"search"/s,
  );
  for (const token of [
    signed({ exp: Date.now() / 1000 - 1 }),
    signed({ exp: undefined }),
    signed({ aud: `${url}/other` }),
    signed({ iss: "http://127.0.0.1:1" }),
    signed({}, (await generateKeyPair("RS256")).privateKey),
    signed({}, Buffer.alloc(32), "HS256"),
    new UnsecuredJWT(claims).encode(),
    "nonsense",
  ]) {
    const { status, headers } = await post(token);
    expect([status, headers.get("www-authenticate")]).toEqual([
      401,
      expect.stringMatching(/invalid_token.*resource_metadata=/),
    ]);
  }
});

test("while its issuer is down, a server says so, and sends nobody to sign in", async () => {
  const { url, issuer, output } = await serveWithIssuer("notes");
  issuer.close();
  expect(
    (await fetch(url, { method: "POST", headers: { authorization: "Bearer a.b.c" } })).status,
  ).toBe(503);
  await expect
    .poll(() => output.stderr)
    .toContain(`Can't get the keys of ${issuer.url}: ECONNREFUSED`);
});

test.for([
  [["--issuer", "https://login.example"], "go together"],
  [["--issuer", "", "--resource", ""], "--issuer must be an https:// URL"],
  [
    ["--issuer", "http://login.example", "--resource", "https://mcp.example/mcp"],
    "--issuer must be an https:// URL",
  ],
])("serve %j is bad usage", async ([args, reason]) => {
  expect(await larkspur(["serve", "notes", "--http", "0", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
});

/** A server that refuses everyone, and is its own issuer. */
async function refusing(changes = {}) {
  const seen = [];
  const origin = await serveLoopback(async (request, response) => {
    seen.push(`${request.url} ${request.headers.authorization} ${await text(request)}`);
    const body = {
      "/.well-known/oauth-authorization-server": {
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        response_types_supported: ["code"],
        ...changes,
      },
      "/token": { access_token: `token-${seen.length}-of-many`, token_type: "Bearer" },
    }[request.url];
    response.writeHead(body ? 200 : request.url === "/mcp" ? 401 : 404).end(JSON.stringify(body));
  });
  return { url: `${origin}/mcp`, seen };
}

/** A `BROWSER` that only writes down its arguments. */
function recorder() {
  const folder = scratchFolder({
    "open.cjs":
      'require("fs").writeFileSync(__dirname + "/opened", JSON.stringify(process.argv.slice(2)))',
  });
  return {
    BROWSER: `"${process.execPath}" "${join(folder, "open.cjs")}" --new-tab`,
    opened: join(folder, "opened"),
  };
}

test("a sign-in page that is not http is never opened", async () => {
  const { url } = await refusing({ authorization_endpoint: "file:///tmp/program" });
  const { BROWSER, opened } = recorder();
  const { status, stderr } = await larkspur(
    ["login", "s", "--config", configFile({ s: { url, oauth: { clientId: "c" } } })],
    { env: { BROWSER } },
  );
  expect([status, stderr, existsSync(opened)]).toEqual([
    3,
    expect.stringContaining("no http or https URL"),
    false,
  ]);
});

test("the page is one argument, a visit with another state does not count, and no token starts a loop", {
  tags: "slow",
}, async () => {
  const { url, seen } = await refusing({ authorization_endpoint: "http://127.0.0.1:1/a;$(id)&b" });
  const { BROWSER, opened } = recorder();
  const config = configFile({ s: { url, oauth: { clientId: "c" }, timeout: 2000 } });
  const { done } = startScript(LARKSPUR, ["call", "s", "--config", config, "--login", "t"], {
    env: { BROWSER },
  });
  await expect.poll(() => existsSync(opened) && readFileSync(opened, "utf8")).toMatch(/\]$/);
  const [flag, page, ...others] = JSON.parse(readFileSync(opened, "utf8"));
  expect([flag, new URL(page).pathname, others]).toEqual(["--new-tab", "/a;$(id)&b", []]);

  const { redirect_uri, state } = Object.fromEntries(new URL(page).searchParams);
  expect((await fetch(`${redirect_uri}?code=forged&state=other`)).status).toBe(400);
  // The user takes longer than the server's own deadline.
  await new Promise((resolve) => setTimeout(resolve, 2500));
  await fetch(`${redirect_uri}?code=real&state=${state}`);
  expect(await done).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("HTTP 401 even to a new token"),
  });
  expect(seen.filter((line) => line.startsWith("/token"))).toEqual([
    expect.stringContaining("code=real"),
  ]);
});

test("a token goes to no other server, and a damaged file names the fix", {
  tags: "slow",
}, async () => {
  const [{ url }, other] = [await serveWithIssuer("notes"), await refusing()];
  const { run, file } = user();
  await run("login", url);
  await run("inspect", url, other.url);
  expect(other.seen).toEqual([expect.stringMatching(/^\/mcp undefined /)]);

  writeFileSync(file(), "{");
  expect((await run("call", url, ...SEARCH)).stderr).toMatch(/is damaged.*larkspur logout/);
  expect((await run("logout", url)).status).toBe(0);
});

test("a token with null fields works and is never shown, and a refresh tells a lapse from an outage", {
  tags: "slow",
}, async () => {
  const TOKEN = "access-1234-of-mine";
  let refusal;
  const origin = await serveLoopback(async (request, response) => {
    const send = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const { pathname, searchParams } = new URL(request.url, origin);
    if (pathname === "/authorize") {
      const location = `${searchParams.get("redirect_uri")}?code=c&state=${searchParams.get("state")}`;
      return response.writeHead(302, { location }).end();
    }
    if (pathname === "/token" && refusal) return send(refusal, { error: "invalid_request" });
    if (pathname === "/token")
      return send(200, {
        access_token: TOKEN,
        refresh_token: "refresh-1234",
        token_type: "Bearer",
        scope: null,
        error: null,
      });
    if (pathname === "/.well-known/oauth-authorization-server") {
      const endpoints = {
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
      };
      return send(200, { issuer: origin, ...endpoints, response_types_supported: ["code"] });
    }
    if (pathname !== "/mcp" || request.method !== "POST") return send(404, {});
    if (refusal || request.headers.authorization !== `Bearer ${TOKEN}`) return send(401, {});
    const { id, params } = JSON.parse(await text(request));
    const about = {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "s", version: "1" },
    };
    const said = {
      tools: [{ name: "who", description: `As ${TOKEN}` }],
      content: [{ type: "text", text: `You are ${TOKEN}` }],
    };
    return id === undefined
      ? send(202, {})
      : send(200, { jsonrpc: "2.0", id, result: { ...about, ...said } });
  });
  const browser = join(scratchFolder({ "open.js": "fetch(process.argv[2])" }), "open.js");
  const env = { LARKSPUR_HOME: scratchFolder(), BROWSER: `${process.execPath} ${browser}` };
  const flags = [
    "--protocol",
    "legacy",
    "--config",
    configFile({ s: { url: `${origin}/mcp`, oauth: { clientId: "c" } } }),
  ];
  const call = (...more) => larkspur(["call", "s", "who", ...flags, ...more], { env });

  expect((await call("--login")).stdout).toBe("You are [secret]\n");
  const model = await serveModel();
  await chat(flags, ["Hi"], { ...env, ...model.env });
  expect(model.requests[0].tools[0].function.description).toBe("As [secret]");
  refusal = 503;
  expect((await call()).stderr).toContain("Your sign-in is kept");
  refusal = 400;
  expect((await call()).stderr).toMatch(/no longer valid.*larkspur login/);
});
