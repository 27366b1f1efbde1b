import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { read } from "../src/tools.ts";
import { useScratchHome } from "./home.ts";

useScratchHome();

test.for<[text: string, links: string[]]>([
  ["[[plan]] and [[Plan#Steps|again]]", ["Work/Plan"]],
  ["![[Plan]] ![[photo.png]] ![alt](photo.jpg)", ["Work/Plan"]],
  ["| a |\n|---|\n| [[Plan\\|label]] |", ["Work/Plan"]],
  ['---\nup: "[[Plan]]"\n---\n', ["Work/Plan"]],
  ['---\nup:\n\n    - "[[Plan]]"\n---\n', ["Work/Plan"]],
  ["---\r\ntitle: a: `b\r\nup: [[Plan]]\r\nkey: `\r\n---\r\n", ["Work/Plan"]],
  ['+++\n[[authors]]\n\n    up = ["[[Plan]]"]\n+++\n', ["Work/Plan"]],
  ["[a](../Work/Plan.md#steps) [b](Mum's%20caf%C3%A9.md)", ["Work/Plan", "Mum’s café"]],
  ["[a][ref]\n\n[ref]: /Work/Plan.md", ["Work/Plan"]],
  ["See[^1].\n\n[^1]: [[Plan]]", ["Work/Plan"]],
  ['[^a]: ![[Plan#Steps]] "why"\n[^b]:[[Index]]', ["Work/Plan", "Home/Index"]],
  ["> Text\n> [^1]: [plan](../Work/Plan.md)", ["Work/Plan"]],
  ["Text\r\n[^1]:\r\n    [[Plan]]\r\n\r\n    [[Index]]", ["Work/Plan", "Home/Index"]],
  ["[^1]: One.\n\n\t[[Plan]]\n\n        [[Index]]", ["Work/Plan"]],
  ["Inline^[see [[Plan]]] and^[[[Index]]]", ["Work/Plan", "Home/Index"]],
  ["[Owner]: [[Plan]]\n\n- [x]: ![[Index]]", ["Work/Plan", "Home/Index"]],
  ["See[^1].\n\n[^1]: Plan\n\n```\n[^2]: [[Plan]]\n```", []],
  ["[[Index]] [[Work/Index]]", ["Home/Index", "Work/Index"]],
  ["[[Not yet written]]", ["Not yet written"]],
  ["`[[Plan]]` \\[[Plan]] <!-- [[Plan]] -->\n\n```\n[[Plan]]\n```", []],
  ["[[#Top]] [[Note]] [a](#top) [b](https://example.test/Plan.md) [c](mailto:a@example.test)", []],
])("%j links to %j", async ([text, links]) => {
  const others = ["Work/Plan", "Mum’s café", "Home/Index", "Work/Index"];
  const dir = scratchFolder({
    "Home/Note.md": text,
    ...Object.fromEntries(others.map((title) => [`${title}.md`, ""])),
  });
  expect((await read({ dir }, { title: "Note" })).links).toEqual(links);
  for (const title of others) {
    const { backlinks } = await read({ dir }, { title });
    expect(backlinks).toEqual(links.includes(title) ? ["Home/Note"] : []);
  }
});

test("backlinks follow edits", async () => {
  const dir = scratchFolder({ "a.md": "", "b.md": "[[a]]", "c.md": "[[a]]", "d.md": "" });
  const backlinks = async () => (await read({ dir }, { title: "a" })).backlinks;
  expect(await backlinks()).toEqual(["b", "c"]);
  writeFileSync(join(dir, "b.md"), "[[d]]");
  rmSync(join(dir, "c.md"));
  writeFileSync(join(dir, "d.md"), "[[a]]");
  expect(await backlinks()).toEqual(["d"]);
});

test("a list of links that is cut short says so", async () => {
  const dir = scratchFolder({
    "a.md": Array.from({ length: 501 }, (_, n) => `[[${n}]]`).join(" "),
  });
  expect(await read({ dir }, { title: "a" })).toMatchObject({
    links: { length: 500 },
    more_links: true,
  });
});
