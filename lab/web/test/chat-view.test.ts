// The lab's Chat view, in Chromium.
// @module-tag slow
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chat } from "@larkspur/testing/chat";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { builtServer } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { chatting } from "./chatting.ts";
import { visit } from "./visit.ts";

const WRITE = { title: "Plan", body: "Ship it" };

test("a learner plays the model, sees each step, reloads at a question, and goes on in a terminal", async (context) => {
  const { page, button, field, shows, say, lit, env, expectSound } = await chatting(context, [], {
    at: "with=notes",
  });
  await say("Note my plan");
  await lit("agent");
  await field("The model's move").selectOption("write");
  for (const [name, value] of Object.entries(WRITE)) await field(name).fill(value);
  await button("Make the call").click();
  await shows("Allow notes to run write?");
  await lit("approve");
  await page.reload();
  await expectSound();
  await button("Always in this thread").dblclick();
  await field("Reply").fill("search is **done** <img src=x> ![x](http://127.0.0.2/x.png)");
  await button("Reply as the model").click();
  await shows("Written by manual");
  expect([
    await page.locator(".log strong").innerText(),
    await page.locator(".log img").count(),
  ]).toEqual(["done", 0]);

  const steps = page.getByRole("list", { name: "Steps" });
  expect(await steps.locator("summary code").allInnerTexts()).toEqual([
    "route",
    "choose_tools",
    "agent",
    "validate",
    "approve",
    "tools",
    "agent",
  ]);
  await steps.getByText("agent", { exact: true }).first().click();
  await shows("The request to the model: 4 tools");
  await steps.getByText("tools", { exact: true }).click();
  await steps.getByText("2 wire messages").click();
  await shows('"method": "tools/call"');
  await expectSound();

  // What was allowed on scratch data is asked again on the real notes.
  const model = await serveModel([{ calls: [["write", WRITE]] }, "Refused."]);
  const { results } = await chat(["--server", "notes", "--thread", "t"], ["Again"], {
    ...env,
    ...model.env,
  });
  expect([model.requests[0].messages[1].content, results]).toEqual([
    "Note my plan",
    [expect.stringContaining("needs approval")],
  ]);
  await shows("Refused.");
});

test("a question outlives the lab, and its call runs once", async (context) => {
  const { log, seen } = oddLog();
  const model = await serveModel([{ calls: [["send", {}]] }, "Sent."]);
  const args = ["--config", configFile({ mail: oddServer({ log, tools: ["send"] }) })];
  const first = await chatting(context, args, { env: model.env });
  await first.say("Go");
  await first.shows("Allow mail to run send?");
  first.lab.child.kill();
  await first.lab.done;

  const second = await chatting(context, args, { env: first.env });
  await second.button("Once").click();
  await second.shows("Sent.");
  expect(seen("tools/call")).toHaveLength(1);
});

test("a call that was left waiting on scratch data does not run on real data", async (context) => {
  const model = await serveModel([{ calls: [["write", WRITE]] }, "Refused."]);
  const first = await chatting(context, [], { env: model.env, at: "with=notes" });
  await first.say("Go");
  await first.shows("It acts on scratch data");
  first.lab.child.kill();
  await first.lab.done;

  const second = await chatting(
    context,
    ["--config", configFile({ notes: oddServer({ tools: ["write"] }) })],
    { env: first.env, at: "with=config-1" },
  );
  await second.button("Once").click();
  await second.shows("made on scratch data, and notes is now on real data");
  await second.shows("Refused.");
});

test("Servers knows of a chat's processes, a silent one is left behind, and Off ends a waiting turn", async (context) => {
  const { log, seen } = oddLog();
  const model = await serveModel([{ calls: [["send", {}]] }]);
  const config = configFile({
    mail: oddServer({ log, tools: ["send"] }),
    broken: oddServer({ exitWith: 3 }),
    slow: { ...oddServer({ silent: true }), timeout: 500_000 },
  });
  const { page, lab, button, shows, say } = await chatting(context, ["--config", config], {
    env: model.env,
  });
  await say("Go");
  await shows("It acts on your real data");
  await shows("slow is still starting");
  const states = async () =>
    (await lab.ask("status")).statuses.slice(0, 3).map(({ state }) => state);
  await expect.poll(states).toEqual(["live", "failed", "starting"]);

  await page.getByText("Servers: mail").click();
  await page.getByRole("checkbox", { name: "mail" }).click();
  await expect.poll(() => button("Once").count()).toBe(0);
  await expect.poll(() => seen("end").length).toBe(seen("start").length);
  expect(seen("tools/call")).toEqual([]);
});

test("a line that was not taken comes back, commands work the page's controls, and images show", async (context) => {
  const data = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";
  const config = configFile({ odd: oddServer(), other: oddServer({ tools: ["x"] }) });
  const { page, button, field, shows, say } = await chatting(context, ["--config", config], {
    at: "model=anthropic:",
  });
  await say("Draw it");
  await shows("names no model");
  await expect.poll(() => field("Message").inputValue()).toBe("Draw it");
  await say("/model manual");
  await say("/servers off other");
  await shows("Servers: odd\n");

  await say("Draw it");
  await field("The model's move").selectOption("reply");
  await button("Raw JSON").click();
  await field("Arguments, sent unchecked").fill(
    JSON.stringify({ content: [{ type: "image", mimeType: "image/gif", data }] }),
  );
  await button("Make the call").click();
  await button("Once").click();
  await expect.poll(() => page.locator(".log img").count()).toBe(1);
  await field("Reply").fill("Q&amp;A [**here**][1]\n\n[1]: https://example.com/");
  await button("Reply as the model").click();
  await shows("Written by manual");
  expect([
    await page.locator(".markdown").last().innerText(),
    await page.locator(".log img").count(),
    await page.locator(":focus").getAttribute("data-start"),
  ]).toEqual(["Q&A here", 1, "true"]);

  await button("Side by side").click();
  await page.getByRole("button", { name: / beside / }).click();
  await field("Server A").selectOption("odd");
  await field("Server B").selectOption("other");
  await shows("Servers: odd beside other");
});

test("a server's question is a form, and Stop ends a call at the server", async (context) => {
  const { log, seen } = oddLog();
  const requestedSchema = {
    type: "object",
    properties: {
      seats: { type: "integer", minimum: 1 },
      mail: { type: "string", format: "email" },
    },
    required: ["seats"],
  };
  const model = await serveModel([
    {
      calls: [
        ["elicit", { message: "How many?", requestedSchema }],
        ["hang", {}],
      ],
    },
  ]);
  const { page, button, field, shows, say, lit } = await chatting(
    context,
    ["--config", configFile({ odd: oddServer({ log }) })],
    { env: model.env },
  );
  await say("Go");
  await button("Once").click();
  await shows("odd asks: How many?");
  await field("seats").fill("4");
  await field("mail").fill("ann");
  await button("Answer").click();
  await shows("must match format");
  await field("mail").fill("");
  await button("Answer").click();
  await page.locator(".log .call summary", { hasText: "of JSON" }).click();
  await shows('"content":{"seats":4}');
  await button("Once").click();
  await lit("tools");
  await expect.poll(() => seen("tools/call")).toHaveLength(2);
  await button("Stop").click();
  await shows("the user cancelled this call");
  await expect.poll(() => seen("notifications/cancelled")).toHaveLength(1);
});

test("the pickers send a prompt and a resource", async (context) => {
  const model = await serveModel();
  const { button, field, shows } = await chatting(context, [], {
    env: model.env,
    at: "with=weather-sample,delivery-log",
  });
  await button("/prompt").click();
  await field("location_a").fill('The "Big" Apple');
  await field("location_b").fill("O'Fallon");
  await button("Use the prompt").click();
  await shows("tokens in");
  expect(model.requests[0].messages[1].content).toMatch(/The "Big" Apple.*O'Fallon/s);

  await button("/resource").click();
  await field("Which resource").selectOption({ label: "delivery-log: delivery://orders/{id}" });
  await field("id").fill("10583");
  await button("Use the resource").click();
  await field("Task").fill("Is it late?");
  await button("Go on").click();
  await shows("Heard: CONTEXT from delivery://orders/10583");
});

test("a change of an attached note is shown between turns, and told to the model", async (context) => {
  const model = await serveModel(() => "Noted.");
  const dir = scratchFolder({ "Todo.md": "Pack." });
  const args = [fileURLToPath(builtServer("notes")), "--dir", dir];
  const config = configFile({ vault: { command: process.execPath, args } });
  const { say, shows } = await chatting(context, ["--config", config], { env: model.env });
  await say("/resource note:///Todo Look");
  await shows("tokens in");
  writeFileSync(join(dir, "Todo.md"), "Nothing is left.");
  await shows("note:///Todo has changed");
  await say("And now?");
  await expect.poll(() => model.requests[1]?.messages[0].content).toContain("note:///Todo changed");
});

test("side by side, one message goes to both, and the first step that differs is marked", async (context) => {
  const model = await serveModel(({ messages }) =>
    messages.at(-1).role === "user" ? { calls: [["read", { title: "Nope" }]] } : "It is missing.",
  );
  const { page, shows, say, expectSound } = await chatting(context, [], {
    env: model.env,
    at: "pair=notes,notes:protocol-errors",
  });
  await say("Read Nope");
  for (const name of ["A: notes", "B: notes:protocol-errors"])
    await shows("tokens in", page.getByRole("region", { name, exact: true }));
  expect(await page.locator("summary:has-text('first difference') code").allInnerTexts()).toEqual([
    "tools",
    "tools",
  ]);
  await shows("This turn first differs at tools, where the results differ.");
  await expectSound();
});

test("a long thread opens at its end, by --thread", async (context) => {
  const env = { LARKSPUR_HOME: scratchFolder() };
  const lines = Array.from({ length: 45 }, (_, n) => [`Line ${n}.`, "Fine."]).flat();
  await chat(["--config", configFile({}), "--thread", "long one"], lines, env);
  const { page, button, shows } = await visit(context, ["--thread", "long one"], { env });
  await shows("Line 44.");
  expect(await page.locator(".typed").count()).toBe(20);
  await button("Show more of the 25 earlier turns").click();
  await shows("Line 0.");
});
