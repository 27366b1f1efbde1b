import { serveModel } from "@larkspur/testing/model";
import { expect, onTestFinished, test, vi } from "vitest";
import { barChart } from "../src/course/chart.ts";
import { fenced, jsonText, tableText } from "../src/course/markdown.ts";
import { chatModel } from "../src/course/model.ts";

test("a server's text stays text in a table, a fence and a chart", () => {
  expect(tableText([{ said: "<b>a|b</b>\n[x](y) $1 $2" }]).split("\n")[2]).toBe(
    "| &lt;b>a\\|b&lt;/b><br>\\[x\\](y) <span>&#36;</span>1 <span>&#36;</span>2 |",
  );
  expect(fenced("```\n# out")).toBe("````text\n```\n# out\n````");
  const svg = barChart("<script>", [["a&b", 0]])[Symbol.for("Jupyter.display")]()["image/svg+xml"];
  expect(svg).not.toMatch(/<script|a&b|NaN/);
});

test("wrapped JSON is the same JSON", () => {
  const value = { long: "x".repeat(200), list: [{ a: "y".repeat(99) }, null], none: undefined };
  expect(JSON.parse(jsonText(value))).toEqual(value);
});

test("a script can be replayed, and says so when it has no reply", async () => {
  const model = chatModel("script", { Hello: [(last) => `${last}!`] });
  expect((await model.invoke("Hello")).text).toBe("Hello!");
  expect((await model.invoke("Hello")).text).toBe("Hello!");
  expect((await model.invoke("Goodbye")).text).toContain("The script has no reply");
});

test("a wrong MODEL names the right ones", () => {
  expect(() => chatModel("gpt", {})).toThrow('"openai:NAME" or "ollama:NAME"');
});

test("a key reaches neither an error nor Ollama", async () => {
  const { env } = await serveModel();
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("OPENAI_BASE_URL", env.OPENAI_BASE_URL);
  vi.stubEnv("OLLAMA_HOST", env.OPENAI_BASE_URL);
  vi.stubEnv("OPENAI_API_KEY", "sk-wrong-secret");
  const error = await chatModel("openai:m", {})
    .invoke("Hi")
    .catch((thrown) => thrown);
  expect(error.message).toContain("rejected the key");
  expect(error.stack).not.toContain("secret");

  // The stand-in accepts its own key, so a refusal shows that this one was not sent.
  vi.stubEnv("OPENAI_API_KEY", env.OPENAI_API_KEY);
  await expect(chatModel("ollama:m", {}).invoke("Hi")).rejects.toThrow("wants a sign-in");
});
