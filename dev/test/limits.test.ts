// The command in hard conditions: a full disk, an overlong line, a proxy, PgBouncer, and unsafe
// links in an export.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chat } from "@larkspur/testing/chat";
import { serveModel } from "@larkspur/testing/model";
import { configFile } from "@larkspur/testing/odd";
import { startPgBouncer, startPostgres } from "@larkspur/testing/postgres";
import { LARKSPUR, larkspur, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";

const bare = () => ["--config", configFile({})];

test.skipIf(!existsSync("/dev/full"))(
  "output that is lost is an error, for every command",
  { tags: "slow" },
  async () => {
    const env = { PATH: process.env.PATH, LARKSPUR_HOME: scratchFolder() };
    await chat([...bare(), "--thread", "t"], ["Hi", "long ".repeat(200_000 / 5)], env);
    const shell = (line) =>
      spawnSync(
        "bash",
        [
          "--norc",
          "-c",
          `l() { "$0" "${fileURLToPath(LARKSPUR)}" "$@"; }; ${line}`,
          process.execPath,
        ],
        { env, cwd: env.LARKSPUR_HOME, encoding: "utf8" },
      );

    for (const command of ["threads export t", "--version", "call notes search query=a"])
      expect(shell(`l ${command} > /dev/full`)).toMatchObject({
        status: 1,
        stderr: "larkspur: Can't write the output: the disk is full.\n",
      });
    // The file takes the start of the write, and no more.
    expect(
      shell(
        `head -c 4000000 /dev/zero > out; ulimit -f 3910; trap "" XFSZ; l threads export t >> out`,
      ).status,
    ).toBe(1);
    expect(shell("set -o pipefail; l threads export t | head -c 1")).toMatchObject({
      status: 0,
      stderr: "",
    });
  },
);

test.skipIf(!existsSync("/dev/full"))("a store on a full disk says so", async () => {
  const { status, stderr } = await larkspur(["threads", "list", "--store", fullStore()]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/the disk is full\. Free some space/),
  ]);
});

function fullStore() {
  const file = join(scratchFolder(), "threads.db");
  symlinkSync("/dev/full", file);
  return file;
}

test("a piped line is refused at the limit, before its end, and the next is taken", async () => {
  const { child, output, done } = startScript(LARKSPUR, [...bare(), "--model", "manual"]);
  child.stdin.write(`/help${" ".repeat(1_100_000)}`);
  await expect.poll(() => output.stderr).toContain("longer than the limit");
  child.stdin.end(`${"x".repeat(3_000_000)}\n/servers\n`);
  await done;
  expect([output.stdout, output.stderr.match(/longer than/g).length]).toEqual([
    "There are no servers.\n",
    1,
  ]);
});

test("an exported link is live only if it is plainly a web page's", async () => {
  const links = [
    "[x](java&#115;cript:alert(1))",
    "[x](data:text/html,a)",
    "[x]: vbscript:a",
    "[x](https://example.com)",
  ];
  const env = { ...(await serveModel(links)).env, LARKSPUR_HOME: scratchFolder() };
  await chat([...bare(), "--thread", "t"], ["1", "2", "3", "4"], env);
  const { stdout } = await larkspur(["threads", "export", "t"], { env });
  expect(links.map((link) => stdout.includes(`\`\`\`text\n${link}\n\`\`\``))).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

/** A proxy that notes where it is asked to connect, and leads every tunnel to one port on loopback. */
async function serveProxy(port) {
  const asked = [];
  const proxy = createServer(async (socket) => {
    const [head] = await once(
      socket.on("error", () => {}),
      "data",
    );
    asked.push(String(head).split(" ")[1]);
    if (!port) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(port, "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return { asked, address: `127.0.0.1:${proxy.address().port}` };
}

// `*.localhost` is this machine too, but is not exempt, so it can stand for another host.
test("a model is reached through the proxy, except on loopback or in NO_PROXY", {
  tags: "slow",
}, async () => {
  const model = await serveModel();
  const { port } = new URL(model.env.OPENAI_BASE_URL);
  const { asked, address } = await serveProxy(port);
  const far = {
    ...model.env,
    OPENAI_BASE_URL: `http://model.localhost:${port}/v1`,
    http_proxy: address,
  };
  expect((await chat(bare(), ["Hi"], far)).answer).toBe("Heard: Hi");
  expect(new Set(asked.splice(0))).toEqual(new Set([`model.localhost:${port}`]));

  expect((await chat(bare(), ["Hi"], { ...model.env, HTTP_PROXY: address })).answer).toBe(
    "Heard: Hi",
  );
  await chat(bare(), ["Hi"], { ...far, NO_PROXY: ".localhost" });
  expect(asked).toEqual([]);
});

test.for([
  [["call", "weather --provider open-meteo", "get_weather", "location=Paris"], "OPEN_METEO_URL"],
  [["call", "research", "search_papers", "topic=a"], "ARXIV_URL"],
  [["--model", "local:own/model", "--yes"], "HF_ENDPOINT"],
])("%j uses HTTPS_PROXY", { tags: "slow" }, async ([args, variable]) => {
  const { asked, address } = await serveProxy();
  await larkspur(args, {
    env: { [variable]: "https://service.localhost:8443", HTTPS_PROXY: `http://${address}` },
  });
  expect(asked).toContain("service.localhost:8443");
});

test("through PgBouncer in transaction mode, a thread has one writer", {
  tags: "slow",
}, async (context) => {
  const url = await startPgBouncer((await startPostgres(context)).url, context);
  const args = [...bare(), "--model", "manual", "--store", url, "--thread", "t"];
  const first = startScript(LARKSPUR, args);
  first.child.stdin.write("One\nFirst answer\n");
  await expect.poll(() => first.output.stdout).toContain("First answer");

  expect(await larkspur(args, { input: "Two\nSecond answer\n" })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/in use|another/),
  });
  first.child.kill("SIGKILL");
  await first.done;
  expect((await larkspur(args, { input: "Three\nThird answer\n" })).status).toBe(0);
});
