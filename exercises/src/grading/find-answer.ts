// Finds the answer to one exercise among all the files that a student handed in.
import { join, posix, sep } from "node:path";
import { type Files, sourceText } from "../files.ts";
import { isSameCode } from "../reference.ts";
import { exerciseNamedBy } from "../workspace.ts";
import type { Unpacked } from "./unpack.ts";

/** No student has this many versions, and comparing them all would be slow. */
const MAX_VERSIONS = 20;

export interface Sought {
  id: string;
  starter: Files;
  /** The files that the task asks for. */
  wanted: string[];
  /** Whether an answer needs each of those files, or any one of them. */
  needsAll: boolean;
  /** Whether those files can be meant for no other exercise that is being graded. */
  unmistakable: boolean;
}

export type Found =
  | { work: Files; notes: string[] }
  | { result: "No submission" | "Ambiguous" | "Failed"; reason: string; notes?: string[] };

/** A file that may be one of the wanted ones. */
interface Version {
  path: string;
  /** The folder that would be the exercise's, with a slash at its end unless it is the top. */
  root: string;
  /** The text in front of the file's name, such as `ann_`. */
  prefix: string;
  /** The wanted file that it stands for. */
  file: string;
  exact: boolean;
}

/** `ids` are those of the whole course, by which a folder is known to be another exercise's. */
export function findAnswer(unpacked: Unpacked, sought: Sought, ids: string[]): Found {
  const { id, wanted, starter } = sought;
  const { files, links, problems } = unpacked;
  const all = [...new Set([...files.keys(), ...links.keys()])].flatMap((path) =>
    wanted.flatMap((file) => versionOf(path, file, starter) ?? []),
  );
  const byOwner = Map.groupBy(all, ({ root, prefix }) => ownerOf(root + prefix, files, ids));
  const loose = byOwner.get(undefined) ?? [];
  const own = byOwner.get(id) ?? (sought.unmistakable ? loose : []);

  if (own.length === 0) {
    // An archive that belongs to another exercise can't be why this answer is missing.
    const unread = [...problems]
      .filter(([path]) => (ownerOf(path, files, ids) ?? id) === id)
      .map(([path, problem]) => `Can't read ${path}: ${problem}`);
    if (unread.length > 0) return { result: "Failed", reason: unread.join(". ") };
    if (loose[0]) {
      const reason = `${loose[0].path} is in no folder that names an exercise`;
      return { result: "Ambiguous", reason };
    }
    // Other exercises' folders are usual, so one is named only if it is all there is, or has this one's name.
    const [held] =
      [...byOwner].find(([, versions]) =>
        versions.some(({ root }) => namedIn(posix.basename(root), ids) === id),
      ) ??
      (byOwner.size === 1 && sought.unmistakable ? [...byOwner][0] : undefined) ??
      [];
    const reason = held ? `It holds the exercise ${held}` : `It has no ${wanted.join(" or ")}`;
    return { result: "No submission", reason };
  }
  if (own.length > MAX_VERSIONS * wanted.length) return ambiguous(own);

  const isChanged = ({ path, file }: Version): boolean =>
    !files.has(path) || !isSameCode(file, files.get(path) ?? "", starter.get(file) ?? "");
  const changed = own.filter(isChanged);
  const likely = changed.length > 0 ? changed : own;
  // Beside or below the file of the right name, another is a backup or a helper.
  const outermost = likely.filter(
    (each) =>
      !likely.some(
        (other) =>
          other.exact &&
          each.root.startsWith(other.root) &&
          (each.root !== other.root || (!each.exact && each.file === other.file)),
      ),
  );

  const [version, ...others] = outermost as [Version, ...Version[]];
  const work = workAt(version, outermost, files);
  if (others.some((other) => !isSameWork(work, workAt(other, outermost, files))))
    return ambiguous(outermost);

  const passedOver = own.find(
    ({ path, file }) =>
      file === version.file && !isSameCode(file, files.get(path) ?? "", work.get(file) ?? ""),
  );
  const notes = [...links]
    .filter(([path]) => path.startsWith(version.root))
    .map(([path, target]) => `${path.slice(version.root.length)} is a link to ${target}`)
    .slice(0, 3);
  if (passedOver) notes.push(`${version.path} was graded, and not ${passedOver.path}`);
  const missing = wanted.filter((file) => !work.has(file));
  if (missing.length > (sought.needsAll ? 0 : wanted.length - 1))
    return { result: "No submission", reason: `It has no ${missing[0]}`, notes };
  const isStarter =
    changed.length === 0 &&
    [...starter].every(
      ([path, content]) =>
        path === "package.json" || isSameCode(path, content, work.get(path) ?? content),
    );
  return { work, notes: isStarter ? [...notes, "The starter, unchanged"] : notes };
}

function ambiguous(versions: Version[]): Found {
  const paths = versions.map(({ path }) => path).sort();
  const listed = `${paths.slice(0, 3).join(", ")}${paths.length > 3 ? " and more" : ""}`;
  return { result: "Ambiguous", reason: `It holds more than one answer: ${listed}` };
}

/** Besides `server.ts`, this takes `Server.ts`, `ann_server.ts`, `server-1.ts` and `server (2).ts.txt`. */
function versionOf(path: string, file: string, starter: Files): Version | undefined {
  const wanted = file.replaceAll(sep, "/");
  if (path === wanted || path.endsWith(`/${wanted}`))
    return { path, root: path.slice(0, -wanted.length), prefix: "", file, exact: true };

  const name = posix.basename(path);
  const plain = name
    .replace(/(\.\w+)\.txt$/i, "$1")
    .replace(/(-\d{1,3}| ?\(\d{1,3}\))(?=\.\w+$)/, "");
  const ending = posix.basename(wanted);
  const prefix = plain.slice(0, -ending.length);
  const fits = plain.slice(prefix.length).toLowerCase() === ending.toLowerCase();
  if (!fits || /[\p{L}\d]$/u.test(prefix) || starter.has(name)) return undefined;
  return { path, root: path.slice(0, -name.length), prefix, file, exact: false };
}

/** The exercise that a path belongs to: the nearest that a folder's files or its name give. */
function ownerOf(path: string, files: Unpacked["files"], ids: string[]): string | undefined {
  const parts = path.split("/");
  for (let depth = parts.length; depth >= 0; depth--) {
    const folder = parts.slice(0, depth);
    const read = (name: string): string => sourceText(files.get([...folder, name].join("/")) ?? "");
    const owner = exerciseNamedBy(read) ?? namedIn(folder.at(-1) ?? "", ids);
    if (owner) return owner;
  }
  return undefined;
}

/** The longest id whose words are in a name, as `tool-loop` is in `18 Tool_Loop (final).zip`. */
function namedIn(name: string, ids: string[]): string | undefined {
  const words = (text: string): string => ` ${text} `.toLowerCase().replace(/[^\p{L}\d]+/gu, " ");
  const given = words(name);
  return ids.filter((id) => given.includes(words(id))).sort((a, b) => b.length - a.length)[0];
}

/** The files below a version's root, under the names that the starter has for them. */
function workAt(version: Version, versions: Version[], files: Unpacked["files"]): Files {
  const { root, prefix } = version;
  const work: Files = new Map();
  // The second pass is for the helpers of a student who put their name in front of every file.
  for (const start of new Set([root, root + prefix])) {
    for (const [path, content] of files)
      if (path.startsWith(start) && path !== start)
        work.set(join(path.slice(start.length)), content);
  }
  for (const { path, file } of [...versions.filter((each) => each.root === root), version]) {
    const content = files.get(path);
    if (content) work.set(file, content);
  }
  return work;
}

function isSameWork(one: Files, other: Files): boolean {
  return (
    one.size === other.size &&
    [...one].every(([path, content]) =>
      Buffer.from(other.get(path) ?? "").equals(Buffer.from(content)),
    )
  );
}
