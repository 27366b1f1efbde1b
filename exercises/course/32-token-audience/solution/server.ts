import http from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { createRemoteJWKSet, jwtVerify } from "jose";

const {
  PORT = "3000",
  ISSUER = "http://127.0.0.1:8200",
  RESOURCE = `http://127.0.0.1:${PORT}/mcp`,
} = process.env;

function createServer(): McpServer {
  const server = new McpServer({ name: "payroll", version: "1.0.0" });
  server.registerTool("next_payday", { description: "Say when wages are next paid." }, () => ({
    content: [{ type: "text", text: "Friday" }],
  }));
  return server;
}

/** The issuer's public keys, which are fetched when the first token comes. */
const keys = createRemoteJWKSet(new URL(`${ISSUER}/jwks`));

async function isValid(authorization = ""): Promise<boolean> {
  const token = /^Bearer (\S+)$/i.exec(authorization)?.[1] ?? "";
  try {
    // jose checks exp only if a token has it, so one that never expires must be refused here.
    await jwtVerify(token, keys, { issuer: ISSUER, audience: RESOURCE, requiredClaims: ["exp"] });
    return true;
  } catch {
    return false;
  }
}

const METADATA_PATH = "/.well-known/oauth-protected-resource/mcp";
const METADATA = {
  resource: RESOURCE,
  authorization_servers: [ISSUER],
  scopes_supported: ["mcp:read"],
};

const serveMcp = toNodeHandler(createMcpHandler(createServer));

http
  .createServer(async (request, response) => {
    const path = request.url?.split("?")[0];
    if (path === METADATA_PATH) {
      response.writeHead(200, { "Content-Type": "application/json" });
      response.end(JSON.stringify(METADATA));
    } else if (path !== "/mcp") {
      response.writeHead(404).end();
    } else if (await isValid(request.headers.authorization)) {
      await serveMcp(request, response);
    } else {
      const challenge = `Bearer resource_metadata="${new URL(METADATA_PATH, RESOURCE)}"`;
      response.writeHead(401, { "WWW-Authenticate": challenge }).end();
    }
  })
  .listen(Number(PORT), "127.0.0.1");
