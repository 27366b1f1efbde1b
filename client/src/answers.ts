import { type ConnectionOptions, declinedQuestion } from "@larkspur/host/connections/connection";
import type { JsonObject } from "@larkspur/platform/json";

/** Fills a server's forms from `--answers`. Without them, each question is declined. */
export function answering(
  answers: JsonObject | undefined,
  { notify, redact }: Pick<ConnectionOptions, "notify" | "redact">,
): ConnectionOptions["elicit"] {
  return (
    answers &&
    (async (asker, params) =>
      (await import("./elicit.ts")).fillForm(answers, params, (reason) =>
        notify("warning", redact(declinedQuestion(asker, params, reason))),
      ))
  );
}
