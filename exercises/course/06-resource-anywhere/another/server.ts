// This answer makes its own folder the working folder, so that every relative path begins there.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

const LOG = { uri: "file://delivery_log/", mimeType: "text/plain" };

serveStdio(() => {
  const server = new Server({ name: "log", version: "1.0.0" }, { capabilities: { resources: {} } });

  server.setRequestHandler("resources/list", () => ({ resources: [{ ...LOG, name: "Orders" }] }));
  server.setRequestHandler("resources/read", ({ params }) => {
    if (params.uri !== LOG.uri) throw new Error(`There is no resource ${params.uri}.`);
    const file = readFileSync(process.env.DELIVERY_LOG || "delivery_log.txt", "utf8");
    const lines = file.match(/\S(.*\S)?/g) ?? [];
    return { contents: [{ ...LOG, text: JSON.stringify(lines, null, 2) }] };
  });

  return server;
});
