// Makes a snapshot of a server. Nothing is printed.
import { dirname } from "node:path";
import { redacted } from "@larkspur/host/secrets";
import { canonicalJson } from "@larkspur/platform/json";
import { errorIn } from "../calls/outcome.ts";
import { describeRequest, mayWrite, withoutChecks } from "../calls/requests.ts";
import type { Labels } from "../calls/volatile.ts";
import { FORMAT_VERSION, listingOf, type RecordedCall, type Snapshot } from "../snapshot/file.ts";
import { KeyMask } from "../snapshot/keys.ts";
import { Aligner } from "./align.ts";
import { problemsOf } from "./comparison.ts";
import { type Plan, withSides } from "./plan.ts";

/**
 * Records a snapshot. Throws if anything could not be recorded, since later checks would never
 * notice the gap.
 */
export function record(plan: Plan): Promise<Snapshot> {
  return withSides(plan, async (sides, requests, redact) => {
    const [side] = sides;
    if (!side) throw new Error("A snapshot needs a server.");
    const refuse = (reason: string): Error =>
      new Error(redact(`No snapshot was written. ${reason}`));
    const [problem] = problemsOf(side);
    if (problem) throw refuse(problem);

    side.keys = new KeyMask(requests);
    const calls: RecordedCall[] = [];
    for (const [index, request] of requests.entries()) {
      const {
        status,
        sent,
        plain: reply,
        madeUp,
      } = await side.ask(request, await plan.gate?.(request, sides));
      const call = `Call ${index + 1}, ${describeRequest(request).slice(0, 200)},`;
      if (!sent || status === "not sent" || status === "no answer")
        throw refuse(
          `${call} ${status === "not sent" ? "was not sent" : "got no answer"}: ${errorIn(reply)?.message}`,
        );
      const miss = side.missOf(request);
      if (miss) throw refuse(`${call} misses what it expects: ${miss}.`);
      if (status !== "success" && !request.isError) {
        if (!side.offers(sent))
          throw refuse(
            `${call} names nothing that ${side.entry.name} has. Check it, or mark it with "isError": true.`,
          );
        if (request.isError === false) throw refuse(`${call} is meant to work, and failed.`);
        plan.notify("warning", redact(`${call} failed, and the failure is recorded.`));
      }

      // The snapshot of a variant file knows a tool only by its new name.
      const kept = "tool" in sent ? { ...request, tool: sent.tool } : request;
      const isAsWritten =
        canonicalJson(sent) === canonicalJson(redacted(withoutChecks(kept), redact));
      const labels = Object.keys(madeUp).length > 0 ? madeUp : undefined;
      calls.push({ request: kept, sent: isAsWritten ? undefined : sent, reply, madeUp: labels });
    }
    const here = process.cwd();
    const isNamed =
      dirname(here) !== here && JSON.stringify(calls).includes(JSON.stringify(here).slice(1, -1));
    return redacted(
      {
        version: FORMAT_VERSION,
        ...listingOf(side.survey),
        calls,
        folder: isNamed ? here : undefined,
      },
      redact,
    );
  });
}

/** Whether two snapshots differ only in values that change on every run, such as new ids and times. */
export function areAlike(a: Snapshot, b: Snapshot): boolean {
  const fixed = ({
    version,
    identity,
    protocol,
    capabilities,
    instructions,
    calls,
    ...lists
  }: Snapshot): string =>
    canonicalJson([
      ...[
        version,
        identity,
        protocol,
        capabilities,
        instructions,
        calls.map(({ request }) => request),
      ],
      ...[lists.tools, lists.resources, lists.templates, lists.prompts, lists.views ?? []].map(
        (list) => list.map((item) => canonicalJson(item)).sort(),
      ),
    ]);
  if (fixed(a) !== fixed(b)) return false;

  const aligner = new Aligner(a.calls.map(({ request }) => request));
  aligner.see(listingOf(a), listingOf(b), false);
  const tools = new Map(a.tools.map((tool) => [tool.name, tool]));
  return a.calls.every(({ request, reply, madeUp = {} }, index) => {
    const other = b.calls[index] as RecordedCall;
    const labels: [Labels, Labels] = [madeUp, other.madeUp ?? {}];
    aligner.see(
      reply,
      other.reply,
      mayWrite(request, (tool) => [tools.get(tool)]),
    );
    const { aligned } = aligner.align(index + 1, reply, other.reply, labels);
    return canonicalJson(reply) === canonicalJson(aligned);
  });
}
