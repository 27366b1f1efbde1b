// @module-tag slow
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { onTestFinished, test } from "vitest";
import { SERVERS } from "../src/servers.ts";
import { expectSameAnswers, takeSteps } from "../src/survey.ts";

test.for([...SERVERS, "weather:sdk-v1"])("the v1 SDK's client lists and uses %s", (target) =>
  expectSameAnswers(target, async (address, steps) => {
    const client = new Client({ name: "v1", version: "1.0.0" });
    onTestFinished(() => client.close());
    await client.connect(
      "url" in address
        ? new StreamableHTTPClientTransport(new URL(address.url), {
            requestInit: { headers: { authorization: `Bearer ${address.token}` } },
          })
        : new StdioClientTransport({ ...address, stderr: "ignore" }),
    );
    return takeSteps(client, steps);
  }),
);
