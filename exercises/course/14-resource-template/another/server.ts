// This answer uses the SDK's low-level API, with a handler for each kind of request.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Server, UriTemplate } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const uriTemplate = "delivery://orders/{id}";

async function orders(): Promise<{ uri: string; name: string; text: string }[]> {
  const file = process.env.ORDERS_FILE ?? join(import.meta.dirname, "orders.json");
  return Object.entries<string>(JSON.parse(await readFile(file, "utf8"))).map(([id, text]) => ({
    uri: new UriTemplate(uriTemplate).expand({ id }),
    name: `Order ${id}`,
    text,
  }));
}

serveStdio(() => {
  const server = new Server(
    { name: "orders", version: "1.0.0" },
    { capabilities: { resources: {} } },
  );
  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: [{ name: "order", uriTemplate, mimeType: "text/plain" }],
  }));
  server.setRequestHandler("resources/list", async () => ({
    resources: (await orders()).map(({ uri, name }) => ({ uri, name })),
  }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const order = (await orders()).find((each) => each.uri === uri);
    if (!order) throw new Error(`Nothing is at ${uri}.`);
    return { contents: [{ uri, mimeType: "text/plain", text: order.text }] };
  });
  return server;
});
