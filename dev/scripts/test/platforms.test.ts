import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { scratchFolder } from "../../testing/src/scratch.ts";

const SCRIPT = fileURLToPath(new URL("../platforms.ts", import.meta.url));
const check = (files) =>
  spawnSync(process.execPath, [SCRIPT, scratchFolder(files)], { encoding: "utf8" });

const builds = (...platforms) =>
  Object.fromEntries(platforms.map((platform) => [`@a/fast-${platform}`, "1.0.0"]));
// Its makers publish nothing for Windows on arm64, and nobody needs the last two.
const NEEDED = ["linux-x64-gnu", "darwin-arm64", "windows-64"];
const optionalDependencies = builds(...NEEDED, "linux-ppc64", "freebsd-x64");

const pnpmLock = (...platforms) => ({
  "pnpm-lock.yaml": `---\nlockfileVersion: '9.0'\n---\n${stringify({
    snapshots: { "@a/fast@1.0.0(b@2.0.0)": { optionalDependencies: builds(...platforms) } },
  })}`,
});
const installed = {
  "node_modules/.pnpm/@a+fast@1.0.0_b@2.0.0/node_modules/@a/fast/package.json": JSON.stringify({
    version: "1.0.0",
    optionalDependencies,
  }),
};
const npmLock = (...platforms) => ({
  "dev/tool/package-lock.json": JSON.stringify({
    packages: {
      "node_modules/b/node_modules/@a/fast": { optionalDependencies },
      // This one is out of the package's reach.
      "node_modules/c/node_modules/@a/fast-darwin-arm64": {},
      ...Object.fromEntries(platforms.map((platform) => [`node_modules/@a/fast-${platform}`, {}])),
    },
  }),
});

test.for([
  ["pnpm-lock.yaml", pnpmLock],
  ["package-lock.json", npmLock],
])("%s must hold each build that a package's makers publish", ([file, lock]) => {
  expect(check({ ...installed, ...lock(...NEEDED) })).toMatchObject({ status: 0, stderr: "" });
  const { status, stderr } = check({ ...installed, ...lock("linux-x64-gnu") });
  expect(status).toBe(1);
  expect(stderr).toContain(`${file}: `);
  expect(stderr).toContain(" lacks @a/fast-darwin-arm64, @a/fast-windows-64\n");
});

test("a package that is not installed fails the check, since its manifest is needed", () => {
  expect(check(pnpmLock(...NEEDED))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("@a/fast@1.0.0 is not installed"),
  });
});
