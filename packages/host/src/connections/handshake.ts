// Opens a connection in whichever way the server speaks: `server/discover` or `initialize`, and at
// a URL, Streamable HTTP or SSE.
import { messageOf } from "@larkspur/platform/errors";
import {
  type Client,
  type ClientOptions,
  ProtocolError,
  ProtocolErrorCode,
  SdkHttpError,
  type Transport,
} from "@modelcontextprotocol/client";
import type { ServerEntry } from "../entry.ts";
import { StdioTransport } from "./stdio.ts";
import { WholeResultClient } from "./whole-results.ts";

/** `modern` is the 2026-07-28 protocol, and `legacy` everything before it. */
export type Protocol = "auto" | "legacy" | "modern";

const MODERN = "2026-07-28";

/** An older server may ignore `server/discover` rather than refuse it. */
const PROBE_MILLISECONDS = 1500;

/** Our own `Deadline` keeps the time, so the SDK's timer is set as far ahead as one can be. */
export const NO_TIMEOUT = 2 ** 31 - 1;

interface Handshake {
  protocol: Protocol;
  target: ServerEntry["transport"];
  /** One of ours, which is known to answer `server/discover`. */
  bundled: boolean;
  clientOptions: ClientOptions;
  /** Called for each attempt, because a failed handshake uses up its transport. */
  newTransport: (target: ServerEntry["transport"]) => Transport;
}

export async function negotiate(handshake: Handshake): Promise<Client> {
  const { target, clientOptions } = handshake;
  // SSE was retired before the new handshake came.
  const protocol =
    target.type === "sse" && handshake.protocol === "auto" ? "legacy" : handshake.protocol;
  const mayIgnoreProbe = protocol === "auto" && target.type === "stdio" && !handshake.bundled;
  const transport = handshake.newTransport(target);

  const client = new WholeResultClient(
    { name: "larkspur", version: "0.3.0" },
    {
      ...clientOptions,
      versionNegotiation: {
        mode: protocol === "modern" ? { pin: MODERN } : protocol,
        probe: {
          timeoutMs: mayIgnoreProbe ? PROBE_MILLISECONDS : NO_TIMEOUT,
        },
      },
    },
  );

  try {
    await client.connect(transport, { timeout: NO_TIMEOUT });
  } catch (error) {
    await transport.close();
    const status = error instanceof SdkHttpError ? error.data.status : 0;
    if (target.type === "url" && [400, 404, 405].includes(status)) {
      return negotiate({ ...handshake, target: { ...target, type: "sse" } }).catch(() =>
        Promise.reject(error),
      );
    }
    if (handshake.protocol === "modern" && /pin mode/.test(messageOf(error)))
      throw new Error("it does not speak the 2026-07-28 protocol. Use --protocol auto or legacy.");
    if (protocol !== "auto") throw error;

    // A server that only speaks the new way, and was too slow for the probe.
    if (
      error instanceof ProtocolError &&
      error.code === ProtocolErrorCode.UnsupportedProtocolVersion
    ) {
      return negotiate({ ...handshake, protocol: "modern" });
    }
    // Some older servers exit, or fail with HTTP 500, on any request before `initialize`.
    const exited = transport instanceof StdioTransport && transport.exit;
    if (status === 500 || (exited && !handshake.bundled)) {
      return negotiate({ ...handshake, protocol: "legacy" });
    }
    throw error;
  }

  // It speaks both ways, but started too slowly for the probe, and `initialize` can't be taken back.
  const wasLate = transport instanceof StdioTransport && transport.discovered.includes(MODERN);
  if (!wasLate || client.getProtocolEra() === "modern") return client;
  await client.close();
  return negotiate({ ...handshake, protocol: "modern" });
}
