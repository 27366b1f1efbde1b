import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { guessedEncoding, savedForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openHandbook } from "../src/handbook.ts";
import { describeSearch, searchHandbook } from "../src/tools.ts";

function searchIn(dir: string) {
  const handbook = openHandbook({ dir }, { LARKSPUR_HOME: scratchFolder() });
  return (query: string, limit?: number) => searchHandbook(handbook, { query, limit });
}

const PAGES = {
  "travel.md": "The per diem in NYC is $90. See [rates](https://example.com/zebra).",
  "rules.md": "Do not share passwords.",
  "zh.md": "今天的会议记录已经发给大家",
  "ja.md": "経費の精算はシステムで行います",
  "ko.md": "환불은 30일 이내에 가능합니다",
  "th.md": "นโยบายการคืนเงินของบริษัท",
  "ru.md": "привет, команда",
  "hi.md": "छुट्टी की नीति",
  "ar.md": "سِيَاسَة الشركة",
  "fr.txt": "Le cafe\u0301 est gra\u00adtuit",
};

test.for([
  [`what's the "per-diem" (NYC)?`, "travel.md"],
  ["NOT", "rules.md"],
  ["text: password* AND -^ NEAR(", "rules.md"],
  ["sharing", "rules.md"],
  ["ＮＹＣ", "travel.md"],
  ["会议", "zh.md"],
  ["记", "zh.md"],
  ["会议记录在哪里？", "zh.md"],
  ["システム", "ja.md"],
  ["환불", "ko.md"],
  ["คืนเงิน", "th.md"],
  ["ПРИВЕТ", "ru.md"],
  ["छुट्टी", "hi.md"],
  ["سياسة", "ar.md"],
  ["CAFÉ", "fr.txt"],
  ["cafe", "fr.txt"],
  ["gratuit", "fr.txt"],
])("%s finds %s", async ([query = "", path]) => {
  const { chunks } = await searchIn(scratchFolder(PAGES))(query);
  expect(chunks[0]?.path).toBe(path);
});

test.for([
  ["Hauptstraße", "Hauptstrasse"],
  ["œuvre", "oeuvre"],
  ["Ærø", "Aero"],
  ["Łódź", "Lodz"],
  ["Отчёт", "отчет"],
  ["إِجَازَة", "اجازه"],
  ["οδός", "ΟΔΟΣ"],
])("%s and %s find each other, with confidence", async ([one = "", other = ""]) => {
  for (const [text, query] of [
    [one, other],
    [other, one],
  ]) {
    const found = await searchIn(scratchFolder({ ...PAGES, "a.md": `See ${text}.` }))(query);
    expect(found).toMatchObject({ confident: true, chunks: [{ path: "a.md" }] });
  }
});

test("of two words that fold to one, the query's own comes first", async () => {
  const pages = { "a.md": "To laska.", "b.md": "To jest wielka łaska.", "c.md": "Un thé vert" };
  const search = searchIn(scratchFolder({ ...PAGES, ...pages, "d.md": "мои" }));
  expect((await search("łaska")).chunks).toMatchObject([{ path: "b.md" }, { path: "a.md" }]);
  expect((await search("laska")).chunks).toMatchObject([{ path: "a.md" }, { path: "b.md" }]);
  expect((await search("thé zebra")).chunks[0]?.path).toBe("c.md");
  expect((await search("мой")).chunks).toEqual([]);
});

test.for([5, 130])("a passage of %i pages comes once, and names the others", async (count) => {
  const names = Array.from({ length: count }, (_, i) => `copy${100 + i}`);
  const copies = names.map((name, i) => [`${name}.md`, `Report a lost${i % 2 ? "\n" : " "}badge.`]);
  const others = [1, 2, 3, 4, 5].map((n) => [
    `other${n}.md`,
    `Door ${n} opens to any staff badge.`,
  ]);
  const dir = scratchFolder(Object.fromEntries([...copies, ...others]));
  const handbook = openHandbook({ dir }, { LARKSPUR_HOME: scratchFolder() });

  for (const also of [[], ["report badge"]]) {
    const found = await searchHandbook(handbook, { query: "lost badge", also });
    expect(found.chunks).toMatchObject([
      {
        path: "copy100.md",
        also_in: names.slice(1, 11).map((name) => ({ path: `${name}.md`, heading: name })),
        also_in_count: count - 1,
      },
      ...others.slice(0, 4).map(([path]) => ({ path })),
    ]);
    const text = describeSearch(found);
    const { id } = found.chunks[0].also_in[0];
    expect(text).toContain(`badge.\nThe same text is in:\n- [${id}] copy101.md: copy101\n`);
    expect(text.includes("- and 119 more")).toBe(count === 130);
  }
});

test.for([
  ["7.2.14", "2.7.14", "7.2.14"],
  ["7.2.14", "2.7.14", "v7.2.14"],
  ["v7.2.14", "v2.7.14", "7.2.14"],
  ["7.2.14", "1.7.2.14", "7.2.14"],
  ["7.2.14", "2.7.14", "7\\.2\\.**14**"],
  ["7.2.14-beta", "2.7.14", "7.2.14"],
  ["client-7.2.14", "2.7.14", "v7.2.14"],
  ["tls1.2", "2.1", "1.2"],
  ["2026-03-04", "2026-04-03", "2026-03-04"],
  ["3/4/26", "4/3/26", "3/4/26"],
  ["10:15", "15:10", "10:15"],
  ["AB-12-7", "AB-7-12", "AB-12-7"],
])("%s is not taken for %s", async ([query = "", other, written]) => {
  const decoy = { ...PAGES, "decoy.md": `# ${other}\n${other} ${other}` };
  const right = `${"Many other words come first. ".repeat(20)}See ${written}.`;
  const search = searchIn(scratchFolder({ ...decoy, "right.md": right }));
  expect((await search(query)).chunks[0]?.path).toBe("right.md");
  expect((await search(`Where is ${query}?`)).chunks[0]?.path).toBe("right.md");
});

test("a number that no page has is a weak match for pages with its parts", async () => {
  const found = await searchIn(scratchFolder({ ...PAGES, "a.md": "Use 2.7.14" }))("7.2.14");
  expect(found).toMatchObject({ confident: false, chunks: [{ path: "a.md" }] });
});

test("other wordings give one ranking, which is confident when they agree", async () => {
  const dir = scratchFolder({ ...PAGES, "leave.md": "Bereavement leave covers a funeral." });
  const handbook = openHandbook({ dir }, { LARKSPUR_HOME: scratchFolder() });
  const query = "My grandmother died in NYC";
  const search = (...also: string[]) => searchHandbook(handbook, { query, also });

  const alone = await searchHandbook(handbook, { query });
  expect(alone).toMatchObject({ confident: false, chunks: [{ path: "travel.md" }] });
  expect(await search(" ", query)).toEqual(alone);
  expect(await search("bereavement leave", "time off for a funeral")).toMatchObject({
    confident: true,
    chunks: [{ path: "leave.md" }, { path: "travel.md" }],
  });
  expect(await search("share passwords")).toMatchObject({
    confident: false,
    chunks: { length: 2 },
  });
  expect(await searchHandbook(handbook, { query: "funeral", also: ["zebra"] })).toMatchObject({
    confident: true,
  });
  await expect(search("a", "b", "c", "d", "e")).rejects.toThrow("also");
});

test("finding nothing is a success, and a link's address is not searched", async () => {
  const search = searchIn(scratchFolder(PAGES));
  expect(await search("zebra")).toEqual({ mode: "keyword", confident: false, chunks: [] });
  expect(describeSearch(await search('"'))).toContain("No passage");
});

test("no query is a syntax error", async () => {
  const search = searchIn(scratchFolder(PAGES));
  const query = fc.oneof(fc.string(), fc.string({ unit: "binary" })).filter((q) => q.trim() !== "");
  await fc.assert(
    fc.asyncProperty(query, async (q) => {
      expect((await search(q)).mode).toBe("keyword");
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a blank query and a limit out of range are refused", async () => {
  const search = searchIn(scratchFolder(PAGES));
  await expect(search("  ")).rejects.toThrow("query");
  await expect(search("diem", 21)).rejects.toThrow("limit");
});

test("front matter's title and keywords help ranking, and its other fields are ignored", async () => {
  const search = searchIn(
    scratchFolder({
      ...PAGES,
      "a.md": "---\ntitle: Parking\nlayout: wide\n---\nBicycles go in the shed.",
      "b.md": "---\ntitle: Bicycles\ntags: [cycling]\n---\nBicycles go in the rack.",
    }),
  );
  expect((await search("bicycles")).chunks).toMatchObject([{ path: "b.md" }, { path: "a.md" }]);
  expect((await search("bicycles", 1)).chunks).toMatchObject([{ path: "b.md" }]);
  expect((await search("cycling")).chunks).toMatchObject([{ path: "b.md" }]);
  expect((await search("wide")).chunks).toEqual([]);
});

const MENU = "---\ntitle: Café\n---\n## Crème brûlée\n\nIt’s €5,\nevery day.\n";

const SLIPS: [string, Buffer][] = [
  ["text with no-break spaces", Buffer.from(MENU.replaceAll(" ", "\u00a0"))],
  ["text with stray zeros", Buffer.from(`${MENU.replace("every", "every\0")}\0\0\0\x1a`)],
];

test.for([...savedForms(MENU), ...SLIPS])(
  "a page saved as %s gives the same chunks",
  async ([form, bytes]) => {
    const found = await searchIn(scratchFolder({ "menu.md": bytes }))("brûlée");
    expect(found.chunks).toMatchObject([
      { heading: "Café > Crème brûlée", text: "It’s €5,\nevery day." },
    ]);
    expect(found.chunks[0].encoding).toBe(guessedEncoding(form));
    delete found.chunks[0].encoding;
    expect(found).toEqual(await searchIn(scratchFolder({ "menu.md": MENU }))("brûlée"));
  },
);

test("files that can't be read are named, and the rest are searched", async () => {
  const dir = scratchFolder({
    "good.md": "Apples",
    "huge.md": "apples ".repeat(800_000),
    "binary.md": Buffer.from("89504e470d0a1a0a0000000d4948445201", "hex"),
    "scan.pdf": "%PDF",
    "logo.png": "",
    ".git/old.md": "Apples",
  });
  symlinkSync(join(scratchFolder({ "secret.md": "Apples" }), "secret.md"), join(dir, "out.md"));
  symlinkSync("nowhere.md", join(dir, "broken.md"));
  symlinkSync(".", join(dir, "loop"));

  const found = await searchIn(dir)("apples");
  expect(found.chunks).toMatchObject([{ path: "good.md" }]);
  expect(describeSearch(found).split("Not searched, or only in part:\n")[1]?.split("\n")).toEqual([
    "- binary.md: it is not text",
    "- broken.md: it does not exist",
    "- huge.md: it is over the limit of 5 MB; split it",
    "- out.md: it is a link that leaves the folder",
    "- scan.pdf: it is damaged, cut short or not a PDF; download or export it again",
  ]);
});

test("a folder that is itself a link works", async () => {
  const link = join(scratchFolder(), "link");
  symlinkSync(scratchFolder(PAGES), link);
  expect((await searchIn(link)("diem")).chunks).toMatchObject([{ path: "travel.md" }]);
});

test("a folder with nothing to search is an error, never an empty result", async () => {
  const search = (dir: string) => searchIn(dir)("apples");
  await expect(search(join(scratchFolder(), "typo"))).rejects.toThrow("typo: it does not exist");
  await expect(search(join(scratchFolder(PAGES), "zh.md"))).rejects.toThrow("it is a file");
  await expect(search(scratchFolder())).rejects.toThrow("has no text to search");
  await expect(search(scratchFolder({ "blank.md": "\n" }))).rejects.toThrow(
    "has no text to search",
  );
  await expect(search(scratchFolder({ "all.docx": "" }))).rejects.toThrow("all.docx: it is empty");
});
