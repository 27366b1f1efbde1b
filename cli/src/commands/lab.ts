// `larkspur lab`.

import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { ConnectFlags } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import type { ChatSettings } from "@larkspur/web/chat/chats";
import type { Sources } from "@larkspur/web/registry";
import { BUNDLED, examplesOf, ROOT } from "../bundled.ts";
import { connecting, portOption, storeOption, tokenCount } from "../command.ts";
import { loadEnvFile } from "../env-file/load.ts";
import { SETTABLE } from "../env-file/variables.ts";
import { withSuggestions } from "../suggestions.ts";
import { targetsIn } from "../targets.ts";

const PAGE = new URL("lab/web/dist/", ROOT);

interface LabOptions extends ConnectFlags, Sources, ChatSettings {
  /** The thread that the page opens on. */
  thread?: string;
  /** By default, a free port is chosen. */
  port?: number;
}

export function addLab(): void {
  const { env } = process;

  connecting(
    "lab [TARGET...]",
    "serve a page for chatting with, weighing, reading and calling servers",
  )
    .addOption(portOption)
    .option(
      "--model <SPEC>",
      "the model that a chat begins with, as in chat (default with no key: manual)",
    )
    .option("--context-tokens <N>", "the size of the model's context", tokenCount)
    .option("--thread <NAME>", "open the page on the thread of this name")
    .addOption(storeOption)
    .action(async (targets: string[], { config: file, ...options }) => {
      // Any model and any bundled server can be chosen on the page.
      await loadEnvFile(SETTABLE);
      const read = async (): Promise<ServerEntry[]> => {
        const named = targetsIn(env, options);
        // With no config and no target, a chat would get the default servers, which the lab has on scratch data.
        return file ? named.forReport(targets, file) : (await named.each(targets)).servers;
      };
      await runLab({
        ...options,
        config: { file, read: async () => (await read()).map(withSuggestions) },
        examples: Object.fromEntries(Object.keys(BUNDLED).map((name) => [name, examplesOf(name)])),
        entryOf: (target) => targetsIn(env).one(target).then(withSuggestions),
        env,
      });
    });
}

/** Serves the page until a signal ends the process. */
async function runLab(options: LabOptions): Promise<void> {
  if (!existsSync(new URL("index.html", PAGE)))
    throw new Error("The lab's page is not built. Run `npm run build` in the clone.");

  const { notifyOnStderr } = await import("@larkspur/client/terminal/display");
  const { closeOnSignals } = await import("@larkspur/client/terminal/signals");
  const { listen } = await import("@larkspur/platform/loopback");
  const { api } = await import("@larkspur/web/api");
  const { sandbox } = await import("@larkspur/web/apps/sandbox");
  const { Chats } = await import("@larkspur/web/chat/chats");
  const { Lab } = await import("@larkspur/web/lab");
  const { site } = await import("@larkspur/web/site");

  const lab = await Lab.open({ ...options, notify: notifyOnStderr });
  const chats = await Chats.open(lab, options);

  const token = randomBytes(24).toString("base64url");
  const apps = await listen(sandbox());
  // Only the lab's own port keeps the process alive, so that it ends if that port is taken.
  apps.server.unref();
  const { askToRun } = await import("../ask-to-run.ts");
  const isAttended = process.stdin.isTTY && process.stderr.isTTY;
  const adding = { entryOf: options.entryOf, confirm: isAttended ? askToRun : undefined };
  const app = site(api(lab, chats, apps.origin, adding), fileURLToPath(PAGE), token, apps.origin);
  const { server, origin } = await listen(app, options.port);

  closeOnSignals(async () => {
    for (const each of [server, apps.server]) each.close().closeAllConnections();
    await Promise.allSettled([chats.close(), lab.close()]);
  });
  // A browser never sends a URL's fragment, so the token is in no request line and no Referer.
  const place = new URLSearchParams({
    token,
    ...(options.thread && { view: "chat", thread: options.thread }),
  });
  console.log(`${origin}/#${place}`);
  console.error("The lab is open at that URL. Ctrl-C closes it.");
}
