// `npm run notebooks`, with a real install of Deno and JupyterLab.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { sharedBrowser } from "@larkspur/testing/browser";
import { serveModel } from "@larkspur/testing/model";
import { larkspur, type Running, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { afterAll, expect, test } from "vitest";
import { chooseNotebooks, FOLDER } from "../../../notebooks/src/command/files.ts";
import { SCRIPT_LABEL } from "../../../notebooks/src/course/script.ts";
import { LESSONS, outputText } from "../../../notebooks/test/saved.ts";

const MAIN = new URL("../../../notebooks/src/command/main.ts", import.meta.url);
const NAMES = chooseNotebooks([], FOLDER).map((file) => basename(file));

const home = mkdtempSync(join(tmpdir(), "larkspur-test-"));
afterAll(() => rmSync(home, { recursive: true, force: true }), 60_000);
const openPage = sharedBrowser();

function notebooks(args: string[], env = {}): Running {
  return startScript(MAIN, args, { env: { LARKSPUR_HOME: home, ...env } });
}

/** A notebook of the given code cells, in a new folder. */
function notebookOf(...sources: string[]): string {
  const cells = sources.map((source, index) => ({
    ...{ cell_type: "code", id: `c${index}`, metadata: {}, source },
    ...{ execution_count: null, outputs: [] },
  }));
  const notebook = { nbformat: 4, nbformat_minor: 5, metadata: {}, cells };
  return join(scratchFolder({ "own.ipynb": JSON.stringify(notebook) }), "own.ipynb");
}

test("installs once, and registers the kernel when asked", { timeout: 900_000 }, async () => {
  const data = scratchFolder();
  // npm and pip need this machine's settings for registries and proxies.
  const env = { ...process.env, LARKSPUR_HOME: home, JUPYTER_DATA_DIR: data };
  const { status, stderr } = await notebooks(["register", "--yes"], env).done;
  expect(status, stderr).toBe(0);
  expect(existsSync(join(data, "kernels", "larkspur", "kernel.json"))).toBe(true);
  // The last notebook compares the handbook's modes.
  expect((await larkspur(["handbook", "index", "--yes"], { env })).status).toBe(0);
});

test.for(NAMES)("%s runs on the script, and leaves nothing behind", async (name) => {
  const [out, user, temporary] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const env = { HOME: user, TMPDIR: temporary };
  const { status, stderr } = await notebooks(["check", name, "--out", out], env).done;
  expect(status, stderr).toBe(0);

  const shown = await outputText(join(out, name));
  for (const result of LESSONS[name[0]]) expect.soft(shown).toMatch(result);
  expect([readdirSync(home), readdirSync(user), readdirSync(temporary)]).toEqual([
    ["cache"],
    [],
    [],
  ]);
});

test.for(NAMES)("%s runs on a live model when its one line is changed", async (name) => {
  // It calls a tool and then answers, whatever it is asked.
  const model = await serveModel(({ messages, tools = [] }) => {
    const offered = tools.map((tool) => tool.function.name);
    const tool = offered.find((each) => each === "get_air_quality") ?? offered[0];
    if (!tool || messages.at(-1).role === "tool") return "A live answer.";
    return { calls: [[tool, { location: "London", query: "refund" }]] };
  });
  const out = scratchFolder();
  const args = ["check", name, "--model", "openai:loopback", "--out", out];
  const { status, stderr } = await notebooks(args, model.env).done;
  expect(status, stderr).toBe(0);
  expect(model.refusals).toEqual([]);

  const shown = await outputText(join(out, name));
  expect(shown).toContain("loopback | A live answer. |");
  expect(shown).not.toContain(SCRIPT_LABEL);
  expect(shown).not.toContain(model.env.OPENAI_API_KEY);
});

test("update saves a clean run, and leaves a failed or revealing one as it was", async () => {
  const model = 'const MODEL = "script";';
  const files = [
    notebookOf(model, 'throw new Error("on " + "purpose")'),
    notebookOf(model, "Deno.cwd()"),
    notebookOf(model, "6 * 7"),
  ];
  const before = files.map((file) => readFileSync(file, "utf8"));

  expect(await notebooks(["update", ...files]).done).toEqual({
    status: 1,
    stdout: expect.stringMatching(/1 passed, 2 failed\n$/),
    stderr: expect.stringMatching(/on purpose.*holds the path/s),
  });
  expect(files.slice(0, 2).map((file) => readFileSync(file, "utf8"))).toEqual(before.slice(0, 2));
  expect(await outputText(files[2])).toBe("42");
});

test("JupyterLab opens the first notebook and runs its cells", async (context) => {
  const { page, faults } = await openPage(context, { viewport: { width: 1280, height: 4000 } });
  // JupyterLab would save the run over the committed file.
  await page.route("**/api/contents/**", (route) =>
    route.request().method() === "GET" ? route.continue() : route.fulfill({ json: {} }),
  );
  const { child, output, done } = notebooks(["--no-browser", "--port", "0"]);
  const address = /http:\/\/127\.0\.0\.1:[1-9]\d*\/\S*token=\w+/;
  await expect.poll(() => output.stderr).toMatch(address);

  page.setDefaultTimeout(90_000);
  await page.goto(output.stderr.match(address)[0]);
  await page.getByText("Larkspur (TypeScript) | Idle").waitFor();
  const choose = async (menu: string, item: string): Promise<void> => {
    await page.getByRole("menuitem", { name: menu, exact: true }).click();
    await page.locator(".lm-Menu").getByText(item, { exact: true }).click();
  };
  const reply = page.getByRole("cell", { name: "It could. The tool reports" });
  await choose("Edit", "Clear Outputs of All Cells");
  await reply.waitFor({ state: "detached" });
  await choose("Run", "Run All Cells");
  await reply.waitFor({ state: "attached" });
  expect(faults).toEqual([]);

  child.kill();
  expect((await done).status).toBe(143);
});
