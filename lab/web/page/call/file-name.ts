// The name under which a server's file is downloaded. The server chooses its URI and its type, so
// neither may make it a program, a page or a hidden file.

/** The extensions of files that run nothing when they are opened. */
const HARMLESS = new Set(
  `pdf txt md csv tsv json yaml log docx xlsx pptx odt ods odp epub zip gz tar parquet sqlite
  png jpg jpeg gif webp avif bmp tif tiff wav mp3 ogg flac m4a mp4 webm mov bin`.split(/\s+/),
);

const MAX_CHARACTERS = 80;

export function fileName(uri: unknown, mimeType: unknown): string {
  const path = typeof uri === "string" ? (uri.split(/[?#]/, 1)[0] ?? "") : "";
  const last = decoded(path).split(/[/\\]/).at(-1) ?? "";
  const name =
    last
      .slice(-MAX_CHARACTERS)
      .replace(/[^\p{L}\p{N}\p{M}._-]+/gu, "_")
      .replace(/^[._-]+|\.+$/g, "") || "result";
  if (HARMLESS.has(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "")) return name;
  const subtype = /^\w+\/(\w+)/.exec(String(mimeType))?.[1]?.toLowerCase() ?? "";
  return `${name}.${HARMLESS.has(subtype) ? subtype : "bin"}`;
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
