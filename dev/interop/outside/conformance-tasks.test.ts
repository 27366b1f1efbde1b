import { serveOverHttp } from "@larkspur/testing/http";
import { test } from "vitest";
import { expectConformance } from "./conformance.ts";

const FIXTURE = new URL(
  "../../../servers/restaurant/test/fixtures/task-server.ts",
  import.meta.url,
);

// `tasks-status-notifications` is left out: they are optional, and the store sends none.
const SCENARIOS = [
  "lifecycle",
  "capability-negotiation",
  "wire-fields",
  "request-state-removal",
  "mrtr-input",
  "request-headers",
  "dispatch-and-envelope",
  "required-task-error",
  "mrtr-composition",
];

test("a server on the restaurant's task store passes the task scenarios", async () => {
  const { url } = await serveOverHttp(FIXTURE);
  const scenarios = SCENARIOS.map((name): [string] => [`tasks-${name}`]);
  await expectConformance(url, { suite: "conformance-next", scenarios });
});
