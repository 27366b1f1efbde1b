import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chunkPage } from "../src/documents/chunks.ts";
import { splitText } from "../src/documents/split.ts";

const chunksOf = (text: string, path = "page.md") => chunkPage(path, text).chunks;
const outline = (text: string, path?: string) =>
  chunksOf(text, path).map((chunk) => [chunk.heading, chunk.text]);

describe("headings", () => {
  test("each section is a chunk under the trail of its headings", () => {
    const page =
      "# Leave\nIntro\n## *Sick* [days](x.md) {#sick}\nRest\n### Notes\nBring one\n\nPaid\n----\nAsk";
    expect(outline(page)).toEqual([
      ["Leave", "Intro"],
      ["Leave > Sick days", "Rest"],
      ["Leave > Sick days > Notes", "Bring one"],
      ["Leave > Paid", "Ask"],
    ]);
  });

  test.for([
    "```sh\n# comment\n```",
    "- one\n- two\n---",
    "- ```\n  # comment\n  ```",
    "> # quoted",
  ])("%j holds no heading and hides none", (text) => {
    expect(outline(`${text}\n\n## Next\nMore`)).toEqual([
      ["page", text],
      ["page > Next", "More"],
    ]);
  });

  test("a long page keeps every heading, and gains none from a long block of code", () => {
    const names = Array.from({ length: 400 }, (_, i) => `Part ${i}`);
    const code = `\`\`\`\`\n${"# comment\n```\n\n".repeat(500)}\`\`\`\`\n`;
    const page = code + names.map((name) => `${name}\n---\n~~~\n# comment\n~~~\n`).join("");
    const headings = new Set(chunksOf(page).map((chunk) => chunk.heading));
    expect([...headings]).toEqual(["page", ...names.map((name) => `page > ${name}`)]);
  });

  test("a heading with nothing under it is kept", () => {
    expect(outline("# Office\n## Closed on Fridays")).toEqual([
      ["Office > Closed on Fridays", "Closed on Fridays"],
    ]);
  });

  test("plain text is not read as Markdown", () => {
    expect(outline("# 1 {{rule}}\nText", "Rules.txt")).toEqual([["Rules", "# 1 {{rule}}\nText"]]);
  });
});

describe("front matter", () => {
  test.for([
    ["---\ntitle: Leave\nlayout: wide\n---", "Leave"],
    ["\n--- \ntitle: >\n  Sick\n  leave\n...", "Sick leave"],
    ["---\ntitle: 2026\n---", "2026"],
    ["---\ntitle: Leave: a guide\n---", "Leave: a guide"],
    ['+++\ntitle = "Leave"\n+++', "Leave"],
    ["---\n---", "page"],
  ])("%j gives the title and no text", ([matter, title]) => {
    expect(outline(`${matter}\nBody`)).toEqual([[title, "Body"]]);
  });

  test.for([
    "\nRead this first.\n",
    "Note: the office has moved.\nAsk at the desk.",
    "Note: the office has moved",
    "note: the office has moved.",
    "Warning: doors lock at six.\n\nOwner: HR",
    "Note: moved\nOwner: HR",
    "Note: Closed\n- Mondays and all Fridays",
    "Note: see below\n\nTags: are required on all bags.",
    "注意: 办公室已经搬迁。",
  ])("%j between two rules is text", (prose) => {
    expect(chunksOf(`---\n${prose}\n---\nBody`)[0]?.text).toContain(prose.trim());
  });
});

test.for([
  ["Never add a <script> tag.", "It ends with </script>."],
  ["A comment opens with <!-- in HTML.", "It closes with -->"],
  ["Never add a\n<script> tag.", "```\n<script>run()</script>\n```"],
  ["<script> tags are banned.", "Close one with </script>"],
  ['Use "<script>" to open and "</script>" to close.', "The <style>-tag and </style> too."],
  ["<style> is banned.", "So is </style>, of course."],
  ["Type ``` and then <!-- here.", "Then a --> b."],
  ["    <script>run()</script>", "Use <script> and then </script> in a sentence."],
])("prose that mentions markup hides nothing: %j", ([first, last]) => {
  expect(outline(`## A\n\n${first}\n\n## B\nBetween\n\n## C\n${last}`)).toEqual([
    ["page > A", first],
    ["page > B", "Between"],
    ["page > C", last],
  ]);
});

test.for([
  ["| Grade   | Rate |\n|------|---|\n", "| # | 70 |\n", "", "| Grade | Rate |\n|---|---|\n"],
  ["Grade | Rate\n--- | ---\n", "G# | 70\n", "", "Grade | Rate\n--- | ---\n"],
  [
    "<table><tr><th>Grade</th><th>Rate</th></tr>\n",
    "<tr><td>#</td><td>70</td></tr>\n",
    "</table>",
    "| Grade | Rate |\n| --- | --- |\n",
  ],
  [
    "<table>\n  <tr><th>Grade<th>Rate\n",
    "  <tr><td>#<td>70\n",
    "</table>",
    "| Grade | Rate |\n| --- | --- |\n",
  ],
])("every chunk of a long table has its header: %j", ([head, row = "", foot, header = ""]) => {
  const rows = Array.from({ length: 900 }, (_, i) => row.replace("#", String(i)));
  const after = "Afterwards. ".repeat(160).trim();
  const [first = "", ...rest] = chunksOf(`${head}${rows.join("")}${foot}\n\n${after}`).map(
    (c) => c.text,
  );
  expect(rest.pop()).toBe(after);
  expect(rest.length).toBeGreaterThan(2);
  expect(rest.filter((text) => !text.startsWith(header) || text.length > 2000)).toEqual([]);
  const whole = [first, ...rest.map((text) => text.slice(header.length))].join("\n");
  expect(whole.slice(whole.indexOf(rows[0] ?? ""))).toBe(`${rows.join("")}${foot}`.trimEnd());
  expect(first).toMatch(/Grade.*Rate.*\n.*70/s);
});

test.for([
  ["{% alert %}\nCareful\n{% endalert %}", "Careful"],
  ['Ask in\n{% slack_channel "equipment" %}\nfirst.', "Ask in\nslack_channel equipment\nfirst."],
  [`Ask {% team 'hr' "the HR team" %} or {{< user jo >}}.`, "Ask team hr the HR team or user jo."],
  [
    '{% note "Before you go" %}\nPack{% endnote %}{% note "wide" %}.{% endnote %}',
    "note Before you go\nPack.",
  ],
  [
    '[Leave]({{ site.url }}{% page "/leave/" %}) [Pay]({{< ref "pay.md" >}})',
    "[Leave](/leave/) [Pay](pay.md)",
  ],
  ['{% include "top.html" %}\n{{< toc >}}\n{% if staff %}Hello{% endif %}', "Hello"],
  ['{% include note.html kind="wide" text="Careful" %}', "Careful"],
  ["Write to {{ site.hr_email }}.", "Write to {{ site.hr_email }}."],
  ["A\n\n<!--\n## Old\n\n```\nx\n```\n-->\n<style>\np {}\n\nb {}\n</style>\nB", "A\n\nB"],
  ["A\n{%- comment -%}\n# Old\nDraft\n{% endcomment %}\nB", "A\n\nB"],
  ["A<!-- hidden --><script>run()</script> B", "A B"],
  ["{% raw %}Hi {{ name }}{% endraw %}", "Hi {{ name }}"],
  [
    "Use `{{ name }}`\n```\n${{ token }} <!-- x -->\n```",
    "Use `{{ name }}`\n```\n${{ token }} <!-- x -->\n```",
  ],
  ["An open {{ or <!-- loses nothing", "An open {{ or <!-- loses nothing"],
])("template tags: %j", ([source = "", text]) => {
  expect(outline(source)).toEqual([["page", text]]);
});

test("splitting bounds every passage, and loses and breaks nothing", async () => {
  const unit = fc.constantFrom("word ", "End. ", "\n", "\n\n", "\n- item", "会议。", "😀", "x");
  const run = fc.tuple(unit, fc.nat(1500)).map(([text, times]) => text.repeat(times));
  await fc.assert(
    fc.property(fc.array(run, { maxLength: 8 }), (runs) => {
      const passages = splitText(runs.join(""));
      expect(passages.join("")).toBe(runs.join(""));
      expect(passages.filter((text) => text.length > 2000 || !text.isWellFormed())).toEqual([]);
    }),
    { seed: 1, numRuns: 50 },
  );
});

describe("ids", () => {
  const ids = (text: string, path?: string) => chunksOf(text, path).map((chunk) => chunk.id);

  test("outlive edits elsewhere, but not a change to their own text", () => {
    const [a, b] = ids("# Title\n## A\nFirst\n## B\nSecond");
    const after = ids("# Renamed\nNew intro\n## A\nFirst, edited\n## B\nSecond");
    expect(after).toContain(b);
    expect(after).not.toContain(a);
  });

  test("outlive an edit further up the same long section", () => {
    const paragraphs = Array.from({ length: 100 }, (_, i) => `Rule ${i}. ${"Text. ".repeat(50)}`);
    const before = ids(paragraphs.join("\n\n"));
    const after = ids(["Added. ".repeat(60), ...paragraphs].join("\n\n"));
    expect(before.length).toBeGreaterThan(15);
    expect(after).toEqual(expect.arrayContaining(before.slice(2)));
  });

  test("differ for the same text twice in a page, and in two pages", () => {
    const page = "## A\nSame\n## A\nSame";
    expect(new Set([...ids(page, "a.md"), ...ids(page, "b.md")]).size).toBe(4);
  });
});

test("a table that is cut just below its first line still has its header", () => {
  const names = `| Grade | ${"Rate ".repeat(40)}|`;
  const chunks = chunksOf(`${names}\n|---|---|\n${"| A | 70 |\n".repeat(500)}`);
  expect(chunks.length).toBeGreaterThan(3);
  expect(chunks.filter(({ text }) => !text.startsWith(names))).toEqual([]);
});
