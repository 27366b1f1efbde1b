// Lists a zip's files. Nothing is unpacked until it is read, and nothing is written to disk.
import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { type Entry, isWork } from "../files.ts";

/** These limits are wide, since a zip may hold a whole class, or each exercise's `node_modules`. */
export const ZIP_LIMIT = { entries: 500_000, megabytes: 1000 };

const FILE_TYPE = { mask: 0o170000, link: 0o120000 };
const MAX_LINK_BYTES = 4096;

export function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}

/** Whether a name in a zip leads out of the folder into which the zip would be unpacked. */
export function escapes(path: string): boolean {
  return /^(\/|[a-z]:)/i.test(path) || path.split("/").includes("..");
}

/** The files that are part of someone's work, and any whose name escapes, for the caller to refuse. */
export async function zipEntries(bytes: Buffer): Promise<Entry[]> {
  // With decoded names, yauzl would refuse a whole class's zip for one name that escapes.
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false }).catch(() => {
    throw new Error("it is not a zip, or it is cut short");
  });
  if (zip.entryCount > ZIP_LIMIT.entries)
    throw new Error(`it lists more than the limit of ${ZIP_LIMIT.entries} files`);

  async function read(entry: yauzl.Entry): Promise<Buffer> {
    if (entry.isEncrypted()) throw new Error("the zip has a password");
    const content = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(content) !== entry.crc32) throw new Error("the zip is damaged");
    return content;
  }

  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) {
    const path = nameOf(entry);
    if (!escapes(path) && (path.endsWith("/") || !path.split("/").every(isWork))) continue;
    const size = entry.uncompressedSize;
    const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE.mask) === FILE_TYPE.link;
    if (isLink && size < MAX_LINK_BYTES)
      entries.push({ path, size, link: await read(entry).then(String, () => "another file") });
    else entries.push({ path, size, read: () => read(entry) });
  }

  const virtualEnvs = new Set(
    entries.flatMap(({ path }) => /^(.*)\/pyvenv\.cfg$/.exec(path)?.[1] ?? []),
  );
  const isInstalled = (path: string): boolean =>
    [...path.matchAll(/\//g)].some(({ index }) => virtualEnvs.has(path.slice(0, index)));
  return entries.filter(({ path }) => virtualEnvs.size === 0 || !isInstalled(path));
}

/** macOS writes UTF-8 without saying so, and older Windows tools write backslashes. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: yauzl.Entry): string {
  const name = isUtf8(fileNameRaw)
    ? String(fileNameRaw)
    : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  return name
    .replaceAll("\\", "/")
    .replace(/^(\.\/)+(?=.)/, "")
    .normalize();
}
