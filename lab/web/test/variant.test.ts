import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { TODO } from "@larkspur/testing/todo";
import { expect, test } from "vitest";
import { openLab } from "./open-lab.ts";

test("the lab takes a variant file, and follows its edits past a faulty one", {
  tags: "slow",
}, async () => {
  const file = join(scratchFolder(), "a.variant.json");
  const save = (name) => {
    const tools = { add_todo: { name } };
    writeFileSync(file, JSON.stringify({ version: 1, target: `node "${TODO}"`, tools }));
  };
  save("first");
  const lab = await openLab([file]);
  const { on } = await lab.ask("servers");
  const status = () => lab.ask("status").then(JSON.stringify);
  const call = async (tool) => {
    await status();
    const request = { tool, arguments: { title: "Tea" } };
    return (await lab.ask("call", { ids: on, request })).answers?.[0].status;
  };
  expect(await call("first")).toBe("success");

  save("two words");
  await expect.poll(status).toContain("tools.add_todo.name");
  save("second");
  await expect.poll(() => call("second")).toBe("success");
  expect(await call("first")).toBe("not sent");
});
