// The `fetch` for one request to a model's service. The providers' libraries silently misread a
// reply that is cut short or not streamed, and lose the message of some errors.
import { codeOf } from "@larkspur/platform/errors";
import { isObject, parseJson } from "@larkspur/platform/json";
import { proxiedFetch } from "@larkspur/platform/proxy";
import type { Service } from "./service.ts";

/**
 * Matches the event that ends a streamed reply. A model's text can't match, since JSON escapes its
 * line breaks and quotes.
 */
const END_OF_REPLY =
  /[\r\n]data: ?\[DONE\]|"finish_reason":\s*"\w|"type":\s*"(message_stop|response\.(completed|incomplete))"/;

/** The status that a busy service would have answered with, had its stream not begun. */
const BUSY: [kind: RegExp, status: number][] = [
  [/overloaded|\b529\b/, 529],
  [/rate_limit|\b429\b/, 429],
  [/api_error|server_error|unavailable|\b50[0234]\b/i, 500],
];

export interface Refusal {
  status: number;
  /** The whole body, and the part of it that is meant for a person. */
  body: string;
  words: string;
  /** The wait that the service asks for, in seconds. */
  retryAfter?: number;
}

export class ServiceFetch {
  /** Set if the service answered with an error. */
  refusal: Refusal | undefined;
  /** Set if the service took the request, and `fetch` gave up waiting for its answer to begin. */
  wasSilent = false;
  readonly #service: Service;

  constructor(service: Service) {
    this.#service = service;
  }

  readonly fetch: typeof fetch = async (input, init) => {
    const response = await proxiedFetch(input, { ...init, ...this.#credentials(init) }).catch(
      (error) => {
        this.wasSilent = codeOf(error) === "UND_ERR_HEADERS_TIMEOUT";
        throw error;
      },
    );
    const type = response.headers.get("content-type") ?? "";
    if (!response.ok) return this.#refuse(response.status, await response.text(), response.headers);
    if (!/json|html/.test(type) && response.body)
      return new Response(response.body.pipeThrough(requireEnd()), response);

    // A service that ignores `stream` answers in one piece, and some label their stream as JSON.
    const body = await response.text();
    if (/^data:/m.test(body))
      return new Response(new Blob([body]).stream().pipeThrough(requireEnd()));
    const whole = parseJson(body);
    const choice = isObject(whole) && Array.isArray(whole.choices) ? whole.choices[0] : undefined;
    if (isObject(whole) && isObject(choice?.message)) {
      const chunk = { ...whole, choices: [{ ...choice, delta: choice.message }] };
      return new Response(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
    }
    const message = `it sent ${type} that is no chat completion. Check that its address is the API's, ending in /v1`;
    return this.#refuse(422, isObject(whole) && whole.error ? body : JSON.stringify({ message }));
  };

  /**
   * Sends only this service's key. The libraries insist on some key, and add others from the
   * environment.
   */
  #credentials(init: RequestInit | undefined): RequestInit {
    const { provider, key, url } = this.#service;
    const given = [...new Headers(init?.headers)].filter(
      ([name]) => !/^(authorization|x-api-key)$/.test(name),
    );
    // The library for OpenAI would also pass that provider's settings on to the others.
    const isOwn = provider === "openai" || provider === "anthropic";
    const headers = new Headers(
      given.filter(([name]) => isOwn || /^(accept|content-type)$/.test(name)),
    );
    if (!key) return { headers };

    const isAzure = provider === "openai" && url.pathname.startsWith("/openai/deployments/");
    const name = provider === "anthropic" ? "x-api-key" : isAzure ? "api-key" : "authorization";
    headers.set(name, name === "authorization" ? `Bearer ${key}` : key);
    // On a redirect to another host, `fetch` drops `Authorization` but would pass on a key in any
    // other header.
    return { headers, redirect: name === "authorization" ? "follow" : "manual" };
  }

  #refuse(status: number, body: string, headers = new Headers()): Response {
    const words = messageIn(parseJson(body)) || body.trim() || "it gave no reason";
    this.refusal = { status, body, words, retryAfter: retryAfterIn(headers, body) };
    return Response.json({ error: { message: words } }, { status: Math.max(status, 400) });
  }
}

/** The refusal that a library's error stands for, if a service said in its stream that it is busy. */
export function busyInStream(thrown: unknown): Refusal | undefined {
  let said = thrown;
  while (isObject(said) && isObject(said.error)) said = said.error;
  if (said === thrown || !isObject(said)) return undefined;
  const kind = `${said.type} ${said.code}`;
  const [, status] = BUSY.find(([words]) => words.test(kind)) ?? [];
  return status ? { status, body: JSON.stringify(said), words: messageIn(said) } : undefined;
}

/**
 * The message in an error's body. Google wraps its error in a list, Mistral has no `error` field,
 * and OpenRouter quotes its own provider.
 */
function messageIn(said: unknown): string {
  if (Array.isArray(said)) return said.map(messageIn).join("; ");
  if (!isObject(said)) return typeof said === "string" ? said : "";
  const quoted = isObject(said.metadata) ? said.metadata.raw : undefined;
  return [said.error, said.message ?? said.detail ?? said.msg, quoted]
    .map(messageIn)
    .filter(Boolean)
    .join(": ");
}

function retryAfterIn(headers: Headers, body: string): number | undefined {
  const asked = headers.get("retry-after") ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? "";
  const seconds = /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

/**
 * Adds an error event to a stream that stops before its end, which would otherwise pass for a whole
 * answer.
 */
function requireEnd(): TransformStream<Uint8Array, Uint8Array> {
  let tail = "\n";
  let ended = false;
  return new TransformStream({
    transform(chunk, output) {
      const text = tail + Buffer.from(chunk).toString("latin1");
      ended ||= END_OF_REPLY.test(text);
      tail = text.slice(-48);
      output.enqueue(chunk);
    },
    flush(output) {
      // Failing the stream would discard what is still queued, such as the service's own error.
      const error = { type: "error", error: { message: "it stopped before its end" } };
      if (!ended)
        output.enqueue(Buffer.from(`\n\nevent: error\ndata: ${JSON.stringify(error)}\n\n`));
    },
  });
}
