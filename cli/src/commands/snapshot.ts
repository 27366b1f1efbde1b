// `larkspur snapshot`.
import { existsSync } from "node:fs";
import { SNAPSHOT } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { count } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { commandWithCalls, sidesOf } from "../calls/options.ts";
import type { CallOptions } from "../calls/plan.ts";

export function addSnapshot(): void {
  const { env } = process;

  commandWithCalls(
    "snapshot <TARGET>",
    "record a server's definitions and answers, to compare with or to serve",
  )
    .requiredOption("--out <FILE>", "the file to write: NAME.snapshot.json")
    .action(async (target: string, { config, ...options }) => {
      await runSnapshot({ ...options, ...(await sidesOf([target], config, options)), env });
    });
}

async function runSnapshot({ out, ...options }: CallOptions & { out: string }): Promise<void> {
  if (!SNAPSHOT.test(out))
    throw new UsageError(
      "--out takes a name that ends in .snapshot.json, by which a target is known for a snapshot.",
    );
  const { areAlike, record } = await import("@larkspur/compare/record");
  const { readSnapshot, writeSnapshot } = await import("@larkspur/compare/snapshot/file");
  const { keysIn } = await import("@larkspur/compare/snapshot/keys");
  const { notOfferedNote, serverOffer } = await import("@larkspur/host/catalog/offer");
  const { notifyOnce } = await import("../caller.ts");
  const { planOf } = await import("../calls/plan.ts");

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
