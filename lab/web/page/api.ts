// The page's client for the lab's API.
import { parseVerbatim } from "@larkspur/platform/json";
import { useEffect, useState } from "preact/hooks";
import type { Replies } from "../src/api.ts";
import { current } from "./place.ts";

const token = current().get("token") ?? "";

export async function ask<Name extends keyof Replies>(
  name: Name,
  body: object,
  signal?: AbortSignal,
): Promise<Replies[Name]> {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { authorization: `Bearer ${encodeURIComponent(token)}` },
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error('The lab is not running. Start "larkspur lab" again, and open its new URL.');
  });
  const text = await response.text();
  const reply = parseVerbatim(text) ?? JSON.parse(text);
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

export interface Remote<Reply> {
  /** The latest reply. While a request is loading, or after an error, it is the previous one. */
  reply?: Reply;
  error?: string;
  loading: boolean;
}

/**
 * Calls an API route, and calls it again whenever the body or the revision changes. An outdated
 * reply is dropped.
 */
export function useReply<Name extends keyof Replies>(
  name: Name,
  body: object | undefined,
  revision: unknown = 0,
): Remote<Replies[Name]> {
  const key = JSON.stringify([name, body]);
  const [last, setLast] = useState<{ key?: string; reply?: Replies[Name]; error?: string }>({});
  useEffect(() => {
    if (!body) return;
    // A browser allows few connections to one site, so an outdated request is aborted.
    const wanted = new AbortController();
    ask(name, body, wanted.signal).then(
      (reply) => wanted.signal.aborted || setLast({ key, reply }),
      (error) =>
        wanted.signal.aborted || setLast(({ reply }) => ({ key, reply, error: error.message })),
    );
    return () => wanted.abort();
  }, [key, revision]);
  return { reply: last.reply, error: last.error, loading: body !== undefined && last.key !== key };
}

/**
 * Polls an API route. `body` and `pause` are given the last reply. Returns the latest reply, and a
 * function that polls at once.
 */
export function usePolled<Name extends keyof Replies>(
  name: Name,
  body: (last?: Replies[Name]) => object,
  pause: (last: Replies[Name]) => number,
): [Omit<Remote<Replies[Name]>, "loading">, () => void] {
  const [last, setLast] = useState<{ reply?: Replies[Name]; error?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    const wanted = new AbortController();
    const poll = async (before?: Replies[Name]): Promise<void> => {
      const reply = await ask(name, body(before), wanted.signal).catch((error) => {
        if (!wanted.signal.aborted) setLast(({ reply }) => ({ reply, error: error.message }));
      });
      if (wanted.signal.aborted) return;
      if (reply && JSON.stringify(reply) !== JSON.stringify(before)) setLast({ reply });
      setTimeout(poll, reply ? pause(reply) : 2000, reply);
    };
    void poll();
    return () => wanted.abort();
  }, [round]);
  return [last, () => setRound((count) => count + 1)];
}
