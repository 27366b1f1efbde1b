// `connect` and `inspect` with a config's entries as an object.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { browserAs, serveWithIssuer } from "@larkspur/testing/sign-in/guarded";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect, inspect, UnreachableError } from "../src/index.ts";

async function open(options) {
  const host = await connect({ env: { LARKSPUR_HOME: scratchFolder() }, ...options });
  onTestFinished(() => host.close());
  return host;
}

const variable = (name) => `\${${name}}`;

test("a value that looks like a variable stays text", async () => {
  const values = [variable("KEY"), "$KEY", "a=$UNSET", variable("input:key"), variable("a b")];
  const { command, args } = oddServer();
  const env = Object.fromEntries(values.map((value, index) => [`V${index}`, value]));
  const servers = { odd: { command, args: [...args, ...values], env } };
  const host = await open({ servers, env: { KEY: "the-app's-own-key" } });
  const { content } = await host.call("odd", "env");
  expect(JSON.parse(content[0].text)).toMatchObject({ env, argv: values, cwd: process.cwd() });
});

test("each host hides its own user's token, in a trace too, and knows no other", async () => {
  const trace = join(scratchFolder(), "trace.jsonl");
  const tokens = ["token-of-ada", "token-of-bo"];
  const hosts = await Promise.all(
    tokens.map((TOKEN) => open({ servers: { odd: { ...oddServer(), env: { TOKEN } } }, trace })),
  );
  const results = await Promise.all(hosts.map((host) => host.call("odd", "env")));
  expect(results.map(({ content }) => JSON.parse(content[0].text).env.TOKEN)).toEqual(tokens);
  expect(hosts.map((host) => host.redact(tokens.join()))).toEqual([
    "[secret],token-of-bo",
    "token-of-ada,[secret]",
  ]);
  expect(readFileSync(trace, "utf8")).not.toContain("token-of");
});

test("entries have a config's filters and faults, and join those of a file", async () => {
  const config = configFile({ shared: oddServer({ tools: ["a"] }) });
  const mine = { ...oddServer({ tools: ["b", "c"] }), excludeTools: ["c"] };
  const log = { command: "larkspur", args: ["serve", "delivery-log"] };
  const host = await open({ config, servers: { mine, log, off: { disabled: true } } });
  expect(host.usable.map(({ name }) => name)).toEqual(["shared", "mine", "log"]);
  expect((await host.catalog()).offered.map(({ name }) => name)).toEqual(["a", "b"]);

  await expect(open({ config, servers: { shared: mine } })).rejects.toThrow(/"shared" is also in/);
  const crm = { url: "http://127.0.0.1:1", headers: { Authorization: "Bearer abc\nX-Admin: 1" } };
  await expect(open({ servers: { crm } })).rejects.toThrow(
    `The server "crm" can't be used: headers.Authorization: it holds a character that a header can't, such as a line break.`,
  );
  const report = await inspect({ servers: { mine, unset: { url: undefined } } });
  expect(report.servers).toMatchObject([
    { name: "mine", ok: true },
    { name: "unset", ok: false },
  ]);
});

test("a failed start is thrown or, with skipFailed, warned of, and never both", async () => {
  const onWarning = vi.fn();
  const servers = { dead: oddServer({ exitWith: 5 }) };
  await expect(open({ servers, onWarning })).rejects.toThrow(UnreachableError);
  expect(onWarning).not.toHaveBeenCalled();
  await open({ servers, onWarning, skipFailed: true });
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining("dead did not start")]]);
});

test("an entry gets no token that was issued to anyone else", { tags: "slow" }, async () => {
  const client = { client_id: "robot", client_secret: "a-long-client-secret" };
  const clients = [
    { ...client, grant_types: ["client_credentials"], response_types: [], redirect_uris: [] },
  ];
  const { url } = await serveWithIssuer("notes", { clients });
  const env = { LARKSPUR_HOME: scratchFolder(), BROWSER: browserAs("admin") };
  const robot = (clientSecret) => ({
    notes: { url, oauth: { clientId: "robot", clientSecret, grant: "client_credentials" } },
  });

  const host = await open({ servers: robot(client.client_secret), env });
  const [token] = [...host.all[0].entry.transport.oauth.privateSecrets].filter((each) =>
    /^ey/.test(each),
  );
  const other = await open({ servers: { odd: oddServer() } });
  expect([host.redact(token), other.redact(token)]).toEqual(["[secret]", token]);
  await expect(open({ servers: robot("not-the-secret"), env })).rejects.toThrow(
    "authentication failed",
  );
  expect(existsSync(join(env.LARKSPUR_HOME, "sign-ins"))).toBe(false);

  await larkspur(["login", url], { env });
  expect((await open({ servers: [url], env })).usable).toHaveLength(1);
  await expect(open({ servers: { notes: { url } }, env })).rejects.toThrow(
    /401\. Put a token in its entry/,
  );
});
