// `larkspur snapshot`.

import { existsSync } from "node:fs";
import { areAlike, record } from "@larkspur/compare/record";
import { readSnapshot, writeSnapshot } from "@larkspur/compare/snapshot/file";
import { keysIn } from "@larkspur/compare/snapshot/keys";
import { notOfferedNote, serverOffer } from "@larkspur/host/catalog/offer";
import { SNAPSHOT } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { count } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { notifyOnce } from "../caller.ts";
import { type CallOptions, planOf } from "../calls/source.ts";

export async function runSnapshot({
  out,
  ...options
}: CallOptions & { out: string }): Promise<void> {
  if (!SNAPSHOT.test(out))
    throw new UsageError(
      "--out takes a name that ends in .snapshot.json, by which a target is known for a snapshot.",
    );
  const file = userPath(out);
  const before = existsSync(file) ? await readSnapshot(file).catch(() => undefined) : undefined;
  if (before?.calls.length && options.calls === undefined && options.thread === undefined)
    notifyOnce(
      "warning",
      `${out} held ${count(before.calls.length, "call")}. With no --calls or --thread, the new one has none.`,
    );

  const snapshot = await record(await planOf(options));
  // A key that the user wrote in a call is kept, since the call must be sent again as it is.
  const written = keysIn(snapshot.calls.map(({ request }) => request));
  const names = [...new Set(written.map(({ name }) => name))];
  if (names.length > 0)
    notifyOnce(
      "warning",
      `The calls hold what may be a key, under ${names.join(", ")}. Read the file before you commit it.`,
    );

  const isUnchanged = before && areAlike(before, snapshot);
  if (!isUnchanged) writeSnapshot(file, snapshot);
  const { tools, notOffered } = serverOffer({ name: out, tools: snapshot.tools });
  const contents = `${count(tools.length, "tool")}${notOfferedNote(notOffered.length)} and ${count(snapshot.calls.length, "call")}`;
  console.log(
    printable(
      isUnchanged ? `${out} is up to date, with ${contents}.` : `Recorded ${contents} in ${out}`,
    ),
  );
}
