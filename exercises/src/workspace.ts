// The learner's folder: what `start` puts there, and what `check` finds there.
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { ServerEntry } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { shellWord } from "@larkspur/platform/format";
import { readJsonFile } from "@larkspur/platform/json-file";
import * as z from "zod";
import type { CourseOptions, Exercise } from "./course.ts";
import { commandLine } from "./course.ts";
import { ATTEMPTS, type Files, filesIn } from "./files.ts";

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

/** The files that `exercise start` writes. */
export function startFiles(exercise: Exercise, solution: boolean, options: CourseOptions): Files {
  const { root, launcher, from } = options;
  const answer = answerFiles(exercise, solution);
  const paths = { launcher, from: from === undefined ? undefined : userPath(from) };
  return new Map([
    ...runtimeFiles(root, exercise, answer),
    [MARKER, json({ version: FORMAT_VERSION, exercise: exercise.id, ...paths })],
    ["README.md", readFileSync(join(exercise.folder, "README.md"))],
    ...answer,
  ]);
}

/** The starter, or the starter with the solution's files laid over it. */
export function answerFiles({ folder }: Exercise, solution: boolean): Files {
  const parts = solution ? ["starter", "solution"] : ["starter"];
  return new Map(parts.flatMap((part) => [...filesIn(join(folder, part))]));
}

/**
 * The files that let an answer run on Node 20 or newer with nothing to install. There are none for
 * a starter in another language.
 */
export function runtimeFiles(root: string, { id }: Exercise, answer: Files): Files {
  const [main, kit] = MAIN_FILES.find(([name]) => answer.has(name)) ?? [];
  if (!kit) return new Map();
  const built = join(root, "dist", kit);
  if (!existsSync(built)) throw new Error("not built yet. Run `npm run build` in the clone.");

  const packageJson = {
    private: true,
    type: "module",
    main,
    larkspur: { version: FORMAT_VERSION, exercise: id },
    scripts: {
      start: "node start.js",
      test: `node larkspur.mjs exercise check ${shellWord(id)} --dir .`,
      hint: `node larkspur.mjs exercise hint ${shellWord(id)}`,
    },
    ...JSON.parse(readFileSync(`${built}.json`, "utf8")),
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

/** Whether the folder holds the reference answer, letter for letter but for its line endings. */
export function isReference(dir: string, exercise: Exercise): boolean {
  if (!hasSolution(exercise)) return false;
  const text = (content: Buffer | string): string => String(content).replaceAll("\r\n", "\n");
  return [...filesIn(join(exercise.folder, "solution"))].every(
    ([path, content]) =>
      existsSync(join(dir, path)) && text(readFileSync(join(dir, path))) === text(content),
  );
}

/** The name of a file that the task asks for and the submission lacks, if there is one. */
export function missingFrom(work: Files, exercise: Exercise): string | undefined {
  const starter = [...answerFiles(exercise, false).keys()];
  const solution = hasSolution(exercise) ? filesIn(join(exercise.folder, "solution")) : [];
  const solved = [...new Map(solution).keys()];
  // A solution may add helper files, which another answer need not have.
  const changed = solved.filter((path) => starter.includes(path));
  if (changed.length > 0) return changed.find((path) => !work.has(path));

  const likely = solved.length > 0 ? solved : starter.filter((path) => /\.[cm]?[jt]s$/.test(path));
  return likely.some((path) => work.has(path)) ? undefined : likely.join(" or ");
}

/** The id of the exercise that `start` wrote in a folder. */
export async function exerciseIn(dir: string): Promise<string | undefined> {
  // Either file may be missing: Git ignores the marker, and a starter in another language has no
  // package.json.
  const named = await readAs(manifest, join(dir, "package.json"));
  return (named?.larkspur ?? (await markerIn(dir)))?.exercise;
}

export function markerIn(dir: string): Promise<z.infer<typeof marker> | undefined> {
  return readAs(marker, join(dir, MARKER));
}

async function readAs<Value>(schema: z.ZodType<Value>, file: string): Promise<Value | undefined> {
  // A submission may hold a pipe of this name, and reading that would never end.
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  return readJsonFile(file).then(
    ({ value }) => schema.safeParse(value).data,
    () => undefined,
  );
}

export function isRunnable(dir: string): boolean {
  return ["start.js", "package.json"].every((name) => existsSync(join(dir, name)));
}

/** How to run the program in a folder that should be this exercise's. */
export async function programIn(
  dir: string,
  { id }: Exercise,
  options: CourseOptions,
): Promise<ServerEntry> {
  if (!isRunnable(dir)) {
    throw new UsageError(
      `${dir} is not an exercise's folder: it needs start.js and package.json. Name your server with --server "COMMAND", or write such a folder:\n  ${commandLine(options, "start", id, "--dir", unusedFolder(dir))}`,
    );
  }
  // A damaged package.json is better named here than by a program that does not start.
  await readJsonFile(join(dir, "package.json"));
  const started = (await exerciseIn(dir)) ?? id;
  if (started !== id)
    throw new UsageError(`${dir} holds the exercise ${started}, not ${id}. Check it by that id.`);
  return programAt(dir);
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
