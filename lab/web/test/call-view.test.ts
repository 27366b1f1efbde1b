// The lab's Call view, in Chromium.
// @module-tag slow
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { TODO } from "@larkspur/testing/todo";
import { expect, test } from "vitest";
import { visit } from "./visit.ts";

const object = (properties, required = []) => ({ type: "object", properties, required });
const string = { type: "string" };

async function calling(context, tools, more = {}) {
  const { log, seen } = oddLog();
  const config = configFile({ odd: oddServer({ tools, log }), ...more });
  const opened = await visit(context, ["--config", config], { at: "view=call" });
  return { ...opened, seen, sent: () => seen("tools/call").map(({ params }) => params.arguments) };
}

test("a call is sent once, never with a required text left empty by mistake, and is kept", async (context) => {
  const inputSchema = object({ path: string, content: string }, ["path", "content"]);
  const { page, button, field, shows, sent } = await calling(context, [
    { name: "append", inputSchema },
    "other",
  ]);
  await field("path").fill("{{1.a}}.txt");
  await field("path").press("Enter");
  await shows("content needs a value");
  expect(await field("content").evaluate((own) => own === document.activeElement)).toBe(true);

  await field("Send it empty").check();
  await button("Send").dblclick({ delay: 100 });
  await shows("odd ran append");
  await field("Request").selectOption("other");
  await page.reload();
  await shows("odd ran append");
  await button("Repeat").dblclick({ delay: 100 });
  await expect.poll(() => page.locator(".history .good").count()).toBe(2);
  expect(sent()).toEqual(Array(2).fill({ path: "{{1.a}}.txt", content: "" }));

  await field("Request").selectOption("append");
  await field("path").fill("");
  await button("Send").click();
  await shows("Nothing was sent");
  expect(await page.locator("main").innerText()).not.toContain("odd ran append");
});

test("a key that bounces or is held sends once, and a URL's missing tool opens no other", async (context) => {
  const { page, button, field, shows, sent } = await calling(context, [
    { name: "append", inputSchema: object({ line: string }) },
  ]);
  await field("line").fill("a");
  await field("line").evaluate(({ form }) => [form.requestSubmit(), form.requestSubmit()]);
  await shows("odd ran append");
  await field("line").fill("b");
  await field("line").press("Enter");
  await expect.poll(() => page.locator(".history .good").count()).toBe(2);
  await button("Repeat").focus();
  for (let held = 0; held < 5; held++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await expect.poll(() => page.locator(".history .good").count()).toBe(3);
  expect(sent().map(({ line }) => line)).toEqual(["a", "b", "b"]);
  expect(await page.locator(":focus").innerText()).toBe("Repeat");

  await page.goto(`${page.url()}&request=tool+gone`);
  await shows("The tool gone is not offered here");
  expect(await button("Send").count()).toBe(0);
});

test("nested objects, lists and unions have fields, B's arguments too, and digits stay", async (context) => {
  const entities = {
    type: "array",
    items: object({ name: string, facts: { type: "array", items: string } }, ["name", "facts"]),
  };
  const properties = { entities, id: { type: ["string", "number"] } };
  const newer = oddServer({
    tools: [{ name: "create", inputSchema: object({ ...properties, dry: { type: "boolean" } }) }],
  });
  const { button, field, shows, sent, expectSound } = await calling(
    context,
    [{ name: "create", inputSchema: object(properties, ["entities"]) }],
    { newer },
  );
  await button("Add to entities").click();
  await field("name").fill("Ann");
  await button("Add to facts").click();
  await field("facts 1").fill("Likes tea");
  await field("The kind of id").selectOption("number");
  await field("id").fill("9007199254740993");
  await field("Server B").selectOption("newer");
  await field("dry").selectOption("true");
  await button("Send to both").click();
  await shows("They answer alike");
  await shows('"id":9007199254740993');
  expect(sent()).toMatchObject([{ entities: [{ name: "Ann", facts: ["Likes tea"] }], dry: true }]);
  await expectSound();
});

test("a slow call shows progress and can be cancelled, while others run with their own messages", async (context) => {
  const { page, button, field, shows, seen } = await calling(context, ["slow", "tick", "become"]);
  const send = async (tool, args) => {
    await field("Request").selectOption(tool);
    await button("Raw JSON").click();
    await field("Arguments, sent unchecked").fill(JSON.stringify(args));
    await button("Send").click();
  };
  await send("slow", { steps: 3000, pause: 20 });
  await shows("slow: Churning");
  await send("tick", {});
  await shows("2 wire messages");
  await button("Cancel").click();
  await expect.poll(() => seen("notifications/cancelled")).toHaveLength(1);
  await expect
    .poll(() => page.locator(".history .tag").allInnerTexts())
    .toEqual(["success", "cancelled"]);

  await send("become", { tools: ["fresh"] });
  await expect.poll(() => field("Request").locator("option").allInnerTexts()).toEqual(["fresh"]);
});

test("images and audio are shown, all of a long text can be had, and a huge paste is refused", async (context) => {
  const { page, button, field, shows, expectSound } = await calling(context, ["reply", "large"]);
  const text = "I ❤️ 👨‍👩‍👧 می‌خواهم";
  const data = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";
  const content = [
    { type: "image", mimeType: "image/gif", data },
    { type: "audio", mimeType: "audio/wav", data },
    { type: "text", text },
  ];
  const raw = field("Arguments, sent unchecked");
  await button("Raw JSON").click();
  await raw.fill(JSON.stringify({ content }));
  await button("Send").click();
  await expect.poll(() => page.locator("main img").evaluate((image) => image.naturalWidth)).toBe(1);
  expect(await page.locator("main audio").count()).toBe(1);
  await page.getByRole("region", { name: "odd" }).getByRole("button", { name: "Copy" }).click();
  expect(await page.evaluate("navigator.clipboard.readText()")).toContain(text);
  await expectSound();

  await field("Request").selectOption("large");
  await button("Raw JSON").click();
  await raw.fill('{"bytes": 1000000}');
  await button("Send").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button("Download").click()]);
  expect(readFileSync(await download.path(), "utf8")).toHaveLength(1_000_000);

  await page.evaluate("navigator.clipboard.writeText('x'.repeat(5e6))");
  await raw.press("Control+V");
  await shows("Nothing was pasted");
  expect(await raw.inputValue()).toBe('{"bytes": 1000000}');
});

test("a write to one variant is noted and can be reset, and a template completes", async (context) => {
  const { page, button, field, shows } = await visit(context, [], {
    at: "view=call&ids=notes&request=tool+write",
  });
  await field("title").fill("Hello there");
  await field("body").fill("hello");
  await button("Send").click();
  await shows("success write");
  await button("notes:protocol-errors").click();
  await shows("Their data may differ");
  await shows("wrong on purpose");
  await button("Reset both").click();
  await expect.poll(() => page.locator("main").innerText()).not.toContain("Their data may differ");
  await field("Request").selectOption("delete");
  await button("Send to both").click();
  await shows("our chat's own choice");

  await field("Server A").selectOption("delivery-log");
  await field("Request").selectOption({ label: "delivery://orders/{id}" });
  await field("id").fill("1058");
  await button("10583").click();
  await button("Send").click();
  await shows("success delivery://orders/{id}");

  await field("Server A").selectOption("weather-sample");
  await field("Request").selectOption("compare_weather_prompt");
  for (const name of ["location_a", "location_b"]) await field(name).fill("Rome");
  await button("Send").click();
  await shows("The user's message");
});

test("Start live runs the reference server", async (context) => {
  const { button, field, shows } = await visit(context, [], {
    at: "view=call&ids=filesystem&request=tool+read_text_file",
  });
  await shows("Only a live server can be called");
  await button("Start live filesystem").click();
  await shows("live A reference server");
  await field("path").fill("plan.txt");
  await field("path").press("Enter");
  await shows("Ship on Friday.");
});

test("side by side, it lists what was passed over, and says when neither answer could be compared", async (context) => {
  const todo = { command: process.execPath, args: [TODO] };
  const odd = oddServer({ tools: ["die"] });
  const config = configFile({ first: todo, second: todo, third: odd, fourth: odd });
  const { page, button, field, shows, expectSound } = await visit(context, ["--config", config], {
    at: "view=call",
  });
  const answer = page.getByRole("region", { name: "Answer" });

  await field("Server B").selectOption({ label: "second" });
  await button("Send to both").waitFor();
  await field("title").fill("Buy tea");
  await button("Send to both").click();
  await shows("They answer alike.", answer);
  await answer.getByText(/^It passed over \d+ values$/).click();
  await shows('structuredContent.id: a UUID that a write made up (A: "', answer);
  await shows("structuredContent.created: a time that follows the clock", answer);
  await expectSound();

  await field("Server A").selectOption({ label: "third" });
  await field("Server B").selectOption({ label: "fourth" });
  await shows("It takes no arguments.");
  await button("Send to both").click();
  await shows("They could not be compared. Neither side answered.", answer);
  expect(await answer.innerText()).not.toMatch(/They differ|They answer alike|passed over/);
  await expectSound();
});

test("what a form shows is what it sends, on any server and after its schema changes", async (context) => {
  const deploy = (...stages) => ({
    name: "deploy",
    inputSchema: object({
      stage: { enum: stages },
      hosts: { type: "array", items: string },
      copies: { type: "integer", maximum: 5 },
    }),
  });
  const toolsFile = join(scratchFolder(), "tools.json");
  writeFileSync(toolsFile, JSON.stringify([deploy("test", "staging"), "other"]));
  const { page, button, field, shows } = await calling(context, [deploy("production")], {
    second: oddServer({ name: "second", toolsFile }),
  });
  const alerts = () => page.getByText(/Nothing was sent|must be/).count();

  await field("stage").selectOption("production");
  await field("Server A").selectOption({ label: "second" });
  await field("stage").getByText("staging").waitFor({ state: "attached" });
  for (const [index, host] of ["a", "b", "c"].entries()) {
    await button("Add to hosts").click();
    await field(`hosts ${index + 1}`).fill(host);
  }
  await button("Remove hosts 1").dblclick({ delay: 100 });
  await button("Send").click();
  await shows('second ran deploy with {"hosts":["b","c"]}');

  await field("stage").selectOption("staging");
  await button("Leave out hosts").click();
  writeFileSync(toolsFile, JSON.stringify([deploy("test", "canary"), "other"]));
  await page.reload();
  await field("stage").getByText("canary").waitFor({ state: "attached" });
  await button("Send").click();
  await shows("second ran deploy with {}");

  for (const mend of [
    () => field("copies").fill("2"),
    () => field("Request").selectOption("other"),
  ]) {
    await field("copies").fill("6");
    await button("Send").click();
    await expect.poll(alerts).toBe(2);
    await mend();
    await expect.poll(alerts).toBe(0);
  }
  await field("Request").selectOption("deploy");
  await button("Raw JSON").click();
  expect(JSON.parse(await field("Arguments, sent unchecked").inputValue())).toEqual({ copies: 6 });
});

test("null, allOf and open objects have fields, and raw numbers reach the server as typed", async (context) => {
  const assign = {
    ...object(
      {
        owner: { anyOf: [string, { type: "null" }] },
        place: { allOf: [{ $ref: "#/$defs/Place" }] },
      },
      ["owner", "place"],
    ),
    $defs: { Place: object({ city: string }, ["city"]) },
  };
  const { command, args } = oddServer({
    tools: [
      { name: "assign", inputSchema: assign },
      { name: "count", inputSchema: { type: "object", additionalProperties: { type: "integer" } } },
    ],
  });
  // The server's input is copied to a file, since the server's own parser would round the numbers.
  const input = join(scratchFolder(), "input");
  const tapped = { command: "sh", args: ["-c", 'tee "$0" | "$@"', input, command, ...args] };
  const { page, button, field, shows, expectSound } = await visit(
    context,
    ["--config", configFile({ tapped })],
    { at: "view=call" },
  );
  await field("Send null").check();
  await field("city").fill("Oslo");
  await button("Send").click();
  await shows('ran assign with {"owner":null,"place":{"city":"Oslo"}}');

  await field("Request").selectOption("count");
  await button("Add to entries").click();
  await field("name").fill("apples");
  await field("value").fill("3");
  await button("Send").click();
  await shows('ran count with {"apples":3}');
  await expectSound();

  const typed = '{"a":9007199254740993.0,"b":[1e400,1.0,-0,1E-400,0.10000000000000000001]}';
  await button("Raw JSON").click();
  await field("Arguments, sent unchecked").fill(typed);
  await button("Send").click();
  await shows('ran count with {"a":');
  await shows(typed);
  await button("Repeat").click();
  await expect.poll(() => readFileSync(input, "utf8").split(typed)).toHaveLength(3);
  await expect.poll(() => page.locator(".history .good").count()).toBe(4);
  await page.getByText("2 wire messages").click();
  await shows('"a": 9007199254740993.0');
});

test("on a phone, a pair's progress, Cancel and answers come into view, and B is not sent", async (context) => {
  const long = "x".repeat(60);
  const { log, seen } = oddLog();
  const { page, button, field, shows, expectSound } = await calling(
    context,
    ["slow", "reply", long],
    {
      [long]: oddServer({ tools: ["slow"], log }),
    },
  );
  const answer = page.getByRole("region", { name: "Answer" });
  const isInView = (part) =>
    part.evaluate((own) => {
      const { top, bottom } = own.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    });
  await page.setViewportSize({ width: 390, height: 800 });
  await field("Server B").selectOption({ label: long });
  await shows("A has 3 tools against 1 in B.");
  await button("Raw JSON").click();
  await field("Arguments, sent unchecked").fill('{"steps": 2, "pause": 0, "thenHang": true}');
  await button("Send to both").click();
  await shows("slow: Churning 2/2", answer);
  expect(await isInView(answer.getByRole("button", { name: "Cancel" }))).toBe(true);

  await button("Cancel").click();
  await shows("Cancelled. The servers were not compared.", answer);
  await shows("may have had", page.getByRole("region", { name: "A: odd" }));
  await shows("not sent", page.getByRole("region", { name: `B: ${long}` }));
  expect(await isInView(page.getByRole("region", { name: "A: odd" }))).toBe(true);
  expect(await answer.innerText()).not.toContain("They differ");
  expect(seen("tools/call")).toEqual([]);

  const resource = { uri: "file:///q3%20report", mimeType: "application/pdf", blob: "JVBERv8A" };
  await field("Request").selectOption("reply");
  await button("Raw JSON").click();
  await field("Arguments, sent unchecked").fill(
    JSON.stringify({ content: [{ type: "resource", resource }] }),
  );
  await button("Send to both").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button("Download q3_report.pdf").first().click(),
  ]);
  expect(download.suggestedFilename()).toBe("q3_report.pdf");
  expect(readFileSync(await download.path(), "base64")).toBe(resource.blob);

  await field("Request").selectOption(long);
  await button("Send to both").click();
  await shows(`odd ran ${long}`);
  await expectSound();
});
