// Reads a server's logs: its stderr, and its MCP log messages.
import { isObject } from "@larkspur/platform/json";
import {
  type Client,
  LOG_LEVEL_META_KEY,
  type RequestOptions,
  type Transport,
} from "@modelcontextprotocol/client";

/** The longest line, in characters. A longer one is passed on before it has ended. */
const MAX_LINE = 1_000_000;

/**
 * Joins a stream's chunks into whole lines, so that no secret is cut in two. Call it with no text
 * at the stream's end.
 */
export function lineReader(onLine: (line: string) => void): (text?: string) => void {
  let open = "";
  return (text) => {
    const lines = (text ?? "\n").split("\n");
    lines[0] = open + lines[0];
    open = lines.pop() ?? "";
    if (open.length > MAX_LINE) {
      lines.push(open);
      open = "";
    }
    for (const line of lines) if (line.trim()) onLine(line.trimEnd());
  };
}

/**
 * Asks for log messages of every level: once in the legacy protocol, and with each request in the
 * modern one.
 */
export async function askForLogs(
  client: Client,
  transport: Transport,
  options: RequestOptions,
): Promise<void> {
  if (!client.getServerCapabilities()?.logging) return;
  if (client.getProtocolEra() !== "modern") {
    // Some servers declare logging but don't implement `logging/setLevel`.
    await client.setLoggingLevel("debug", options).catch(() => {});
    return;
  }
  const send = transport.send.bind(transport);
  transport.send = (message, sending) => {
    const meta = "method" in message && "id" in message && message.params?._meta;
    if (meta) Object.assign(meta, { [LOG_LEVEL_META_KEY]: "debug" });
    return send(message, sending);
  };
}

/** A log message as a line of text. Any other message gives `undefined`. */
export function logLineOf(message: object): string | undefined {
  if (!isObject(message) || message.method !== "notifications/message") return undefined;
  const { level, logger, data } = isObject(message.params) ? message.params : {};
  const text = typeof data === "string" ? data : JSON.stringify(data);
  return `${[level, logger].filter(Boolean).join(" ")}: ${text}`;
}
