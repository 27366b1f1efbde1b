import * as fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeUnicode } from "../src/unicode.ts";

async function inPieces(bytes: Buffer, size: number): Promise<string> {
  const chunks: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
  return (await Array.fromAsync(decodeUnicode(chunks))).join("");
}

test.for<[string, boolean]>([
  ["utf-8", false],
  ["utf-8", true],
  ["utf-16le", true],
  ["utf-16be", true],
])("reads any text in %s (with a mark: %s), however it is cut", async ([encoding, addBOM]) => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "grapheme-composite" }), fc.nat(8), async (text, size) => {
      expect(await inPieces(iconv.encode(text, encoding, { addBOM }), size + 1)).toBe(text);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.for<[string, Buffer]>([
  ["Windows-1252", iconv.encode("KEY=café\n", "windows-1252")],
  ["UTF-16 with no mark", iconv.encode("KEY=abc\n", "utf-16le")],
  ["UTF-32", iconv.encode("KEY=abc\n", "utf-32le", { addBOM: true })],
  ["UTF-8 that is cut short", Buffer.from("KEY=é").subarray(0, -1)],
  ["UTF-16 that is cut short", Buffer.from("\uFEFFKEY=a", "utf16le").subarray(0, -1)],
  ["half a mark", Buffer.of(0xff)],
])("%s is refused, with the fix", async ([, bytes]) => {
  await expect(inPieces(bytes, 64)).rejects.toThrow(/not valid UTF-8.*Save it as UTF-8/);
});
