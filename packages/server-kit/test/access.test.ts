// The rules for listening beyond loopback, as plain functions: no test here opens a port.
import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { unicodeForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, test } from "vitest";
import { authorize } from "../src/http/guards.ts";
import { httpSettings } from "../src/http/settings.ts";
import { readTokens, roleOf } from "../src/http/tokens.ts";

const SAVED = `{
  // The café's till
  "secret-a": "admin",

  /* Everyone else */
  "secret+r/=": "read-only",
}
`;

const fileOf = (content: string | Buffer): string =>
  join(scratchFolder({ "tokens.json": content }), "tokens.json");

describe("the tokens file", () => {
  test.for(unicodeForms(SAVED))("is read when saved as %s", async ([, bytes]) => {
    const tokens = await readTokens(fileOf(bytes));
    const tried = ["secret-a", "secret+r/=", "secret-", "secret-aa", "SECRET-A", "constructor"];
    expect(tried.map((token) => roleOf(token, tokens) ?? "none").join(" ")).toBe(
      "admin read-only none none none none",
    );
  });

  test.for([
    ['{\n"secret": "read-only",\r\n"secret": "admin"}', ":3: this token is also on line 2"],
    ['{"secret": "admin", "secr\\u0065t": "admin"}', ":1: this token is also on line 1"],
    ['{"secret": "admin",\n"": "admin"}', ":2: the token is empty"],
    ['{\n"Bearer secret": "admin"}', ":2: a token may hold only ASCII"],
    ['{\n"secret\u00a0": "admin"}', ":2: a token may hold only ASCII"],
    ['{\n"secret": "readonly"}', ":2: the role is unknown"],
    ['{\n"admin": "secret"}', ':2: the role is unknown. Write each entry as "TOKEN": "admin"'],
    ['{"tokens": {"secret": "admin"}}', ":1: the role is unknown"],
    ['["secret"]', ":1: the tokens must be one JSON object"],
    [`{\n"\${secret}": "admin"}`, ":2: the token is a placeholder"],
    ['{"<secret>": "admin"}', ":1: the token is a placeholder"],
    ['{"TOKEN": "admin"}', ":1: the token is a placeholder"],
    ['```json\n{"secret": "admin"}\n```', ":1: not valid JSON: remove the lines of ```"],
    ["{}", ":1: there are no tokens"],
    ["", ":1: not valid JSON: it is empty"],
    ["secret=admin", ":1: not valid JSON"],
    ["{\n“secret”: “admin”}", ":2: not valid JSON: use straight double quotes"],
    ['{"secret-a": "admin"\n"secret-b": "admin"}', ":2: not valid JSON: comma expected"],
  ])("%j is refused by line, without the token", async ([content = "", message]) => {
    const error = await readTokens(fileOf(content)).catch((thrown) => thrown);
    expect(error.message).toContain(`tokens.json${message}`);
    expect(error.message).not.toContain("secret");
  });

  test.skipIf(process.platform === "win32")("from a pipe, a repeat is refused too", async () => {
    const pipe = join(scratchFolder(), "tokens");
    execFileSync("mkfifo", [pipe]);
    const written = writeFile(pipe, '{"secret": "read-only",\n"secret": "admin"}');
    await expect(readTokens(pipe)).rejects.toThrow(":2: this token is also on line 1");
    await written;
  });
});

describe("--host", () => {
  test.for(["0.0.0.0", "::", "[::]", "0", "192.0.2.1", "127.0.0.1.test", "mcp.test"])(
    "%s needs both a name and tokens",
    async (host) => {
      const [allowedHost, tokens] = [["mcp.test"], fileOf(SAVED)];
      const settings = (more: object) => httpSettings({ http: "0", host, ...more });
      await expect(settings({})).rejects.toThrow(/needs --allowed-host .* and --tokens/);
      await expect(settings({ allowedHost })).rejects.toThrow(/needs --tokens FILE/);
      await expect(settings({ tokens })).rejects.toThrow(/needs --allowed-host NAME \(.*\)\.$/);
    },
  );

  test.for([
    ["localhost", "localhost"],
    ["127.0.0.2", "127.0.0.2:80"],
    ["::1", "[::1]:80"],
    ["[::1]", "[::1]"],
  ])("%s is loopback, and needs neither", async ([host, header]) => {
    const { access } = await httpSettings({ http: "0", host });
    expect(await authorize({ host: header }, access)).toEqual({ role: "admin" });
  });

  test("beyond loopback, a request needs an allowed name and a token", async () => {
    const { host, access } = await httpSettings({
      http: "0",
      host: "0.0.0.0",
      allowedHost: ["MCP.test:8443", "https://bücher.test/mcp", "2001:db8::1"],
      tokens: fileOf(SAVED),
    });
    const authorization = "bearer secret+r/=";
    expect(host).toBe("0.0.0.0");
    for (const host of ["mcp.test", "xn--bcher-kva.test", "[2001:db8::1]:80"]) {
      expect(await authorize({ host, authorization }, access)).toMatchObject({ role: "read-only" });
      expect(await authorize({ host }, access)).toMatchObject({ status: 401 });
      expect(await authorize({ host, authorization, origin: "null" }, access)).toMatchObject({
        status: 403,
      });
    }
    for (const host of ["0.0.0.0", "sub.mcp.test", "mcp.test.other.test", undefined]) {
      expect(await authorize({ host, authorization }, access)).toMatchObject({ status: 403 });
    }
  });
});

test.for([
  ...["", "-1", "65536", "80.5", "0x50", "localhost:80"].map((http) => ({ http })),
  ...["", "localhost:80"].map((host) => ({ host })),
  ...["", "*", "*.test", "a.test,b.test"].map((name) => ({ allowedHost: [name] })),
  { tokens: "" },
])("%j is refused", async (options) => {
  await expect(httpSettings({ http: "0", ...options })).rejects.toThrow(/^--\S+ (takes|is empty)/);
});
