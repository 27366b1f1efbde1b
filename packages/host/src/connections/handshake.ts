// Opens a connection with the handshake that the server supports: `server/discover` or
// `initialize`. At a URL, it also chooses between Streamable HTTP and SSE.
import { messageOf } from "@larkspur/platform/errors";
import { parseJson } from "@larkspur/platform/json";
import {
  type Client,
  type ClientOptions,
  ProtocolErrorCode,
  SdkHttpError,
  type Transport,
} from "@modelcontextprotocol/client";
import type { ServerEntry } from "../entry.ts";
import { StdioTransport } from "./stdio.ts";
import { endedAtProbe } from "./transports.ts";
import { WholeResultClient } from "./whole-results.ts";

/** `modern` is the 2026-07-28 protocol, and `legacy` everything before it. */
export type Protocol = "auto" | "legacy" | "modern";

const MODERN = "2026-07-28";

/**
 * How long to wait for an answer to `server/discover`, the probe. An older server may ignore it
 * rather than refuse it.
 */
const PROBE_MILLISECONDS = 1500;

/**
 * `Deadline` enforces our time limits, so the SDK's own timer is given the longest delay that a
 * timer allows.
 */
export const NO_TIMEOUT = 2 ** 31 - 1;

interface Handshake {
  protocol: Protocol;
  target: ServerEntry["transport"];
  /** Whether the server is one of Larkspur's own, which always answer `server/discover`. */
  bundled: boolean;
  clientOptions: ClientOptions;
  /** Called for each attempt, because a failed handshake uses up its transport. */
  newTransport: (target: ServerEntry["transport"]) => Transport;
}

export async function negotiate(handshake: Handshake): Promise<Client> {
  const { target, clientOptions } = handshake;
  // SSE was retired before `server/discover` was added, so an SSE server is not probed.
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

    // The server supports only the modern protocol, and started too slowly to answer the probe.
    if (refusesVersion(error)) return negotiate({ ...handshake, protocol: "modern" });
    // Older servers meet a request before `initialize` in many ways. Some exit, and at a URL some
    // answer with 403, 500 or no JSON-RPC at all.
    const exited = transport instanceof StdioTransport && transport.exit;
    if (endedAtProbe(transport) || (exited && !handshake.bundled)) {
      return negotiate({ ...handshake, protocol: "legacy" }).catch((second) => {
        // A server that has only the modern protocol meant its first refusal.
        throw refusesVersion(second) && !exited ? error : second;
      });
    }
    throw error;
  }

  // A server that answered the probe late supports the modern protocol too. `initialize` can't be
  // undone, so we connect again.
  const wasLate = transport instanceof StdioTransport && transport.discovered.includes(MODERN);
  if (!wasLate || client.getProtocolEra() === "modern") return client;
  await client.close();
  return negotiate({ ...handshake, protocol: "modern" });
}

/** Over HTTP, this refusal may come as the body of a 400. */
function refusesVersion(error: unknown): boolean {
  const refusal =
    error instanceof SdkHttpError ? Object(parseJson(String(error.data.text))).error : error;
  return refusal?.code === ProtocolErrorCode.UnsupportedProtocolVersion;
}
