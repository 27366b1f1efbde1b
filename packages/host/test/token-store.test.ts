import { globSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { TokenStore } from "../src/sign-in/store.ts";

test("a save that was killed before its rename counts if it is whole, until logout", async () => {
  const home = scratchFolder();
  const store = new TokenStore(home, new URL("http://127.0.0.1:1/mcp"));
  const save = (refresh_token) =>
    store.withRoom(async () => {
      const tokens = { access_token: "access", token_type: "Bearer", refresh_token };
      store.save({ account: "", issuer: "issuer", client: { client_id: "client" }, tokens });
    });
  const stored = () => store.read().map(({ tokens }) => tokens.refresh_token);

  await save("old");
  const [file] = globSync(join(home, "sign-ins/*.json"));
  const old = readFileSync(file);
  writeFileSync(`${file}.tmp`, old.subarray(0, 30));
  expect(stored()).toEqual(["old"]);

  await save("new");
  renameSync(file, `${file}.tmp`);
  expect(stored()).toEqual(["new"]);
  writeFileSync(file, old);
  expect(stored()).toEqual(["new"]);

  // Taking room for the next token must not write over it.
  await store.withRoom(async () => {});
  expect(stored()).toEqual(["new"]);

  expect([await store.forget(), stored()]).toEqual([true, []]);
});
