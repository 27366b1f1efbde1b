// The tokens file. Any text in it may be a token, so a message gives a line and never quotes it.
import { hash, timingSafeEqual } from "node:crypto";
import { UsageError } from "@larkspur/platform/errors";
import { readJsonFile } from "@larkspur/platform/json-file";
import { isPlaceholder } from "@larkspur/platform/placeholder";
import { visit } from "jsonc-parser";
import type { Role } from "../variant.ts";

/** Tokens are kept as digests of equal length, so a comparison's time does not reveal their length. */
export type Tokens = { digest: Buffer; role: Role }[];

const SHAPE = 'Write each entry as "TOKEN": "admin" or "TOKEN": "read-only"';

const digestOf = (token: string): Buffer => hash("sha256", token, "buffer");

/** A token's role. It compares with every entry, in a time that does not depend on a match. */
export function roleOf(token: string, tokens: Tokens): Role | undefined {
  const presented = digestOf(token);
  return tokens.filter(({ digest }) => timingSafeEqual(digest, presented))[0]?.role;
}

export async function readTokens(file: string): Promise<Tokens> {
  const { value, text, locate } = await readJsonFile(file);
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new UsageError(`${locate([])}: the tokens must be one JSON object. ${SHAPE}.`);
  }

  const tokens = Object.entries(value).map(([token, role]): Tokens[number] => {
    const fault = (problem: string): Error => new UsageError(`${locate([token])}: ${problem}.`);
    if (token.trim() === "") throw fault("the token is empty");
    if (/[^!-~]/.test(token)) {
      throw fault(
        'a token may hold only ASCII letters, digits and punctuation, with no space and no "Bearer" before it',
      );
    }
    if (role !== "admin" && role !== "read-only") throw fault(`the role is unknown. ${SHAPE}`);
    // Unlike a config file, this file does not expand ${NAME}, which would be an easily guessed token.
    if (isPlaceholder(token) || token === "TOKEN") {
      throw fault(
        "the token is a placeholder, and variables are not expanded here. Write the token itself, such as the output of: openssl rand -hex 32",
      );
    }
    return { digest: digestOf(token), role };
  });
  if (tokens.length === 0) throw new UsageError(`${locate([])}: there are no tokens. ${SHAPE}.`);

  refuseRepeats(file, text);
  return tokens;
}

/** Parsing keeps only the last of two equal keys, which could quietly make a reader an admin. */
function refuseRepeats(file: string, text: string): void {
  const lines = new Map<string, number>();
  visit(text, {
    onObjectProperty(token, _offset, _length, linesBefore) {
      const [first, line] = [lines.get(token), linesBefore + 1];
      if (first) {
        throw new UsageError(`${file}:${line}: this token is also on line ${first}. Remove one.`);
      }
      lines.set(token, line);
    },
  });
}
