import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { messageOf } from "@larkspur/platform/errors";

export interface Loopback {
  origin: string;
  close: () => void;
}

/** Serves on a free port of 127.0.0.1, until it is closed. */
export async function serveLoopback(
  answer: (url: URL, body: string) => Response | Promise<Response>,
): Promise<Loopback> {
  const server = createServer(async (request, response) => {
    try {
      const url = new URL(request.url ?? "/", "http://127.0.0.1");
      const reply = await answer(url, await text(request));
      response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
    } catch (error) {
      response.writeHead(400).end(messageOf(error));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const address = server.address();
  return {
    origin: `http://127.0.0.1:${typeof address === "object" ? address?.port : address}`,
    close: () => server.close().closeAllConnections(),
  };
}
