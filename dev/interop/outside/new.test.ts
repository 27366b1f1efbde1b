// A project from `larkspur new` goes the whole way, with real installs, on Node 20 where there is one.
import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { connectOverHttp, serveOverHttp } from "@larkspur/testing/http";
import { deadOrigin } from "@larkspur/testing/loopback";
import { node20 } from "@larkspur/testing/old-node";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { issuerOfTokens } from "@larkspur/testing/sign-in/tokens";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { expectConformance, SUITES } from "./conformance.ts";
import { tarball } from "./tarball.ts";

const usersNode = node20({ skip: () => process.execPath as never });
const PATH = [dirname(usersNode), process.env.PATH].join(delimiter);
const NPM = { npm_config_audit: "false", npm_config_prefer_offline: "true" };
const read = (...path: string[]) => fs.readFileSync(join(...path), "utf8");

async function sh(cwd: string, command: string, more = {}): Promise<string> {
  const env = { ...process.env, ...NPM, PATH, LARKSPUR_HOME: scratchFolder(), ...more };
  const { stdout } = await promisify(exec)(`set -e\n${command}`, { cwd, env }).catch((error) => {
    throw new Error(error.message + error.stdout);
  });
  return stdout;
}

async function newProject(...options: string[]): Promise<string> {
  const dir = join(scratchFolder(), "mine");
  expect(await larkspur(["new", dir, ...options])).toMatchObject({ status: 0 });
  return dir;
}

/** Installs a packed project in another folder, and gives the path of its `bin`. */
async function installElsewhere(file: string): Promise<string> {
  const dir = scratchFolder({ "package.json": "{}" });
  await sh(dir, `npm install "${file}"`);
  return join(dir, "node_modules/.bin/mine");
}

/** Copies a project as a checkout, or Docker, would: without the names that it ignores. */
function copyWithout(ignored: string[], from: string, to: string): void {
  const filter = (path: string) => !ignored.some((name) => path === join(from, name));
  fs.cpSync(from, to, { recursive: true, filter, verbatimSymlinks: true });
}

/** Follows a Dockerfile with no Docker. Each stage's `/app` is a scratch folder. */
async function followDockerfile(context: string) {
  const stages: string[] = [];
  const settings: Record<string, string> = {};
  for (const [, step, rest] of read(context, "Dockerfile").matchAll(/^([A-Z]+) (.*)/gm)) {
    const [first, app] = [stages[0], stages.at(-1)];
    const [, from, to] = /^--from=build \/app\/(\S+) (\S+)$/.exec(rest) ?? [];
    if (step === "FROM") stages.push(scratchFolder());
    else if (step === "RUN") await sh(app, rest, { PATH: process.env.PATH });
    else if (step !== "COPY") settings[step] = rest;
    else if (from) copyWithout([], join(first, from), join(app, to));
    else copyWithout(read(context, ".dockerignore").trim().split("\n"), context, app);
  }
  return { app: stages.at(-1), settings };
}

const CONVERT = { name: "convert_length", arguments: { value: 3, from: "km", to: "m" } };

/** Starts a command with the practice issuer, and calls it with and without a token. */
async function expectGuarded([command, ...args]: string[], cwd: string): Promise<string> {
  const issuer = await issuerOfTokens();
  const url = new URL("/mcp", await deadOrigin());
  const address = ["--http", url.port, "--host", "127.0.0.1"];
  const guard = ["--issuer", issuer.url, "--resource", url.href];
  const child = spawn(command, [...args, ...address, ...guard], { cwd, env: { PATH } });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill();
    expect(await closed).toEqual([0, null]);
  });
  expect(String(await once(child.stderr, "data"))).toContain("listening");

  expect((await fetch(url, { method: "POST" })).status).toBe(401);
  const token = await issuer.tokenFor(url.href);
  for (const protocol of ["legacy", "modern"] as const) {
    const client = await connectOverHttp(url, { token, protocol });
    expect((await client.callTool(CONVERT)).structuredContent).toEqual({ value: 3000, unit: "m" });
  }
  return url.port;
}

test("its workflow passes once the README is followed, and fails on a breaking change", {
  timeout: 600_000,
}, async () => {
  const dir = await newProject();
  const { steps } = parse(read(dir, ".github/workflows/ci.yml")).jobs.check;
  const commands = steps.flatMap(({ run }) => run ?? []);
  const snapshotCheck = commands.find((command) => command.includes("snapshot:check"));
  await expect(sh(dir, snapshotCheck)).rejects.toThrow("::error::The snapshot is not set up");

  const [, setUp] = /## Check each change.*?```sh\n(.*?)```/s.exec(read(dir, "README.md"));
  await sh(dir, `cp "${await tarball()}" .\nnpm install\n${setUp}`);

  const checkout = scratchFolder();
  await sh(dir, `git init -q; git add --all; git checkout-index --all --prefix="${checkout}/"`);
  const summary = join(scratchFolder(), "summary.md");
  for (const command of commands) await sh(checkout, command, { GITHUB_STEP_SUMMARY: summary });
  expect(read(summary)).toMatch(/No difference.* 3 calls/);

  const server = join(checkout, "src/server.ts");
  fs.writeFileSync(server, read(server).replace(', "mi"]', "]"));
  await expect(sh(checkout, snapshotCheck)).rejects.toThrow('no longer accepts "mi"');
});

test("its package and its Dockerfile serve", { timeout: 600_000 }, async () => {
  const dir = await newProject();
  await sh(dir, "npm install; npm pack");
  const bin = await installElsewhere(join(dir, "mine-0.1.0.tgz"));
  const call = ["call", bin, "convert_length", "value=3", "from=km", "to=m"];
  expect((await larkspur(call, { env: { PATH } })).stdout).toBe("3 km is 3000 m.\n");
  await expectGuarded([bin], scratchFolder());

  const { url } = await serveOverHttp(pathToFileURL(bin));
  for (const suite of SUITES) await expectConformance(url, suite);

  fs.writeFileSync(join(dir, "secrets.txt"), "");
  const { app, settings } = await followDockerfile(dir);
  expect(settings.USER).toBe("node");
  expect(fs.readdirSync(app)).toEqual(["README.md", "dist", "node_modules", "package.json"]);
  expect(fs.existsSync(join(app, "node_modules/typescript"))).toBe(false);
  const port = await expectGuarded(JSON.parse(settings.ENTRYPOINT), app);
  const [node, flag, script] = JSON.parse(settings.HEALTHCHECK.replace("CMD ", ""));
  await sh(app, `${node} ${flag} "${script.replace(settings.EXPOSE, port)}"`);
});

// The handbook has the most to carry: data, native packages, and a process that reads documents.
test("a copy of the handbook server works from its package", { timeout: 600_000 }, async () => {
  const dir = await newProject("--from", "handbook");
  await sh(dir, "npm install; npm ci; npm test; npm pack");
  const bin = await installElsewhere(join(dir, "mine-0.1.0.tgz"));
  const cwd = scratchFolder();
  fs.cpSync(join(import.meta.dirname, "../../test/released/documents"), join(cwd, "docs"), {
    recursive: true,
  });
  const search = async (target: string, query: string) => {
    const home = ["--env", `LARKSPUR_HOME=${scratchFolder()}`];
    const call = ["call", target, "search_handbook", `query=${query}`, ...home];
    return (await larkspur(call, { cwd, env: { PATH } })).stdout;
  };
  expect(await search(bin, "gift cards")).toContain("Neither expires");
  expect(await search(`${bin} --dir docs`, "ring")).toContain("2. Sign");
});
