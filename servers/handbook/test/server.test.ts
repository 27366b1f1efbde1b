import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { builtServer, larkspur } from "@larkspur/testing/program";
import { realData } from "@larkspur/testing/real-data";
import { scratchFolder } from "@larkspur/testing/scratch";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";

const MAIN = builtServer("handbook");

async function start(launch: Parameters<typeof connectTo>[1]) {
  const { client, stderr } = await connectTo(MAIN, launch);
  return {
    client,
    stderr,
    search: (query: string) => client.callTool({ name: "search_handbook", arguments: { query } }),
    list: async () => (await client.listResources()).resources.map(({ uri }) => uri),
    read: async (uri: string) => {
      const [content] = (await client.readResource({ uri })).contents;
      return content && "text" in content ? content.text : undefined;
    },
    complete: async (value: string) => {
      const ref = { type: "ref/resource", uri: "handbook://docs/{+path}" } as const;
      return (await client.complete({ ref, argument: { name: "path", value } })).completion;
    },
  };
}

test.for(["legacy", "modern"] as const)("the sample handbook over %s MCP", async (protocol) => {
  const home = scratchFolder();
  const { client, search, list, read } = await start({
    protocol,
    args: ["--read-only", "--mode", "keyword"],
    env: { LARKSPUR_HOME: home },
  });

  const { tools } = await client.listTools();
  expect(tools).toMatchObject([{ name: "search_handbook", annotations: { readOnlyHint: true } }]);
  const shown = tools.map((t) => ({
    name: t.name,
    description: t.description,
    input_schema: t.inputSchema,
  }));
  expect(JSON.stringify(shown).length).toBeLessThanOrEqual(700);

  expect(await list()).toContain("handbook://refund-policy");
  expect(await read("handbook://refund-policy")).toContain("within 30 days of delivery");
  expect(readdirSync(home)).toEqual([]);

  const result = await search("Who can approve a refund of $500?");
  const { chunks } = result.structuredContent;
  expect(chunks).toHaveLength(5);
  expect(chunks[0]?.heading).toBe("Refund policy > Who approves a refund");
  for (const { id, path, heading, text } of chunks) {
    expect(textOf(result)).toContain(`[${id}] ${path}`);
    expect(await read(`handbook://chunks/${id}`)).toBe(`[${id}] ${path}: ${heading}\n${text}`);
    expect(await read(`handbook://docs/${path}`)).toContain(text);
  }
  await expect(read("handbook://chunks/0")).rejects.toThrow("search again");

  const prompt = {
    name: "answer_with_citations",
    arguments: { question: "Do gift cards expire?" },
  };
  expect((await client.getPrompt(prompt)).messages).toMatchObject([
    { role: "user", content: { text: expect.stringMatching(/search_handbook.*cards expire\?$/s) } },
  ]);
});

test("pages are read by any name, but only inside the folder", async () => {
  const parent = scratchFolder({
    "secret.md": "Secret",
    "docs/a b/50% #1?.md": "Odd",
    "docs/Cafe\u0301.txt": "Coffee",
    "docs/.private/keys.md": "Secret",
  });
  const dir = join(parent, "docs");
  symlinkSync("../secret.md", join(dir, "link.md"));
  symlinkSync("..", join(dir, "up"));
  const { list, read, complete, search, stderr } = await start({ args: ["--dir", dir] });

  expect(await Promise.all((await list()).map(read))).toEqual(["Coffee", "Odd"]);
  expect(await read("handbook://docs/Caf\u00e9.txt")).toBe("Coffee");
  expect((await complete("CAF")).values).toEqual(["Cafe\u0301.txt"]);
  const [odd] = (await complete("50")).values;
  expect(await read(`handbook://docs/${odd}`)).toBe("Odd");

  const outside = [
    "../secret.md",
    "..%2Fsecret.md",
    join(parent, "secret.md"),
    "link.md",
    "up/secret.md",
  ];
  for (const path of [...outside, ".private/keys.md"]) {
    await expect(read(`handbook://docs/${path}`)).rejects.toThrow("has no page");
  }
  await search("secret");
  await expect.poll(stderr).toContain("skipped link.md: it is a link that leaves the folder");

  await expect(read("handbook://refund-policy")).rejects.toThrow("has no refund policy");
  writeFileSync(join(dir, "Refund Policy.md"), "No refunds");
  expect(await list()).toContain("handbook://refund-policy");
  expect(await read("handbook://refund-policy")).toBe("No refunds");
});

test("a page is read by the link that a site would have for it", async () => {
  const names = ["travel/leave.md", "travel/index.md", "pay/README.md", "v1.2.md", "a.md", "a.txt"];
  const dir = scratchFolder(Object.fromEntries(names.map((name) => [name, `In ${name}`])));
  const { read } = await start({ args: ["--dir", dir] });
  const page = (link: string) => read(`handbook://docs/${link}`);

  for (const end of ["", "/", "/#sick", "/?from=menu", ".md#sick", ".html", "/index.html"]) {
    expect(await page(`travel/leave${end}`), end).toBe("In travel/leave.md");
  }
  expect(await page("/Travel/Leave/")).toBe("In travel/leave.md");
  expect(await page("travel/")).toBe("In travel/index.md");
  expect(await page("pay")).toBe("In pay/README.md");
  expect(await page("v1.2/")).toBe("In v1.2.md");
  await expect(page("a/")).rejects.toThrow("Try a.md or a.txt.");
  await expect(page("leave/")).rejects.toThrow("no page leave/. Try travel/leave.md.");
  await expect(page("travel/leave.pdf")).rejects.toThrow("no page travel/leave.pdf");
});

test("a page is read by a link in its front matter, from a folder or an index alone", async () => {
  const pages = {
    "a.md": "---\ntitle: Pay\npermalink: /money/Pay/\n---\nIn a.md",
    "b.md":
      "\uFEFF---\r\nredirect_from:\r\n  - /old/\r\n  - /money/pay\r\n  - /twice\r\n---\r\nIn b.md",
    "c.md": '---\nurl: "caf%C3%A9.html" # for now\naliases: [/twice/, {a: b}]\n---\nIn c.md',
    "hr/01-d.md": "---\nslug: holidays\npermalink:\n---\nIn hr/01-d.md\n\npermalink: /prose/",
    "it/it.md": "In it/it.md",
    "e.md": `+++\nurl = "/toml/" # new\naliases = [\n  "/one",\n  '/two',\n]\n[menu]\nslug = "prose"\n+++\nIn e.md`,
    "f.md":
      '---\ntitle: Leave: a "guide\nredirect_from:\n\t- /tab/\npermalink: /slip/\n---\nIn f.md',
  };
  const index = join(scratchFolder(), "i.db");
  for (const args of [["--dir", scratchFolder(pages)], []]) {
    const { read } = await start({ args: [...args, "--index", index] });
    for (const [link, path] of Object.entries({
      "/money/pay/#tax": "a.md",
      "money/pay/index.html": "a.md",
      old: "b.md",
      "café/": "c.md",
      "hr/holidays/": "hr/01-d.md",
      "it/": "it/it.md",
      "toml/": "e.md",
      two: "e.md",
      tab: "f.md",
      "slip/": "f.md",
    })) {
      expect(await read(`handbook://docs/${link}`), link).toContain(`In ${path}`);
    }
    await expect(read("handbook://docs/twice/")).rejects.toThrow("Try b.md or c.md.");
    for (const link of ["prose/", "holidays/", "money/", "/"])
      await expect(read(`handbook://docs/${link}`)).rejects.toThrow("has no page");
  }
});

test("the built command reads a page by its front matter too", async () => {
  const dir = scratchFolder({ "a.md": "---\npermalink: /pay/\n---\nIn a.md" });
  const read = await larkspur(["read", `handbook --dir "${dir}"`, "handbook://docs/pay/"]);
  expect(read).toMatchObject({ status: 0, stdout: expect.stringContaining("In a.md") });
});

// Putting accents of two classes in order is quadratic: a megabyte of these would take minutes.
test.for([
  ["combining marks", "\u0301\u0316"],
  ["carriage returns", "\r\r"],
])(
  "a megabyte of %s is refused or passed on, wherever it is sent",
  { tags: "slow" },
  async ([, pair = ""]) => {
    const { client, search, read, complete } = await start({});
    const text = `a${pair.repeat(500_000)}b`;

    expect(textOf(await search(text))).toMatch(/query.*2000/s);
    const call = { name: "search_handbook", arguments: { query: "refund", also: [text] } };
    expect(textOf(await client.callTool(call))).toMatch(/also.*2000/s);
    expect((await search(`refund ${pair.repeat(990)}`)).isError).toBeFalsy();
    expect((await complete(text)).values).toEqual([]);
    await expect(read(`handbook://docs/${encodeURI(text.slice(0, 150_000))}`)).rejects.toThrow(
      "no page",
    );
    const prompt = { name: "answer_with_citations", arguments: { question: text } };
    const [message] = (await client.getPrompt(prompt)).messages;
    expect(message?.content.type === "text" && message.content.text.endsWith(text)).toBe(true);
  },
);

test("other requests are answered while a search waits for another process's lock", async () => {
  const [dir, index] = [scratchFolder({ "a.md": "Apples" }), join(scratchFolder(), "i.db")];
  const { search, read } = await start({ args: ["--dir", dir, "--index", index] });
  await search("apples");
  const other = new Database(index);
  onTestFinished(() => void other.close());

  for (const [lock, word] of [
    ["EXCLUSIVE", "Plums"],
    ["IMMEDIATE", "Kiwis"],
  ]) {
    other.exec(`BEGIN ${lock}`);
    writeFileSync(join(dir, "a.md"), word);
    const waiting = search(word);
    for (let i = 0; i < 50; i++) expect(await read("handbook://docs/a.md")).toBe(word);
    other.exec("COMMIT");
    expect(textOf(await waiting)).toContain(word);
  }
});

test("a large folder is completed, but not listed", async () => {
  const pages = Array.from({ length: 150 }, (_, i) => [`page-${i}.md`, "Text"]);
  const { list, complete } = await start({
    args: ["--dir", scratchFolder(Object.fromEntries(pages))],
  });
  expect(await list()).toEqual([]);
  expect(await complete("page")).toMatchObject({ total: 150, hasMore: true });
});

test("--index alone fails until it is built, and then serves everything", async () => {
  const index = join(scratchFolder(), "handbook.db");
  const alone = await start({ args: ["--index", index] });
  const failure = await alone.search("refund");
  expect(failure.isError).toBe(true);
  expect(textOf(failure)).toMatch(/^index not loaded.*larkspur handbook index DIR --index/);
  await expect(alone.read("handbook://refund-policy")).rejects.toThrow("index not loaded");
  expect(existsSync(index)).toBe(false);

  const dir = scratchFolder({ "refund-policy.md": "# Refunds\nAlways." });
  const built = await (await start({ args: ["--dir", dir, "--index", index] })).search("refund");
  const [chunk] = built.structuredContent.chunks;

  expect(await alone.search("refund")).toEqual(built);
  expect(await alone.read(`handbook://chunks/${chunk?.id}`)).toBe(
    `[${chunk?.id}] refund-policy.md: Refunds\nAlways.`,
  );
  expect(await alone.read("handbook://refund-policy")).toBe("# Refunds\nAlways.");
  expect((await alone.complete("")).values).toEqual(["refund-policy.md"]);
});

test("it exits when stdin closes, and refuses a mode that it lacks", () => {
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [fileURLToPath(MAIN), ...args], {
      encoding: "utf8",
      timeout: 30_000,
    });
  expect(run()).toMatchObject({ status: 0, stdout: "" });
  expect(run("--mode", "psychic")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("choices are keyword"),
  });
});

test("the TTS handbook: the right file is in the top five for direct questions", {
  tags: "slow",
}, async (context) => {
  const lines = readFileSync(realData(context, "handbooks/tts.questions.jsonl"), "utf8").split(
    "\n",
  );
  const { search } = await start({ args: ["--dir", realData(context, "handbooks/tts")] });

  let found = 0;
  for (const { question, path } of lines.slice(0, 20).map((line) => JSON.parse(line))) {
    const { chunks } = (await search(question)).structuredContent;
    if (chunks.some((chunk) => chunk.path === path)) found++;
  }
  expect(found).toBeGreaterThanOrEqual(19);
});
