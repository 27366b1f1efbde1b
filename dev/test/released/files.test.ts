// What each release stored besides threads must still open.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deadOrigin } from "@larkspur/testing/loopback";
import { serveModel } from "@larkspur/testing/model";
import { oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import { describe, expect, test } from "vitest";
import { chat, toolNames } from "@larkspur/testing/chat";
import { check, start } from "../../../exercises/test/exercise.ts";
import { copyOf, fixture, jsonLines, mailServer, printed, RELEASES, recorded, releasesWith, shopServer, TOOLS } from "./releases.ts";

describe.for(RELEASES)("from %s", (release) => {
  test("a lock accepts the tools that it pinned, and withholds one that has changed", async () => {
    const config = join(dirname(copyOf(release, "larkspur.lock.json")), "config.json");
    const serve = (tools) =>
      writeFileSync(config, JSON.stringify({ mcpServers: { mail: oddServer({ tools }) } }));
    serve(TOOLS);
    await printed(LARKSPUR, ["lock", "--check", "--config", config]);

    const [first, ...others] = TOOLS;
    serve([{ ...first, description: "Sends two parcels." }, ...others]);
    const model = await serveModel();
    const { warnings } = await chat(["--config", config], ["Hello"], model.env);
    expect(toolNames(model.requests[0])).toEqual(others.map(({ name }) => name));
    expect(warnings.join("\n")).toContain(first.description);
  });

  test("a trace is added to, with lines that say all that its own do", async () => {
    const trace = copyOf(release, "trace.jsonl");
    const old = readFileSync(trace, "utf8");
    const config = join(dirname(trace), "config.json");
    const mail = oddServer({ name: "mail", tools: TOOLS });
    writeFileSync(config, JSON.stringify({ mcpServers: { mail } }));
    const { env } = await serveModel([{ calls: [["send", { to: "Ada" }]] }, "Done."]);
    await chat(["--config", config, "--approve", "all", "--trace", trace], ["Send one"], env);

    const now = readFileSync(trace, "utf8");
    expect(now.slice(0, old.length)).toBe(old);
    // Times, ports and the wording of instructions differ from run to run.
    const gist = (text) =>
      jsonLines(text)
        .filter(
          ({ type, message }) => type.startsWith("model_") || message?.method === "tools/call",
        )
        .map(({ v, type, server, direction, message, messages, tools, calls }) => {
          const { name, arguments: args } = message?.params ?? {};
          return { v, type, server, direction, name, args, messages, tools, calls };
        });
    expect(gist(now.slice(old.length))).toMatchObject(JSON.parse(JSON.stringify(gist(old))));
  });

  test.for(Object.entries(recorded(release, "servers.json")))(
    "a server's %s gives the same answers", { tags: "slow" },
    async ([file, answers]) => {
      const cwd = dirname(copyOf(release, `${file}.gz`));
      // With no arXiv to ask and no pages to index, an answer can only come from the file.
      const env = { ARXIV_URL: await deadOrigin() };
      for (const { args, result } of answers) {
        const answer = JSON.parse(await printed(LARKSPUR, [...args, "--json"], { cwd, env }));
        // Ranking may be tuned without any change to the index.
        for (const chunk of result.structuredContent?.chunks ?? []) chunk.score = expect.any(Number);
        expect(answer, args.join(" ")).toMatchObject(result);
      }
    },
  );

  test("progress is listed, and a started exercise still passes", { tags: "slow" }, async () => {
    const env = { LARKSPUR_HOME: dirname(copyOf(release, "exercise-progress.jsonl")) };
    const list = JSON.parse(await printed(LARKSPUR, ["exercise", "list", "--json"], { env }));
    const progress = (exercises) =>
      exercises.map(({ id, passed, reference = false }) => ({ id, passed, reference }));
    expect(progress(list)).toEqual(
      expect.arrayContaining(progress(recorded(release, "exercises.json"))),
    );

    // It is laid over a fresh folder for its `node_modules`, as a submission from Git is.
    const dir = await start("errors-as-data");
    cpSync(fixture(release, "exercise"), dir, { recursive: true });
    expect(await check("errors-as-data", ["--dir", dir], { env })).toMatchObject({
      status: 0,
      passed: true,
      reference: false,
    });
  });
});

test.for(releasesWith("shop"))(
  "a lock from %s holds a server to its instructions, prompts and templates too",
  async (release) => {
    const config = join(copyOf(release, "shop"), "config.json");
    const checkAgainst = (shop, status) => {
      writeFileSync(config, JSON.stringify({ mcpServers: { shop } }));
      return printed(LARKSPUR, ["lock", "--check", "--config", config], { status });
    };
    await checkAgainst(shopServer(), 0);
    const report = await checkAgainst(shopServer("changed"), 1);
    for (const pinned of ["Look at the stock", "Orders an item.", "Greets a guest.", "A shelf."])
      expect(report).toContain(pinned);
  },
);

describe.for(releasesWith("exercise-hints.jsonl"))("the exercises of %s", (release) => {
  const read = (path) => readFileSync(fixture(release, path), "utf8");

  test("go on from the last hint that was shown", async () => {
    const env = { LARKSPUR_HOME: dirname(copyOf(release, "exercise-hints.jsonl")) };
    const { stdout, stderr } = await larkspur(["exercise", "hint", "placeholder-key"], { env });
    expect([stdout.match(/^Hint \d+/gm), stderr]).toEqual([["Hint 1", "Hint 2"], ""]);
  });

  test("go on in the folder that was started", async () => {
    const course = scratchFolder({ "unfinished/.larkspur.json": read("exercise-marker.json") });
    const home = scratchFolder({
      "exercise-progress.jsonl": read("exercise-progress.jsonl"),
      "exercise-folders.jsonl": read("exercise-folders.jsonl").replaceAll("/tmp/larkspur-course", course),
    });
    const { stdout, stderr } = await larkspur(["exercise", "next"], { env: { LARKSPUR_HOME: home } });
    expect([stdout, stderr]).toEqual([expect.stringContaining(join(course, "unfinished")), ""]);
  });
});

test.for(releasesWith("history-v1.txt"))(
  "the up arrow recalls the lines that were typed in %s", { tags: "slow" },
  async (release, context) => {
    const env = { LARKSPUR_HOME: dirname(copyOf(release, "history-v1.txt")) };
    const terminal = openTerminal(context, [...mailServer().config, "--model", "manual"], env);
    await terminal.waitFor(/you>$/);
    for (const line of ["Goodbye", "Grüße, мир"]) {
      terminal.press("Up");
      await expect.poll(() => terminal.screen()).toContain(`you> ${line}`);
    }
  },
);
