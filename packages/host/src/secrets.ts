// Finds the secrets in a configuration, and takes them out of text that is shown or kept.
// Not every setting is one: blanking a folder's path would spoil every result that names it.
import { isUtf8 } from "node:buffer";
import type { Env } from "@larkspur/platform/folders";
import { isLongInteger, isObject, parseExact } from "@larkspur/platform/json";
import type { ServerEntry } from "./entry.ts";
import { decodingsOf, MAX_LAYERS, withoutPartialEscape } from "./json-escapes.ts";

export type Redact = (text: string) => string;

/** A shorter one would match ordinary words. */
const MIN_LENGTH = 6;

/** What stands in a secret's place. */
export const HIDDEN = "[secret]";

const SECRET_WORD =
  /(^|_)([a-z]*(apikey|accesskey|token|secret|pass(word|wd|phrase))|key|pass|pwd|pat|auth(orization)?|bearer|credentials?|cookie|sig(nature)?)(_|$)/;
const ABOUT_A_SECRET =
  /_(path|file|dir|url|uri|host|mode|type|method|name|user|username)$|(project|space|issue|sort|partition|primary|cache)_key$/;
/** Everyone knows these, and each is a word that results need. */
const DEFAULT_PASSWORD = /^(postgres|password|secret|example)$/;

/** A named value inside another: `Password=abc;` or `{"Authorization": "Bearer abc"}`. */
const INNER_VALUE = /(?<![\w-])([\w-]+)(?:\s*=\s*([^;&]+)|"\s*:\s*"([^"]*)")/g;

/** The secrets in a named value: all of it, if its name or its look says so, and any inside a URL. */
export function secretsIn(name: string, value: string): string[] {
  const whole = namesASecret(name) || looksLikeKey(value) ? withoutScheme(value) : [];

  const url = value.includes("://") ? URL.parse(value) : null;
  if (!url) {
    const inner = [...value.matchAll(INNER_VALUE)].filter(([, key = ""]) => namesASecret(key));
    return [
      ...whole,
      ...inner.flatMap(([, , bare, quoted]) => withoutScheme(bare ?? quoted ?? "")),
    ];
  }
  const inQuery = [...url.searchParams].flatMap(([key, inner]) => secretsIn(key, inner));
  const inPath = [url.username, ...url.pathname.split("/")].filter(looksLikeKey);
  return [
    ...whole,
    url.password,
    ...new URLSearchParams(`p=${url.password}`).values(),
    ...inQuery,
    ...inPath,
  ];
}

function namesASecret(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toLowerCase();
  return SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words) && name !== "PWD";
}

/** "Bearer abc" may be echoed as "abc". */
function withoutScheme(value: string): string[] {
  return [value.trim(), value.trim().replace(/^(bearer|basic|token)\s+/i, "")];
}

/** A name such as `reports-2026` keeps its words and numbers apart. A key mixes them. */
function looksLikeKey(value: string): boolean {
  const mixed = (part: string): boolean =>
    part.length >= 8 && /[a-z]/i.test(part) && /\d/.test(part);
  return /^[\w+=-]{16,}$/.test(value) && value.split(/[-_]/).some(mixed);
}

function secretsOf({ transport, secrets = [] }: ServerEntry): string[] {
  if (transport.type !== "stdio") {
    const headers = Object.entries(transport.headers).flatMap(([name, value]) =>
      secretsIn(name, value),
    );
    const { url, oauth } = transport;
    return [...secrets, ...secretsIn("url", url), ...headers, oauth?.clientSecret ?? ""];
  }
  const { env, args } = transport;
  // `--token abc`, `--token=abc`, `TOKEN=abc` and `Authorization: Bearer abc`.
  const inArgs = args.flatMap((arg, index) => {
    const [, name, value = arg] = /^-{0,2}([\w-]+)(?:=|:(?!\/\/))(.*)$/s.exec(arg) ?? [];
    const flag = name ?? /^--?([\w-]+)$/.exec(args[index - 1] ?? "")?.[1];
    // A bare argument that only looks like a key is as likely a package or a project's id.
    return secretsIn(flag ?? "", value).filter(
      (secret) => secret !== value || secretsIn(flag ?? "", "-").length > 0,
    );
  });
  return [
    ...secrets,
    ...Object.entries(env).flatMap(([name, value]) => secretsIn(name, value)),
    ...inArgs,
  ];
}

const MODEL_KEYS = ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"];

/** Secrets that this process was given after it had started, such as a sign-in's tokens. */
const received = new Set<string>();

const configured = new Set<string>();

/** Where a text's end could be the start of a secret. A stream holds that back until more comes. */
export function startOfPartialSecret(text: string): number {
  const secrets = [...received, ...configured];
  if (secrets.length === 0) return text.length;
  const starts = decodingsOf(text).flatMap(({ text: decoded, toOriginal }) => {
    const known = withoutPartialEscape(decoded);
    let start = known.length;
    for (const secret of secrets)
      for (let at = Math.max(known.length - secret.length + 1, 0); at < start; at++)
        if (secret.startsWith(known.slice(at))) start = at;
    return toOriginal([start]);
  });
  return Math.min(...starts);
}

/** From now on, every redactor hides these too. */
export function hideSecrets(secrets: (string | undefined)[]): void {
  for (const form of formsOf(secrets)) received.add(form);
}

export function redactor(entries: ServerEntry[], env: Env = {}): Redact {
  const known = formsOf([
    ...entries.flatMap(secretsOf),
    ...MODEL_KEYS.map((key) => env[key]?.trim()),
  ]);
  for (const secret of known) configured.add(secret);
  return (text) => {
    const secrets = [...received, ...known];
    if (secrets.length === 0) return text;
    const decodings = decodingsOf(text);
    return secrets
      .filter((secret) => decodings.some((decoding) => decoding.text.includes(secret)))
      .reduce(withoutSecret, text);
  };
}

/** Hides one secret in any JSON spelling. The most escaped goes first, so no backslash is left over. */
function withoutSecret(original: string, secret: string): string {
  let rest = original;
  for (let layers = MAX_LAYERS; layers >= 0; layers--) {
    const decoding = decodingsOf(rest, layers)[layers];
    if (!decoding) continue;
    const { text, toOriginal } = decoding;
    // The start and the end of each stretch of text that is kept.
    const bounds = [0];
    for (let at = text.indexOf(secret); at !== -1; at = text.indexOf(secret, at + secret.length))
      bounds.push(at, at + secret.length);
    const kept = toOriginal([...bounds, text.length]);
    rest = kept
      .flatMap((start, index) => (index % 2 === 0 ? rest.slice(start, kept[index + 1]) : []))
      .join(HIDDEN);
  }
  return rest;
}

/** Each secret as it is, and as a URL spells it. JSON's spellings are found by decoding the text. */
function formsOf(secrets: (string | undefined)[]): string[] {
  const forms = secrets.flatMap((secret = "") =>
    secret.length < MIN_LENGTH || DEFAULT_PASSWORD.test(secret)
      ? []
      : [secret, encodeURIComponent(secret.toWellFormed())],
  );
  // The longest first, so that one which contains another goes whole.
  return [...new Set(forms)].sort((a, b) => b.length - a.length);
}

/** JSON text of a value, with the secrets taken out of each string, number, blob and key in it. */
export function redactedJson(value: unknown, redact: Redact): string {
  return JSON.stringify(value, (name, inner) => {
    if (typeof inner === "string")
      return redact(name === "blob" ? redactedBlob(inner, redact) : inner);
    if (typeof inner === "number" || isLongInteger(inner))
      return redact(JSON.stringify(inner)) === HIDDEN ? HIDDEN : inner;
    if (!isObject(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).map(([key, each]) => [redact(key), each]));
  });
}

/** A resource's bytes come as base64, which anyone can decode. */
function redactedBlob(base64: string, redact: Redact): string {
  const bytes = Buffer.from(base64, "base64");
  // Latin-1 gives every byte back as it was.
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  const text = bytes.toString(encoding);
  const hidden = redact(text);
  return hidden === text ? base64 : Buffer.from(hidden, encoding).toString("base64");
}

/** A copy of some plain data, with the secrets taken out. */
export function redacted<Data>(data: Data, redact: Redact): Data {
  const text = redactedJson(data, redact);
  return (parseExact(text) ?? JSON.parse(text)) as Data;
}

/** Takes the secrets out of an error and its causes. It keeps its class, which callers test. */
export function redactedError(error: unknown, redact: Redact): unknown {
  const seen = new Set<Error>();
  for (let link = error; link instanceof Error && !seen.has(link); link = link.cause) {
    seen.add(link);
    for (const key of ["message", "stack", "data"]) {
      const value: unknown = Reflect.get(link, key);
      if (value) Reflect.set(link, key, redacted(value, redact));
    }
  }
  return error;
}
