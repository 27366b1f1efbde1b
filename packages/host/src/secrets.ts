// Finds the secrets in a configuration, and removes them from text that is shown or stored. Not
// every setting is a secret: hiding a folder's path would spoil every result that names it.

import { isUtf8 } from "node:buffer";
import type { Env } from "@larkspur/platform/folders";
import { isLongInteger, isObject, parseVerbatim } from "@larkspur/platform/json";
import { HOSTED_NAMES, variableOf } from "@larkspur/platform/providers";
import type { ServerEntry } from "./entry.ts";
import { decodingsOf, MAX_LAYERS, withoutPartialEscape } from "./json-escapes.ts";

export type Redact = (text: string) => string;

/** The shortest secret that is hidden. A shorter one would match ordinary words. */
const MIN_LENGTH = 6;

/** The text that replaces a secret. */
export const HIDDEN = "[secret]";

const SECRET_WORD =
  /(^|_)([a-z]*(apikey|accesskey|token|secret|pass(word|wd|phrase))|key|pass|pwd|pat|auth(orization)?|bearer|credentials?|cookie|sig(nature)?)(_|$)/;
const NOT_A_SECRET =
  /_(path|file|dir|url|uri|host|mode|type|method|name|user|username)$|(project|space|issue|sort|partition|primary|cache)_key$/;
/**
 * Well-known default passwords. They are not hidden, since each is also an ordinary word in
 * results.
 */
const DEFAULT_PASSWORD = /^(postgres|password|secret|example)$/;

/** A named value inside another: `Password=abc;` or `{"Authorization": "Bearer abc"}`. */
const INNER_VALUE = /(?<![\w-])([\w-]+)(?:\s*=\s*([^;&]+)|"\s*:\s*"([^"]*)")/g;

/**
 * The secrets in a named value. The whole value is one if its name or its shape suggests a key.
 * Others may be inside it, as in a URL or a connection string.
 */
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
  return SECRET_WORD.test(words) && !NOT_A_SECRET.test(words) && name !== "PWD";
}

/** A value with and without its scheme, since a server may echo "Bearer abc" as "abc". */
function withoutScheme(value: string): string[] {
  return [value.trim(), value.trim().replace(/^(bearer|basic|token)\s+/i, "")];
}

/** A key mixes letters and digits, whereas a name such as `reports-2026` keeps them apart. */
function looksLikeKey(value: string): boolean {
  const mixed = (part: string): boolean =>
    part.length >= 8 && /[a-z]/i.test(part) && /\d/.test(part);
  return /^[\w+=-]{16,}$/.test(value) && value.split(/[-_]/).some(mixed);
}

export function secretsOf({ transport, secrets = [] }: ServerEntry): string[] {
  if (transport.type !== "stdio") {
    const headers = Object.entries(transport.headers).flatMap(([name, value]) =>
      secretsIn(name, value),
    );
    const { url, oauth } = transport;
    return [...secrets, ...secretsIn("url", url), ...headers, oauth?.clientSecret ?? ""];
  }
  const { env, args } = transport;
  // A secret in the arguments may be written `--token abc`, `--token=abc`, `TOKEN=abc` or
  // `Authorization: Bearer abc`.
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

const MODEL_KEYS = HOSTED_NAMES.map((name) => variableOf(name, "API_KEY"));

/** Secrets that this process was given after it had started, such as a sign-in's tokens. */
const runtimeSecrets = new Set<string>();

/**
 * The secrets that each redactor hides. They are not pooled, since one process may connect for many
 * users, and a user's secrets must go when their host does.
 */
const secretsByRedactor = new WeakMap<Redact, () => string[]>();

function secretsHiddenBy(redact: Redact): string[] {
  return secretsByRedactor.get(redact)?.() ?? [...runtimeSecrets];
}

/**
 * The index from which the end of a text could be the start of a secret, or else the text's length.
 * A stream holds that end back until more text comes.
 */
export function startOfPartialSecret(text: string, redact: Redact): number {
  const secrets = secretsHiddenBy(redact);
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

/**
 * Adds secrets that every redactor hides, including the redactors that already exist. Given an
 * entry's `privateSecrets`, it adds them only for that entry's redactors.
 */
export function hideSecrets(secrets: (string | undefined)[], among = runtimeSecrets): void {
  for (const form of formsOf(secrets)) among.add(form);
}

export function redactor(entries: ServerEntry[], env: Env = {}): Redact {
  const known = formsOf([
    ...entries.flatMap(secretsOf),
    ...MODEL_KEYS.map((key) => env[key]?.trim()),
  ]);
  const issued = entries.flatMap(({ transport }) =>
    transport.type === "stdio" ? [] : (transport.oauth?.privateSecrets ?? []),
  );
  return redactorOf(() => [...[runtimeSecrets, ...issued].flatMap((set) => [...set]), ...known]);
}

/** Hides what any of the redactors does, including those that are added to the list later. */
export function combinedRedactor(redactors: Redact[]): Redact {
  return redactorOf(() => [...new Set([...runtimeSecrets, ...redactors.flatMap(secretsHiddenBy)])]);
}

function redactorOf(listSecrets: () => string[]): Redact {
  const redact: Redact = (text) => {
    const secrets = listSecrets();
    if (secrets.length === 0) return text;
    const decodings = decodingsOf(text);
    return secrets
      .filter((secret) => decodings.some((decoding) => decoding.text.includes(secret)))
      .reduce(withoutSecret, text);
  };
  secretsByRedactor.set(redact, listSecrets);
  return redact;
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
  // The longest come first, so that a secret which contains another is hidden whole.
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

/** Removes the secrets from a resource's base64 bytes, which anyone could decode. */
function redactedBlob(base64: string, redact: Redact): string {
  const bytes = Buffer.from(base64, "base64");
  // Bytes that are not UTF-8 are read as Latin-1, which converts back without changing any.
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  const text = bytes.toString(encoding);
  const hidden = redact(text);
  return hidden === text ? base64 : Buffer.from(hidden, encoding).toString("base64");
}

/** A copy of some plain data, with the secrets taken out. */
export function redacted<Data>(data: Data, redact: Redact): Data {
  const text = redactedJson(data, redact);
  return (parseVerbatim(text) ?? JSON.parse(text)) as Data;
}

/**
 * Removes the secrets from an error and its causes. The error is changed in place, because callers
 * test its class.
 */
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
