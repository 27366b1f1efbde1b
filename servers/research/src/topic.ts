// A topic is any text. It is never used as a file path, or passed to arXiv as query syntax.
import { unescape as percentDecode } from "node:querystring";
import * as z from "zod";

const PREFIX = "papers://topics/";

// Letters and digits, and the punctuation inside words such as "GPT-4.5" and "Bell's".
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:[-.'][\p{L}\p{M}\p{N}]+)*/gu;
const NEEDS_QUOTES = /[-.']|^(?:and|or|not|andnot)$/;

const MAX_TOPIC_LENGTH = 1000;
const TOO_LONG = "A topic may have 1,000 characters at most. Give a few key words.";

/** A topic as an argument of a tool or a prompt. */
export const topicSchema = z
  .string()
  .max(MAX_TOPIC_LENGTH, { error: TOO_LONG, abort: true })
  .refine((text) => topicName(text) !== "", "Name a topic, such as quantum computing.");

/** A topic as it is shown: one line of valid Unicode. */
export function topicName(text: string): string {
  // Normalizing a run of combining marks takes quadratic time. The limit here is looser than the
  // argument's: normalizing can triple a saved name's length, and its URI may add a space.
  if (text.length > MAX_TOPIC_LENGTH * 4) throw new Error(TOO_LONG);
  return text
    .replace(/\p{Cs}/gu, "\uFFFD")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize();
}

/** arXiv ignores case, so topics that differ in nothing else are one topic. */
export function topicKey(text: string): string {
  return topicName(text).toLowerCase();
}

/** An arXiv query that joins the topic's words with AND, as the default is OR. Empty if there are no words. */
export function queryFor(topic: string): string {
  const words = new Set(topicKey(topic).replaceAll("’", "'").match(WORD));
  return [...words]
    .map((word) => (NEEDS_QUOTES.test(word) ? `all:"${word}"` : `all:${word}`))
    .join(" AND ");
}

export function topicUri(name: string): string {
  // URL parsers drop the segments "." and "..", even when encoded. A trailing space prevents that,
  // and `topicName` trims it off again.
  return PREFIX + encodeURIComponent(name === "." || name === ".." ? `${name} ` : name);
}

/** The topic that a URI names. A "?" or "#" in it is part of the topic. */
export function topicIn(uri: URL): string {
  return percentDecode(uri.href.slice(PREFIX.length));
}

/** The key that a topic arrives as if a client puts it in the URI unencoded: "../a%20b" becomes "a b". */
export function topicAlias(name: string): string {
  return topicKey(topicIn(new URL(PREFIX + name)));
}
