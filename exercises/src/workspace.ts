// The learner's folder: what `start` puts there, and what `check` finds there.
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import type { ServerEntry } from "@larkspur/host/entry";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { shellWord } from "@larkspur/platform/format";
import { parseJson } from "@larkspur/platform/json";
import { readJsonFile } from "@larkspur/platform/json-file";
import * as z from "zod";
import type { CourseOptions, Exercise } from "./course.ts";
import { commandLine } from "./course.ts";
import {
  ATTEMPTS,
  type Files,
  filesIn,
  isPackageFile,
  isWork,
  OWN_EXERCISE,
  sourceText,
  writeFiles,
} from "./files.ts";

const FORMAT_VERSION = 1;

/**
 * The files that `start.js` may run, each with its set of bundled packages. Clients come first,
 * since a client's folder has a server too.
 */
const MAIN_FILES = [
  ["client.ts", "client"],
  ["client.js", "client"],
  ["server.ts", "server"],
  ["server.js", "server"],
] as const;

/** The file that says which exercise a folder holds, and tells `larkspur.mjs` where Larkspur is. */
export const MARKER = ".larkspur.json";

const marker = z.object({ exercise: z.string(), from: z.string().optional() });
const manifest = z.object({ larkspur: marker });

const strings = z.record(z.string(), z.string()).optional();
const startersManifest = z.looseObject({
  scripts: strings,
  dependencies: strings,
  devDependencies: strings,
});

/** The files that `exercise start` writes. */
export function startFiles(exercise: Exercise, solution: boolean, options: CourseOptions): Files {
  const { root, launcher, from } = options;
  const answer = answerFiles(exercise, solution);
  const paths = { launcher, from: from === undefined ? undefined : userPath(from) };
  const own = from === undefined ? [] : [...handoutFiles(exercise)];
  return new Map([
    ...own.map(([path, content]) => [join(OWN_EXERCISE, exercise.id, path), content] as const),
    [MARKER, json({ version: FORMAT_VERSION, exercise: exercise.id, ...paths })],
    ["README.md", readFileSync(join(exercise.folder, "README.md"))],
    ...withRuntime(answer, runtimeFiles(root, exercise, answer)),
  ]);
}

/** What a student may have of an exercise. The parts are listed, so that no new kind of answer slips in. */
export function handoutFiles({ folder, checksFile }: Exercise): Files {
  const named = ["README.md", "hints.md", basename(checksFile)]
    .filter((name) => existsSync(join(folder, name)))
    .map((name) => [name, readFileSync(join(folder, name))] as const);
  return new Map([...named, ...partOf(folder, "starter", "starter")]);
}

/** The starter or the solution, without the history that may hold an answer. */
function partOf(folder: string, part: string, under = ""): Files {
  const isKept = (name: string): boolean => isWork(name) || name === "node_modules";
  const files = [...filesIn(join(folder, part), under)];
  return new Map(files.filter(([path]) => path.split(sep).every(isKept)));
}

/** The answer's files win over the runtime's, but for `package.json`, where the runtime's holds both. */
export function withRuntime(answer: Files, runtime: Files): Files {
  const merged = [...runtime].filter(([path]) => path === "package.json");
  return new Map([...runtime, ...answer, ...merged]);
}

/** The starter, or the starter with the solution's files laid over it. */
export function answerFiles({ folder }: Exercise, solution: boolean): Files {
  const parts = solution ? ["starter", "solution"] : ["starter"];
  return new Map(parts.flatMap((part) => [...partOf(folder, part)]));
}

/**
 * The files that let an answer run on Node 20 or newer with nothing to install. There are none for
 * a starter in another language.
 */
export function runtimeFiles(root: string, { id }: Exercise, answer: Files): Files {
  const [main, kit] = MAIN_FILES.find(([name]) => answer.has(name)) ?? [];
  if (!kit) return new Map();
  const isOnOlderSdk = String(answer.get("server.ts")).includes('"@modelcontextprotocol/sdk/');
  const built = join(root, "dist", kit === "server" && isOnOlderSdk ? "sdk" : kit);
  if (!existsSync(built)) throw new Error("not built yet. Run `npm run build` in the clone.");

  const theirs = startersManifest.safeParse(
    parseJson(sourceText(answer.get("package.json") ?? "{}")),
  ).data;
  if (!theirs)
    throw new UsageError(`The package.json in the starter of ${id} is not valid. Mend its JSON.`);
  const ours = JSON.parse(readFileSync(`${built}.json`, "utf8"));
  const dependencies = { ...ours.dependencies, ...theirs.dependencies };
  const devDependencies = { ...ours.devDependencies, ...theirs.devDependencies };
  // `typescript.js` goes by this list, which a learner's `npm install NAME` does not add to.
  const packages = Object.keys({ ...dependencies, ...devDependencies });

  const packageJson = {
    private: true,
    ...theirs,
    // `npm init` in a starter writes a type, a main and a test that would not run the exercise.
    type: "module",
    main: typeof theirs.main === "string" && answer.has(join(theirs.main)) ? theirs.main : main,
    larkspur: { version: FORMAT_VERSION, exercise: id, packages },
    scripts: {
      start: "node start.js",
      ...theirs.scripts,
      test: `node larkspur.mjs exercise check ${shellWord(id)} --dir .`,
      hint: `node larkspur.mjs exercise hint ${shellWord(id)}`,
    },
    dependencies,
    devDependencies,
  };
  return new Map([
    ...filesIn(join(root, "kit/files")),
    ...filesIn(built, "node_modules"),
    ["package.json", json(packageJson)],
    [".gitignore", `node_modules/\n.env\n${MARKER}\n${ATTEMPTS}/\n`],
  ]);
}

export function hasSolution({ folder }: Exercise): boolean {
  return statSync(join(folder, "solution"), { throwIfNoEntry: false })?.isDirectory() ?? false;
}

export function solutionFiles(exercise: Exercise): Files {
  return hasSolution(exercise) ? partOf(exercise.folder, "solution") : new Map();
}

/** The id of the exercise that `start` wrote in a folder, given the text of each file in it. */
export function exerciseNamedBy(read: (name: string) => string): string | undefined {
  // Either file may be missing: Git ignores the marker, and a starter in another language has no
  // package.json.
  const named = manifest.safeParse(parseJson(read("package.json"))).data?.larkspur;
  return (named ?? marker.safeParse(parseJson(read(MARKER))).data)?.exercise;
}

export function exerciseIn(dir: string): string | undefined {
  return exerciseNamedBy((name) => textOf(join(dir, name)));
}

export function markerIn(dir: string): z.infer<typeof marker> | undefined {
  return marker.safeParse(parseJson(textOf(join(dir, MARKER)))).data;
}

/** A file's text, or "" if it can't be read. */
function textOf(file: string): string {
  try {
    // Reading a pipe would never end.
    return statSync(file).isFile() ? sourceText(readFileSync(file)) : "";
  } catch {
    return "";
  }
}

export function isRunnable(dir: string): boolean {
  return ["start.js", "package.json"].every((name) => existsSync(join(dir, name)));
}

/** How to run the program in a folder that should be this exercise's. */
export async function programIn(
  dir: string,
  exercise: Exercise,
  options: CourseOptions,
): Promise<ServerEntry> {
  const { id } = exercise;
  if (!isRunnable(dir)) {
    throw new UsageError(
      `${dir} is not an exercise's folder: it needs start.js and package.json. Name your server with --server "COMMAND", or write such a folder:\n  ${commandLine(options, "start", id, "--dir", unusedFolder(dir))}`,
    );
  }
  // A damaged package.json is better named here than by a program that does not start.
  await readJsonFile(join(dir, "package.json"));
  const started = exerciseIn(dir) ?? id;
  if (started !== id)
    throw new UsageError(`${dir} holds the exercise ${started}, not ${id}. Check it by that id.`);
  restorePackages(dir, exercise, options);
  return programAt(dir);
}

/** Git ignores `node_modules`, so a clone of the folder gets the bundled packages again. */
function restorePackages(dir: string, exercise: Exercise, { root }: CourseOptions): void {
  if (existsSync(join(dir, "node_modules"))) return;
  const starter = answerFiles(exercise, false);
  const files = [...withRuntime(starter, runtimeFiles(root, exercise, starter))];
  try {
    writeFiles(dir, new Map(files.filter(([path]) => isPackageFile(path))));
  } catch (error) {
    throw new UsageError(`Can't write node_modules to ${dir}: ${fileProblem(error)}.`);
  }
}

export function programAt(dir: string): ServerEntry {
  return {
    name: basename(dir),
    transport: { type: "stdio", command: process.execPath, args: ["start.js"], env: {}, cwd: dir },
  };
}

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Returns the path, with a number added if it already exists. */
export function unusedFolder(wanted: string): string {
  let dir = wanted;
  for (let number = 2; existsSync(dir); number++) dir = `${wanted}-${number}`;
  return dir;
}
