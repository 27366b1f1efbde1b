// The template's `src/serve/`, in a new project.
// @module-tag slow
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { connectOverHttp, serveOverHttp, statusesOnOneConnection } from "@larkspur/testing/http";
import { deadOrigin } from "@larkspur/testing/loopback";
import { LARKSPUR, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { issuerOfTokens } from "@larkspur/testing/sign-in/tokens";
import { generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { createProject } from "../src/project.ts";
import { linkPackages, ROOT, read } from "./project.ts";

// A name that the server is told, and that nothing connects to.
const RESOURCE = "https://mcp.example.test/mcp";
const LIMIT = 4 * 2 ** 20;
const PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}';

// Tools that a user might add.
const TOOLS = `
  server.registerTool("caller", {}, ({ http }) => ({
    content: [{ type: "text", text: JSON.stringify([http.authInfo, [...new Request(http.req, { body: "" }).headers]]) }],
  }));
  server.registerTool("guarded", { scopeChallenge: requireScopes("mcp:write") }, () => ({ content: [] }));
  server.registerTool("until_stopped", {}, async () => {
    const stopped = new Promise((resolve) => process.once("SIGTERM", resolve));
    console.error("called");
    await stopped;
    await new Promise((resolve) => setTimeout(resolve, 1500));
    return { content: [{ type: "text", text: "finished" }] };
  });
  return server;`;

/** Gives a script that runs the source on this Node. */
function project(from?: string): URL {
  const dir = scratchFolder();
  createProject({ root: ROOT, dir, from });
  const file = join(linkPackages(dir), "src/server.ts");
  const source = read(file).replace("{ McpServer }", "{ McpServer, requireScopes }");
  if (!from) writeFileSync(file, source.replace("return server;", TOOLS));
  return pathToFileURL(join(dir, "src/main.ts"));
}

function post(url: URL, token?: string, body = PING) {
  const headers = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return fetch(url, { method: "POST", headers, body });
}

async function statusFor(url: URL, headers: Record<string, string>) {
  const [response] = await once(get(url, { headers }), "response");
  return response.resume().statusCode;
}

test("bad options and a taken port get one clear message", async () => {
  const [script, issuer, nowhere] = [project(), await issuerOfTokens(), await deadOrigin()];
  const oauth = (url: string) => `--http 0 --resource ${RESOURCE} --issuer ${url}`;
  for (const [args, cause] of [
    ["--htp 1", "Unknown option '--htp'"],
    ["--http", "argument missing"],
    ["--http 65536", "--http takes a port"],
    ["--http=", "--http takes a port"],
    [`--issuer ${issuer.url}`, "need --http PORT"],
    ["--http 0 --host ::", "needs --issuer and --resource"],
    ["--http 0 --host=", "--host is empty"],
    [`--http 0 --issuer ${issuer.url}`, "go together"],
    ["--http 0 --issuer= --resource=", "--issuer must be an https:// URL"],
    [`--http 0 --issuer ${issuer.url} --resource http://mcp.example.test`, "--resource must be"],
    [oauth(issuer.url.replace("//", "//me:hunter2@")), "no password"],
    [oauth(nowhere), "ECONNREFUSED"],
    [oauth(`${issuer.url}/other`), "publishes no OAuth metadata"],
    [oauth(issuer.url.replace("127.0.0.1", "localhost")), `calls itself "${issuer.url}"`],
    [`--http ${new URL(issuer.url).port}`, "is in use"],
  ]) {
    const { status, stdout, stderr } = await startScript(script, args.split(" ")).done;
    expect.soft([status, stdout, stderr], args).toEqual([2, "", expect.stringContaining(cause)]);
    expect.soft(stderr).not.toMatch(/hunter2|\n +at /);
  }
});

test("with an issuer, only its unexpired tokens for this server get in, and none is shown", async () => {
  const issuer = await issuerOfTokens();
  const guard = ["--issuer", `${issuer.url}/`, "--resource", RESOURCE];
  const { url, output } = await serveOverHttp(project(), guard);

  const path = "/.well-known/oauth-protected-resource/mcp";
  expect((await post(url)).headers.get("www-authenticate")).toContain(
    `resource_metadata="${new URL(path, RESOURCE)}"`,
  );
  expect(await (await fetch(new URL(path, url))).json()).toMatchObject({
    resource: RESOURCE,
    authorization_servers: [issuer.url],
  });

  const claims = { iss: issuer.url, aud: RESOURCE, exp: Date.now() / 1000 + 600 };
  const signed = (changes: object, key = issuer.privateKey) =>
    new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg: "RS256" }).sign(key);
  expect((await post(url, await signed({}))).status).toBe(200);
  for (const [fault, token] of Object.entries({
    "another audience": await issuer.tokenFor("https://other.example.test/mcp"),
    "no audience": await signed({ aud: undefined }),
    "another issuer": await signed({ iss: "https://other.example.test" }),
    expired: await signed({ exp: 1 }),
    "no expiry": await signed({ exp: undefined }),
    "another key": await signed({}, (await generateKeyPair("RS256")).privateKey),
    unsigned: new UnsecuredJWT(claims).encode(),
    opaque: "not-a-jwt",
  })) {
    expect.soft((await post(url, token)).status, fault).toBe(401);
  }

  const token = await issuer.tokenFor(RESOURCE);
  for (const protocol of ["legacy", "modern"] as const) {
    const reader = await connectOverHttp(url, { token, protocol });
    const [{ text }] = (await reader.callTool({ name: "caller" })).content;
    expect(JSON.parse(text)[0]).toMatchObject({ clientId: "test", scopes: ["mcp:read"] });
    expect(text).not.toContain(token);
  }

  const call = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"guarded"}}';
  expect((await post(url, token, call)).status).toBe(403);
  expect((await post(url, await signed({ scp: ["mcp:write"] }), call)).status).toBe(200);
  expect(await statusFor(url, { host: "mcp.example.test" })).toBe(401);
  expect(output.stderr).toMatch(/^The server is listening on \S+\n$/);
});

test("a good token is not called invalid while the issuer is down", async () => {
  const issuer = await issuerOfTokens();
  const token = await issuer.tokenFor(RESOURCE);
  const guard = ["--issuer", issuer.url, "--resource", RESOURCE];
  const { url, output } = await serveOverHttp(project(), guard);
  issuer.close();
  expect((await post(url, token)).status).toBe(500);
  await expect.poll(() => output.stderr).toContain("Can't get the issuer's keys");
  expect(output.stderr).not.toContain(token);
});

test("it refuses other names, and finishes a call before it stops", async () => {
  const { url, child, output, done } = await serveOverHttp(project());
  expect(await statusFor(url, { host: "other.example.test" })).toBe(403);
  expect(await statusFor(url, { origin: "https://other.example.test" })).toBe(403);
  expect(await statusFor(new URL("/health", url), { host: "other.example.test" })).toBe(200);
  expect(await statusFor(new URL("/other", url), {})).toBe(404);

  const client = await connectOverHttp(url, { protocol: "modern" });
  await client.listen({ toolsListChanged: true });
  const call = client.callTool({ name: "until_stopped" });
  await expect.poll(() => output.stderr).toContain("called");
  child.kill("SIGTERM");
  expect((await call).content).toEqual([{ type: "text", text: "finished" }]);
  expect(await done).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining("unfinished"),
  });
});

test.for([undefined, "notes"])(
  "a large body is refused, and its connection lasts (%s)",
  async (from) => {
    const { url } = await serveOverHttp(project(from));
    const bodies = [8 * LIMIT, LIMIT + 1, LIMIT].map((size) => PING.padEnd(size));
    for (const framing of ["content-length", "chunked"] as const) {
      const statuses = await statusesOnOneConnection(url, bodies, framing);
      expect(statuses).toEqual([413, 413, 200]);
    }
  },
);

test("an idle connection outlasts the 60 s for which a proxy keeps it", async () => {
  const { url } = await serveOverHttp(project());
  const { headers } = await fetch(new URL("/health", url));
  expect(headers.get("keep-alive")).toBe("timeout=65");
});

test("what a refused request says is logged as one short line of plain text", async () => {
  const { url, output } = await serveOverHttp(project());
  const version = `\u001b[2J\nforged ${"x".repeat(5000)}`;
  const params = {
    _meta: {
      "io.modelcontextprotocol/protocolVersion": version,
      "io.modelcontextprotocol/clientCapabilities": {},
    },
  };
  await post(url, undefined, JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping", params }));
  await expect.poll(() => output.stderr).toContain("forged");
  expect(output.stderr).toMatch(/^The server is listening on \S+\n\P{Cc}{1,500}\n$/u);
});

test("a copy gives its tools that write only to a caller who may write", async () => {
  const [script, issuer] = [project("notes"), await issuerOfTokens()];
  const guard = ["--issuer", issuer.url, "--resource", RESOURCE];
  const toolsFor = async (url: URL, scope: string) => {
    const client = await connectOverHttp(url, { token: await issuer.tokenFor(RESOURCE, scope) });
    return (await client.listTools()).tools.map(({ name }) => name);
  };
  const { url } = await serveOverHttp(script, guard);
  expect(await toolsFor(url, "mcp:read")).toEqual(["search", "read"]);
  expect(await toolsFor(url, "mcp:write")).toContain("delete");
  const readOnly = await serveOverHttp(script, [...guard, "--read-only"]);
  expect(await toolsFor(readOnly.url, "mcp:write")).toEqual(["search", "read"]);

  for (const [option, cause] of [
    ["--variant=nope", '--variant takes one of protocol-errors, not "nope".\n'],
    ["--dir=", "--dir is empty. Give it a folder of notes.\n"],
  ]) {
    expect(await startScript(script, [option]).done).toMatchObject({ status: 2, stderr: cause });
  }
});

test("a copy keeps its subscriptions, over stdio and HTTP and on both protocols", async () => {
  const [script, dir] = [project("notes"), scratchFolder({ "Todo.md": "One" })];
  const { url } = await serveOverHttp(script, ["--dir", dir]);
  const program = `"${process.execPath}" "${fileURLToPath(script)}" --dir "${dir}"`;
  const outputs = [program, url.href].flatMap((target) =>
    ["legacy", "modern"].map((protocol) => {
      const args = ["read", target, "note:///Todo", "--follow", "--protocol", protocol];
      return startScript(LARKSPUR, args).output;
    }),
  );
  const printed = () => outputs.map(({ stdout }) => stdout);
  await expect.poll(printed, { timeout: 60_000 }).toEqual(Array(4).fill("One\n"));
  writeFileSync(join(dir, "Todo.md"), "Two");
  await expect.poll(printed).toEqual(Array(4).fill("One\nTwo\n"));
});
