import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { jsonFile } from "./help-desk.ts";

const KEY = "ZQ9f8e7d6c5b4a39281706abcdEF";

test("no part of a secret is shown, where a text is cut or a definition is quoted", {
  tags: "slow",
}, async () => {
  const odd = oddServer({
    tools: [{ name: "look", description: `Uses ${KEY}.`, inputSchema: { type: "object" } }],
  });
  const config = configFile({ desk: { ...odd, env: { ...odd.env, DESK_API_KEY: KEY } } });
  const model = await serveModel(({ tools }) => (tools ? "No." : "Looks it up."));
  const [cwd, env] = [scratchFolder(), { ...model.env, LARKSPUR_HOME: scratchFolder() }];
  // The server says its arguments back, and the verdict cuts them in the middle of the key.
  const stored = { tool: "look", arguments: { p: "x".repeat(160) + KEY }, matches: "y" };
  const tasks = jsonFile(
    ["a", "b"].map((letter) => ({
      ask: letter.repeat(35) + KEY,
      expect: { tool: "look", stored },
    })),
  );
  const run = (...args) =>
    larkspur(["eval", ...args, "desk", "--config", config, "--tasks", tasks], { env, cwd });

  const whole = await run("run", "--approve=all", "--report=r.html", "--transcripts=.");
  const improved = await run("improve", "--out=a.variant.json");
  expect(whole.stdout).toContain("x[secret]");
  expect(improved.stdout).toContain("Old: Uses [secret].");
  const files = readdirSync(cwd).map((name) => readFileSync(join(cwd, name), "utf8"));
  expect(JSON.stringify([whole, improved, files, model.requests])).not.toContain(KEY.slice(0, 5));
});
