// Copies a bundled server as a project of its own. Our packages are not published, so each of their
// files that the server imports is copied to `lib/`, and `@larkspur/NAME` becomes the subpath `#larkspur/NAME`.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { UsageError } from "@larkspur/platform/errors";
import { type Files, readFiles } from "./files.ts";
import { type Manifest, sorted, type Workspace } from "./manifests.ts";

// The part of the launcher that finds a Node new enough for our source, and hands over to it.
const LAUNCHER = ["node.js", "run.js", "version.js"];

// A copy serves through the template's `src/kit.ts`, in place of our kit. That file imports these.
const KIT = "@larkspur/server-kit";
const KIT_SOURCES = ["encoding", "log", "subscriptions/http", "subscriptions/stdio"].map(
  (name) => `packages/server-kit/src/${name}.ts`,
);

export function copyOfServer(
  { root, manifestOf }: Workspace,
  name: string,
): { files: Files; manifest: Manifest } {
  const known = readdirSync(join(root, "servers"))
    .filter((server) => existsSync(join(root, "servers", server, "src/main.ts")))
    .sort();
  const [base = ""] = name.split(":");
  if (base !== name && known.includes(base)) {
    throw new UsageError(`--from takes no variant. Use --from ${base}: its variants come along.`);
  }
  if (!known.includes(name)) {
    throw new UsageError(`There is no server named ${name}. The servers are ${known.join(", ")}.`);
  }

  const server = `servers/${name}`;
  const read = (path: string): Buffer => readFileSync(join(root, path));
  const files: Files = {
    ...(existsSync(join(root, server, "data")) && readFiles(join(root, server, "data"), "data")),
    ...Object.fromEntries(
      LAUNCHER.map((file) => [`lib/launcher/${file}`, read(`cli/launcher/${file}`)]),
    ),
    "examples.json": read(`${server}/examples.json`),
    "REFERENCE.md": read(`${server}/README.md`),
    "lib/LICENSE": read("LICENSE"),
  };
  const imports: Record<string, string> = { "#larkspur/server-kit": "./src/kit.ts" };
  const dependencies: Record<string, string> = {};
  const types: Record<string, string> = {};

  // The files to copy. The loop below adds each file's imports, and then visits those too.
  const sources = new Set([
    ...Object.keys(readFiles(join(root, server, "src"), `${server}/src`)),
    ...KIT_SOURCES,
  ]);
  // This is the entry of Larkspur's library, which the server's program does not use.
  sources.delete(`${server}/src/library.ts`);
  const manifests = new Map<string, ReturnType<typeof manifestOf>>();
  const manifestAt = (folder: string): ReturnType<typeof manifestOf> => {
    const manifest = manifests.get(folder) ?? manifestOf(folder);
    manifests.set(folder, manifest);
    return manifest;
  };
  const pathInCopy = (path: string): string =>
    path.replace(`${server}/`, "").replace(/^packages\//, "lib/");

  for (const source of sources) {
    const text = source.endsWith(".ts") ? String(read(source)) : undefined;
    files[pathInCopy(source)] = text?.replaceAll('"@larkspur/', '"#larkspur/') ?? read(source);
    const manifest = manifestAt(source.split("/", 2).join("/"));

    // Every string is tried as a file or a package, not only imports, so that workers and assets are copied too.
    for (const [, specifier = ""] of text?.matchAll(/"([\w@./-]+)(?=")/g) ?? []) {
      if (specifier === KIT) continue;
      const nearby = posix.join(posix.dirname(source), specifier);
      if (nearby.includes("/src/") && isFile(join(root, nearby))) sources.add(nearby);

      const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
      const range = manifest.dependencies[name];
      if (range?.startsWith("workspace:")) {
        const folder = `packages/${posix.basename(name)}`;
        const file = exportedFile(manifestAt(folder).exports, `.${specifier.slice(name.length)}`);
        sources.add(posix.join(folder, file));
        imports[specifier.replace("@", "#")] = `./${pathInCopy(posix.join(folder, file))}`;
      } else if (range) {
        dependencies[name] = range;
      }
      const typesPackage = `@types/${name.replace("@", "").replace("/", "__")}`;
      if (manifest.devDependencies[typesPackage])
        types[typesPackage] = manifest.devDependencies[typesPackage];
    }
  }

  files["src/main.ts"] = withoutTuning(String(files["src/main.ts"]));

  return {
    files,
    manifest: {
      description: manifestAt(server).description,
      bin: "cli.js",
      // npm publishes all of a listed folder, whatever .gitignore says, so a `.env` is left out here.
      files: ["dist", "data", "!data/**/.*", "lib/launcher", "lib/LICENSE"],
      scripts: { test: "node tests/run.js" },
      imports: sorted(imports),
      dependencies: sorted(dependencies),
      devDependencies: types,
    },
  };
}

/** Drops the V8 flags that a `main.ts` sets after its call of `serve`. They suit only our bundles. */
function withoutTuning(main: string): string {
  return main.replace(/^import .* from "node:v8";\n/m, "").replace(/(?<=^}\);\n).+/ms, "");
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** The file that a package's `exports` gives for a subpath. */
function exportedFile(exports: Record<string, string>, subpath: string): string {
  const file = exports[subpath];
  if (!file) throw new Error(`Larkspur exports no ${subpath}. Reinstall it.`);
  return file;
}
