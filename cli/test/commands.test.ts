import { readFileSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { deadOrigin } from "@larkspur/testing/loopback";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { larkspur as spawnLarkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { serveOpenMeteo } from "@larkspur/testing/weather";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";

describe("call", () => {
  test("follows the schema for key=value, and takes JSON as it is", async () => {
    const cwd = scratchFolder();
    await larkspur(["call", "notes --dir .", "write", "title=123", "body=true"], { cwd });
    expect(readFileSync(join(cwd, "123.md"), "utf8")).toBe("true");

    const typed = await larkspur(
      ["call", "notes --dir .", "search", "query=123", "limit=1", "--json"],
      { cwd },
    );
    const json = await larkspur(
      ["call", "notes --dir .", "search", '{"query": "123", "limit": 1}', "--json"],
      { cwd },
    );
    expect(JSON.parse(typed.stdout).structuredContent.notes).toMatchObject([{ title: "123" }]);
    expect(json).toEqual(typed);
  });

  test("prints the lesson's sentence for air quality", async () => {
    const { stdout, status } = await spawnLarkspur([
      "call",
      "weather --provider sample",
      "get_air_quality",
      "location=San Francisco",
    ]);
    expect(stdout).toMatch(/^AQI is 42 \(Good\) in San Francisco\. PM2\.5 is 8 ug\/m3\./);
    expect(status).toBe(0);
  });

  test("a tool's error and a JSON-RPC error are both status 1", async () => {
    const failed = await larkspur(["call", "notes", "delete", "title=Nope", "--json"]);
    expect([failed.status, JSON.parse(failed.stdout).isError]).toEqual([1, true]);

    const unknown = await larkspur(["call", "notes", "remove", "--json"]);
    expect([unknown.status, JSON.parse(unknown.stdout).error.code]).toEqual([1, -32602]);
    expect(unknown.stderr).toContain("search, read, write, delete");
  });

  test("a bundled server's warning is shown, and a model's key is kept from every server", async () => {
    const env = {
      OPENWEATHERMAP_API_KEY: "{{KEY}}",
      OPEN_METEO_URL: await deadOrigin(),
      OPENAI_API_KEY: "sk-1",
    };
    const weather = await spawnLarkspur(["call", "weather", "get_weather", "location=Rome"], {
      env,
    });
    expect(weather.stderr).toMatch(/placeholder/);

    const config = configFile({ odd: { ...oddServer(), env: { OWN: "1" } } });
    const seen = JSON.parse(
      (await spawnLarkspur(["call", "odd", "env", "--config", config], { env })).stdout,
    );
    expect(Object.keys(seen.env).sort()).toEqual(["HOME", "OWN", "PATH"]);
  });
});

test.for(["file://delivery_log", "file://delivery_log/"])(
  "read %s gives one block with nine orders",
  async (uri) => {
    const { contents } = JSON.parse(
      (await larkspur(["read", "delivery-log", uri, "--json"])).stdout,
    );
    expect(contents).toMatchObject([{ uri: "file://delivery_log/", mimeType: "text/plain" }]);
    expect(JSON.parse(contents[0].text)).toHaveLength(9);
  },
);

test("prompt gives one user message", async () => {
  const { stdout } = await larkspur([
    "prompt",
    "weather",
    "compare_weather_prompt",
    "New York",
    "location_b=Rome",
    "--json",
  ]);
  expect(JSON.parse(stdout).messages).toMatchObject([
    { role: "user", content: { text: expect.stringContaining('"New York" and "Rome"') } },
  ]);
});

test("in a config, larkspur is this installation and paths start at the config's folder", async () => {
  const mcpServers = { mine: { command: "larkspur", args: ["serve", "notes", "--dir", "vault"] } };
  const folder = scratchFolder({
    ".cursor/mcp.json": JSON.stringify({ mcpServers }),
    "vault/Plan.md": "Ship it",
  });
  const { stdout } = await larkspur([
    "call",
    "mine",
    "read",
    "title=Plan",
    "--config",
    join(folder, ".cursor/mcp.json"),
  ]);
  expect(stdout).toBe("Ship it\n");
});

test("handbook index builds the file that --index serves", async () => {
  const cwd = scratchFolder({ "docs/pets.md": "# Pets\nDogs are welcome on Fridays." });
  const search = () =>
    spawnLarkspur(["call", "handbook --index i.db", "search_handbook", "query=dogs"], { cwd });

  expect((await search()).stderr).toContain("index not loaded");
  expect(
    (await spawnLarkspur(["handbook", "index", "docs", "--index", "i.db"], { cwd })).stdout,
  ).toContain("1 read");
  expect((await search()).stdout).toContain("Dogs are welcome on Fridays.");
});

test.for([
  [["serve", "wether"], 2, "is no bundled server (weather, delivery-log"],
  [["serve", "wether", "--provider", "sample"], 2, "is no bundled server (weather, delivery-log"],
  [["serve", "node", "server.js"], 2, "Put a server's own arguments in quotes"],
  [["serve", "node server.js", "--tokens", "t.json"], 2, "need --http PORT"],
  [["serve", "notes", "--folder", "x"], 2, "unknown option '--folder'"],
  [["call", "wether", "x"], 2, "no bundled server (weather, delivery-log"],
  [["call", "weather --provider moon", "x"], 2, "Allowed choices are open-meteo"],
  [["call", "notes", "search", "hello"], 2, "The keys are: query, limit, mode"],
  [["call", "notes", "search", "{query"], 2, "not a JSON object"],
  [["prompt", "weather", "compare_weather_prompt", "Rome"], 2, "<location_a> <location_b>"],
  [["call", "notes"], 2, "missing required argument"],
  [
    ["--server", "notes --dri x"],
    2,
    /^(?!.*unknown option.*unknown option).*larkspur: error: unknown option '--dri'/s,
  ],
  [["--context-tokens", "many"], 2, "such as 8192"],
  [["chta"], 2, "There is no command chta"],
  [["--approve", "some"], 2, "ask, all, none"],
  [["--model", "gpt"], 2, "openai:NAME, anthropic:NAME"],
  [["--config", "missing.json"], 2, "Can't read missing.json: it does not exist"],
  [["call", "no-such-program --flag", "x"], 3, 'the command "no-such-program" was not found'],
])("larkspur %j exits with %i", async ([args, status, message]) => {
  expect(await spawnLarkspur(args)).toEqual({
    status,
    stdout: "",
    stderr:
      typeof message === "string"
        ? expect.stringContaining(message)
        : expect.stringMatching(message),
  });
});

test("a URL at which nothing listens is status 3", async () => {
  const { status, stderr } = await larkspur(["call", `${await deadOrigin()}/mcp`, "x"]);
  expect([status, stderr]).toEqual([3, expect.stringContaining("ECONNREFUSED")]);
});

// A CommonJS package that is imported late has only a default export in a bundle, unlike in Node.
test("the built servers load what they import late", async () => {
  const line = "Заказ #1: доставлен получателю в Москву сегодня вечером";
  const cwd = scratchFolder({ "log.txt": iconv.encode(line, "windows-1251") });
  const read = await spawnLarkspur(["read", "delivery-log --file log.txt", "file://delivery_log"], {
    cwd,
  });
  expect(read.stdout).toBe(`["${line}"]\n`);

  const { env } = await serveOpenMeteo();
  const weather = await spawnLarkspur(["call", "weather", "get_weather", "location=Portland, ME"], {
    env,
  });
  expect(weather.stdout).toContain("Portland, Maine");
});
