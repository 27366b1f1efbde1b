import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { connectTo } from "@larkspur/testing/connect";
import { builtServer, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

const MAIN = builtServer("delivery-log");
const LOG = "file://delivery_log/";
const ORDER = { type: "ref/resource", uri: "delivery://orders/{id}" } as const;

test.for(["legacy", "modern"] as const)("serves the sample orders (%s)", async (protocol) => {
  const { client } = await connectTo(MAIN, { protocol });
  expect((await client.listResources()).resources).toMatchObject([
    { uri: LOG, mimeType: "text/plain" },
  ]);
  expect((await client.listResourceTemplates()).resourceTemplates).toMatchObject([
    { uriTemplate: ORDER.uri },
  ]);

  for (const uri of [LOG, "file://delivery_log"]) {
    const { contents } = await client.readResource({ uri });
    expect(contents).toMatchObject([{ uri: LOG, mimeType: "text/plain" }]);
    const lines = JSON.parse(contents[0].text);
    expect(lines).toHaveLength(9);
    expect(lines[0]).toBe("Order #10583: Delivered to San Diego");
  }

  for (const id of ["10583", "%2310583", "#10583"]) {
    expect((await client.readResource({ uri: `delivery://orders/${id}` })).contents).toMatchObject([
      { text: '["Order #10583: Delivered to San Diego"]' },
    ]);
  }
  await expect(client.readResource({ uri: "delivery://orders/1058" })).rejects.toMatchObject({
    code: -32602,
    message: expect.stringContaining("Unknown order: 1058"),
  });

  const { completion } = await client.complete({
    ref: ORDER,
    argument: { name: "id", value: "1059" },
  });
  expect(completion.values).toEqual(["10590", "10591"]);
});

test("follows --file as it appears, changes and outgrows the resource", async () => {
  const file = join(scratchFolder(), "log.txt");
  const { client } = await connectTo(MAIN, { args: ["--file", file] });
  const read = async (uri: string) => (await client.readResource({ uri })).contents[0].text;
  await expect(read(LOG)).rejects.toThrow("does not exist");

  writeFileSync(file, "Order #1: Packed\n");
  expect(await read(LOG)).toBe('["Order #1: Packed"]');

  writeFileSync(file, Array.from({ length: 120_000 }, (_, i) => `Order #${i}: Sent\n`).join(""));
  await expect(read(LOG)).rejects.toThrow(ORDER.uri);
  expect(await read("delivery://orders/1")).toBe('["Order #1: Sent"]');

  const { completion } = await client.complete({ ref: ORDER, argument: { name: "id", value: "" } });
  expect([completion.values.length, completion.hasMore]).toEqual([100, true]);
});

test.for([
  [["--file", "missing"], 0, /^Can't read the delivery log .*missing: it does not exist/],
  [["--file", ""], 2, /--file is empty/],
  [[], 0, /^$/],
] as const)("with %j, the start says what is wrong", async ([args, status, message]) => {
  const { child, done } = startScript(MAIN, [...args]);
  child.stdin.end();
  expect(await done).toEqual({ status, stdout: "", stderr: expect.stringMatching(message) });
});

test("both resources name a legacy encoding", async () => {
  const line = "Order #7: refund of £25 paid";
  const file = join(scratchFolder({ log: Buffer.from(line, "latin1") }), "log");
  const { client } = await connectTo(MAIN, { args: ["--file", file] });
  for (const uri of [LOG, "delivery://orders/7"]) {
    expect(await client.readResource({ uri })).toMatchObject({
      contents: [{ text: JSON.stringify([line]) }],
      _meta: { encoding: "windows-1252" },
    });
  }
});
