import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import manifest from "../package.json" with { type: "json" };

const METRES_IN = { m: 1, km: 1000, ft: 0.3048, mi: 1609.344 };
const unit = z.enum(["m", "km", "ft", "mi"]);

/** Over HTTP this runs for every request, so keep what must last, such as a database, outside it. */
export function createServer(): McpServer {
  const server = new McpServer({ name: manifest.name, version: manifest.version });

  // A tool: the model decides when to call it, by its description and those of its arguments.
  server.registerTool(
    "convert_length",
    {
      description: "Convert a length exactly. Use it whenever the user wants another unit.",
      // The SDK refuses a call that does not fit this schema.
      inputSchema: z.object({
        value: z.number().describe("The length to convert"),
        from: unit.describe("The unit that it is in"),
        to: unit.describe("The unit to give it in"),
      }),
      outputSchema: z.object({ value: z.number(), unit }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ value, from, to }) => {
      // A thrown error becomes a result with `isError: true`, so the model can try something else.
      if (value < 0) throw new Error(`A length can't be negative. Give ${-value} instead.`);
      // Twelve digits hide the rounding errors of binary fractions.
      const converted = Number(((value * METRES_IN[from]) / METRES_IN[to]).toPrecision(12));
      // The model reads the text, and programs read the same facts as data.
      return {
        content: [{ type: "text", text: `${value} ${from} is ${converted} ${to}.` }],
        structuredContent: { value: converted, unit: to },
      };
    },
  );

  // A resource: the user decides when to attach it.
  server.registerResource(
    "length_units",
    "units://length",
    { description: "How many metres each unit is", mimeType: "application/json" },
    (uri) => ({
      contents: [{ uri: uri.href, mimeType: "application/json", text: JSON.stringify(METRES_IN) }],
    }),
  );

  // A prompt: the user starts a ready-made task.
  server.registerPrompt(
    "explain_distance",
    {
      description: "Explain a distance in metric and imperial units",
      argsSchema: z.object({ distance: z.string().describe("Such as: a marathon") }),
    },
    ({ distance }) => {
      const text = `How far is ${distance}? Use convert_length to give it in kilometres and miles.`;
      return { messages: [{ role: "user", content: { type: "text", text } }] };
    },
  );

  return server;
}
