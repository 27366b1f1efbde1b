// One request from the page, on one server or on two, with the messages that it caused.

import { compareCall, summaryOf } from "@larkspur/compare/calls";
import { hidesAnError } from "@larkspur/compare/calls/hidden-error";
import type { Outcome } from "@larkspur/compare/calls/outcome";
import { literal } from "@larkspur/compare/calls/references";
import type { Request } from "@larkspur/compare/calls/requests";
import { describeBlocks } from "@larkspur/compare/explain";
import { type Finding, finding } from "@larkspur/compare/inspect/rules";
import { describePassed } from "@larkspur/compare/passed-over";
import { Side } from "@larkspur/compare/side";
import { hashOf } from "@larkspur/host/catalog/catalog";
import type { CallOptions } from "@larkspur/host/connections/connection";
import type { Redact } from "@larkspur/host/secrets";
import { abortable } from "@larkspur/platform/async";
import { UsageError } from "@larkspur/platform/errors";
import type { JsonObject } from "@larkspur/platform/json";
import { hasApp } from "./apps/app-call.ts";
import type { LabServer } from "./lab-server.ts";
import { Wire, type WireMessage } from "./wire.ts";

export interface Answer extends Outcome {
  server: string;
  /** A description of the reply's blocks, such as "1 text block". */
  content: string;
  wire: WireMessage[];
  /** The name of the tool, if it gave a result and has an App to draw that. */
  app?: string;
  /** Whether the user cancelled the call while this server had it. */
  isCancelled: boolean;
}

interface SendOptions extends CallOptions {
  redact: Redact;
  /** Gets the name of each server as its turn comes, since two are asked one after the other. */
  onSend?: (server: string) => void;
}

export interface RequestResult {
  answers: Answer[];
  /**
   * The comparison, if two servers were called and the call was not cancelled. With `dataDiffers`,
   * one had been sent a write that the other had not.
   */
  verdict?: {
    same: boolean;
    differences: string[];
    dataDiffers: boolean;
    /** Why the two answers could not be compared. */
    problem?: string;
    passedOver: string[];
  };
  findings: Finding[];
}

export function dataDiffers(servers: LabServer[]): boolean {
  const scratch = servers.filter(({ registration }) => registration.folder);
  return new Set(scratch.map(({ writes }) => writes.join())).size > 1;
}

export async function sendRequest(...given: Parameters<typeof send>): Promise<RequestResult> {
  const [servers] = given;
  for (const server of servers) server.calls++;
  try {
    return await send(...given);
  } finally {
    for (const server of servers) server.calls--;
  }
}

async function send(
  servers: LabServer[],
  typed: Request,
  { onSend, ...options }: SendOptions,
): Promise<RequestResult> {
  // The servers are started first, so that the handshake is not among the call's messages.
  await abortable(options.signal, Promise.all(servers.map((server) => server.survey())));
  for (const { status, connection } of servers) {
    if (status.failure) throw new UsageError(status.failure);
    if (status.recorded)
      throw new UsageError(`${connection.name} is a recording. Start the live one to call it.`);
  }
  const opening = servers.map(({ connection, registration: { folder } }) =>
    Side.open(connection, { ...options, folder, onSend: () => onSend?.(connection.name) }),
  );
  const [first, second] = await abortable(options.signal, Promise.all(opening));
  if (!first) throw new UsageError("Choose a server to call.");

  const request = literal(typed);
  const differed = dataDiffers(servers);
  return Wire.tapping(
    servers.map(({ wire }) => wire),
    async (messages) => {
      const answer = (
        index: number,
        outcome: Omit<Outcome, "reply">,
        reply: JsonObject,
      ): Answer => {
        const { connection, writes } = servers[index] as LabServer;
        const tool = connection.tools.find(
          ({ name }) => "tool" in request && name === request.tool,
        );
        const { status } = outcome;
        // A write that got no answer may still have had its effect.
        if (tool && !tool.annotations?.readOnlyHint && ["success", "no answer"].includes(status))
          writes.push(hashOf([request, status]));
        return {
          ...outcome,
          reply,
          server: connection.name,
          content: describeBlocks(outcome.blocks),
          wire: messages[index] ?? [],
          app: tool && reply.content && hasApp(connection, tool.name) ? tool.name : undefined,
          isCancelled: status === "no answer" && options.signal?.aborted === true,
        };
      };
      if (second) {
        const { a, b, outcomes, same, differences, findings, problem, passedOver } =
          await compareCall([first, second], request);
        const answers = [answer(0, outcomes.a, a), answer(1, outcomes.b, b)];
        if (options.signal?.aborted) return { answers, findings };
        const verdict = {
          same,
          differences,
          dataDiffers: differed,
          // Where one side simply lacks the tool or refuses the call, the differences say more.
          problem: answers.some(({ status }) => status === "no answer") ? problem : undefined,
          passedOver: passedOver.map(describePassed),
        };
        return { answers, verdict, findings };
      }
      const outcome = await first.ask(request);
      const findings =
        "tool" in request && hidesAnError(outcome)
          ? [finding("error-as-success", first.entry.name, request.tool)]
          : [];
      return { answers: [answer(0, summaryOf(outcome), outcome.reply)], findings };
    },
  );
}
