// What every bundled server promises, whoever wrote it.
import { connectOverHttp } from "@larkspur/testing/http";
import type { Client } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { overHttp, SERVERS, TARGETS, TOKENS, tokensOption } from "../src/servers.ts";

async function toolsOf(client: Client) {
  return client.getServerCapabilities()?.tools ? (await client.listTools()).tools : [];
}

/** The answer to a call, be it a result or an error, without the tool's name. */
async function answerTo(client: Client, name: string): Promise<string> {
  const answer = await client.callTool({ name, arguments: {} }).then(
    ({ content, isError }) => JSON.stringify({ content, isError }),
    (error) => `${error.code}: ${error.message}`,
  );
  return answer.replace(name, "NAME");
}

test("the servers and their variants are found", () => {
  expect(TARGETS).toEqual(expect.arrayContaining(["notes", "weather:sdk-v1"]));
});

test.for(TARGETS)("%s gives a read-only token only the tools that read", async (target) => {
  const url = await overHttp(target, tokensOption());

  for (const protocol of ["legacy", "auto"] as const) {
    const admin = await connectOverHttp(url, { protocol, token: TOKENS.admin });
    const reader = await connectOverHttp(url, { protocol, token: TOKENS.reader });
    const speaksModern = protocol === "auto" && !target.endsWith(":sdk-v1");
    expect(reader.getProtocolEra()).toBe(speaksModern ? "modern" : "legacy");

    const tools = await toolsOf(admin);
    const reading = tools.filter((tool) => tool.annotations?.readOnlyHint);
    expect(await toolsOf(reader)).toEqual(reading);

    // Empty arguments would fail anyway, so the answer must be that there is no such tool.
    for (const { name } of tools.filter((tool) => !reading.includes(tool))) {
      const noSuchTool = await answerTo(reader, "no_such_tool");
      expect(await answerTo(reader, name)).toBe(noSuchTool);
      expect(await answerTo(admin, name)).not.toBe(noSuchTool);
    }

    if (!SERVERS.includes(target)) continue;
    for (const tool of tools) {
      expect(tool, "a default's tool is fully described").toMatchObject({
        description: expect.stringMatching(/\S/),
        annotations: { readOnlyHint: expect.any(Boolean) },
        outputSchema: { type: "object" },
      });
    }
  }
});
