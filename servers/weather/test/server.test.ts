import { spawn } from "node:child_process";
import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { fileURLToPath } from "node:url";
import { requestByHand } from "@larkspur/testing/by-hand";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { deadOrigin, serveLoopback } from "@larkspur/testing/loopback";
import { builtServer } from "@larkspur/testing/program";
import { serveOpenMeteo, serveOpenWeatherMap, WEATHER_KEY } from "@larkspur/testing/weather";
import { expect, onTestFinished, test } from "vitest";

const MAIN = builtServer("weather");
const TOOLS = ["get_weather", "get_forecast", "get_air_quality"];
const IN_PARIS = { name: "get_weather", arguments: { location: "Paris" } };

test.for(["legacy", "modern"] as const)(
  "the whole surface, over the %s handshake",
  async (protocol) => {
    const { env, requests } = await serveOpenMeteo();
    const { client, stderr } = await connectTo(MAIN, { env, protocol, args: ["--read-only"] });

    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(TOOLS);
    for (const tool of tools) {
      expect(tool).toMatchObject({
        annotations: { readOnlyHint: true },
        outputSchema: { type: "object" },
      });
      expect(tool.inputSchema.required ?? []).toEqual([]);
      for (const argument of Object.values(tool.inputSchema.properties ?? {})) {
        expect(argument).toHaveProperty("description");
      }
    }
    expect(requests).toEqual([]);

    const call = (name: string, args: Record<string, unknown>) =>
      client.callTool({ name, arguments: args });
    const weather = await call("get_weather", { location: "Paris, Texas" });
    expect(weather.structuredContent).toMatchObject({ temperature: 31, units: "metric" });
    expect(textOf(weather)).toBe(
      "Weather in Paris, Texas, United States: light rain.\n" +
        "Temperature 31°C, feels like 29°C, humidity 60%, wind 5 m/s.\n" +
        "Weather data by Open-Meteo.com. Places from GeoNames.",
    );

    const forecast = await call("get_forecast", {
      location: "",
      latitude: 0,
      longitude: 0,
      days: 16,
    });
    expect(forecast.structuredContent).toHaveProperty("days.15.temperature_max", null);
    expect(textOf(forecast)).toContain("high unknown");

    const air = await call("get_air_quality", { location: "Portland, ME", latitude: null });
    expect(air.structuredContent).toMatchObject({
      aqi: 53,
      place: "Portland, Maine, United States",
    });

    const asked = requests.length;
    for (const bad of [
      { latitude: 91 },
      { days: 17 },
      { units: "kelvin" },
      { location: "a".repeat(201) },
    ]) {
      const result = await call("get_forecast", { location: "Paris", ...bad });
      expect(result.isError).toBe(true);
      expect(textOf(result)).toContain(Object.keys(bad)[0]);
    }
    expect(requests).toHaveLength(asked);

    const name = "compare_weather_prompt";
    expect((await client.listPrompts()).prompts).toMatchObject([
      {
        name,
        arguments: [
          { name: "location_a", required: true },
          { name: "location_b", required: true },
        ],
      },
    ]);
    const prompt = await client.getPrompt({
      name,
      arguments: { location_a: "New York", location_b: "São Paulo" },
    });
    expect(prompt.messages).toMatchObject([
      { role: "user", content: { text: expect.stringContaining('"New York" and "São Paulo"') } },
    ]);
    await expect(client.getPrompt({ name, arguments: { location_a: "Oslo" } })).rejects.toThrow(
      "location_b",
    );
    expect(stderr()).toBe("");
  },
);

test("the sample provider gives the air quality in a sentence, and then its label", async () => {
  const { client } = await connectTo(MAIN, { args: ["--provider", "sample"] });
  const air = await client.callTool({
    name: "get_air_quality",
    arguments: { location: "San Francisco" },
  });
  expect(textOf(air).split("\n").slice(0, 2)).toEqual([
    "AQI is 42 (Good) in San Francisco. PM2.5 is 8 ug/m3.",
    "Sample data: fixed figures for working offline, not real weather.",
  ]);
});

test("OpenWeatherMap with a placeholder for a key starts and warns, and each call is an error", async () => {
  const { env, requests } = await serveOpenWeatherMap();
  const { client, stderr } = await connectTo(MAIN, {
    args: ["--provider", "openweathermap"],
    env: { ...env, OPENWEATHERMAP_API_KEY: "{{OPENWEATHERMAP_API_KEY}}" },
  });
  for (const name of TOOLS) {
    const result = await client.callTool({ ...IN_PARIS, name });
    expect(result.isError).toBe(true);
    expect(textOf(result)).toMatch(/needs an API key.*Set OPENWEATHERMAP_API_KEY/);
  }
  expect(requests).toEqual([]);
  await expect.poll(stderr).toContain("placeholder");
});

test("each way that a service fails has its own error, and none shows the key", async () => {
  const json = { "content-type": "application/json" };
  const failures: [RegExp, (response: ServerResponse) => void][] = [
    [
      /key was rejected/,
      (response) =>
        response.writeHead(401, json).end(JSON.stringify({ message: response.req.url })),
    ],
    [/Unknown place/, (response) => response.end("[]")],
    [/rate limit/, (response) => response.writeHead(429, { "retry-after": "60" }).end()],
    [/is unavailable/, (response) => response.writeHead(501).end()],
    [/can't be read/, (response) => response.end("<html>Sign in to the Wi-Fi")],
    [/did not answer within 2 s/, (response) => response.write("[")],
  ];
  let answer: (response: ServerResponse) => void;
  const origin = await serveLoopback((_, response) => answer(response));
  const { client, stderr } = await connectTo(MAIN, {
    args: ["--timeout", "2"],
    env: { OPENWEATHERMAP_URL: origin, OPENWEATHERMAP_API_KEY: WEATHER_KEY },
  });

  for (const [expected, failure] of failures) {
    answer = failure;
    const result = await client.callTool(IN_PARIS);
    expect(result.isError).toBe(true);
    expect(failures.map(([text]) => text).filter((text) => text.test(textOf(result)))).toEqual([
      expected,
    ]);
    expect(JSON.stringify(result) + stderr()).not.toContain(WEATHER_KEY);
  }
});

test("an unreachable service is an error, never sample weather", async () => {
  const { client } = await connectTo(MAIN, { env: { OPEN_METEO_URL: await deadOrigin() } });
  const result = await client.callTool(IN_PARIS);
  expect(result.isError).toBe(true);
  expect(textOf(result)).toMatch(
    /^Open-Meteo can't be reached \(ECONNREFUSED\)\. Check the network/,
  );
});

async function silentService() {
  const seen = { opened: 0, closed: 0 };
  const OPEN_METEO_URL = await serveLoopback((_, response) => {
    seen.opened++;
    response.on("close", () => seen.closed++);
  });
  return { env: { OPEN_METEO_URL }, args: ["--timeout", "600"], seen };
}

test("cancelling a call hangs up on the service", async () => {
  const { seen, ...launch } = await silentService();
  const { client } = await connectTo(MAIN, launch);
  for (const [i, name] of TOOLS.entries()) {
    const caller = new AbortController();
    const call = client.callTool({ ...IN_PARIS, name }, { signal: caller.signal }).catch(() => {});
    await expect.poll(() => seen.opened).toBe(i + 1);
    caller.abort();
    await call;
    await expect.poll(() => seen.closed).toBe(i + 1);
  }
});

test("it exits when stdin closes, even in the middle of a call", async () => {
  const { env, args, seen } = await silentService();
  const child = spawn(process.execPath, [fileURLToPath(MAIN), ...args], { env });
  onTestFinished(() => void child.kill());
  requestByHand(child.stdin, "tools/call", IN_PARIS);
  await expect.poll(() => seen.opened).toBe(1);
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});
