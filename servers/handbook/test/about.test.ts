import { chat } from "@larkspur/testing/chat";
import { serveModel } from "@larkspur/testing/model";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

test("a model can tell two folders apart, and each tool searches its own", async () => {
  const hr = scratchFolder({ "leave.md": "The limit is 25 days of leave." });
  const ops = scratchFolder({ "deploys.md": "The limit is 3 deploys a day." });
  const model = await serveModel(({ tools, messages }) => {
    const { name } = tools.find((tool) => tool.function.description.includes("deploys")).function;
    return messages.at(-1).role === "tool" ? "Three." : { calls: [[name, { query: "limit" }]] };
  });
  const servers = [
    `handbook --dir "${hr}" --about "leave\n  and pay."`,
    `handbook --dir "${ops}" --about "our deploys"`,
    "handbook",
  ];
  const { results } = await chat(
    servers.flatMap((each) => ["--server", each]),
    ["How many?"],
    model.env,
  );

  expect(results).toEqual([expect.stringContaining("3 deploys")]);
  expect(
    model.requests[0].tools.map((tool) => tool.function.description.split(" Use ")[0]),
  ).toEqual([
    "Search these documents: leave and pay.",
    "Search these documents: our deploys.",
    "Search the company handbook.",
  ]);
});

test.for([
  [" ", "--about is empty"],
  ["x".repeat(801), "the limit of 800 characters"],
])("an --about that can't be used is refused (%#)", async ([about, words]) => {
  expect(await larkspur(["serve", "handbook", "--about", about])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
  });
});
