import { createHash, randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { deadOrigin, serveLoopback } from "@larkspur/testing/loopback";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { importFrom, isInstalled } from "../src/addon.ts";
import { download, localPath, lookUp } from "../src/hub.ts";
import { install } from "../src/install.ts";

const npmEnv = async () => ({
  PATH: process.env.PATH,
  HOME: scratchFolder(),
  LARKSPUR_HOME: scratchFolder(),
  npm_config_registry: await deadOrigin(),
  npm_config_fetch_retries: "0",
});

test("an add-on that two callers install at once can be imported", async () => {
  const source = scratchFolder({
    "package.json": '{"name": "tiny", "version": "1.0.0", "exports": {"import": "./i.mjs"}}',
    "i.mjs": "export const answer = 42;",
  });
  const addon = { name: "tiny", megabytes: 1, packages: { tiny: `file:${source}` } };
  const env = await npmEnv();
  await Promise.all([install(addon, env), install(addon, env)]);
  expect((await importFrom(addon, "tiny", env)).answer).toBe(42);
  expect(isInstalled({ ...addon, packages: { tiny: "2.0.0" } }, env)).toBe(false);
});

test("a failed install says why, and does not count as one", async () => {
  const addon = { name: "far", megabytes: 1, packages: { far: "1.0.0" } };
  const env = await npmEnv();
  await expect(install(addon, env)).rejects.toThrow(/could not install far.*ECONNREFUSED/s);
  expect(isInstalled(addon, env)).toBe(false);
});

const FILE = { repository: "owner/model", path: "onnx/model.onnx" };
const WEIGHTS = randomBytes(300_000);

/** A hub that redirects to its storage, as the real one does. `send` answers each GET there. */
async function serveHub(send) {
  const starts = [];
  const origin = await serveLoopback((request, response) => {
    if (request.url === "/owner/model/resolve/main/onnx/model.onnx") {
      const etag = `"${createHash("sha256").update(WEIGHTS).digest("hex")}"`;
      return response
        .writeHead(302, {
          location: "/storage",
          "x-linked-size": WEIGHTS.length,
          "x-linked-etag": etag,
        })
        .end();
    }
    if (request.url !== "/storage") return response.writeHead(404).end();
    const start = Number(/\d+/.exec(request.headers.range ?? "0"));
    starts.push(start);
    return send(response.writeHead(start > 0 ? 206 : 200), start);
  });
  return { starts, env: { HF_ENDPOINT: origin, LARKSPUR_HOME: scratchFolder() } };
}

test("a download that is cut off goes on from where it stopped", async () => {
  let cutOff;
  const { starts, env } = await serveHub((response, start) => {
    cutOff = () => response.destroy();
    return start > 0
      ? response.end(WEIGHTS.subarray(start))
      : response.write(WEIGHTS.subarray(0, 200_000));
  });
  const file = await lookUp(FILE, env);
  const onProgress = (bytes) => bytes === 200_000 && cutOff();
  await expect(download(file, env, { onProgress })).rejects.toThrow("goes on from there");
  expect(existsSync(localPath(FILE, env))).toBe(false);

  expect(readFileSync(await download(file, env)).equals(WEIGHTS)).toBe(true);
  await download(file, env);
  expect(starts.map((start) => start > 0)).toEqual([false, true]);
});

test("a damaged file is not kept, and an unknown one is named", async () => {
  const { env } = await serveHub((response) => response.end(Buffer.alloc(WEIGHTS.length)));
  await expect(download(await lookUp(FILE, env), env)).rejects.toThrow("damaged");
  expect(existsSync(localPath(FILE, env))).toBe(false);
  await expect(lookUp({ ...FILE, path: "other" }, env)).rejects.toThrow(
    "other of owner/model (HTTP 404)",
  );
  expect(() => localPath({ ...FILE, path: "../../x" }, env)).toThrow("not a file of");
});
