import { expect, test } from "vitest";
import { checkDomains } from "../src/apps/domains.ts";
import { sandbox } from "../src/apps/sandbox.ts";

const LAB = "http://127.0.0.1:4100";
const check = (...connectDomains) => checkDomains({ connectDomains }, [LAB]);

test("a plain origin is allowed", () => {
  const domains = [
    ...["https://cdn.example.com", "https://*.example.com", "wss://example.com:8443/"],
    ...["example.com", "https://example.com/npm/chart@4.1/", "http://localhost:5173"],
  ];
  expect(check(...domains)).toMatchObject({ allowed: { connectDomains: domains }, refused: [] });
});

test.for([
  ...["*", "http:", "https://*", "*.com", "'self'", "http://127.0.0.1:*", "", 7, null],
  ...["a.test; frame-src *", "a.test *", "a.test,b.test", "a.test\n", "a.test/;x", "a".repeat(400)],
  ...[LAB, "localhost:4100", "ws://127.0.0.1:04100/api/", "http://alias.test:4100"],
])("the domain %j is refused", (domain) => {
  expect(check(domain)).toMatchObject({
    allowed: { connectDomains: [] },
    refused: [JSON.stringify(domain)],
  });
});

test("the sandbox serves only a page on loopback, and checks the domains in its own URL", async () => {
  const get = (query, host = "127.0.0.1:4200") =>
    sandbox().request(`http://${host}/?${new URLSearchParams(query)}`, { headers: { host } });
  expect((await get({ lab: "http://other.test" })).status).toBe(403);
  expect((await get({ lab: LAB }, "other.test:4200")).status).toBe(403);

  const csp = JSON.stringify({ frameDomains: [LAB, "127.0.0.1:4200", "*", "https://a.test"] });
  const policy = (await get({ lab: LAB, csp })).headers.get("content-security-policy");
  expect(policy.split("; ")).toEqual(
    expect.arrayContaining([
      "default-src 'none'",
      "frame-src https://a.test",
      `frame-ancestors ${LAB}`,
    ]),
  );
});
