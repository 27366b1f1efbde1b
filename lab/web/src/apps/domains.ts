// Turns the domains that a view declares into its Content Security Policy. They are a server's text,
// so each must be a plain origin: a `;`, a keyword or a bare `*` would rewrite the policy.
import { isObject } from "@larkspur/platform/json";

const KINDS = ["connectDomains", "resourceDomains", "frameDomains", "baseUriDomains"] as const;

export type Domains = Record<(typeof KINDS)[number], string[]>;

const ORIGIN =
  /^(?:(?<scheme>https?|wss?):\/\/)?(?:\*\.[a-z\d-]+\.)?[a-z\d-]+(?:\.[a-z\d-]+)*(?::(?<port>\d{1,5}))?(?:\/[\w./@~%-]*)?$/i;
const MAX_LENGTH = 300;

/**
 * Sorts a view's `csp` into what it may use and what is refused. The ports of the `closed` origins
 * are refused on every host, since any name can be made to point at this machine.
 */
export function checkDomains(
  csp: unknown,
  closed: string[],
): { allowed: Domains; refused: string[] } {
  const closedPorts = closed.map((origin) => Number(new URL(origin).port || 80));
  const isAllowed = (domain: unknown): domain is string => {
    const parts = typeof domain === "string" && domain.length <= MAX_LENGTH && ORIGIN.exec(domain);
    if (!parts) return false;
    const { scheme = "http", port = /^(https|wss)$/i.test(scheme) ? 443 : 80 } = parts.groups ?? {};
    return !closedPorts.includes(Number(port));
  };
  const declared = (kind: string): unknown[] => [(isObject(csp) && csp[kind]) || []].flat();
  return {
    allowed: Object.fromEntries(
      KINDS.map((kind) => [kind, declared(kind).filter(isAllowed)]),
    ) as Domains,
    refused: [...new Set(KINDS.flatMap(declared))]
      .filter((domain) => !isAllowed(domain))
      .map((domain) => JSON.stringify(domain)),
  };
}

/** A view's own code may do as it likes. The policy limits where it can load from and send to. */
export function policyFor(domains: Domains, lab: string): string {
  const assets = ["data:", "blob:", ...domains.resourceDomains];
  return Object.entries({
    "default-src": [],
    "script-src": ["'unsafe-inline'", "'unsafe-eval'", ...assets],
    "style-src": ["'unsafe-inline'", ...assets],
    "img-src": assets,
    "font-src": assets,
    "media-src": assets,
    "connect-src": ["data:", "blob:", ...domains.connectDomains],
    // This also stops a view from taking its own frame to another site.
    "frame-src": domains.frameDomains,
    "base-uri": domains.baseUriDomains,
    "form-action": [],
    "frame-ancestors": [lab],
  })
    .map(([directive, sources]) => `${directive} ${sources.join(" ") || "'none'"}`)
    .join("; ");
}
