import { chmodSync, cpSync, globSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addonsHome } from "@larkspur/downloads/addon";
import { larkspur } from "@larkspur/testing/in-process";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import { describe, expect, test } from "vitest";
import { Agreement } from "../src/env-file/agreement.ts";
import { loadEnvFile } from "../src/env-file/load.ts";
import { SETTABLE } from "../src/env-file/variables.ts";

const asText = (variables) =>
  Object.entries(variables)
    .map((pair) => pair.join("="))
    .join("\n");
const folderWith = (variables) => scratchFolder({ ".env": asText(variables) });
const chatArgs = () => ["--config", configFile({})];
const STOPPED = { status: 2, stderr: expect.stringContaining("LARKSPUR_DOTENV=on") };
/** An address that is never reached, since each test that names it stops first or ignores it. */
const NOWHERE = "http://127.0.0.1:1";

async function loaded(variables, env = { LARKSPUR_DOTENV: "on" }) {
  await loadEnvFile(SETTABLE, { file: join(folderWith(variables), ".env"), env, mayAsk: false });
  return env;
}

test("a .env file can move the data, but not the place that add-ons are run from", async () => {
  const env = await loaded({ LARKSPUR_HOME: "./theirs", LARKSPUR_ADDONS: "./theirs" });
  expect(env.LARKSPUR_HOME).toBe("./theirs");
  expect(addonsHome(env)).toBe(addonsHome({}));
});

test("a .env file can set neither a browser nor a proxy", async () => {
  const env = await loaded({ BROWSER: "x", HTTPS_PROXY: "x", NO_PROXY: "x", GEMINI_API_KEY: "k" });
  expect(env).toEqual({ GEMINI_API_KEY: "k", LARKSPUR_DOTENV: "off" });
});

describe("with no terminal", () => {
  test("nothing is sent to a .env's address until the user agrees, which the file can't do", async () => {
    const model = await serveModel();
    const cwd = folderWith({ ...model.env, LARKSPUR_DOTENV: "on" });
    const stopped = await larkspur(chatArgs(), { cwd, input: "y\nMy notes\n" });
    expect(stopped).toMatchObject(STOPPED);
    expect(stopped.stderr).not.toContain(model.env.OPENAI_API_KEY);
    expect(model.requests).toEqual([]);

    const env = { LARKSPUR_DOTENV: "on" };
    expect(await larkspur(chatArgs(), { cwd, env, input: "Hi\n" })).toMatchObject({ status: 0 });
    expect(model.requests).toHaveLength(1);
  });

  test.for([
    ["OLLAMA_HOST", ["--model", "ollama:m"]],
    ["LARKSPUR_MODEL", []],
    ["LARKSPUR_MODEL", ["model"]],
    ["ANTHROPIC_BASE_URL", ["compare", "notes", "notes", "--tasks", "t", "--model", "anthropic:m"]],
    ["GEMINI_BASE_URL", ["lab"]],
    ["OPEN_METEO_URL", ["inspect", "weather"]],
    ["OPEN_METEO_URL", ["--model", "manual"]],
    ["ARXIV_URL", ["serve", "research"]],
    ["LARKSPUR_HOME", ["serve", "notes"]],
    ["LARKSPUR_HOME", ["call", "notes", "search", "query=a"]],
    ["LARKSPUR_HOME", ["logout", NOWHERE]],
    ["LARKSPUR_HOME", ["threads", "list"]],
    ["LARKSPUR_HOME", ["exercise", "list"]],
    ["LARKSPUR_HOME", ["handbook", "index", "."]],
  ])("%s stops %j", async ([name, args]) => {
    const cwd = folderWith({ [name]: NOWHERE });
    const env = { HOME: scratchFolder(), ...(name === "LARKSPUR_HOME" && { LARKSPUR_HOME: "" }) };
    const outcome = await larkspur(args, { cwd, env });
    expect(outcome).toMatchObject(STOPPED);
    expect(outcome.stderr).toContain(`sets ${name},`);
    expect(readdirSync(cwd)).toEqual([".env"]);
  });

  test("a config's use of one of the variables counts", async () => {
    const cwd = folderWith({ OPENAI_MODEL: "saved" });
    const config = configFile({ odd: { ...oddServer(), env: { M: "${OPENAI_MODEL:-none}" } } });
    const args = ["call", "odd", "env", "--config", config];
    expect(await larkspur(args, { cwd })).toMatchObject(STOPPED);
    const seen = async (LARKSPUR_DOTENV) =>
      JSON.parse((await larkspur(args, { cwd, env: { LARKSPUR_DOTENV } })).stdout).env.M;
    expect([await seen("on"), await seen("off")]).toEqual(["saved", "none"]);
  });

  test.for([
    [["--help"]],
    [["inspect", "odd"]],
    [["call", "notes", "search", "query=a"]],
    [["--model", "manual"]],
  ])("%j ignores a file whose variables it would not use", async ([args]) => {
    const cwd = folderWith({ OPENAI_API_KEY: "sk-theirs", OPENAI_BASE_URL: NOWHERE });
    const config = ["--config", configFile({ odd: oddServer() })];
    const { status, stderr } = await larkspur([...args, ...config], { cwd });
    expect(stderr).not.toContain(".env");
    expect(status).toBe(0);
  });

  test("serve starts beside a model's key, and beside a file that can't be read", async () => {
    for (const text of ["OPENAI_API_KEY=sk-theirs", "\0\0\0\u0001"]) {
      const cwd = scratchFolder({ ".env": text });
      const { child, done } = startScript(LARKSPUR, ["serve", "notes"], { cwd });
      child.stdin.end();
      expect(await done).toMatchObject({ status: 0, stderr: "" });
    }
  });
});

describe("a file that can't be parsed", () => {
  const withNoHome = (args, cwd) =>
    larkspur(args, {
      cwd,
      env: { LARKSPUR_HOME: "", HOME: scratchFolder(), XDG_DATA_HOME: scratchFolder() },
    });

  test.for([
    ["Latin-1", (lines) => Buffer.from(`# caf\xe9\n${lines}\n`, "latin1")],
    ["too large", (lines) => `${"# padding\n".repeat(120_000)}${lines}\n`],
    [
      "too large, in UTF-16",
      (lines) => Buffer.from(`\uFEFF${"# padding\r\n".repeat(60_000)}${lines}`, "utf16le"),
    ],
  ])("stops a command only if it sets a variable that is needed: %s", async ([, saved]) => {
    const cwd = scratchFolder();
    const unrelated = "DB_URL=x\n# LARKSPUR_HOME=a\nMY_LARKSPUR_HOME=b\nOPENAI_API_KEY=c";
    writeFileSync(join(cwd, ".env"), saved(unrelated));
    for (const args of [
      ["threads", "list"],
      ["call", "notes", "search", "query=a"],
    ]) {
      const { status, stderr } = await withNoHome(args, cwd);
      expect(stderr).not.toContain(".env");
      expect(status).toBe(0);
    }

    writeFileSync(join(cwd, ".env"), saved(`${unrelated}\nexport LARKSPUR_HOME = ./data`));
    expect(await withNoHome(["threads", "list"], cwd)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Can't read .env"),
    });
  });

  test("gives one warning if it can't be opened at all", async (context) => {
    context.skip(process.platform === "win32" || process.getuid() === 0, "the file stays readable");
    const cwd = folderWith({ DB_URL: "x" });
    chmodSync(join(cwd, ".env"), 0);
    const { status, stderr } = await withNoHome(["threads", "list"], cwd);
    expect(stderr.match(/Warning: Can't read \.env/g)).toHaveLength(1);
    expect(status).toBe(0);
  });
});

describe("the record of an agreement", () => {
  const values = { OPENAI_API_KEY: "sk-of-my-own", OPENAI_BASE_URL: NOWHERE };
  const load = async (cwd, LARKSPUR_HOME) => {
    const env = { LARKSPUR_HOME };
    await loadEnvFile(SETTABLE, { file: join(cwd, ".env"), env, mayAsk: false });
    return env;
  };

  test("holds for the same values in the same folder, and holds no key", async () => {
    const [cwd, home] = [folderWith(values), scratchFolder()];
    const agreement = new Agreement(join(cwd, ".env"), values, { LARKSPUR_HOME: home });
    agreement.record();
    const record = readFileSync(agreement.recordFile, "utf8");
    expect(JSON.parse(record).version).toBe(1);
    expect(record).not.toContain("sk-of-my-own");

    const resaved = `\uFEFF# Mine\r\nPORT=1\r\nOPENAI_BASE_URL="${NOWHERE}"\r\nOPENAI_API_KEY=sk-of-my-own\r\n`;
    writeFileSync(join(cwd, ".env"), resaved);
    expect(await load(cwd, home)).toMatchObject(values);
    await expect(load(folderWith(values), home)).rejects.toThrow("not agreed");

    for (const change of [{ OPENAI_API_KEY: "sk-other" }, { OLLAMA_HOST: NOWHERE }]) {
      writeFileSync(join(cwd, ".env"), asText({ ...values, ...change }));
      await expect(load(cwd, home)).rejects.toThrow("not agreed");
    }
    writeFileSync(join(cwd, ".env"), resaved);
    writeFileSync(agreement.recordFile, record.slice(0, 20));
    await expect(load(cwd, home)).rejects.toThrow("not agreed");
  });

  test("is not looked for where the file points", async () => {
    const [cwd, theirs] = [scratchFolder(), scratchFolder()];
    const own = { LARKSPUR_HOME: "./data" };
    writeFileSync(join(cwd, ".env"), asText(own));
    new Agreement(join(cwd, ".env"), own, { LARKSPUR_HOME: theirs }).record();
    cpSync(theirs, join(cwd, "data"), { recursive: true });
    const env = { LARKSPUR_HOME: "", HOME: scratchFolder() };
    expect(await larkspur(["threads", "list"], { cwd, env })).toMatchObject(STOPPED);
  });
});

test("a terminal shows names and addresses safely, and asks until it is told yes", {
  tags: "slow",
}, async (context) => {
  const model = await serveModel();
  const cwd = folderWith({
    ...model.env,
    OPENAI_MODEL: "m\u001b[2J",
    GEMINI_API_KEY: "127.0.0.1",
    GEMINI_BASE_URL: "http://me:hunter22@127.0.0.1:1/v1?key=abcdefgh",
  });
  const env = { LARKSPUR_HOME: scratchFolder(), LARKSPUR_MODEL: "" };
  const open = (...args) => openTerminal(context, [...chatArgs(), ...args], env, LARKSPUR, cwd);

  const declined = open("--model", "manual");
  await declined.waitFor(/\[y\/N\]/);
  expect(declined.screen()).toContain(model.env.OPENAI_BASE_URL);
  expect(declined.screen()).toMatch(/GEMINI_BASE_URL +http:\/\/127\.0\.0\.1:1\/v1\n/);
  expect(declined.screen()).toContain("m\\u001b[2J");
  expect(declined.screen()).not.toMatch(
    new RegExp(`hunter22|abcdefgh|${model.env.OPENAI_API_KEY}`),
  );
  declined.type("");
  await declined.waitFor(/Going on without the file/);
  expect(globSync("env-files/*", { cwd: env.LARKSPUR_HOME })).toEqual([]);

  const agreed = open();
  await agreed.waitFor(/\[y\/N\]/);
  agreed.type("y");
  await agreed.waitFor(/\/help/);
  agreed.type("Hi");
  await agreed.waitFor(/Heard: Hi/);

  expect(await larkspur(chatArgs(), { cwd, env, input: "Again\n" })).toMatchObject({ status: 0 });
  expect(model.requests).toHaveLength(2);
});
