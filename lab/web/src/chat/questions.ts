// A chat's question, with the fields of the form that answers it.
import type { Question } from "@larkspur/client/events";
import { search } from "@larkspur/client/graph/find-tools";
import type { Host } from "@larkspur/host/host";
import { type Field, fieldsOf } from "../fields.ts";
import { nextNumber } from "./next-number.ts";
import type { StepDetails } from "./steps.ts";

export interface PendingQuestion {
  /** An answer quotes this, so that one which is sent twice does not answer the next question too. */
  number: number;
  question: Question;
  /** The form's id. It stays the same when a server's form is asked again, so what was typed is kept. */
  form: string;
  /** The fields of a server's form. */
  fields?: Field[];
  /** The tools that are offered, when the user plays the model. */
  tools?: { name: string; description: string; fields: Field[] }[];
  /** The tool whose words best match the user's message, if the model has yet to act on it. */
  likelyTool?: string;
}

/** `request` is the model's request that is under way, and `last` is the question before this one. */
export async function pendingQuestion(
  question: Question,
  { request, host, last }: { request: StepDetails["request"]; host?: Host; last?: PendingQuestion },
): Promise<PendingQuestion> {
  const asked = { number: nextNumber(), question, form: crypto.randomUUID() };
  if (question.kind === "elicitation" && question.schema) {
    const isRepeat =
      last?.question.kind === "elicitation" && last.question.schema === question.schema;
    return { ...asked, fields: fieldsOf(question.schema), ...(isRepeat && { form: last.form }) };
  }
  if (question.kind !== "model" || !request || !host) return asked;

  const message = request.messages.at(-1);
  const text = message?.role === "user" && !message.resource ? message.text : "";
  const [match] = await search(host.knownCatalog(), text.slice(0, 1000), 1);
  const tools = request.tools.map(({ name, description, parameters }) => ({
    name,
    description,
    fields: fieldsOf(parameters),
  }));
  return { ...asked, tools, likelyTool: match?.tool.name };
}
