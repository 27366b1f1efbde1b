// `larkspur read --follow`
// @module-tag slow
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { serveOverHttp } from "@larkspur/testing/http";
import { configFile } from "@larkspur/testing/odd";
import { builtServer, LARKSPUR, larkspur, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

const ERAS = ["legacy", "modern"];
const SERVER = builtServer("delivery-log");

function following(...args) {
  const running = startScript(LARKSPUR, ["read", ...args, "file://delivery_log", "--follow"]);
  return { ...running, lines: () => running.output.stdout.split("\n").slice(0, -1) };
}

test.for(ERAS)("on the %s protocol, it misses nothing while a URL is down", async (era) => {
  const file = join(scratchFolder({ log: "a\n" }), "log");
  const server = await serveOverHttp(SERVER, ["--file", file]);
  const { lines, output, child, done } = following(server.url.href, "--protocol", era);
  await expect.poll(lines).toEqual(['["a"]']);

  server.child.kill(era === "legacy" ? "SIGTERM" : "SIGKILL");
  await server.done;
  writeFileSync(file, "b\n");
  startScript(SERVER, ["--file", file, "--http", server.url.port]);
  await expect.poll(lines).toEqual(['["a"]', '["b"]']);
  for (let line = 0; line < 200; line++) appendFileSync(file, `${line}\n`);
  await expect.poll(() => lines().at(-1)).toContain('"199"');
  expect(lines().length).toBeLessThan(8);
  expect(output.stderr).toMatch(/was lost.*\nFollowing file:\/\/delivery_log\/ again/s);
  child.kill("SIGINT");
  expect((await done).status).toBe(130);
});

test.for(ERAS)("on the %s protocol, it outlasts its server and its file", async (era) => {
  const folder = scratchFolder({ log: "a\n" });
  const [file, pid] = [join(folder, "log"), join(folder, "pid")];
  const start = 'echo $$ > "$0"; exec "$@"';
  const args = ["-c", start, pid, process.execPath, fileURLToPath(SERVER), "--file", file];
  const config = configFile({ log: { command: "sh", args } });
  const { lines, output, child, done } = following(
    "log",
    "--config",
    config,
    "--json",
    "--protocol",
    era,
  );
  const seen = () =>
    lines()
      .map(JSON.parse)
      .map(({ contents, error }) => error?.code ?? contents[0].text);
  await expect.poll(seen).toEqual(['["a"]']);

  process.kill(Number(readFileSync(pid, "utf8")), "SIGKILL");
  await expect.poll(() => output.stderr).toContain("Following");
  rmSync(file);
  await expect.poll(seen).toEqual(['["a"]', -32603]);
  writeFileSync(file, "b\n");
  await expect.poll(seen).toEqual(['["a"]', -32603, '["b"]']);

  child.stdout.destroy();
  writeFileSync(file, "c\n");
  expect(await done).toMatchObject({ status: 0, stderr: expect.not.stringContaining("EPIPE") });
});

test("it ends on a server with no subscriptions, and on a wrong URI", async () => {
  expect(await larkspur(["read", "team", "config://database", "--follow"])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("team has no subscriptions"),
  });
  expect(await larkspur(["read", "notes", "note:///Nothing", "--follow"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("unknown note title"),
  });
});
