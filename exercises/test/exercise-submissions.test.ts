// How `grade` finds each student, and each of their answers. No student's program runs here.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { findAnswer } from "../src/grading/find-answer.ts";
import { findSubmissions } from "../src/grading/submissions.ts";
import { unpack } from "../src/grading/unpack.ts";
import { isSameCode } from "../src/reference.ts";
import { zip } from "./exercise.ts";

const IDS = ["shout", "shout-twice"];
const sought = (id) => ({
  id,
  starter: new Map([["server.ts", "starter"]]),
  wanted: ["server.ts"],
  needsAll: true,
  unmistakable: false,
});
const WORK = { "shout/server.ts": "one", "shout-twice/server.ts": "two" };
const under = (top, files = WORK) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [top + path, text]));
const marked = (exercise) => JSON.stringify({ larkspur: { exercise } });

/** For each student: their notes, and then for each exercise the answer or why there is none. */
async function read(cwd, ...paths) {
  const rows = {};
  for (const { student, notes, entries } of await findSubmissions(
    paths.map((path) => join(cwd, path)),
  )) {
    const unpacked = await unpack(await entries());
    const answers = IDS.map((id) => findAnswer(unpacked, sought(id), IDS)).map((found) =>
      [found.work?.get("server.ts") ?? `${found.result}: ${found.reason}`, ...(found.notes ?? [])]
        .join(". ")
        .replaceAll(`${cwd}/`, ""),
    );
    rows[student.replace(`${cwd}/`, "")] = [...notes, ...answers];
  }
  return rows;
}

/** The bytes of a zip, with one text in its names changed for other bytes of the same length. */
const patched = (bytes, from, to) =>
  Buffer.from(bytes.toString("latin1").replaceAll(from, to), "latin1");

test.for([
  ["as it is", WORK],
  ["with extra top folders", under("Week 1/final/")],
  ["from a Mac", { ...WORK, "__MACOSX/shout/._server.ts": "x", "shout/._server.ts": "x" }],
  ["with backslashes", { "hw\\shout\\server.ts": "one", "hw\\shout-twice\\server.ts": "two" }],
  ["with renamed folders", { "01 Shout (final)/server.ts": "one", "Shout_Twice/server.ts": "two" }],
  [
    "with renamed files",
    { "shout/Ann Lee - Server.ts": "one", "shout-twice/server (1).ts.txt": "two" },
  ],
  ["with no folders", { "ann_shout_server.ts": "one", "ann_shout-twice_server.ts": "two" }],
  [
    "with a zip for each",
    { "shout.zip": zip({ "server.ts": "one" }), "b.zip": zip({ "shout-twice/server.ts": "two" }) },
  ],
  [
    "with folders that only their files name",
    {
      "a/server.ts": "one",
      "a/package.json": marked("shout"),
      "b/server.ts": "two",
      "b/.larkspur.json": '{"exercise":"shout-twice"}',
    },
  ],
  [
    "with what is no part of the work",
    {
      ...WORK,
      ...Object.fromEntries(
        Array.from({ length: 5001 }, (_, n) => [`shout/node_modules/${n}/server.ts`, ""]),
      ),
      "shout/.attempts/attempt/server.ts": "old",
      "shout/.exercise/shout/starter/server.ts": "old",
      "shout/env/pyvenv.cfg": "",
      "shout/env/lib/server.ts": "installed",
    },
  ],
  ["with an exact copy", { ...WORK, "shout copy/server.ts": "one" }],
])("a zip %s gives the same answers", async ([, files]) => {
  const cwd = scratchFolder({ "ann.zip": zip(files) });
  expect(await read(cwd, "ann.zip")).toEqual({ ann: ["one", "two"] });
});

test("names are read in a legacy code page, and in UTF-8 that the zip does not declare", async () => {
  const bytes = zip({ "ZoQ/shout/server.ts": "a", "CafQQ/shout/server.ts": "b" });
  const cwd = scratchFolder({
    "ann.zip": patched(patched(bytes, "ZoQ", "Zo\x89"), "CafQQ", "Caf\xc3\xa9"),
  });
  expect((await read(cwd, "ann.zip")).ann[0]).toBe(
    "Ambiguous: It holds more than one answer: ann.zip/Café/shout/server.ts, ann.zip/Zoë/shout/server.ts",
  );
});

test.for([
  [
    "Canvas",
    {
      "leeann_31_907_work-1.zip": zip(WORK),
      "ngbo_LATE_32_908_shout_server.ts": "one",
      "ngbo_LATE_32_909_shout-twice_server-2.ts": "two",
    },
    { leeann_31: [], ngbo_32: ["It was handed in late"] },
  ],
  [
    "Moodle",
    {
      "Zoë Lee_31_assignsubmission_file/work.zip": zip(WORK),
      "Zoë Lee_31_assignsubmission_onlinetext/onlinetext.html": "",
      ...under("Zoë Lee_32_assignsubmission_file_/"),
      "Bo Ng_33_assignsubmission_file_work.zip": zip(WORK),
    },
    { "Zoë Lee_31": [], "Zoë Lee_32": [], "Bo Ng_33": [] },
  ],
  [
    "Blackboard",
    {
      "Week 1_alee_attempt_2026-03-17-09-30-00.txt": "A receipt",
      "Week 1_alee_attempt_2026-03-17-09-30-00_work.zip": zip({ "shout/server.ts": "early" }),
      "Week 1_alee_attempt_2026-03-18-08-00-00_work.zip": zip(WORK),
      "Week 1_b_ng_attempt_2026-03-17-10-00-00_work.zip": zip(WORK),
    },
    { "Week 1_alee": ["The latest of 2 attempts was graded"], "Week 1_b_ng": [] },
  ],
])("a download from %s gives each student, zipped or not", async ([, files, notes]) => {
  const cwd = scratchFolder({
    "class.zip": zip(files),
    "again.zip": zip(under("class/", files)),
    ...under("class/", files),
  });
  const rows = Object.entries(notes).map(([student, own]) => [student, [...own, "one", "two"]]);
  for (const path of ["class.zip", "again.zip", "class", "class/*"])
    expect(await read(cwd, path), path).toEqual(Object.fromEntries(rows));
});

test("students with like names stay apart", async () => {
  const cwd = scratchFolder({
    "cs_2026_01_ann.zip": zip(WORK),
    "cs_2026_01_bo.zip": zip(WORK),
    ...under("a/cy/"),
    ...under("b/cy/"),
  });
  expect(Object.keys(await read(cwd, "*.zip", "*/cy"))).toEqual([
    "cs_2026_01_ann",
    "cs_2026_01_bo",
    "a/cy",
    "b/cy",
  ]);
});

test.for([
  [
    { "shout/server.ts": "a", "shout-2/server.ts": "b" },
    "Ambiguous: It holds more than one answer: ann/shout-2/server.ts, ann/shout/server.ts",
  ],
  [
    { "shout/a_server.ts": "a", "shout/b_server.ts": "b" },
    "Ambiguous: It holds more than one answer: ann/shout/a_server.ts, ann/shout/b_server.ts",
  ],
  [
    { "work/server.ts": "a" },
    "Ambiguous: ann/work/server.ts is in no folder that names an exercise",
  ],
  [
    { "shout/server.ts": "a", "shout/old/server.ts": "b" },
    "a. ann/shout/server.ts was graded, and not ann/shout/old/server.ts",
  ],
  [
    { "shout/server.ts": "starter", "shout/ann_server.ts": "b" },
    "b. ann/shout/ann_server.ts was graded, and not ann/shout/server.ts",
  ],
  [{ "shout/server.ts": "starter" }, "starter. The starter, unchanged"],
  [
    { "shout/server.ts": "a", "shout/package.json": marked("shout-twice") },
    "No submission: It holds the exercise shout-twice",
  ],
  [
    { "shout/observer.ts": "a", "shout-twice/server.ts": "b" },
    "No submission: It has no server.ts",
  ],
  [{ "work.rar": "" }, "Failed: Can't read ann/work.rar: only a zip can be opened"],
  [{ "shout.rar": "" }, "Failed: Can't read ann/shout.rar: only a zip can be opened"],
  [{ "shout-twice.rar": "" }, "No submission: It has no server.ts"],
  [{ "shout-twice/b.zip": "cut short" }, "No submission: It has no server.ts"],
  [{ "rooms/rooms-0.1.0.tgz": "" }, "No submission: It has no server.ts"],
])("what is unclear gets a note: %j", async ([files, note]) => {
  const { ann } = await read(scratchFolder(under("ann/", files)), "ann");
  expect(ann[0]).toBe(note);
});

test.for([
  ["its file ../x leads out", zip({ ...WORK, "../x": "" })],
  [
    "its file a/node_modules/../../../x leads out",
    zip({ ...WORK, "a\\node_modules\\..\\..\\..\\x": "" }),
  ],
  ["its file /tmp/x leads out", zip({ ...WORK, "/tmp/x": "" })],
  ["its file C:/x leads out", zip({ ...WORK, "C:\\x": "" })],
  ["it is not a zip", zip(WORK).subarray(0, 100)],
  [
    "the zip is damaged",
    patched(zip({ "shout/server.ts": ["whole", { level: 0 }] }), "whole", "WHOLE"),
  ],
  [
    "it holds two different files named shout/server.ts",
    patched(zip({ ...WORK, "shoux/server.ts": "x" }), "shoux", "shout"),
  ],
  [
    "it holds more than the limit",
    zip({ ...WORK, video: [Buffer.alloc(51 * 2 ** 20), { level: 0 }] }),
  ],
])("a bad zip fails alone: %s", async ([cause, bytes]) => {
  const files = { "ann_31_907_a.zip": [bytes, { level: 0 }], "bo_32_908_b.zip": zip(WORK) };
  expect(await read(scratchFolder({ "class.zip": zip(files) }), "class.zip")).toEqual({
    ann_31: Array(2).fill(expect.stringContaining(`Failed: Can't read a.zip: ${cause}`)),
    bo_32: ["one", "two"],
  });
});

test("a link to a classmate's work gets a note, however it is made", async () => {
  const link = ["../../ann/shout/server.ts", { os: 3, attrs: 0o120777 << 16 }];
  const cwd = scratchFolder({
    ...under("ann/"),
    "bo/shout/README.md": "",
    "cy/shout/README.md": "",
    "ed.zip": zip({ "shout/server.ts": link }),
  });
  symlinkSync(link[0], join(cwd, "bo/shout/server.ts"));
  symlinkSync("../ann/shout-twice", join(cwd, "bo/shout-twice"));
  symlinkSync("/nowhere/server.ts", join(cwd, "cy/shout/server.ts"));
  symlinkSync("ann", join(cwd, "di"));

  const { bo, cy, di, ed } = await read(cwd, "ann", "bo", "cy", "di", "ed.zip");
  expect(bo).toEqual(
    IDS.map((id, i) => `${["one", "two"][i]}. server.ts is a link to ann/${id}/server.ts`),
  );
  expect(cy[0]).toBe(
    "No submission: It has no server.ts. server.ts is a link to /nowhere/server.ts",
  );
  expect(di[0]).toBe(`Through a link, it is the same as ${join(cwd, "ann")}`);
  expect(ed[0]).toBe(`No submission: It has no server.ts. server.ts is a link to ${link[0]}`);
});

test("comments, white space and the encoding make no other answer, and any code does", () => {
  const code = 'const url = "http://a b"; // The address\nrun(url);\n';
  const same = [
    `/* Mine */${code}// Done`,
    code.replaceAll("\n", "\r\n\t"),
    Buffer.from(`\ufeff${code}`, "utf16le"),
  ];
  const other = [code.replace("a b", "ab"), code.replace("//a", "//c"), `${code}run();`, ""];
  expect([...same, ...other].map((each) => isSameCode("a.ts", code, each))).toEqual([
    ...same.map(() => true),
    ...other.map(() => false),
  ]);
});
