// Keeps API keys and tokens in a server's replies out of a snapshot, since people commit that file.
import { hash } from "node:crypto";
import { HIDDEN, redacted, secretsIn } from "@larkspur/host/secrets";
import { UUID } from "../calls/volatile.ts";

/** `"name": "value"`, `name=value`, `name: Bearer value` or `name is value`, in JSON text at any depth of quoting. */
const NAMED =
  /(?<=\\n|[^\w\\-])([\w-]{1,60})\\*"?( ?[:=] ?| is )\\*"?(?:Bearer )?(?=([^\s"\\&;,]{12,4096}))/g;
/** The forms in which well-known services issue keys, and a JSON Web Token. */
const ISSUED =
  /(?<=\\n|[^\w\\-])(?:(?:sk-|[sr]k_(?:live|test)_|gh[opsu]_|github_pat_|glpat-|xox[abp]-|AKIA|AIza)[\w-]{16,4096}|eyJ[\w-]{8,4096}\.[\w-]{8,4096}\.[\w-]{0,4096})/g;
const IS_UUID = new RegExp(`^${UUID}$`);
const [TEXT_MARK, UUID_MARK] = ["secret-", "00000000-0000-0000-0000-"];
const IS_FINGERPRINT = new RegExp(`^(${TEXT_MARK}|${UUID_MARK})[\\da-f]{12}`);

/** The values in some data that are named like keys or have a key's form, each with its name. */
export function keysIn(data: unknown): { name: string; value: string }[] {
  const text = JSON.stringify(data);
  const named = [...text.matchAll(NAMED)].flatMap(([, name = "", link, found = ""]) => {
    const value = found.replace(/\.$/, "");
    // In a sentence, or under the bare name "key", a value is often a plain word, so it must also
    // look like a key.
    const mustLookLikeOne = link === " is " || /^key$/i.test(name);
    const isKey =
      secretsIn(name, "-").length > 0 && (!mustLookLikeOne || secretsIn("", value).length > 0);
    return isKey ? { name, value } : [];
  });
  const issued = [...text.matchAll(ISSUED)].map(([value]) => ({ name: value.slice(0, 3), value }));
  return [...named, ...issued].filter(
    ({ value }) =>
      /[a-z]/i.test(value) &&
      !/^\d{4}-\d\d-\d\d|\{\{/.test(value) &&
      !value.includes(HIDDEN) &&
      !IS_FINGERPRINT.test(value),
  );
}

/**
 * Replaces each key that a server gives out with a fingerprint, so that a changed key is still a
 * difference.
 */
export class KeyMask {
  readonly #written: string;
  readonly #keys = new Set<string>();

  /** A value that the user wrote in one of the `requests` stays, since it must be sent again. */
  constructor(requests: unknown) {
    this.#written = JSON.stringify(requests);
  }

  masked<Data>(data: Data): Data {
    for (const { value } of keysIn(data)) if (!this.#written.includes(value)) this.#keys.add(value);
    if (this.#keys.size === 0) return data;
    const keys = [...this.#keys].sort((a, b) => b.length - a.length);
    const anyKey = new RegExp(keys.map((key) => key.replace(/\W/g, "\\$&")).join("|"), "g");
    return redacted(data, (text) => text.replace(anyKey, fingerprintOf));
  }
}

/**
 * A UUID's fingerprint has the form of a UUID, so that the rule for generated UUIDs still applies
 * to it.
 */
function fingerprintOf(key: string): string {
  return (IS_UUID.test(key) ? UUID_MARK : TEXT_MARK) + hash("sha256", key).slice(0, 12);
}
