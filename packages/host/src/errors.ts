/** A server could not be started, stopped answering, or ended. */
export class UnreachableError extends Error {
  override name = "UnreachableError";
  /** Set if the request is known not to have run, as when the server wanted a sign-in first. */
  refused = false;
}

/**
 * Whether an error's text is one of the refusals that the host puts in an unreadable reply's place.
 * It goes by the wording, which is all that a snapshot or a thread keeps of one.
 */
export function isOwnRefusal(text: string): boolean {
  return /^(Error: )?The server('s reply is (nested deeper|not valid JSON-RPC)| sent a message larger than the limit)/.test(
    text,
  );
}
