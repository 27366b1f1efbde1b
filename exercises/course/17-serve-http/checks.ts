import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { Bench, Check, HttpServer } from "../../src/api.ts";

const INITIALIZE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "checker", version: "1.0.0" },
  },
};

async function freePort(): Promise<number> {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address() as AddressInfo;
  await once(holder.close(), "close");
  return port;
}

export default function checks({ httpServer, random, expect }: Bench): Check[] {
  // These host names appear only in headers. Every request goes to loopback.
  const hostName = (): string => `${random.word()}.example`;
  const declared = hostName();
  const otherHosts = [
    hostName(),
    `${declared}.${hostName()}`,
    `my${declared}`,
    `localhost.${hostName()}`,
  ];
  const exposed = httpServer({ ALLOWED_HOST: declared });
  const port = random.integer(1024, 9999);

  async function expectStatus(
    wanted: number,
    headers: Record<string, string>,
    server: HttpServer = exposed,
  ): Promise<void> {
    expect((await server.post("/mcp", INITIALIZE, headers)) === wanted, `status ${wanted}`);
  }

  return [
    {
      name: "It listens on 127.0.0.1 only, at PORT",
      hint: "Give listen the address as well as the port. 0 is a port too, so don't replace it with ||.",
      async run() {
        const bound = await exposed.bound();
        expect(bound.address === "127.0.0.1", "the address 127.0.0.1", bound);
        expect(bound.port !== 3000, "a port that the system chose, since PORT is 0", bound);
        const wanted = await freePort();
        const moved = await httpServer({ PORT: `${wanted}` }).bound();
        expect(moved.port === wanted, `the port ${wanted}`, moved);
      },
    },
    {
      name: "Two clients can call the tool at /mcp, and other paths are not found",
      hint: "Look at request.url. createMcpHandler takes the function createServer, so that no two clients share a server.",
      async run() {
        await expectStatus(200, {});
        const [first, second] = [await exposed.connect("/mcp"), await exposed.connect("/mcp")];
        for (const client of [first, second, first]) {
          const name = random.word();
          const { ok, text } = await client.call("greet", { name });
          expect(ok && text === `Hello, ${name}!`, `Hello, ${name}!`);
        }
        for (const path of ["/", `/mcp${random.word()}`])
          expect((await exposed.post(path, INITIALIZE)) === 404, "status 404");
      },
    },
    {
      name: "Its own names are let in",
      hint: "Allow localhost, 127.0.0.1 and ALLOWED_HOST together. A header may have a port after the name, and an Origin has a scheme before it.",
      async run() {
        for (const Host of [declared, `${declared}:${port}`, `localhost:${port}`])
          await expectStatus(200, { Host });
        await expectStatus(200, { Host: declared, Origin: `https://${declared}` });
        await expectStatus(200, { Origin: `http://localhost:${port}` });
      },
    },
    {
      name: "Any other Host is refused",
      hint: "Compare whole names, before MCP sees the request, and also when ALLOWED_HOST is not set.",
      async run() {
        for (const Host of otherHosts) await expectStatus(403, { Host });
        const local = httpServer();
        await expectStatus(200, { Host: `localhost:${port}` }, local);
        await expectStatus(403, { Host: declared }, local);
      },
    },
    {
      name: "Any other Origin is refused",
      hint: "A page on another site sends your Host, but its own Origin. That header needs a guard too.",
      async run() {
        for (const name of otherHosts) await expectStatus(403, { Origin: `https://${name}` });
      },
    },
  ];
}
