import { join } from "node:path";
import { expect, test } from "vitest";
import { copyOfServer } from "../src/copy.ts";
import { openWorkspace } from "../src/manifests.ts";

test("asking for a variant points to its server, whose copy has the variant", () => {
  const workspace = openWorkspace(join(import.meta.dirname, "../../.."));
  expect(() => copyOfServer(workspace, "notes:protocol-errors")).toThrow("Use --from notes:");
  expect(Object.keys(copyOfServer(workspace, "notes").files)).toContain(
    "src/variants/protocol-errors.ts",
  );
});

test("a copy has neither our V8 flags nor our way of serving", () => {
  const { files } = copyOfServer(openWorkspace(join(import.meta.dirname, "../../..")), "notes");
  expect(files["src/main.ts"]).toMatch(/await serve\(.*protocol-errors.*\}\);\n$/s);
  expect(Object.values(files).join()).not.toMatch(/node:v8|setFlagsFromString|"commander"/);
});

test("a copy has only the files and packages that its server imports", () => {
  const workspace = openWorkspace(join(import.meta.dirname, "../../.."));
  const { files, manifest } = copyOfServer(workspace, "notes");
  const paths = Object.keys(files);
  expect(paths).toContain("lib/platform/src/text.ts");
  expect(paths).not.toContain("lib/platform/src/env-file.ts");
  expect(paths.filter((path) => /^lib\/(retrieval|downloads)/.test(path))).toEqual([]);
  const ofRetrieval = Object.keys(workspace.manifestOf("packages/retrieval").dependencies);
  expect(ofRetrieval.filter((name) => name in manifest.dependencies)).toEqual([
    "better-sqlite3",
    "markdown-it",
    "zod",
  ]);
  expect(manifest.devDependencies).toHaveProperty("@types/better-sqlite3");
});
