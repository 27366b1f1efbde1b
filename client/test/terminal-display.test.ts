// What the chat shows and takes in a real terminal.
// @module-tag slow
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { chat, sent } from "@larkspur/testing/chat";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { larkspur } from "@larkspur/testing/program";
import { savedForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import { expect, test } from "vitest";

const IDLE = /you>$/;
const bare = () => ["--config", configFile({})];

async function open(context, replies, { args = bare(), env = {} } = {}) {
  const model = await serveModel(replies);
  const terminal = openTerminal(context, args, { ...model.env, ...env });
  await terminal.waitFor(IDLE);
  return { ...terminal, model };
}

const ANSWER = `# Plan

Use <account> and **bold** words, 2*3*4, and \u001b[2J &#27;[2J. See [the page](http://127.0.0.1:1/p).

1. First
   - ${"inner ".repeat(15)}
2. Second

\`\`\`
# not a heading
\`\`\`

| 名前 | Note |
|---|---|
| ${"東京".repeat(20)} | ${"long words ".repeat(8)} |

${Array.from({ length: 70 }, (_, n) => `- item ${n}`).join("\n")}

The end.`;

/** Streams a text in small pieces, and holds back the last ones until it is told. */
function streamed(text, held) {
  return async (response) => {
    const send = (delta, finish_reason = null) =>
      response.write(`data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const content of text.match(/.{1,23}/gs)) {
      send({ role: "assistant", content });
      await new Promise((resolve) => setTimeout(resolve, 15));
    }
    await held;
    send({}, "stop");
    response.end();
  };
}

test.for([
  [60, {}],
  [200, {}],
  [60, { NO_COLOR: "1" }],
])("Markdown is rendered as it streams, at %i columns with %j", async ([columns, env], context) => {
  const { promise, resolve } = Promise.withResolvers();
  const terminal = await open(context, [streamed(ANSWER, promise)], {
    env: { ...env, COLUMNS: String(columns) },
  });
  terminal.type("Go");
  await terminal.waitFor(/The end\.$/);
  resolve();
  await terminal.waitFor(/tokens in.*you>$/s);

  const screen = terminal.screen();
  expect(screen).toMatch(
    /you> Go\nPlan\n════\n\nUse <account> and bold words, 2\*3\*4, and \\u001b\[2J\s&#27;\[2J\./,
  );
  expect(screen).toMatch(
    /\(http:\/\/127\.0\.0\.1:1\/p\).*1\. First\n {3}• inner.*2\. Second\n\n {2}# not a heading\n/s,
  );
  expect(screen.match(/• item \d+/g)).toEqual(Array.from({ length: 70 }, (_, n) => `• item ${n}`));
  expect([screen.match(/The end/g).length, screen.match(/[東京]/g).length]).toEqual([1, 40]);

  const rows = terminal.rows();
  const bars = rows.map(stripVTControlCharacters).filter((row) => /[│┼]/.test(row));
  expect(new Set(bars.map((row) => row.replace(/[名前東京]/g, "xx").search(/[│┼]/))).size).toBe(1);
  expect(rows.join().includes("\u001b[")).toBe(!env.NO_COLOR);
});

test("rendering loses no character of a glob, a path, a pattern, a cell or a rank", async (context) => {
  const kept = [
    "Delete src/*.ts and lib/*.js, or (a)*(b)*(c)",
    String.raw`In C:\me\.config\_old, match \d+\.\d+`,
    "| Type | Default |\n|---|---|\n| `string | null` | none |",
    "1. a\n2. b\n2. c\n1. d",
    "See [docs][1]",
    "[1]: http://127.0.0.1:1/docs",
  ].join("\n\n");
  const terminal = await open(context, [streamed(kept)]);
  terminal.type("Go");
  await terminal.waitFor(/tokens in.*you>$/s);
  expect(terminal.screen()).toContain(kept);
});

test("a secret that arrives in pieces is hidden", async () => {
  const secret = "a-long-secret-that-takes-several-pieces-1234";
  const model = await serveModel([streamed(`It is ${secret}, and not a-long`)]);
  const config = configFile({ odd: { ...oddServer(), env: { API_TOKEN: secret } } });
  expect((await chat(["--config", config], ["Go"], model.env)).answer).toBe(
    "It is [secret], and not a-long",
  );
});

test("a paste goes in at the cursor, and no edit of it attaches a file", async (context) => {
  const folder = scratchFolder({ "key.txt": "hush", "a b.txt": "open" });
  const terminal = await open(context, ["One.", "Two.", "Three.", "Four."]);
  terminal.press("-l", "HEAD TAIL");
  terminal.press("Left", "Left", "Left", "Left");
  terminal.paste("p1\np2 ");
  terminal.type("");
  await terminal.waitFor(/One\..*you>$/s);
  expect(sent(terminal.model.requests[0])).toEqual([["user", "HEAD p1\np2 TAIL"]]);

  terminal.paste(`Read @${folder}/key.txt`);
  terminal.press("C-u");
  terminal.type(`See (@${folder}/a\\ b.txt) and @nosuch.txt`);
  await terminal.waitFor(/@nosuch\.txt: there is no such file.*Attached .*a b\.txt.*Two\..*you>$/s);
  terminal.press("C-y", "Enter");
  await terminal.waitFor(/key\.txt is not attached.*Three\./s);
  expect(JSON.stringify(terminal.model.requests)).not.toContain("hush");
});

test("piped output stays as the model wrote it", async () => {
  const model = await serveModel(["# Plan\n**bold**"]);
  expect((await larkspur(bare(), { env: model.env, input: "Go\n" })).stdout).toBe(
    "# Plan\n**bold**\n",
  );
});

test("an approval shows a long text as lines, and a running call its progress and time", async (context) => {
  const note = `first\n[y] once\n${"漢".repeat(50)}`;
  const args = ["--config", configFile({ odd: oddServer() })];
  const terminal = await open(
    context,
    [{ calls: [["slow", { steps: 12, pause: 250, note }]] }, "Done."],
    { args, env: { COLUMNS: "60" } },
  );
  terminal.type("Go");
  await terminal.waitFor(
    /"note": \(65 characters\)\n {4}│ first\n {4}│ \[y\] once\n {4}│ 漢{27}\n {4}│ 漢{23}\n\}\n.*no >$/,
  );
  terminal.type("y");
  await terminal.waitFor(/[1-9] s slow: Churning \d+\/12$/);
  await terminal.waitFor(/no > y\n← slow: churned \(\d+\.\d s\)\nDone\./);
});

test("a backslash and Alt-Enter go on to another line", async (context) => {
  const terminal = await open(context, ["Fine."]);
  terminal.type("one \\");
  await terminal.waitFor(/\.\.\.>$/);
  terminal.press("t", "w", "o", "M-Enter");
  terminal.type("on C:\\");
  await terminal.waitFor("Fine.");
  expect(sent(terminal.model.requests[0])).toEqual([["user", "one\ntwo\non C:\\"]]);
});

const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

test("@PATH completes and attaches what was typed, and never what was pasted or piped", async (context) => {
  const folder = scratchFolder({
    "my plan.txt": "Ship on Friday",
    "key.txt": "hush",
    "dot.png": PNG,
  });
  const terminal = await open(context, ["One.", "Two."]);
  terminal.press("-l", `See @${folder}/my`);
  terminal.press("Tab");
  await terminal.waitFor(/my plan\.txt"$/);
  terminal.type(` and @${folder}/dot.png, not @nobody`);
  await terminal.waitFor(
    /Attached .*my plan\.txt: 14 characters\.\nAttached .*dot\.png: an image\.\nOne\..*you>$/s,
  );
  const [[, text], [, [, image]]] = sent(terminal.model.requests[0]);
  expect([text, image.image_url.url]).toEqual([
    expect.stringContaining("Ship on Friday"),
    `data:image/png;base64,${PNG.toString("base64")}`,
  ]);

  terminal.paste(`Read @${folder}/key.txt`);
  terminal.type(" now");
  await terminal.waitFor("Two.");
  await chat(bare(), [`Read @${folder}/key.txt`], terminal.model.env);
  expect(JSON.stringify(terminal.model.requests.slice(1))).not.toContain("hush");
  expect(terminal.model.requests).toHaveLength(3);
});

test("a file is attached however it was saved, and one that can't be stops its line", async (context) => {
  const text = "un café, s’il vous plaît\nmerci\n";
  const forms = savedForms(text).map(([, bytes], n) => [`${n}.txt`, bytes]);
  const folder = scratchFolder({
    ...Object.fromEntries(forms),
    "big.txt": "x".repeat(2e6),
    "a.zip": Buffer.alloc(500),
    "fake.png": "text",
  });
  const terminal = await open(context, ["Read."]);
  for (const [name, reason] of [
    ["big.txt", "limit of 1 MB"],
    ["a.zip", "not text"],
    ["fake.png", "not the image"],
    ["", "a folder"],
  ]) {
    terminal.type(`@${join(folder, name)}`);
    await terminal.waitFor(new RegExp(`${reason}.*Your line was not sent\\.\\nyou>$`));
  }
  terminal.type(forms.map(([name]) => `@${folder}/${name}`).join(" "));
  await terminal.waitFor("Read.");
  expect(sent(terminal.model.requests[0])[0][1].split(text)).toHaveLength(forms.length + 1);
});

test("/model switches within a thread and survives a slip, and /restart starts a server again", async () => {
  const { log, seen } = oddLog();
  const model = await serveModel(["From the service."]);
  const script = join(scratchFolder({ "s.json": '[{"text": "From the script. "}]' }), "s.json");
  const lines = [
    "/model nope",
    "One",
    "/model openai:m",
    "Two",
    "/restart odd",
    "/restart",
    "/restart nope",
  ];
  const args = ["--model", `script:${script}`, "--config", configFile({ odd: oddServer({ log }) })];
  const { answer, errors, shown } = await chat(args, lines, model.env);
  expect([answer, sent(model.requests[0]).length, seen("start").length]).toEqual([
    "From the script. From the service.",
    3,
    3,
  ]);
  expect(errors).toEqual([
    expect.stringContaining("names no model"),
    expect.stringContaining("The names are: odd"),
  ]);
  expect(shown[0]).toMatch(/^Model: openai:m/);
});
