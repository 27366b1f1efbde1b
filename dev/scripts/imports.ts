// Fails on an import against the direction in docs/architecture.md or in a circle, type imports
// included. It also fails on a wildcard export, and on use of the terminal where that is not allowed.
//
//   node dev/scripts/imports.ts [ROOT]
import { globSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { type ParseResult, parseSync, Visitor } from "oxc-parser";

/** Which of our packages each may import, besides `platform`. */
const MAY_IMPORT: Record<string, RegExp> = {
  library: /^(?!testing$)/,
  cli: /^(?!(testing|library)$)/,
  "lab/web": /^(evals|compare|client|host)$/,
  "lab/evals": /^(compare|client|host)$/,
  "lab/compare": /^(client|host|gateway)$/,
  exercises: /^(client|host)$/,
  client: /^(host|local-model)$/,
  "packages/gateway": /^(host|server-kit)$/,
  "packages/local-model": /^downloads$/,
  "packages/retrieval": /^downloads$/,
  servers: /^(server-kit|retrieval|downloads)$/,
};

/** Further rules. Each has a file, what it must not import, and why. */
const FORBIDDEN: [file: RegExp, target: RegExp, reason: string][] = [
  [/^packages\/(host|platform)\//, /^(@langchain\/|langchain$)/, "it must work with no LangChain"],
  [/^packages\/host\//, /^node:(readline|tty)/, "the host has no terminal"],
  [
    /^client\/src\/(?!terminal\/)/,
    /^client\/src\/terminal\//,
    "only the entry points use the terminal",
  ],
  [
    /^client\/src\/graph\//,
    /^(client\/src\/(models|threads|commands|session)|@larkspur\/(host\/config|local-model))/,
    "the graph knows no particular model, store or config file",
  ],
];

/** The files that may print, read stdin, handle a signal or choose an exit status. */
const MAY_USE_TERMINAL = [
  /^cli\/|^lab\/web\/page\//,
  /^client\/src\/terminal\//,
  /^exercises\/src\/commands\//,
  // The layout of a report only asks for the terminal's width.
  /^lab\/compare\/src\/layout\.ts/,
  /^servers\/handbook\/src\/(commands|download)\.ts/,
  /^packages\/(downloads\/src\/terminal\.ts|server-kit\/)/,
  // `--trace -` asks for stderr.
  /^packages\/host\/src\/trace\.ts/,
];
const TERMINAL = /^(console\.|process\.(std(in|out|err)\b|exit|on(ce)?\("SIG))/;

const root = process.argv[2] ?? ".";
const problems: string[] = [];
/** For each importer, what it imports, with one import statement as the example. */
type Edges = Map<string, Map<string, string>>;
const betweenFiles: Edges = new Map();
/** Two top-level folders of a package can make a circle although none of their files do. */
const betweenFolders: Edges = new Map();

const patterns = [
  "{cli,client,exercises,library}/src",
  "lab/web/page",
  "{lab,packages,servers}/*/src",
];
for (const found of globSync(
  patterns.map((folder) => `${folder}/**/*.{ts,tsx}`),
  { cwd: root },
)) {
  const file = found.replaceAll("\\", "/");
  const source = readFileSync(join(root, file), "utf8");
  const parsed = parseSync(file, source);
  for (const specifier of importsOf(source, parsed)) check(file, specifier);
  if (!mayUseTerminal(file)) findTerminalUse(file, source, parsed);
}
for (const edges of [betweenFiles, betweenFolders])
  for (const start of edges.keys()) findCircle(edges, [start]);

const manifests = "{cli,client,exercises,library,{dev,lab,packages,servers}/*}/package.json";
for (const file of globSync(manifests, { cwd: root })) {
  const { exports = {} } = JSON.parse(readFileSync(join(root, file), "utf8"));
  for (const path of Object.keys(exports).filter((path) => path.includes("*")))
    problems.push(`${file} exports ${path}: a package lists each export by its name.`);
}

for (const problem of new Set(problems)) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;

function mayUseTerminal(file: string): boolean {
  return MAY_USE_TERMINAL.some((pattern) => pattern.test(file));
}

function findTerminalUse(file: string, source: string, { program }: ParseResult): void {
  new Visitor({
    MemberExpression({ object, start, end }) {
      if (object.type === "Identifier" && TERMINAL.test(source.slice(start, start + 20)))
        problems.push(`${file} uses ${source.slice(start, end)}: it may not use the terminal.`);
    },
  }).visit(program);
}

function importsOf(source: string, { module }: ParseResult): string[] {
  const { staticImports, staticExports, dynamicImports } = module;
  const requests = [...staticImports, ...staticExports.flatMap(({ entries }) => entries)];
  return [
    ...requests.flatMap(({ moduleRequest }) => moduleRequest?.value ?? []),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1)),
    // The parser's summary leaves out `import("…")` in a type.
    ...Array.from(source.matchAll(/\bimport\("([^"]+)"\)\./g), ([, specifier = ""]) => specifier),
  ];
}

function check(file: string, specifier: string): void {
  const isRelative = specifier.startsWith(".");
  const target = isRelative ? posix.join(posix.dirname(file), specifier) : specifier;
  const report = (reason: string): void =>
    void problems.push(`${file} imports ${specifier}: ${reason}.`);
  for (const [from, to, reason] of FORBIDDEN)
    if (from.test(file) && to.test(target)) report(reason);
  if (/^@larkspur\/(client|downloads)\/terminal/.test(target) && !mayUseTerminal(file))
    report("it may not use the terminal");

  const own = packageOf(file);
  const [, ours] = /^@larkspur\/([^/]+)/.exec(specifier) ?? [];
  const allowed = MAY_IMPORT[own.startsWith("servers/") ? "servers" : own];
  if (ours && ours !== "platform" && !allowed?.test(ours)) report(`${own} may not use ${ours}`);

  if (!isRelative || !/\.tsx?$/.test(target)) return;
  if (packageOf(target) !== own) report("another package is imported by its name");
  const example = `${file} → ${specifier}`;
  link(betweenFiles, file, target, example);
  link(betweenFolders, topFolderOf(file), topFolderOf(target), example);
}

function link(edges: Edges, from: string, to: string, example: string): void {
  if (from !== to) edges.set(from, (edges.get(from) ?? new Map()).set(to, example));
}

function packageOf(path: string): string {
  return /^(lab\/|packages\/|servers\/)?[^/]+/.exec(path)?.[0] ?? path;
}

/** A file that is directly in `src` counts as a folder of its own. */
function topFolderOf(path: string): string {
  return /^.*?\/(src|page)\/[^/]+/.exec(path)?.[0] ?? path;
}

/** Each import is followed once, and dropped, so a circle is reported once. */
function findCircle(edges: Edges, path: string[], imports: string[] = []): void {
  const next = edges.get(path.at(-1) ?? "");
  for (const [to, example] of next ?? []) {
    next?.delete(to);
    const start = path.indexOf(to);
    if (start === -1) findCircle(edges, [...path, to], [...imports, example]);
    else
      problems.push(
        ["These imports make a circle:", ...imports.slice(start), example].join("\n  "),
      );
  }
}
