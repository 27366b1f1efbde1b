// Reads one student's submission into memory, with the zips in it opened.
import { fileProblem } from "@larkspur/platform/errors";
import { type Entry, refuseTooMuch } from "../files.ts";
import { escapes, isZip, ZIP_LIMIT, zipEntries } from "./zip.ts";

/** A student's zip may hold a zip for each exercise, and be in a learning system's zip itself. */
const MAX_DEPTH = 3;
const OTHER_ARCHIVE = /\.(rar|7z|tar|tgz|tar\.\w+)$/i;
/** What `npm pack` writes, such as `rooms-0.1.0.tgz`. It is part of an answer, and hides none. */
const NPM_PACKAGE = /-\d+\.\d+\.\d+[\w.+-]{0,100}\.tgz$/;

/** Each path has forward slashes. A zip is a folder, with `.zip` still in its name. */
export interface Unpacked {
  files: Map<string, Buffer>;
  /** Where each link leads, if that is out of the submission or it came in a zip. */
  links: Map<string, string>;
  /** For an archive's path, why it could not be opened. The rest of the submission still counts. */
  problems: Map<string, string>;
}

export async function unpack(top: Entry[]): Promise<Unpacked> {
  const unpacked: Unpacked = { files: new Map(), links: new Map(), problems: new Map() };
  const { files, links, problems } = unpacked;
  const taken = { entries: 0, bytes: 0, zipBytes: 0 };

  async function add(entries: Entry[], under: string, depth: number): Promise<void> {
    const escaping = entries.find(({ path }) => escapes(path));
    if (escaping) throw new Error(`its file ${escaping.path} leads out of the zip's folder`);
    // The sizes are known before anything is unpacked, and yauzl holds a zip to them.
    taken.entries += entries.length;
    for (const { path, size } of entries) taken[isZip(path) ? "zipBytes" : "bytes"] += size;
    refuseTooMuch(taken.entries, taken.bytes);
    if (taken.zipBytes > ZIP_LIMIT.megabytes * 2 ** 20)
      throw new Error(`it holds more than the limit of ${ZIP_LIMIT.megabytes} MB of zips`);

    // A zip's files count only once all of them have been read.
    const own = new Map<string, Buffer>();
    for (const { path: name, read, link } of entries) {
      const path = under + name;
      if (link !== undefined) links.set(path, link);
      if (OTHER_ARCHIVE.test(path) && !NPM_PACKAGE.test(path))
        problems.set(path, "only a zip can be opened");
      if (read && isZip(path)) await addZip(path, read, depth + 1);
      else if (read) {
        const content = await read();
        if (own.get(path)?.equals(content) === false)
          throw new Error(`it holds two different files named ${name}`);
        own.set(path, content);
      }
    }
    for (const [path, content] of own) files.set(path, content);
  }

  async function addZip(path: string, read: Required<Entry>["read"], depth: number): Promise<void> {
    try {
      if (depth > MAX_DEPTH) throw new Error(`it is inside ${MAX_DEPTH} other zips`);
      await add(await zipEntries(await read()), `${path}/`, depth);
    } catch (error) {
      problems.set(path, fileProblem(error));
    }
  }

  await add(top, "", 0);
  return unpacked;
}
