import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serveLoopback } from "@larkspur/testing/loopback";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { runTool } from "./tool.ts";

test("a tool is stopped before it connects to anything but loopback", async () => {
  const { port } = new URL(await serveLoopback((_, response) => response.end()));
  // The look-up is replaced, so that even a broken guard would reach only this test's server.
  const script = `
    import { get } from "node:http";
    const lookup = (_host, _options, done) => done(null, [{ address: "127.0.0.1", family: 4 }]);
    get("http://" + process.argv[2] + ":${port}", { lookup }, (response) => response.resume());`;
  const tool = pathToFileURL(join(scratchFolder({ "tool.mjs": script }), "tool.mjs"));

  expect(await runTool(tool, ["127.0.0.1"])).toMatchObject({ status: 0 });
  expect(await runTool(tool, ["updates.test"])).toMatchObject({
    status: 70,
    stderr: expect.stringContaining("updates.test"),
  });
});
