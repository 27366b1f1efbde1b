import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_MODEL, locate } from "../src/source.ts";

test("a file in the working folder can't stand in for the default model", async () => {
  const { repository, path: pick } = DEFAULT_MODEL;
  const name = `${repository}:${pick}`;
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(scratchFolder({ [name]: "GGUF" }));
  onTestFinished(() => cwd.mockRestore());
  expect(await locate(name, { LARKSPUR_HOME: scratchFolder() })).toEqual({ repository, pick });
});
