import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { builtServer } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { serveJson, serveOpenWeatherMap, WEATHER_KEY } from "@larkspur/testing/weather";
import { expect, test } from "vitest";

const MAIN = builtServer("weather");
const LESSON = ["--variant", "errors-as-data"];
const V1 = ["--variant", "sdk-v1"];
const IN_LONDON = { name: "get_weather", arguments: { location: "London" } };
const PROMPT = {
  name: "compare_weather_prompt",
  arguments: { location_a: "London", location_b: "Paris" },
};
const NOT_CONFIGURED = '{"error": "OpenWeatherMap API key is not configured on the server."}';

test.for([
  ["", NOT_CONFIGURED, 0, "legacy"],
  ["YOUR_OPENWEATHERMAP_API_KEY", NOT_CONFIGURED, 0, "modern"],
  [
    "{{OPENWEATHERMAP_API_KEY}}",
    '{"error": "Authentication failed. Check the API key."}',
    1,
    "modern",
  ],
] as const)(
  "errors-as-data calls the key %j a success, where the default fails",
  async ([key, text, sent, protocol]) => {
    const service = await serveOpenWeatherMap();
    const env = { ...service.env, OPENWEATHERMAP_API_KEY: key };
    const [careless, usual] = await Promise.all([
      connectTo(MAIN, { args: LESSON, env, protocol }),
      connectTo(MAIN, { args: ["--provider", "openweathermap"], env, protocol }),
    ]);

    expect(await usual.client.callTool(IN_LONDON)).toMatchObject({ isError: true });
    expect(service.requests).toEqual([]);

    expect(await careless.client.callTool(IN_LONDON)).toMatchObject({
      isError: false,
      content: [{ type: "text", text }],
    });
    expect(service.requests.map((url) => url.searchParams.get("appid"))).toEqual(
      Array(sent).fill(key),
    );
  },
);

test("app gives get_forecast a view, and the same answer as the default", async () => {
  const args = ["--provider", "sample"];
  const [{ client: app }, { client: usual }] = await Promise.all([
    connectTo(MAIN, { args: [...args, "--variant", "app"] }),
    connectTo(MAIN, { args }),
  ]);
  const call = { name: "get_forecast", arguments: { location: "London" } };
  expect(await app.callTool(call)).toEqual(await usual.callTool(call));
  expect(JSON.stringify(await usual.listTools())).not.toContain("_meta");

  const { _meta } = (await app.listTools()).tools.find(({ name }) => name === call.name);
  expect((await app.readResource({ uri: _meta.ui.resourceUri })).contents).toMatchObject([
    { mimeType: "text/html;profile=mcp-app", text: expect.stringMatching(/^<!doctype html>/) },
  ]);
});

test("errors-as-data has one tool, untyped, and its prompt", async () => {
  const { client } = await connectTo(MAIN, { args: LESSON, ...(await serveOpenWeatherMap()) });
  const { tools } = await client.listTools();
  expect(tools).toMatchObject([{ name: "get_weather" }]);
  expect(tools[0]).not.toHaveProperty("outputSchema");

  const weather = await client.callTool(IN_LONDON);
  expect(weather).not.toHaveProperty("structuredContent");
  expect(JSON.parse(textOf(weather))).toMatchObject({ condition: "light rain", humidity: 60 });

  const lost = await client.callTool({ ...IN_LONDON, arguments: { location: "Atlantis" } });
  expect(lost.isError).toBe(false);
  expect(JSON.parse(textOf(lost)).error).toContain('Unknown place: "Atlantis"');
  expect((await client.getPrompt(PROMPT)).messages).toMatchObject([{ role: "user" }]);
});

test("errors-as-data keeps the key out of an error that repeats it", async () => {
  const { origin } = await serveJson((url) => [400, { message: `Bad request: ${url.search}` }]);
  const env = { OPENWEATHERMAP_URL: origin, OPENWEATHERMAP_API_KEY: WEATHER_KEY };
  const { client, stderr } = await connectTo(MAIN, { args: LESSON, env });
  const text = textOf(await client.callTool(IN_LONDON));
  expect(text).toContain("appid=[key]");
  expect(text + stderr()).not.toContain(WEATHER_KEY);
});

test("sdk-v1 answers as the default does, but only after initialize", async () => {
  const sample = ["--provider", "sample"];
  const [v1, usual] = await Promise.all([
    connectTo(MAIN, { args: [...V1, ...sample] }),
    connectTo(MAIN, { args: sample }),
  ]);

  const { tools } = await usual.client.listTools();
  expect((await v1.client.listTools()).tools).toMatchObject(
    tools.map(({ name, description, annotations, inputSchema, outputSchema }) => ({
      name,
      description,
      annotations,
      inputSchema: { properties: inputSchema.properties },
      outputSchema: { required: outputSchema.required },
    })),
  );
  for (const { name } of tools) {
    for (const location of ["London", "Atlantis"]) {
      const call = { name, arguments: { location } };
      const result = await v1.client.callTool(call);
      expect(result).toEqual(await usual.client.callTool(call));
      expect(result.isError ?? false).toBe(location === "Atlantis");
    }
  }
  expect(await v1.client.listPrompts()).toEqual(await usual.client.listPrompts());
  expect(await v1.client.getPrompt(PROMPT)).toEqual(await usual.client.getPrompt(PROMPT));

  await expect(connectTo(MAIN, { args: [...V1, ...sample], protocol: "modern" })).rejects.toThrow();
});

test("only sdk-v1 loads the first SDK", async () => {
  const folder = scratchFolder({
    "forbid.mjs": `(await import("node:module")).registerHooks({
      resolve(name, context, next) {
        if (name.startsWith("@modelcontextprotocol/sdk")) throw new Error("loaded the first SDK");
        return next(name, context);
      },
    });`,
  });
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(folder, "forbid.mjs"))}` };
  // A bundle has no imports left to forbid.
  const source = new URL("../src/main.ts", import.meta.url);
  const { client } = await connectTo(source, { args: ["--provider", "sample"], env });
  expect(textOf(await client.callTool(IN_LONDON))).toContain("London");
  await expect(connectTo(source, { args: V1, env })).rejects.toThrow("loaded the first SDK");
});
