import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Bench, Check } from "../../src/api.ts";

/** How the server at the URL behaves. */
interface Remote {
  /** The headers of its entry. It answers 401 to a request that lacks one. */
  headers?: Record<string, string>;
  /** It speaks only SSE, and answers a POST to its URL with this status. */
  older?: number;
  /** It answers every request with this status. */
  refuses?: number;
}

interface Visit {
  /** Whether the client printed the server's tool, and nothing failed. */
  listed: boolean;
  output: string;
  /** Each request's HTTP method, and the status that it got. */
  requests: string[];
  shown: string;
}

/** The answer of a server that has one tool, or nothing for a notification. */
function answer(body: string, tool: string): string | undefined {
  const { id, method, params } = JSON.parse(body);
  const results: Record<string, object> = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "remote", version: "1.0.0" },
    },
    "tools/list": { tools: [{ name: tool, inputSchema: { type: "object" } }] },
  };
  const result = results[method];
  const outcome = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  return id === undefined ? undefined : JSON.stringify({ jsonrpc: "2.0", id, ...outcome });
}

export default function checks({ run, random, expect }: Bench): Check[] {
  const { word } = random;
  const token = word() + word();
  const headers = { Authorization: `Bearer ${token}`, [`X-${word()}`]: word() };

  /** Runs the client on a config that has a server at a URL, and any other entries. */
  async function visit({ headers, older, refuses }: Remote, others = {}): Promise<Visit> {
    const [path, tool, session] = [`/${word()}`, word(), word()];
    const requests: string[] = [];
    let events: ServerResponse | undefined;

    const server = createServer(async (request, response) => {
      const { method, url } = request;
      const body = await text(request).catch(() => "");
      const reply = (status: number, head = {}): ServerResponse => {
        requests.push(`${method} ${status}`);
        return response.writeHead(status, head);
      };
      const lacks = ([name, value]: [string, string]): boolean =>
        request.headers[name.toLowerCase()] !== value;

      if (refuses) return reply(refuses).end();
      if (Object.entries(headers ?? {}).some(lacks)) return reply(401).end();
      if (url !== path && url !== `/${session}`) return reply(404).end();
      if (method === "DELETE") return reply(lacks(["mcp-session-id", session]) ? 400 : 200).end();
      if (method === "GET" && !older) return reply(405).end();
      if (method === "GET") {
        events = reply(200, { "content-type": "text/event-stream" });
        return events.write(`event: endpoint\ndata: /${session}\n\n`);
      }
      if (older && url === path) return reply(older).end();

      const message = await Promise.resolve()
        .then(() => answer(body, tool))
        .catch(() => null);
      if (message === null) return reply(400).end();
      if (message && older) events?.write(`data: ${message}\n\n`);
      if (!message || older) return reply(202).end();
      return reply(200, { "content-type": "application/json", "mcp-session-id": session }).end(
        message,
      );
    });
    await once(server.listen(0, "127.0.0.1"), "listening");

    try {
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
      const config = JSON.stringify({ mcpServers: { remote: { url, headers }, ...others } });
      const { status, output } = await run("client.ts", { "server_config.json": config });
      const shown = `${output.trim()}\nThe server's answers: ${requests.join(", ") || "none"}`;
      return { listed: status === 0 && output.includes(tool), output, requests, shown };
    } finally {
      server.close().closeAllConnections();
    }
  }

  return [
    {
      name: "It lists the tools at a URL, and those of a command",
      hint: "Choose the transport by whether the entry has a url. An entry need not have headers.",
      async run() {
        const clock = { command: process.execPath, args: ["start.js", "server.ts"] };
        const { listed, output, shown } = await visit({}, { clock });
        expect(listed && output.includes("today"), "the tools of both servers", shown);
      },
    },
    {
      name: "Every request has the entry's headers",
      hint: "The transport takes them as requestInit.headers, and ignores an option named headers. Pass on all of them.",
      async run() {
        const { listed, requests, shown } = await visit({ headers });
        const refused = requests.some((each) => each.endsWith("401"));
        expect(listed && !refused, `${Object.keys(headers).join(" and ")} on each request`, shown);
      },
    },
    {
      name: "An older server is reached over SSE",
      hint: "On 404 or 405, connect a new Client with an SSEClientTransport. That transport needs the headers too.",
      async run() {
        for (const older of [404, 405]) {
          const { listed, shown } = await visit({ headers, older });
          expect(listed, `the tool of a server that answers the first POST with ${older}`, shown);
        }
      },
    },
    {
      name: "Any other failure is not tried again over SSE",
      hint: "Look at the error's status before you fall back. Otherwise the error of SSE hides what really went wrong.",
      async run() {
        const refuses = [403, 500, 502, 503][random.integer(0, 3)];
        const { output, requests, shown } = await visit({ refuses });
        const onlyPosts = requests.length > 0 && requests.every((each) => each.startsWith("POST"));
        expect(onlyPosts, `a POST, and no GET after its ${refuses}`, shown);
        expect(output.includes("remote failed"), "connect to throw", shown);
      },
    },
    {
      name: "A refused token is reported, and is not shown",
      hint: "Throw an error of your own, with 401 in its message. Leave the entry and its headers out, since errors end up in logs.",
      async run() {
        const { output, requests, shown } = await visit({ headers, refuses: 401 });
        expect(/remote failed.*\b401\b/s.test(output), "an error whose message has 401", shown);
        expect(!output.includes(token), `no sign of the token, ${token}`, shown);
        expect(!requests.includes("GET 401"), "no second try over SSE", shown);
      },
    },
    {
      name: "Disconnecting ends the session",
      hint: "Await transport.terminateSession() first. Closing the client aborts whatever the transport is still sending.",
      async run() {
        const { requests, shown } = await visit({});
        expect(requests.includes("DELETE 200"), "a DELETE with the session's id", shown);
      },
    },
  ];
}
