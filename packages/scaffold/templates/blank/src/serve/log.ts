/** Logs one short line. An error can quote a request, which must not forge lines or drive a terminal. */
export function logError(error: Error): void {
  console.error(error.message.slice(0, 500).replace(/\p{Cc}/gu, " "));
}
