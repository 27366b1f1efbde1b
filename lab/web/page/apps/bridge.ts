// The host's side of the MCP Apps protocol. This file is large once built, so it is loaded only when
// a view is drawn.
import { config } from "zod";
import type { AppCall } from "../../src/apps/app-call.ts";
import { ask } from "../api.ts";

// zod would try to compile code as the bridge loads, which the page's security policy forbids.
config({ jitless: true });
const { AppBridge, PostMessageTransport } = await import(
  "@modelcontextprotocol/ext-apps/app-bridge"
);

const MAX_HEIGHT = 900;
const START_SECONDS = 10;

export interface Approval {
  tool: string;
  args: unknown;
  isScratch: boolean;
  /** Stands for this definition of the tool, on this data. */
  permit: string;
}

interface Drawing {
  frame: HTMLIFrameElement;
  url: string;
  html: string;
  call: AppCall;
  thread?: string;
  approve: (approval: Approval) => Promise<boolean>;
  onLink: (url: string) => void;
  onFault: (text: string) => void;
  /** Is told why the view has not started, and then nothing if it starts after all. */
  onStall: (reason?: string) => void;
}

/** Draws a view in a frame. Returns a function that disconnects it. */
export function draw({ frame, url, html, call, thread, ...page }: Drawing): () => void {
  const source = { server: call.server, thread };
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const theme = (): "dark" | "light" => (dark.matches ? "dark" : "light");
  // Given an MCP client in place of `null`, the bridge would pass on every call unchecked.
  const bridge = new AppBridge(
    null,
    { name: "larkspur", version: "0.3.0" },
    { serverTools: {}, serverResources: {}, openLinks: {}, logging: {} },
    {
      hostContext: {
        theme: theme(),
        platform: "web",
        locale: navigator.language,
        displayMode: "inline",
        availableDisplayModes: ["inline"],
        containerDimensions: { maxHeight: MAX_HEIGHT },
      },
    },
  );

  bridge.oncalltool = async ({ name, arguments: args = {} }, { mcpReq: { signal } }) => {
    let reply = await ask("apps/call", { ...source, name, args }, signal);
    while ("permit" in reply) {
      if (!(await page.approve({ tool: name, args, ...reply })))
        throw new Error("The user refused this call.");
      reply = await ask("apps/call", { ...source, name, args, permit: reply.permit }, signal);
    }
    return cloneable(reply.result);
  };
  bridge.onreadresource = ({ uri }) => ask("apps/read", { ...source, uri }).then(cloneable);
  bridge.onlistresources = () => ask("apps/resources", source).then(cloneable);
  bridge.onopenlink = async ({ url: link }) => {
    const { protocol = "", href = "" } = URL.parse(link) ?? {};
    if (!/^https?:$/.test(protocol)) return { isError: true };
    page.onLink(href);
    return {};
  };
  bridge.addEventListener("sizechange", ({ height }) => {
    if (height) frame.style.height = `${Math.min(Math.ceil(height), MAX_HEIGHT)}px`;
  });
  bridge.addEventListener("loggingmessage", ({ logger, data }) => {
    if (logger === "sandbox") page.onFault(String(data).slice(0, 300));
  });

  let stall = `The sandbox at ${new URL(url).origin} did not load. If you forward the lab's port, forward that one too.`;
  const timer = setTimeout(() => page.onStall(stall), START_SECONDS * 1000);
  bridge.addEventListener("sandboxready", () => {
    stall = `The view did not start within ${START_SECONDS} seconds. It must send ui/initialize, and then ui/notifications/initialized.`;
    void bridge.sendSandboxResourceReady({ html });
  });
  bridge.addEventListener("initialized", () => {
    clearTimeout(timer);
    page.onStall();
    void bridge.sendToolInput({ arguments: cloneable(call.arguments) });
    void bridge.sendToolResult({ content: [], ...cloneable(call.result) });
    dark.onchange = () => void bridge.sendHostContextChange({ theme: theme() });
  });

  // The bridge must be listening before the sandbox says that it is ready.
  const sandbox = frame.contentWindow as Window;
  void bridge.connect(new PostMessageTransport(sandbox, sandbox)).then(() => {
    frame.src = url;
  });
  return () => {
    clearTimeout(timer);
    dark.onchange = null;
    void bridge.close();
  };
}

/** The lab keeps a long integer as raw JSON, which `postMessage` can't send. */
function cloneable<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data));
}
