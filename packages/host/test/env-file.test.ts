import { join } from "node:path";
import { readEnvFile } from "@larkspur/platform/env-file";
import { unicodeForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

const read = (content) => readEnvFile(join(scratchFolder({ ".env": content }), ".env"));

test.for(unicodeForms("A=café\n\n# a comment\nB=2\n"))(
  "a .env saved with %s",
  async ([, bytes]) => {
    expect(await read(bytes)).toEqual({ A: "café", B: "2" });
  },
);

test.for([
  ["  K = a b  ", "a b"],
  ["K\u00a0=\tv\u00a0", "v"],
  ["export K='v'", "v"],
  ["set K=v", "v"],
  ['$env:K = "v"', "v"],
  ["K=“v”", "v"],
  ['K="a # b" # note', "a # b"],
  ["K=v # note", "v"],
  ["K= # note", ""],
  ['set "K=v"', "v"],
  [String.raw`K=".\notes"`, String.raw`.\notes`],
  [String.raw`K="\\server\new\res"`, String.raw`\\server\new\res`],
  [String.raw`K="C:\\Users\\new"`, String.raw`C:\Users\new`],
  [String.raw`K="{\"a\":\"b\"}"`, '{"a":"b"}'],
  ["K=pa#ss", "pa#ss"],
  ["K=a\u2028B=b", "a\u2028B=b"],
  ["K=“a\u2029b”", "a\u2029b"],
  ['set "K=a\u2028b"', "a\u2028b"],
  ['K="a\nb" # note\u2028B=b', "a\nb"],
  ["K: v", "v"],
  ['K=""', ""],
  ["K='it's # so' # note", "it's # so"],
  ["K=`a\n b`", "a\n b"],
  ['K="open', '"open'],
  [String.raw`K="C:\dir\"`, "C:\\dir\\"],
  ['K="\'`\\"\\n"', "'`\"\n"],
  ["K=it's=$ok", "it's=$ok"],
  ["K=C:\\new\\repo", "C:\\new\\repo"],
  ['K="C:\\new\\repo"', "C:\\new\\repo"],
  ['K="one\\ntwo"', "one\ntwo"],
  ['K="-----BEGIN\nYWJj\nZA==\n\n\n  END-----"', "-----BEGIN\nYWJj\nZA==\n\n\n  END-----"],
])("%j", async ([line, value]) => {
  expect(await read(`${line}\nNEXT=1\n`)).toEqual({ K: value, NEXT: "1" });
});
