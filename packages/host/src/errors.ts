/** A server could not be started, stopped answering, or ended. */
export class UnreachableError extends Error {
  override name = "UnreachableError";
  /** Set if the request is known not to have run, as when the server wanted a sign-in first. */
  refused = false;
}

/**
 * Whether an error is one that the host made in place of a reply that it could not read. This goes
 * by the wording, because a snapshot or a thread keeps only the text.
 */
export function isOwnRefusal(text: string): boolean {
  return /^(Error: )?The server('s reply is (nested deeper|not valid JSON-RPC)| sent a message larger than the limit)/.test(
    text,
  );
}
