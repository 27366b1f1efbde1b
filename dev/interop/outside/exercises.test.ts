import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

const COURSE = join(import.meta.dirname, "../../../exercises/course");

function check(id: string, cwd: string) {
  const python = process.env.LARKSPUR_TEST_PYTHON;
  expect(python, "dev/interop/outside/run installs the SDK and sets this").toBeDefined();
  return larkspur(["exercise", "check", id, "--server", `"${python}" server.py`], { cwd });
}

test.for([
  ["errors-as-data", "01-errors-as-data"],
  ["mode-and-limit", "11-mode-and-limit"],
])("%s passes with a solution on the Python SDK", async ([id, folder]) => {
  const { status, stdout } = await check(id, join(COURSE, folder, "python"));
  expect(stdout).toMatch(/^([1-9]) of \1 checks passed/m);
  expect(status).toBe(0);
});

test("a Python tool that takes one model is told that its arguments are nested", async () => {
  const server = `
from typing import Literal
from mcp.server.mcpserver import MCPServer
from pydantic import BaseModel, Field

class SearchArgs(BaseModel):
    query: str
    mode: Literal["title", "body", "both"] = "both"
    limit: int = Field(10, ge=1, le=100)

server = MCPServer("notes")

@server.tool()
def search(args: SearchArgs) -> list[str]:
    return []

server.run()
`;
  const { status, stdout } = await check("mode-and-limit", scratchFolder({ "server.py": server }));
  expect(stdout).toMatch(/hint +The arguments are nested in one object, "args"/);
  expect(stdout).not.toContain("Literal");
  expect(status).toBe(1);
});

test("a Python server must find its log from its own file, not by a typed path", async () => {
  const log = readFileSync(join(COURSE, "06-resource-anywhere/starter/delivery_log.txt"));
  const cwd = scratchFolder({ "delivery_log.txt": log });
  const checkWith = (folder: string) => {
    const server = `
import json, os
from pathlib import Path
from mcp.server.mcpserver import MCPServer

server = MCPServer("delivery-log")

@server.resource("file://delivery_log/", mime_type="text/plain")
def log() -> str:
    text = (${folder} / os.environ.get("DELIVERY_LOG", "delivery_log.txt")).read_text()
    return json.dumps([line.strip() for line in text.splitlines() if line.strip()])

server.run()
`;
    writeFileSync(join(cwd, "server.py"), server);
    return check("resource-anywhere", cwd);
  };

  expect(await checkWith("Path(__file__).parent")).toMatchObject({ status: 0 });
  expect(await checkWith(`Path(${JSON.stringify(cwd)})`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("✗ It reads its own log from another folder"),
  });
});

test("grade installs a package that the starter declares, and a path that the kit leaves out", async () => {
  const read = (path: string) => readFileSync(join(COURSE, "12-delete-error", path), "utf8");
  const withLine = (line: string) => `${line}\n${read("solution/server.ts")}`;
  const cwd = scratchFolder({
    "mine/README.md": "# Mine",
    "mine/checks.ts": read("checks.ts"),
    "mine/starter/server.ts": read("starter/server.ts"),
    "mine/starter/package.json": '{ "dependencies": { "ms": "2.1.3" } }',
    "ann/server.ts": withLine('import ms from "ms"; ms("1s");'),
    "bo/server.ts": withLine('import * as mini from "zod/mini"; mini.string();'),
  });
  const args = ["exercise", "grade", "mine", "ann", "bo", "--from", "mine"];
  const npm = Object.entries(process.env).filter(([name]) =>
    /^npm_config_|_proxy$|_CA_/i.test(name),
  );
  const { stdout } = await larkspur(args, { cwd, env: Object.fromEntries(npm) });
  expect(stdout).toContain("2 of 2 passed");
});
