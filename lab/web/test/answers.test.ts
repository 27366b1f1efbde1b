import { expect, test } from "vitest";
import { fileName } from "../page/call/file-name.ts";
import { Wire } from "../src/wire.ts";

test.for([
  ["file:///a/Résumé%202.PDF?v=1", "application/pdf", "Résumé_2.PDF"],
  ["report://2026", "application/pdf; x=1", "2026.pdf"],
  [undefined, "image/png", "result.png"],
  ["file:///..%2F..%5C.bashrc", "text/x-shellscript", "bashrc.bin"],
  ["file:///bill.pdf.exe. ", "application/x-msdownload", "bill.pdf.exe._.bin"],
  ["file:///a\u202Efdp.html", "text/html", "a_fdp.html.bin"],
  ["file:///100%.svg", "image/svg+xml", "100_.svg.bin"],
  [`file:///${"a".repeat(999)}.zip`, 7, `${"a".repeat(76)}.zip`],
])("file %# is saved under a harmless name", ([uri, type, name]) =>
  expect(fileName(uri, type)).toBe(name),
);

test("a task that is polled for hours keeps its first and last messages, and counts the rest", async () => {
  const wire = new Wire();
  const messages = await Wire.tapping([wire], async ([own]) => {
    for (let id = 0; id < 5000; id++) {
      wire.record("sent", { id, method: id === 0 ? "tools/call" : "tasks/get" });
      wire.record("received", { id, result: {} });
    }
    wire.record("received", { method: "notifications/progress", params: { progressToken: 0 } });
    return own;
  });
  expect(messages).toHaveLength(100);
  expect(messages[0].message.method).toBe("tools/call");
  expect(messages.at(-2).message).toEqual({ id: 4999, result: {} });
  expect(messages.flatMap(({ dropped }) => dropped ?? [])).toEqual([10_001 - 100]);
});
