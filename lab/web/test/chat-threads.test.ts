// Moving between threads in Chat, and sharing them with the terminal, in Chromium.
// @module-tag slow
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { chat } from "@larkspur/testing/chat";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { expect, test } from "vitest";
import { chatting } from "./chatting.ts";

test("a fork can be left, and a thread or a pair brings its servers back, in the next lab too", async (context) => {
  const model = await serveModel(({ messages }) =>
    messages.at(-1).content === "Send" ? { calls: [["send", {}]] } : "Fine.",
  );
  const servers = { mail: oddServer({ tools: ["send"] }), other: oddServer({ tools: ["x"] }) };
  const first = await chatting(context, ["--config", configFile(servers)], {
    env: model.env,
    at: "with=config-1",
  });
  const { page, button, field, shows, say } = first;
  const isIn = (thread) => expect.poll(() => field("Thread").inputValue()).toBe(thread);
  await say("Hello");
  await shows("Fine.");
  await say("/fork copy");
  await isIn("copy");
  await say("/servers on other");
  await say("In the copy");
  await shows("tokens in");
  await field("Thread").selectOption("t");
  await shows("Servers: mail\n");
  await say("Send");
  await shows("Allow mail to run send?");
  await isIn("t");
  expect(await page.locator(".typed").allInnerTexts()).toEqual(["Hello", "Send"]);

  await field("Thread").selectOption("copy");
  await shows("Servers: mail, other");
  await button("Side by side").click();
  await shows("Send one message to two servers");
  const pair = await field("Thread").inputValue();
  await say("To both");
  await expect.poll(() => page.getByText("Fine.").count()).toBe(2);
  for (const command of ["/new", "/fork again", "/threads t"]) {
    await say(command);
    await shows("that command moves only one");
    await expect.poll(() => field("Message").inputValue()).toBe(command);
  }
  first.lab.child.kill();
  await first.lab.done;

  // In another order, the servers have other ids.
  const reordered = configFile({ other: servers.other, mail: servers.mail });
  const second = await chatting(context, ["--config", reordered], { env: first.env });
  await second.shows("Servers: mail\n");
  await second.button("Once").click();
  await second.shows("send succeeded");
  await second.field("Thread").selectOption(pair);
  await second.shows("Servers: mail beside other");
  await second.shows("To both", second.page.getByRole("region", { name: "B: other" }));
  second.lab.child.kill();
  await second.lab.done;

  const third = await chatting(context, [], { env: first.env });
  await third.shows("This thread ran with mail, which this lab does not have.");
});

test("a thread with no record of its servers still gets the one that its approval needs", async (context) => {
  const model = await serveModel([{ calls: [["cancel_booking", { confirmation_code: "A-1" }]] }]);
  const first = await chatting(context, [], { env: model.env, at: "with=restaurant" });
  await first.say("Cancel it");
  await first.button("Once").waitFor();
  first.lab.child.kill();
  await first.lab.done;
  const results = join(first.env.LARKSPUR_HOME, "results");
  for (const folder of readdirSync(results)) rmSync(join(results, folder, "servers.json"));

  const second = await chatting(context, [], { env: first.env });
  await second.button("Once").click();
  await second.shows("cancel_booking returned an error");
});

test("a turn keeps its order when it ends, and a terminal's turn appears", async (context) => {
  const { page, button, field, shows, say, env } = await chatting(context, [], {
    at: "with=notes",
  });
  const entries = () => page.locator(".log > *").allInnerTexts();
  await say("/resource note:///Todo Look");
  await field("The model's move").selectOption("read");
  await field("title").fill("Welcome");
  await button("Make the call").click();
  await shows("the same again");
  const during = await entries();
  expect(during.map((text) => text.split(/\s/)[0]).join(" ")).toBe("/resource Read The read The");
  await field("Reply").fill("All read.");
  await button("Reply as the model").click();
  await shows("tokens in");
  expect(await entries()).toEqual([
    ...during,
    expect.stringContaining("All read."),
    expect.stringContaining("tokens in"),
  ]);

  await chat(["--config", configFile({}), "--thread", "t"], ["From afar", "I hear you."], env);
  await shows("I hear you.");
  expect(await page.locator(".steps").count()).toBe(0);
  await chat(["--config", configFile({}), "--thread", "t"], ["/undo"], env);
  await expect.poll(() => page.locator(".typed").count()).toBe(1);
});
