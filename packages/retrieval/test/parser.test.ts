import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { constants, deflateRawSync } from "node:zlib";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test, vi } from "vitest";
import { readText } from "../src/documents/folder.ts";
import { LIMITS, OverLimitError, Parser } from "../src/documents/parser.ts";

const LONG = "# Rule\nText\n".repeat(400_000);

function start() {
  const parser = new Parser({ keepsProgramAlive: true });
  onTestFinished(() => parser.close());
  const chunk = async (text: string) =>
    (await parser.run("chunk", ["a.md", text], text.length)).chunks.map((found) => found.text);
  return { parser, chunk };
}

function setLimit(name: keyof typeof LIMITS, value: number): void {
  const spy = vi.spyOn(LIMITS, name, "get").mockReturnValueOnce(value);
  onTestFinished(() => spy.mockRestore());
}

test("a job whose processor time is up is refused, and the one behind it is done", async () => {
  const { chunk } = start();
  // A text of 4 MB earns 40 seconds more.
  setLimit("seconds", -40);
  const [large, small] = [chunk(LONG), chunk("Apples")];
  await expect(large).rejects.toThrow("over the limit of 0 seconds of processor time; split it");
  expect(await small).toEqual(["Apples"]);
});

test("memory outside the heap counts too", { tags: "slow" }, async () => {
  // A PDF of 1 MB whose one page unpacks to a gigabyte of spaces, in a typed array.
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20, " "), {
    finishFlush: constants.Z_FULL_FLUSH,
  });
  const stream = Buffer.concat([
    Buffer.of(0x78, 0x9c),
    ...Array(1024).fill(megabyte),
    Buffer.of(3, 0),
  ]);
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /Contents 4 0 R >>",
    `<< /Length ${stream.length} /Filter /FlateDecode >>\nstream\n${stream.toString("latin1")}\nendstream`,
  ].map((object, i) => `${i + 1} 0 obj\n${object}\nendobj\n`);
  const pdf = `%PDF-1.4\n${objects.join("")}trailer\n<< /Root 1 0 R >>\n%%EOF\n`;
  const file = join(scratchFolder({ "a.pdf": Buffer.from(pdf, "latin1") }), "a.pdf");

  const { parser, chunk } = start();
  setLimit("megabytes", 300);
  await expect(readText(file, undefined, parser)).rejects.toThrow("limit of 300 MB of memory");
  expect(await chunk("Apples")).toEqual(["Apples"]);
});

test.runIf(process.platform === "linux")(
  "a parser that crashes blames the file, and one that is killed or interrupted does not",
  { tags: "slow" },
  async () => {
    const { chunk } = start();
    const endedBy = async (signal: string) => {
      await chunk("Apples");
      const pid = execFileSync("pgrep", ["-n", "-P", String(process.pid), "-f", "larkspur-parser"]);
      process.kill(Number(pid), signal);
      return chunk(LONG).catch((error) => error);
    };
    expect(await endedBy("SIGABRT")).toBeInstanceOf(OverLimitError);
    for (const signal of ["SIGKILL", "SIGINT"])
      expect(await endedBy(signal)).toMatchObject({ code: "ERR_PARSER_INTERRUPTED" });
  },
);

test("a page of countless passages is refused", { tags: "slow" }, async () => {
  await expect(start().chunk("# A\nB\n".repeat(50_001))).rejects.toThrow("50000 passages");
});
