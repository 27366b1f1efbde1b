// A later release may add flags and fields, but it keeps those that were released.
import { LARKSPUR } from "@larkspur/testing/program";
import { describe, expect, test } from "vitest";
import { probe, usageOf } from "./interface.ts";
import { eachOf, RELEASES, recorded } from "./releases.ts";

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
});
