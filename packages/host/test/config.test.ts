import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { unicodeForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, test } from "vitest";
import { readConfig } from "../src/config/config.ts";
import { redacted, redactor } from "../src/secrets.ts";

async function load(path, content, options = {}, files = {}) {
  const text =
    typeof content === "string" || Buffer.isBuffer(content)
      ? content
      : JSON.stringify(content, null, 2);
  const folder = scratchFolder({ [path]: text, ...files });
  const config = await readConfig(join(folder, path), { env: {}, ...options });
  expect(readFileSync(join(folder, path))).toEqual(Buffer.from(text));
  return { folder, ...config, transports: config.entries.map(({ transport }) => transport) };
}

const one = (entry, env = {}) => load("c.json", { mcpServers: { s: entry } }, { env });

describe("each host's dialect", () => {
  test("Claude Desktop, among unrelated settings", async () => {
    const config = {
      globalShortcut: "",
      mcpServers: {
        a: { command: "node", args: ["a.js", 8080], env: { DEBUG: true, NONE: null } },
      },
    };
    const { transports, folder } = await load("claude_desktop_config.json", config);
    expect(transports).toEqual([
      {
        type: "stdio",
        command: "node",
        args: ["a.js", "8080"],
        env: { DEBUG: "true" },
        cwd: folder,
      },
    ]);
  });

  test("Claude Code", async () => {
    const entry = {
      type: "http",
      url: "${BASE:-http://localhost:1}/mcp",
      headers: { Authorization: "Bearer ${TOKEN}" },
      timeout: 5000,
    };
    expect((await one(entry, { TOKEN: "t" })).entries).toMatchObject([
      {
        timeout: 5000,
        transport: {
          type: "http",
          url: "http://localhost:1/mcp",
          headers: { Authorization: "Bearer t" },
        },
      },
    ]);
  });

  test("VS Code, whose inputs are asked for once", async () => {
    const text = `{
      // Keys stay out of this file.
      "inputs": [{ "id": "api-key", "type": "promptString", "password": true }, { "id": "region", "default": "eu" },],
      "servers": {
        "a": {
          "command": "node", "envFile": "\${workspaceFolder}/.env",
          "args": ["\${userHome}\${/}a", "\${env:MODE}", "\${input:region}", "\${input:api-key}"],
          "env": { "KEY": "\${input:api-key}", "BOTH": "entry" },
        },
      },
    }`;
    const asked = [];
    const ask = async ({ id }) => (asked.push(id) && id === "api-key" ? "typed-value" : "");
    const { entries, folder } = await load(
      ".vscode/mcp.json",
      text,
      { env: { MODE: "dev" }, ask },
      { ".env": "SAVED=1\nBOTH=file" },
    );

    expect(entries[0].transport).toMatchObject({
      cwd: folder,
      args: [join(homedir(), "a"), "dev", "eu", "typed-value"],
    });
    expect(entries[0].transport.env).toEqual({ SAVED: "1", BOTH: "entry", KEY: "typed-value" });
    expect(asked).toEqual(["api-key", "region"]);
    expect(redactor(entries)("typed-value in eu")).toBe("[secret] in eu");
  });

  test("Cursor", async () => {
    const { transports } = await load(".cursor/mcp.json", {
      mcpServers: { a: { url: "http://localhost:1/sse" }, b: { command: "npx -y thing" } },
    });
    expect(transports).toMatchObject([{ type: "url" }, { command: "npx", args: ["-y", "thing"] }]);
  });

  test("Gemini CLI", async () => {
    const mcpServers = {
      a: { httpUrl: "http://localhost:1/mcp", includeTools: ["x"], excludeTools: ["y"] },
      b: {
        command: "python",
        args: ["--key=$KEY", "pa$KEY", "echo $x $1"],
        cwd: "tools",
        env: { KEY: "$REAL" },
      },
    };
    const { entries, folder } = await load(
      "settings.json",
      { theme: "dark", mcpServers },
      { env: { REAL: "${v}" } },
    );
    expect(entries).toMatchObject([
      { includeTools: ["x"], excludeTools: ["y"], transport: { type: "http" } },
      {
        transport: {
          args: ["--key=${v}", "pa$KEY", "echo $x $1"],
          cwd: join(folder, "tools"),
          env: { KEY: "${v}" },
        },
      },
    ]);
  });

  test.for([
    [{ type: "streamable-http", url: "http://localhost:1/" }, "http"],
    [{ type: "streamableHttp", url: "http://localhost:1/" }, "http"],
    [{ transport: "streamable_http", url: "http://localhost:1/" }, "http"],
    [{ type: "sse", url: "http://localhost:1/" }, "sse"],
    [{ serverUrl: "http://localhost:1/" }, "url"],
  ])("%j", async ([entry, type]) => {
    expect((await one(entry)).transports).toEqual([
      { type, url: "http://localhost:1/", headers: {} },
    ]);
  });

  test("a disabled entry is off and never a problem, unless it is asked for", async () => {
    const config = {
      mcpServers: {
        a: { command: "a", disabled: true },
        b: { command: "${NOPE}", enabled: false },
      },
    };
    expect(await load("c.json", config)).toMatchObject({
      entries: [
        { name: "a", disabled: true },
        { name: "b", disabled: true },
      ],
      problems: [],
    });
    expect(await load("c.json", config, { select: ["a"] })).toMatchObject({
      entries: [{ name: "a", disabled: false }],
    });
  });
});

test.for(
  unicodeForms(
    '{\n\t"mcpServers": {\n\t\t// Café\n\t\t"é": {"command": "café"},\n\t\t"x": 1\n\t}\n}\n',
  ),
)("a config saved with %s", async ([, bytes]) => {
  const { entries, problems } = await load("c.json", bytes);
  expect(entries).toMatchObject([{ name: "é", transport: { command: "café" } }]);
  expect(problems[0].message).toContain("c.json:5:");
});

test.for([
  [{ command: "a", args: "b" }, /c\.json:5: the server "bad" can't be used: args: expected a list/],
  [{ command: "a", env: { K: "${UNSET}" } }, /c\.json:6: .*env\.K: the variable UNSET is not set/],
  [{ command: "a", args: ["$UNSET"] }, /c\.json:6: .*args\.0: the variable UNSET is not set/],
  [{ command: "a", args: ["${input:my-key}"] }, /Set LARKSPUR_INPUT_MY_KEY/],
  [{ command: "a", envFile: "none.env" }, /c\.json:5: .*none\.env: it does not exist/],
  [{ comand: "a" }, /c\.json:3: .*needs a "command" or a "url"/],
  [{ type: "ws", url: "ws://localhost" }, /expected "stdio", "http" or "sse"/],
  [
    { url: "localhost:1?key=hunter22" },
    /url: expected a URL that begins with http:\/\/ or https:\/\/\.$/,
  ],
  [
    { url: "http://localhost:1", headers: { A: "hunter22\nB: c" } },
    /headers\.A: it holds a character that a header can't, such as a line break\.$/,
  ],
])("the entry %j is reported, and the rest load", async ([bad, message]) => {
  const { entries, problems } = await load("c.json", {
    mcpServers: { bad, good: { command: "a" } },
  });
  expect(problems).toEqual([{ name: "bad", message: expect.stringMatching(message) }]);
  expect(entries).toMatchObject([{ name: "good" }]);
});

test.for([
  ['{"mcpServers": {\n"a": {}\n"b": {}}}', /c\.json:3: .*comma expected/],
  ['{"mcpServers":\n{“a”: {}}}', /c\.json:2: .*straight double quotes/],
  ['{"mcpServers": {"a": {"command": "C:\\Users\\x"}}}', /each backslash twice/],
  ['{"mcpservers": {}}', /needs an "mcpServers" or a "servers" object/],
])("the file %j is refused with its cause", async ([text, message]) => {
  await expect(load("c.json", text)).rejects.toThrow(message);
});

describe("secrets", () => {
  test.for([
    { command: "a", env: { GITHUB_TOKEN: "hunter22" } },
    { command: "a", env: { apiKey: "hunter22" } },
    { command: "a", env: { DATABASE_URL: "postgres://me:hunter22@localhost/db" } },
    { command: "a", args: ["--api-key", "hunter22"] },
    { command: "a", args: ["--header", "Authorization: Bearer hunter22"] },
    { command: "a", args: ["${MY_SECRET}"] },
    { url: "http://localhost:1/?token=hunter22" },
    { url: "http://localhost:1/", headers: { Authorization: "Bearer hunter22" } },
  ])("are found in %j", async (entry) => {
    const { entries } = await one(entry, { MY_SECRET: "hunter22" });
    expect(redacted({ hunter22: ["it is hunter22."] }, redactor(entries))).toEqual({
      "[secret]": ["it is [secret]."],
    });
  });

  test("ordinary settings are not secrets", async () => {
    const env = {
      ROOT: "/home/me/docs",
      LOG_LEVEL: "warning",
      KEY_FILE: "/etc/key.pem",
      MAX_TOKENS: "100000",
      AUTHOR: "Somebody",
    };
    const args = ["server-filesystem-v2", "--dir", "projects"];
    const text = [...Object.values(env), ...args].join(" ");
    expect(redactor((await one({ command: "a", args, env })).entries)(text)).toBe(text);
  });
});

test.for([
  ["PGPASSWORD", "Hunter-pg", "Hunter-pg", true],
  ["DB", "Server=x;User Id=a;Password=Hunter2two;", "Hunter2two", true],
  ["HEADERS", '{"Authorization": "Bearer ntn_abc"}', "ntn_abc", true],
  ["JIRA_PROJECT_KEY", "PLATFORM", "PLATFORM", false],
  ["MODEL", "text-embedding-3-small", "text-embedding-3-small", false],
  ["BUCKET", "company-reports-2026", "company-reports-2026", false],
  ["POSTGRES_PASSWORD", "postgres", "postgres", false],
])("%s=%s hides %s: %s", ([name, value, part, hidden]) => {
  const transport = { type: "stdio", command: "x", args: [], env: { [name]: value } };
  expect(redactor([{ name: "s", transport }])(part)).toBe(hidden ? "[secret]" : part);
});

test("Gemini's paths start at the project, a repeated name is reported, and a disabled entry stays", async () => {
  const root = scratchFolder({
    ".gemini/settings.json": `{"mcpServers": {
      "a": {"command": "x", "cwd": "srv"}, "b": {"command": "x"}, "b": {"command": "y"},
      "c": {"command": "\${UNSET}", "disabled": true}}}`,
  });
  expect(await readConfig(join(root, ".gemini/settings.json"), { env: {} })).toMatchObject({
    entries: [
      { transport: { cwd: join(root, "srv") } },
      { name: "c", disabled: true, problem: expect.stringContaining("UNSET is not set") },
    ],
    problems: [{ name: "b", message: expect.stringContaining("two entries") }],
  });
});
