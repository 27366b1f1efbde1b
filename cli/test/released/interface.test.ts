// A later release may add flags, fields and exports, but it keeps those that were released.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { LARKSPUR } from "@larkspur/testing/program";
import { describe, expect, test } from "vitest";
import { probe, projectUsing, usageOf } from "./interface.ts";
import { eachOf, RELEASES, recorded } from "./releases.ts";

const CLONE = join(import.meta.dirname, "../../..");

const lost = (released, now) => released.filter((fact) => !now.includes(fact));

describe.for(RELEASES)("as in %s", (release) => {
  test("every command has its subcommands, arguments, flags and choices", { tags: "slow" }, async () => {
    await eachOf(Object.entries(recorded(release, "commands.json")), async ([command, facts]) => {
      expect.soft(lost(facts, await usageOf(LARKSPUR, command)), command).toEqual([]);
    });
  });

  test.for(Object.entries(recorded(release, "shapes.json")))(
    "the JSON has its fields: %s", { tags: "slow" },
    async ([name, shape], context) => {
      expect(lost(shape, await probe(name, LARKSPUR, context))).toEqual([]);
    },
  );

  const exported = Object.entries(recorded(release, "exports.json"));

  test("the client and the servers export their values", async () => {
    const now = await projectUsing(CLONE).names(exported.map(([specifier]) => specifier));
    for (const [specifier, { values }] of exported)
      expect.soft(lost(values, now[specifier]), specifier).toEqual([]);
  });

  test("the client and the servers export their types", { tags: "slow" }, () => {
    const { project } = projectUsing(CLONE);
    const lines = exported.map(([specifier, { types }], index) => {
      const names = types.map((name) => `${name} as ${name}${index}`);
      return `export type { ${names.join(", ")} } from "${specifier}";\n`;
    });
    writeFileSync(join(project, "types.ts"), lines.join(""));
    const config = {
      extends: join(CLONE, "tsconfig.json"),
      compilerOptions: { typeRoots: [join(CLONE, "node_modules/@types")] },
      include: ["types.ts"],
    };
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify(config));

    const tsc = join(CLONE, "node_modules/typescript/bin/tsc");
    const outcome = spawnSync(process.execPath, [tsc], { cwd: project, encoding: "utf8" });
    expect([outcome.stdout + outcome.stderr, outcome.status]).toEqual(["", 0]);
  });
});
