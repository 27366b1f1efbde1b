// Routing between the real reference servers.
// @module-tag slow
import { spawnSync } from "node:child_process";
import { filesystemServer, toolNames } from "@larkspur/testing/chat";
import { chat } from "@larkspur/testing/in-process";
import { serveLoopback } from "@larkspur/testing/loopback";
import { serveModel } from "@larkspur/testing/model";
import { configFile } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

test("two filesystem servers route correctly by default, and last-wins sends a call to the wrong one", async () => {
  const work = filesystemServer(scratchFolder({ "plan.txt": "Ship on Friday." }));
  const home = filesystemServer(scratchFolder());
  const read = async (servers, tool, args = []) => {
    const model = await serveModel([{ calls: [[tool, { path: "plan.txt" }]] }]);
    const { results } = await chat(
      ["--config", configFile(servers), "--approve", "all", ...args],
      ["Go"],
      model.env,
    );
    const names = toolNames(model.requests[0]);
    return [results[0], names.length, new Set(names).size];
  };

  const lastWins = ["--collisions", "last-wins"];
  expect(await read({ work, home }, "work__read_text_file")).toEqual(["Ship on Friday.", 28, 28]);
  expect(await read({ work, home }, "read_text_file", lastWins)).toEqual([
    expect.stringMatching(/^Error: ENOENT/),
    28,
    14,
  ]);
  expect(await read({ home, work }, "read_text_file", lastWins)).toEqual([
    "Ship on Friday.",
    28,
    14,
  ]);
});

test("the fetch server reads a page", async ({ skip }) => {
  skip(spawnSync("mcp-server-fetch", ["--help"]).status !== 0, "needs mcp-server-fetch on PATH");
  const origin = await serveLoopback((request, response) =>
    response
      .writeHead(200, { "content-type": "text/plain" })
      .end(request.url === "/hours" ? "Open until six." : ""),
  );
  const model = await serveModel([{ calls: [["fetch", { url: `${origin}/hours` }]] }]);
  // By default it reads only public addresses, and this page is the test's own.
  const args = ["--allow-private-ips"];
  const config = configFile({ fetch: { command: "mcp-server-fetch", args, timeout: 30_000 } });

  expect((await chat(["--config", config, "--approve", "all"], ["Go"], model.env)).results).toEqual(
    [expect.stringContaining("Open until six.")],
  );
});
