import { connectTo } from "@larkspur/testing/connect";
import { builtServer } from "@larkspur/testing/program";
import { expect, test } from "vitest";

const MAIN = builtServer("delivery-log");

test.for(["legacy", "modern"] as const)(
  "per-line gives a block for each item of the default's array (%s)",
  async (protocol) => {
    const [perLine, usual] = await Promise.all([
      connectTo(MAIN, { protocol, args: ["--variant", "per-line"] }),
      connectTo(MAIN, { protocol }),
    ]);

    for (const [uri, count] of [
      ["file://delivery_log/", 9],
      ["delivery://orders/10583", 1],
    ] as const) {
      const [array] = (await usual.client.readResource({ uri })).contents;
      const { contents } = await perLine.client.readResource({ uri });
      expect(contents).toHaveLength(count);
      expect(contents).toEqual(
        JSON.parse(array.text).map((text: string) => ({ uri, mimeType: "text/plain", text })),
      );
    }
    expect((await perLine.client.listResources()).resources).toMatchObject([
      { description: expect.stringContaining("one block a line") },
    ]);
  },
);
