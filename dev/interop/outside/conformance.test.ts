import { describe, test } from "vitest";
import { overHttp, SERVERS } from "../src/servers.ts";
import { expectConformance, SUITES } from "./conformance.ts";

describe.for(SUITES)("$suite on $spec", (suite) => {
  test.for(SERVERS)("passes %s", async (name) => expectConformance(await overHttp(name), suite));
});
