// What Chat says of each step, and of the servers behind it, in Chromium.
// @module-tag slow
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { splitWords } from "@larkspur/host/words";
import { serveLoopback } from "@larkspur/testing/loopback";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { browserAs, serveWithIssuer } from "@larkspur/testing/sign-in/guarded";
import { expect, test } from "vitest";
import { chatting } from "./chatting.ts";

test("a newcomer reaches a tool's result from an example, with Send and Stop in view", async (context) => {
  const { page, button, field, shows, expectSound } = await chatting(context);
  const bottomOf = async (part) => {
    const { y, height } = await part.boundingBox();
    return y + height;
  };
  await shows("You play the model");
  await expectSound();
  await button("What's the weather in Paris?").click();
  await field("location").fill("Paris");
  expect(await field("The model's move").inputValue()).toBe("get_weather");
  for (const name of ["Make the call", "Send", "Stop"])
    expect(await bottomOf(button(name))).toBeLessThan(800);
  await button("Make the call").click();
  await shows("Weather in Paris", page.locator(".log .call"));
  await field("Reply").waitFor();
  expect(await page.locator(".log").innerText()).not.toMatch(/[{}]/);

  await page.setViewportSize({ width: 390, height: 800 });
  expect(await bottomOf(page.locator(".scroller"))).toBeLessThan(await bottomOf(field("Model")));
  await expectSound();
});

test("each step says why it ran, and a stopped one no longer waits", async (context) => {
  const write = (title) => ["write", { title, body: "Text" }];
  const reads = [
    ["read", { title: "Todo" }],
    ["search", { query: "hello" }],
  ];
  const model = await serveModel([
    { calls: [write("Z")] },
    { calls: [...reads, write("A"), write("B"), write("C"), write("D"), ["nope", {}]] },
    "Done.",
    "Seen.",
  ]);
  const { page, button, shows, say, reasons } = await chatting(context, [], {
    env: model.env,
    at: "with=notes",
  });
  await say("Stop me");
  await shows("write may change something, so the graph waits for your answer.");
  await button("Stop").click();
  await expect.poll(() => reasons("approve")).toEqual(["The turn was stopped here."]);
  expect(await page.locator(".graph [data-state=running]").count()).toBe(0);
  await shows("not run", page.locator(".log .call"));

  await say("Go");
  for (const [title, answer] of Object.entries({
    A: "Once",
    B: "No",
    C: "Always in this thread",
  })) {
    await shows(`title\n${title}`, page.locator(".scroller"));
    await button(answer).click();
  }
  await shows("Done.");
  expect(await reasons("route")).toEqual([expect.stringContaining("plain message")]);
  expect(await reasons("validate")).toEqual([
    expect.stringContaining("fit their schemas. nope will not run: there is no tool named nope."),
  ]);
  expect(await reasons("approve")).toEqual([
    "read may run, because it is a bundled server's read-only tool. search is still undecided, so approve runs again.",
    "search may run, because it is a bundled server's read-only tool.",
    "write may run, because you answered Once.",
    "write will not run: the user refused this call.",
    "write may run, because you answered Always.",
    "write may run, because you answered Always earlier in this thread.",
    "There is nothing to approve, since validate has refused what comes next.",
  ]);
  const ran = await reasons("tools");
  expect([ran[0], ran.at(-1)]).toEqual([
    "2 calls only read, so they ran together: read succeeded and search succeeded. With 5 calls left, the graph goes back to approve.",
    "nope was not run. Now the model is told, so agent is next.",
  ]);

  await say("/resource note:///Todo Look");
  await shows("Seen.");
  expect(await reasons("route")).toEqual([expect.stringContaining("goes to read_resource")]);
});

test("side by side, a difference in the tools does not hide the first differing result", async (context) => {
  const model = await serveModel(({ messages }) =>
    messages.at(-1).role === "user" ? { calls: [["whose", {}]] } : "Fine.",
  );
  const config = configFile({
    three: oddServer({ tools: ["whose", "x", "y"] }),
    one: oddServer({ tools: ["x"] }),
  });
  const { page, button, shows, say } = await chatting(context, ["--config", config], {
    env: model.env,
    at: "pair=config-1,config-2",
  });
  await say("Go");
  await button("Once").click();
  await shows("first differs at agent, where the model was offered 3 tools against 1.");
  await expect
    .poll(() => page.locator("summary:has-text('first differing result') code").allInnerTexts())
    .toEqual(["whose", "tools", "whose", "tools"]);
});

test("a task's status is shown as progress, and Stop cancels the task", async (context) => {
  const serve = ["serve", "restaurant:waitlist", "--dir", scratchFolder()];
  const tables = { command: process.execPath, args: [LARKSPUR.pathname, ...serve] };
  const wish = { restaurant: "Kumo", date: "2099-03-13", time: "19:00", party_size: 4 };
  const model = await serveModel([
    {
      calls: [
        ["book_restaurant", { ...wish, guest_name: "Ann" }],
        ["join_waitlist", { ...wish, guest_name: "Bo" }],
      ],
    },
  ]);
  const { page, button, shows, say, lit } = await chatting(
    context,
    ["--config", configFile({ tables })],
    { env: model.env },
  );
  await say("Book");
  for (const tool of ["book_restaurant", "join_waitlist"]) {
    await shows(`Allow tables to run ${tool}?`);
    await button("Once").click();
  }
  await shows("On the waitlist.", page.locator(".log .working"));
  await lit("tools");
  await button("Stop").click();
  await shows("the user cancelled this call");
  expect(await page.locator(".log .working").count()).toBe(0);
  await page.locator(".steps").getByText("tools", { exact: true }).last().click();
  await page.getByText("wire messages").click();
  await shows("tasks/cancel");
});

test("a tool that the lock withholds is said in each turn, and a long name wraps", async (context) => {
  const toolsFile = join(scratchFolder({ "t.json": '["send"]' }), "t.json");
  const config = ["--config", configFile({ ["mail".repeat(15)]: oddServer({ toolsFile }) })];
  await larkspur(["lock", ...config]);
  writeFileSync(toolsFile, JSON.stringify([{ name: "send", description: "Changed" }]));
  const model = await serveModel();
  const { page, shows, say, expectSound } = await chatting(context, config, { env: model.env });
  for (const line of ["One", "Two"]) {
    await say(line);
    await shows(`Heard: ${line}`);
    expect(await page.locator(".log .warn").allInnerTexts()).toEqual([
      expect.stringMatching(/withheld.*send/s),
    ]);
  }
  await expectSound();
});

test("Sign in is beside the warning, and works again after a logout", async (context) => {
  const { url } = await serveWithIssuer("notes");
  const config = ["--config", configFile({ remote: { url } })];
  const model = await serveModel(({ tools = [] }) => `I have ${tools.length} tools.`);
  const { page, button, shows, say, env } = await chatting(context, config, { env: model.env });
  const trouble = page.locator(".scroller .trouble");
  const signIn = async () => {
    await shows("Press Sign in", trouble);
    await button("Sign in remote").click();
    const href = await trouble.getByRole("link", { name: /sign-in page/ }).getAttribute("href");
    const [browser, ...args] = splitWords(browserAs("admin")).map(({ text }) => text);
    await promisify(execFile)(browser, [...args, href]);
    await trouble.waitFor({ state: "detached" });
    await say("And now?");
    await expect.poll(() => model.requests.at(-1).tools?.length).toBe(4);
    await shows("tokens in");
  };
  await say("Hello");
  await shows("I have 0 tools.");
  await signIn();
  await larkspur(["logout", "remote", ...config], { env });
  await signIn();
  await expect.poll(() => model.requests.length).toBe(3);
});

test("a call that wants a token gets Sign in, a PDF can be saved, and no number is rounded", async (context) => {
  const resource = { uri: "file:///report.pdf", mimeType: "application/pdf", blob: "JVBERv8A" };
  const origin = await serveLoopback(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    if (params?.name === "guarded") return response.writeHead(401).end();
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "remote", version: "1" },
      },
      "tools/list": {
        tools: ["open", "guarded"].map((name) => ({ name, inputSchema: { type: "object" } })),
      },
      "tools/call": { content: [{ type: "resource", resource }] },
    }[method];
    const error = result ? undefined : { code: -32601, message: "No such method" };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result, error }));
  });
  const config = configFile({ remote: { url: `${origin}/mcp` } });
  const { page, button, field, shows, say } = await chatting(context, ["--config", config]);
  await say("Go");
  await field("The model's move").selectOption("open");
  await button("Raw JSON").click();
  await field("Arguments, sent unchecked").fill('{"n": 1e400}');
  await button("Make the call").click();
  await shows("can't hold the number 1e400");
  await field("Arguments, sent unchecked").fill('{"n": 1.50}');
  await button("Make the call").click();
  await button("Once").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button("Download report.pdf").click(),
  ]);
  expect(readFileSync(await download.path(), "base64")).toBe(resource.blob);

  await field("The model's move").selectOption("guarded");
  await button("Make the call").click();
  await button("Once").click();
  await button("Sign in remote").waitFor();

  await button("Call").click();
  await button("Restart remote").click();
  await button("Sign in remote").waitFor({ state: "detached" });
  await field("Request").selectOption("guarded");
  await button("Send").click();
  await button("Sign in remote").waitFor();
});

test("a file is attached through the browser's chooser", async (context) => {
  const model = await serveModel(() => "Read.");
  const { page, button, field, shows, say } = await chatting(context, [], {
    env: model.env,
    at: "with=",
  });
  const attach = async (name, buffer) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button("Attach a file").click(),
    ]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
  };
  await field("Message").fill("Read @plan.txt");
  await shows("To send a file, press Attach a file.");
  await attach("big.txt", Buffer.alloc(3_000_001, "a"));
  await shows("may take 3 MB in all");

  await attach("report.pdf", Buffer.from("%PDF-1.7"));
  await button("Remove report.pdf").waitFor();
  await say("Sum it up");
  await shows("Can't attach report.pdf: it is not text");
  await expect.poll(() => field("Message").inputValue()).toBe("Sum it up");
  await button("Remove report.pdf").click();

  await attach("my plan.txt", Buffer.from("\ufeffCafé\r\non Friday", "utf16le"));
  await button("Remove my plan.txt").waitFor();
  await button("Send").click();
  await shows("Read.");
  expect(model.requests.map(({ messages }) => messages[1].content)).toEqual([
    "CONTEXT from my plan.txt:\nCafé\non Friday\n\nTASK: Sum it up",
  ]);
});
