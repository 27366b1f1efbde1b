// Fails if a lockfile lacks a build for Linux, macOS or Windows, on x64 or arm64, that a native
// package names. A package manager leaves out in silence an optional package that it could not get,
// and a clone then breaks on that platform alone. `node dev/scripts/platforms.ts [ROOT]`
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseAllDocuments } from "yaml";

interface Package {
  optional?: boolean;
  optionalDependencies?: Record<string, string>;
}

// A build that is missing has no entry to give its platform, so that is told by its name.
const SYSTEM = /(?:^|[-/._])(?:linux(?:musl)?|darwin|macos|mac|win32|windows|win)(?:[-._]|$)/;
const PROCESSOR = /[-._](?:x64|x86[-_]64|amd64|64|arm64|aarch64|universal)(?:[-._]|$)/;

const root = process.argv[2] ?? join(import.meta.dirname, "../..");
const read = (path: string): string => readFileSync(join(root, path), "utf8");
const buildsOf = ({ optionalDependencies = {} }: Package): string[] =>
  Object.keys(optionalDependencies).filter((name) => SYSTEM.test(name) && PROCESSOR.test(name));
const lacks = (id: string, builds: string[]): string[] =>
  builds.length > 0 ? [`${id} lacks ${builds.join(", ")}`] : [];

/** pnpm's lockfile names only the builds that it holds, so the rest come from the installed manifests. */
function checkPnpm(file: string): string[] {
  const manifests = new Map<string, Package>();
  for (const folder of globSync("node_modules/.pnpm/*@*", { cwd: root })) {
    // pnpm keeps `@scope/name` in `@scope+name@VERSION`, beside links to its dependencies.
    const name = /^@?[^@]+/.exec(basename(folder))?.[0]?.replace("+", "/");
    for (const path of globSync(`${name}/package.json`, {
      cwd: join(root, folder, "node_modules"),
    })) {
      const manifest = JSON.parse(read(join(folder, "node_modules", path)));
      manifests.set(`${name}@${manifest.version}`, manifest);
    }
  }
  const snapshots = parseAllDocuments(read(file)).flatMap((document) =>
    Object.entries<Package>(document.toJS().snapshots ?? {}),
  );
  return snapshots.flatMap(([key, locked]) => {
    const id = key.replace(/\(.*/, "");
    const manifest = manifests.get(id);
    // An optional package may be for another platform than this one.
    if (!manifest) return locked.optional ? [] : [`${id} is not installed, so it can't be checked`];
    return lacks(
      id,
      buildsOf(manifest).filter((name) => !locked.optionalDependencies?.[name]),
    );
  });
}

/** npm's lockfile repeats what each manifest names. */
function checkNpm(file: string): string[] {
  const packages: Record<string, Package> = JSON.parse(read(file)).packages;
  /** As Node would find it: in the `node_modules` of this folder, or of one above it. */
  const isLocked = (name: string, folder: string): boolean =>
    `${folder && `${folder}/`}node_modules/${name}` in packages ||
    (folder !== "" && isLocked(name, folder.slice(0, Math.max(0, folder.lastIndexOf("/")))));
  return Object.entries(packages).flatMap(([folder, locked]) =>
    lacks(
      folder,
      buildsOf(locked).filter((name) => !isLocked(name, folder)),
    ),
  );
}

const lockfiles = globSync(["pnpm-lock.yaml", "**/package-lock.json"], {
  cwd: root,
  exclude: (path) => path.endsWith("node_modules"),
});
const problems = lockfiles.flatMap((file) =>
  (file.endsWith(".yaml") ? checkPnpm : checkNpm)(file).map((problem) => `${file}: ${problem}`),
);
if (problems.length > 0) {
  console.error([...new Set(problems)].join("\n"));
  console.error(
    "Install again from a registry that has every build, or use a package that needs none.",
  );
  process.exitCode = 1;
}
