// The server of the stored snapshots, locks and task results. They hold its definitions and answers,
// so these never change. It uses no SDK, since an upgrade of one might change them too.
// The argument `changed` rewords each definition, and alters one line of each tool's answer.
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";

const edit = process.argv[2] === "changed" ? " Changed." : "";
const text = (words) => ({ type: "text", text: words + edit });
const tool = (name, description, readOnlyHint, properties = {}) => ({
  name,
  description: description + edit,
  inputSchema: { type: "object", properties },
  annotations: { readOnlyHint },
});
const orders = new Map();

const TOOLS = {
  order({ item }) {
    const order = { id: randomUUID(), item, placed: new Date().toISOString() };
    orders.set(order.id, order);
    return { content: [text(`Ordered ${item}.`)], structuredContent: order };
  },
  track: ({ id }) =>
    orders.has(id)
      ? { content: [text(`${orders.get(id).item} is on its way.`)] }
      : { content: [text("There is no such order.")], isError: true },
  stock: () => ({
    content: [
      text("Café crème: £2.50\r\n\n抹茶 🌸: ¥300\n"),
      { type: "image", mimeType: "image/gif", data: "R0lGODlhAQABAAAAACw=" },
    ],
    structuredContent: { items: [{ name: "Tea", left: 3, price: 2.5, note: null }] },
  }),
  where: () => ({ content: [text(`The till is in ${process.cwd()}/till`)] }),
  lucky: () => ({ content: [text("Drawn.")], structuredContent: { number: Math.random() } }),
};

const METHODS = {
  initialize: () => ({
    protocolVersion: "2025-06-18",
    serverInfo: { name: "shop", version: "1.0.0" },
    capabilities: { tools: {}, prompts: {}, resources: {} },
    instructions: `Look at the stock before you order.${edit}`,
  }),
  "tools/list": () => ({
    tools: [
      tool("order", "Orders an item.", false, { item: { type: "string" } }),
      tool("track", "Tracks an order.", true, { id: { type: "string" } }),
      tool("stock", "Lists the stock.", true),
      tool("where", "Finds the till.", true),
      tool("lucky", "Draws a number.", true),
    ],
  }),
  "prompts/list": () => ({
    prompts: [
      { name: "greet", description: `Greets a guest.${edit}`, arguments: [{ name: "guest" }] },
    ],
  }),
  "resources/list": () => ({ resources: [{ uri: "shop://hours", name: "hours" }] }),
  "resources/templates/list": () => ({
    resourceTemplates: [
      { uriTemplate: "shop://shelves/{shelf}", name: "shelf", description: `A shelf.${edit}` },
    ],
  }),
  "tools/call": ({ name, arguments: args }) => TOOLS[name](args),
  "prompts/get": ({ arguments: args }) => ({
    messages: [{ role: "user", content: text(`Greet ${args.guest}.\nBe brief.`) }],
  }),
  "resources/read": ({ uri }) =>
    uri === "shop://hours" && { contents: [{ uri, text: `Mon: 9–5\nTue: closed${edit}` }] },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = METHODS[method]?.(params);
  const error = { code: METHODS[method] ? -32602 : -32601, message: `Not found.${edit}` };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error }) }));
}
