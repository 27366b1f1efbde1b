// Each chunk's vector, and the record of which model made them.
import { UsageError } from "@larkspur/platform/errors";
import type { Chunk } from "../documents/chunks.ts";
import type { Embedder } from "../models/embedder.ts";
import type { Role } from "../models/names.ts";
import type { ProgressOptions } from "./refresh.ts";
import { type Index, queryValue } from "./store.ts";
import { write } from "./transactions.ts";
import { passageOf } from "./words.ts";

export interface ModelRecord {
  name: string;
  fingerprint: string;
}

// A kill loses no more than this many.
const BATCH_CHUNKS = 16;

export function recordedModel(index: Index, role: Role): ModelRecord | undefined {
  return index
    .prepare<[Role], ModelRecord>("SELECT name, fingerprint FROM models WHERE role = ?")
    .get(role);
}

/** Vectors of two models can't be compared, so a new embedder starts from nothing. */
export function recordModel(
  index: Index,
  role: Role,
  { name, fingerprint }: ModelRecord,
): Promise<void> {
  return write(index, () => {
    if (role === "embedder" && recordedModel(index, role)?.fingerprint !== fingerprint) {
      index.exec("UPDATE vectors SET vector = NULL WHERE vector IS NOT NULL");
    }
    index.prepare("REPLACE INTO models VALUES (?, ?, ?)").run(role, name, fingerprint);
  });
}

export function countUnembedded(index: Index): number {
  return queryValue<number>(index, "SELECT count(*) FROM vectors WHERE vector IS NULL") ?? 0;
}

/** Gives a vector to each chunk that has none, and returns how many that was. */
export async function embedChunks(
  index: Index,
  embedder: Embedder,
  { signal, onProgress }: ProgressOptions = {},
): Promise<number> {
  const next = index.prepare<[], Chunk>(`
    SELECT id, path, heading, text FROM vectors JOIN chunks USING (number)
    WHERE vector IS NULL LIMIT ${BATCH_CHUNKS}`);
  // Not by its number, which another process may have given to another chunk meanwhile.
  const save = index.prepare(`
    UPDATE vectors SET vector = :vector WHERE number =
      (SELECT number FROM chunks WHERE id = :id AND heading = :heading)`);

  const total = countUnembedded(index);
  let done = 0;
  for (let batch = next.all(); batch.length > 0; batch = next.all()) {
    const rows: object[] = [];
    for (const chunk of batch) {
      signal?.throwIfAborted();
      rows.push({ ...chunk, vector: await embedder.embedPassage(passageOf(chunk)) });
    }
    await write(index, () => {
      assertMadeBy(index, embedder);
      for (const row of rows) save.run(row);
    });
    done += batch.length;
    await onProgress?.(done, Math.max(done, total));
  }
  return done;
}

/** How near in meaning the nearest chunks are, and those in `also`, by number: from 0 to 1. */
export function similarities(
  index: Index,
  embedder: Embedder,
  vector: Int8Array,
  { nearest, also }: { nearest: number; also: number[] },
): Map<number, number> {
  loadExtension(index, embedder.extension);
  assertMadeBy(index, embedder);
  const distances = `
    SELECT number, vec_distance_cosine(vec_int8(vector), vec_int8(:vector)) AS distance
    FROM vectors WHERE vector IS NOT NULL`;
  const rows = index
    .prepare<object, [number, number]>(`
      SELECT * FROM (${distances} ORDER BY distance LIMIT :nearest)
      UNION ALL ${distances} AND number IN (SELECT value FROM json_each(:also))`)
    .raw()
    .all({ vector, nearest, also: JSON.stringify(also) });
  return new Map(
    rows.map(([number, distance]) => [
      number,
      Math.max(0, 1 - distance / (1 - embedder.unrelated)),
    ]),
  );
}

function assertMadeBy(index: Index, { fingerprint }: Embedder): void {
  if (recordedModel(index, "embedder")?.fingerprint === fingerprint) return;
  throw new UsageError("Another process gave this index another embedder just now. Try again.");
}

/** SQLite's own error would be taken for a damaged index, which is then rebuilt. */
function loadExtension(index: Index, file: string): void {
  try {
    index.loadExtension(file);
  } catch (error) {
    throw new UsageError(`sqlite-vec can't run here (${error}). Use --mode keyword.`);
  }
}
