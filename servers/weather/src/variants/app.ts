// The default server, with an MCP App: a host that can draw one shows `get_forecast` as a chart.
// Any other host still gets the tool's text.
import type { McpServer } from "@modelcontextprotocol/server";
import type { Provider } from "../providers/provider.ts";
import { createServer as createDefault } from "../server.ts";
import { readView } from "../view.ts";

const VIEW = "ui://weather/forecast.html";
const mimeType = "text/html;profile=mcp-app";

export function createServer({ provider }: { provider: Provider }): McpServer {
  // An App has two parts. The tool names its view in `_meta`.
  const server = createDefault({ provider, forecastMeta: { ui: { resourceUri: VIEW } } });

  // The view is an ordinary resource. This one loads nothing, so it declares no domains. One that
  // did would list them beside `text`, as `_meta: { ui: { csp: { resourceDomains: [...] } } }`.
  server.registerResource(
    "forecast_chart",
    VIEW,
    { description: "The chart that a host draws for get_forecast.", mimeType },
    async () => ({ contents: [{ uri: VIEW, mimeType, text: await readView() }] }),
  );
  return server;
}
