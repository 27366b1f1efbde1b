// The package as a user gets it: installed with npm outside the clone, and run by its shim.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { node20 } from "@larkspur/testing/old-node";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { BUNDLED } from "../../../cli/src/bundled.ts";
import { tarball } from "./tarball.ts";

const run = promisify(execFile);

/** A repository of the files as they are now, since the clone's own may lack the latest edits. */
async function gitUrl(): Promise<string> {
  const repository = scratchFolder();
  const git = (...args: string[]) => run("git", args, { cwd: repository });
  const tree = ["--work-tree", join(import.meta.dirname, "../../..")];
  await git("init");
  await git(...tree, "add", "--all");
  await git("-c", "user.name=test", "-c", "user.email=", "commit", "--quiet", "--message=test");
  return `git+${pathToFileURL(repository)}`;
}

const thisNode = () => process.execPath;

const INSTALLS = [
  ["the tarball", "this Node", tarball, thisNode],
  ["the tarball", "Node 20", tarball, node20],
  ["a git URL", "this Node", gitUrl, thisNode],
  ["a git URL", "Node 20", gitUrl, node20],
] as const;

const LIBRARY_PROGRAM = `import { connect } from "larkspur";
  const host = await connect({ servers: ["delivery-log"] });
  console.log((await host.read("delivery-log", "file://delivery_log")).contents[0].text);
  await host.close();`;

const SCRIPT = [
  { calls: [{ tool: "search_handbook", arguments: { query: "gift cards" } }] },
  { text: "They never do." },
];

test.for(INSTALLS)(
  "%s works on %s",
  { timeout: 900_000 },
  async ([, , source, nodeFor], context) => {
    const node = dirname(nodeFor(context));
    const cwd = scratchFolder({
      "package.json": "{}",
      "script.json": JSON.stringify(SCRIPT),
      "docs/dogs.html": "<h1>Dogs</h1><p>Welcome on Fridays.",
      "docs/steps.docx": readFileSync(
        join(import.meta.dirname, "../../test/released/documents/steps.docx"),
      ),
    });
    const PATH = [node, process.env.PATH].join(delimiter);
    const online = { cwd, env: { ...process.env, PATH } };
    await run("npm", ["install", "--no-audit", await source()], online);

    const files = globSync("node_modules/**", { cwd }).map(
      (file) => statSync(join(cwd, file)).size,
    );
    expect(files.reduce((sum, size) => sum + size)).toBeLessThan(120e6);

    const shim = join(cwd, "node_modules/.bin/larkspur");
    const options = { cwd, env: { PATH, HOME: process.env.HOME, LARKSPUR_HOME: scratchFolder() } };
    const larkspur = async (args: string[], input = "") => {
      const running = run(shim, args, options);
      running.child.stdin.end(input);
      return (await running).stdout;
    };

    const chat = await larkspur(["--model", "script:script.json"], "Do gift cards expire?\n");
    expect(chat).toContain("They never do.");
    expect(
      await larkspur([
        "threads",
        "export",
        JSON.parse(await larkspur(["threads", "list", "--json"]))[0].name,
      ]),
    ).toContain("Neither expires");

    const { servers } = JSON.parse(await larkspur(["inspect", ...Object.keys(BUNDLED), "--json"]));
    expect(servers).toMatchObject(Object.keys(BUNDLED).map((name) => ({ name, ok: true })));
    expect(
      await larkspur(["call", "handbook --dir docs", "search_handbook", "query=dogs ring"]),
    ).toMatch(/^(?=.*Fridays)(?=.*2\. Sign)/s);
    expect(await larkspur(["handbook", "index"])).toContain("12 pages");
    await expect(larkspur(["compare", "weather", "weather:errors-as-data"])).rejects.toMatchObject({
      code: 1,
      stdout: expect.stringContaining("An error is returned as a success"),
    });
    await larkspur(["new", "mine", "--from", "handbook"]);
    await larkspur(["new", "lesson", "--project", "notes-search"]);
    expect(globSync("lesson/*.ts", { cwd })).toContain(join("lesson", "server.ts"));
    if (nodeFor === thisNode) {
      const program = ["--input-type=module", "--eval", LIBRARY_PROGRAM];
      expect((await run(process.execPath, program, options)).stdout).toContain("#10586");
    }

    await larkspur(["exercise", "start", "errors-as-data", "--dir", "done", "--solution"]);
    const checked = await larkspur([
      "exercise",
      "check",
      "errors-as-data",
      "--dir",
      "done",
      "--json",
    ]);
    expect(JSON.parse(checked)).toMatchObject({ passed: true });

    const lab = spawn(shim, ["lab", "--port", "0"], options);
    onTestFinished(() => void lab.kill());
    const url = String(await once(lab.stdout, "data")).trim();
    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
    expect([script.status, script.headers.get("content-type")]).toEqual([
      200,
      expect.stringContaining("javascript"),
    ]);
  },
);
