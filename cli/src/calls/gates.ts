// Gates decide whether a call may be sent. One asks for approval, and one holds back writes under `--watch`.
import { approvalIn } from "@larkspur/client/events";
import type { ApprovalPolicy } from "@larkspur/client/graph/context";
import { describeArguments } from "@larkspur/client/terminal/arguments";
import { askInput } from "@larkspur/client/terminal/ask-input";
import { NOT_REPEATED } from "@larkspur/client/terminal/watch";
import type { Request } from "@larkspur/compare/calls/requests";
import type { Gate } from "@larkspur/compare/comparison";
import type { Side } from "@larkspur/compare/side";
import { hashOf } from "@larkspur/host/catalog/catalog";
import { type Redact, redacted } from "@larkspur/host/secrets";
import { printable } from "@larkspur/platform/printable";

/** The running servers that have a request's tool, and can be sent it. */
function reachedBy(request: Request, sides: Side[]): { side: Side; isReadOnly: boolean }[] {
  return sides.flatMap((side) => {
    if (!("tool" in request) || side.snapshot || typeof side.prepare(request) === "string")
      return [];
    return { side, isReadOnly: side.tool(request.tool)?.annotations?.readOnlyHint === true };
  });
}

/** As in the chat, only a bundled server's read-only tool runs unasked. One question covers both servers. */
export function approving(policy: ApprovalPolicy, redact: Redact): Gate {
  const always = new Set<string>();

  return async (request, sides) => {
    if (!("tool" in request) || policy === "all") return undefined;
    const asking = reachedBy(request, sides).flatMap(({ side, isReadOnly }) =>
      side.entry.bundled && (isReadOnly || !side.offers(request)) ? [] : side,
    );
    const permit = hashOf([request.tool, asking.map((side) => side.tool(request.tool) ?? null)]);
    if (asking.length === 0 || always.has(permit)) return undefined;
    if (policy === "none") return "it needs approval, and this runs with --approve none.";
    if (!process.stdin.isTTY)
      return "it needs approval, and there is no terminal to ask in. --approve all allows it.";

    // The user must see all that they allow, and each side may have its own ids.
    const sent = asking.map((side) =>
      describeArguments(
        redacted((side.prepare(request) as typeof request).arguments ?? {}, redact),
      ),
    );
    const names = asking.map(({ entry }) => entry.name).join(" and ");
    console.error(
      printable(redact([`Allow ${names} to run ${request.tool}?`, ...new Set(sent)].join("\n"))),
    );
    for (;;) {
      const typed = await askInput({ id: "[y] once  [a] always  [n] no" });
      const answer = typed === undefined ? "no" : approvalIn(typed);
      if (answer === "always") always.add(permit);
      if (answer) return answer === "no" ? "you refused it." : undefined;
    }
  };
}

/** Keeps a save from repeating a call that may write to real data. Scratch data is new at each run. */
export function notRepeating(mayWrite: () => boolean, next?: Gate): Gate {
  return async (request, sides) => {
    const writes = reachedBy(request, sides).some(
      ({ side, isReadOnly }) =>
        !isReadOnly && !(side.folder && side.entry.bundled) && side.offers(request),
    );
    return writes && !mayWrite() ? NOT_REPEATED : next?.(request, sides);
  };
}
