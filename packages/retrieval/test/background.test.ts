import { expect, test, vi } from "vitest";
import { inBackground, LIMITS } from "../src/documents/background.ts";

const chunk = async (text: string) =>
  (await inBackground("chunk", text, "a.md")).chunks.map((found) => found.text);

// This one is first, since a worker gets its memory when it starts.
test("a job that runs out of memory is refused, and the one behind it is done", async () => {
  vi.spyOn(LIMITS, "megabytes", "get").mockReturnValue(48);
  const [large, small] = [chunk("# Rule\nText\n".repeat(400_000)), chunk("Apples")];
  await expect(large).rejects.toThrow("over the limit of 48 MB of memory; split it");
  expect(await small).toEqual(["Apples"]);
});

test("a job whose time is up is refused, and the one behind it is done", async () => {
  // The clock runs out as soon as the worker has the job.
  const timeout = vi.spyOn(AbortSignal, "timeout").mockImplementationOnce(() => {
    const clock = new AbortController();
    queueMicrotask(() => clock.abort());
    return clock.signal;
  });
  const [large, small] = [chunk("Text ".repeat(2 ** 19)), chunk("Apples")];
  await expect(large).rejects.toThrow("over the limit of 80 seconds; split it");
  expect(await small).toEqual(["Apples"]);
  expect(timeout.mock.calls).toEqual([[80_000], [60_000]]);
});
