// `larkspur lab`.

import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { notifyOnStderr } from "@larkspur/client/terminal/display";
import { closeOnSignals } from "@larkspur/client/terminal/signals";
import type { ConnectFlags } from "@larkspur/host/connections/options";
import { listen } from "@larkspur/platform/loopback";
import { api } from "@larkspur/web/api";
import { type ChatSettings, Chats } from "@larkspur/web/chat/chats";
import { Lab } from "@larkspur/web/lab";
import type { Sources } from "@larkspur/web/registry";
import { site } from "@larkspur/web/site";

export interface LabOptions extends ConnectFlags, Sources, ChatSettings {
  /** The thread that the page opens on. */
  thread?: string;
  /** The folder of the built page. */
  page: URL;
  /** By default, a free one. */
  port?: number;
}

/** Serves the page until a signal ends the process. */
export async function runLab(options: LabOptions): Promise<void> {
  if (!existsSync(new URL("index.html", options.page)))
    throw new Error("The lab's page is not built. Run `npm run build` in the clone.");

  const lab = await Lab.open({ ...options, notify: notifyOnStderr });
  const chats = await Chats.open(lab, options);

  const token = randomBytes(24).toString("base64url");
  const app = site(api(lab, chats), fileURLToPath(options.page), token);
  const { server, origin } = await listen(app, options.port);

  closeOnSignals(async () => {
    server.close().closeAllConnections();
    await Promise.allSettled([chats.close(), lab.close()]);
  });
  // A browser sends no one the fragment, so the token is in no request line and no Referer.
  const place = new URLSearchParams({
    token,
    ...(options.thread && { view: "chat", thread: options.thread }),
  });
  console.log(`${origin}/#${place}`);
  console.error("The lab is open at that URL. Ctrl-C closes it.");
}
