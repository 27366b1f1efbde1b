// The page that holds an App's view, served on a port of its own. It has no token and no data. It
// puts the view in a frame, which inherits its security policy, and relays messages both ways.
import { parseJson } from "@larkspur/platform/json";
import { foreignHeader } from "@larkspur/platform/loopback";
import { Hono } from "hono";
import { checkDomains, policyFor } from "./domains.ts";

export const LAB_ORIGIN = /^http:\/\/(127\.0\.0\.1|localhost)(:\d{1,5})?$/;

/** A script that reports faults as log messages, since a view that fails would only be blank. */
const REPORT_FAULTS = `{
  const report = (data) => parent.postMessage(
    { jsonrpc: "2.0", method: "notifications/message", params: { level: "error", logger: "sandbox", data } }, "*");
  addEventListener("error", ({ message }) => message && report(message));
  addEventListener("unhandledrejection", ({ reason }) => report(String(reason)));
  addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective }) =>
    report("The sandbox blocked " + (blockedURI || "a page") + " (" + effectiveDirective + ")."));
}`;

// The view's frame lacks `allow-same-origin`. With it, one server's view could reach into another's,
// and read the cookies of every other program on 127.0.0.1.
const pageFor = (lab: string): string => `<!doctype html>
<html lang="en">
<title>Sandbox</title>
<style>
  :root { color-scheme: light dark; }
  iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0; }
</style>
<iframe title="View" sandbox="allow-scripts allow-forms"></iframe>
<script>
  ${REPORT_FAULTS}
  const lab = ${JSON.stringify(lab)};
  const view = document.querySelector("iframe");
  addEventListener("message", ({ source, origin, data }) => {
    const isForSandbox = String(data?.method).startsWith("ui/notifications/sandbox-");
    if (source === view.contentWindow && !isForSandbox) parent.postMessage(data, lab);
    if (source !== parent || origin !== lab) return;
    if (isForSandbox) view.srcdoc = "<script>" + ${JSON.stringify(REPORT_FAULTS)} + "<\\/script>" + data.params.html;
    else view.contentWindow.postMessage(data, "*");
  });
  parent.postMessage({ jsonrpc: "2.0", method: "ui/notifications/sandbox-proxy-ready", params: {} }, lab);
</script>`;

/** The query gives `lab`, the origin of the lab's page, and `csp`, the view's domains as JSON. */
export function sandbox(): Hono {
  return new Hono().get("/", (c) => {
    const { lab = "", csp = "" } = c.req.query();
    if (foreignHeader(c) || !LAB_ORIGIN.test(lab) || !URL.canParse(lab))
      return c.text("This is the sandbox in which the lab draws Apps. Open the lab's URL.", 403);
    const { allowed } = checkDomains(parseJson(csp), [lab, c.req.url]);
    return c.html(pageFor(lab), 200, {
      "content-security-policy": policyFor(allowed, lab),
      "referrer-policy": "no-referrer",
      "x-dns-prefetch-control": "off",
      "cache-control": "no-store",
    });
  });
}
