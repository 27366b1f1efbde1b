import { unescape as percentDecode } from "node:querystring";
import { reportEncoding } from "@larkspur/server-kit";
import {
  McpServer,
  type ReadResourceResult,
  ResourceNotFoundError,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import { readLog } from "./log.ts";
import { completeOrderId, readOrder } from "./orders.ts";

interface Log {
  file: string;
  /** How lines become the text blocks of a resource. */
  layout?: { summary: string; blocks: (lines: string[]) => string[] };
}

const JSON_ARRAY = {
  summary: "as a JSON array",
  blocks: (lines: string[]): string[] => [JSON.stringify(lines)],
};

/** A server of resources only: the user chooses what the model sees, and there is nothing to call. */
export function createServer({ file, layout = JSON_ARRAY }: Log): McpServer {
  const server = new McpServer({ name: "delivery-log", version: "0.3.0" });

  const resource = (uri: URL, lines: string[], encoding?: string): ReadResourceResult => ({
    contents: layout.blocks(lines).map((text) => ({ uri: uri.href, mimeType: "text/plain", text })),
    ...reportEncoding(file, encoding),
  });

  // A resource has one fixed URI. Parsing a file URL adds the slash, so it may be left out.
  server.registerResource(
    "delivery_log",
    "file://delivery_log/",
    {
      title: "Delivery log",
      description: `Every line of the delivery log, ${layout.summary}. Use it to compare orders.`,
      mimeType: "text/plain",
    },
    async (uri) => {
      let encoding: string | undefined;
      const lines = await readLog(file, {
        onEncoding: (name) => {
          encoding = name;
        },
      });
      return resource(uri, lines, encoding);
    },
  );

  // A template stands for many resources. Orders are too many to list, so their ids are completed.
  server.registerResource(
    "order",
    new ResourceTemplate("delivery://orders/{id}", {
      list: undefined,
      complete: { id: (typed) => completeOrderId(file, typed) },
    }),
    {
      title: "One order",
      description: `The log's lines about one order, ${layout.summary}. Works on a log of any size.`,
      mimeType: "text/plain",
    },
    async (uri, variables, context) => {
      const id = percentDecode(String(variables.id));
      let encoding: string | undefined;
      const lines = await readOrder(file, id, context.mcpReq.signal, (name) => {
        encoding = name;
      });
      if (lines.length === 0) {
        const message = `Unknown order: ${id}. No line of ${file} has that id. Give the whole id.`;
        throw new ResourceNotFoundError(uri.href, message);
      }
      return resource(uri, lines, encoding);
    },
  );

  return server;
}
