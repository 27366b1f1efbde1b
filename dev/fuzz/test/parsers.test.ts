import * as fc from "fast-check";
import { expect, test } from "vitest";
import { PARSERS } from "../parsers.ts";
import { PROPERTIES } from "../properties.ts";

// A sample that is refused would keep its mutations from getting past the first check.
test.for(Object.entries(PARSERS))("%s: the samples are valid", async ([, { parse, samples }]) => {
  for (const sample of samples) expect(await parse(sample)).toBeDefined();
});

test.for(PROPERTIES)("%s", async ([, property]) => {
  await expect(fc.assert(property, { seed: 1, numRuns: 60 })).resolves.toBeUndefined();
});
