// A server's question in the middle of a call, put to the user one field at a time.

import { openInBrowser, webUrl } from "@larkspur/host/browser";
import { convertArguments } from "@larkspur/host/catalog/arguments";
import { schemaProblem } from "@larkspur/host/catalog/validation";
import { serialQueue } from "@larkspur/platform/async";
import { isObject, type JsonObject, parseJson } from "@larkspur/platform/json";
import { branchesOf } from "@larkspur/platform/json-schema";
import { memoize } from "@larkspur/platform/memoize";
import type { ElicitRequest, ElicitResult } from "@modelcontextprotocol/client";
import type { User } from "./events.ts";

type Content = NonNullable<ElicitResult["content"]>;

const DECLINE = "/no";

/** Calls that run together may each ask something, so a user's forms wait for their turn. */
const queueOf = memoize((_user: User) => serialQueue());

function inTurn(ask: typeof askByField): typeof askByField {
  return (user, ...question) => queueOf(user)(() => ask(user, ...question));
}

export const elicit = inTurn(askByField);
export const elicitAsForm = inTurn(askAsForm);

async function askByField(
  user: User,
  server: string,
  params: ElicitRequest["params"],
  signal: AbortSignal,
): Promise<ElicitResult> {
  if (params.mode === "url") return offerPage(user, server, params, signal);
  const { properties, required = [] } = params.requestedSchema;
  // The server is named, so that its words can't pass for Larkspur's.
  let lead = `${server} asks: ${params.message}\n(${DECLINE} declines)\n`;

  const isConfirmation = Object.keys(properties).length === 0;
  const fields: [string, JsonObject][] = isConfirmation
    ? [["Agree", { type: "boolean" }]]
    : Object.entries(properties);
  const content: Content = {};

  for (const [name, field] of fields) {
    const needed = isConfirmation || required.includes(name);
    for (;;) {
      const typed = await user.ask(
        { kind: "elicitation", server, text: lead + describeField(name, field, needed) },
        signal,
      );
      if (typed === undefined) return { action: "cancel" };
      if (typed === DECLINE) return { action: "decline" };
      lead = "";

      const value = typed === "" ? field.default : read(typed, field);
      if (value === undefined && !needed) break;
      const fault = value === undefined ? "It is missing" : schemaProblem(field, value);
      if (!fault) {
        content[name] = value as Content[string];
        break;
      }
      const problem =
        choicesOf(field).length > 0
          ? "It must be one of the choices"
          : fault.replace(/^data/, "It");
      lead = `${value === undefined ? "This needs an answer" : problem}.\n`;
    }
  }
  if (isConfirmation)
    return content.Agree ? { action: "accept", content: {} } : { action: "decline" };
  return { action: "accept", content };
}

/**
 * Shows the whole URL of a server's page, and names its host. The page is never fetched or opened
 * without a yes.
 */
async function offerPage(
  user: User,
  server: string,
  { message, url }: { message: string; url: string },
  signal: AbortSignal,
): Promise<ElicitResult> {
  const page = webUrl(url);
  if (!page) {
    const text = `${server} asked to open ${url}, which is no web page, so that was declined.`;
    user.tell({ type: "notice", level: "warning", text });
    return { action: "decline" };
  }
  const text = `${server} asks: ${message}\n${page.href}\nOpen this page of ${page.host}? (y or n)`;
  const typed = await user.ask({ kind: "elicitation", server, text }, signal);
  if (typed === undefined) return { action: "cancel" };
  if (!/^y(es)?$/i.test(typed)) return { action: "decline" };
  openInBrowser(page, process.env);
  return { action: "accept" };
}

/**
 * Asks a server's question through a client that can show forms and links. The answer is one JSON
 * object, or `/no`.
 */
async function askAsForm(
  user: User,
  server: string,
  params: ElicitRequest["params"],
  signal: AbortSignal,
): Promise<ElicitResult> {
  const url = params.mode === "url" ? webUrl(params.url)?.href : undefined;
  if (params.mode === "url" && !url) return offerPage(user, server, params, signal);
  const schema = params.mode === "url" ? undefined : params.requestedSchema;
  for (let problem: string | undefined; ; ) {
    const text = problem ? `${params.message}\n${problem}` : params.message;
    const typed = await user.ask({ kind: "elicitation", server, text, schema, url }, signal);
    if (typed === undefined) return { action: "cancel" };
    if (typed === DECLINE) return { action: "decline" };
    if (!schema) return { action: "accept" };
    const content = parseJson(typed) as Content;
    problem = schemaProblem(schema, content)?.replace(/\bdata\//g, "");
    if (!problem) return { action: "accept", content };
  }
}

/** Fills a form from `--answers`. A form that they don't complete is declined, with the reason. */
export function fillForm(
  answers: JsonObject,
  params: ElicitRequest["params"],
  decline: (reason: string) => void,
): ElicitResult {
  if (params.mode === "url") {
    decline(`it wants you to open ${params.url}`);
    return { action: "decline" };
  }
  const schema = params.requestedSchema;
  const given = Object.entries(schema.properties).flatMap(([name, field]) => {
    const value = Object.hasOwn(answers, name) ? answers[name] : field.default;
    return value === undefined ? [] : [[name, value]];
  });
  const content = convertArguments(Object.fromEntries(given), schema) as Content;
  const problem = schemaProblem(schema, content);
  if (problem) decline(problem.replace(/\bdata\//g, "").replace(/\bdata\b/g, "--answers"));
  return problem ? { action: "decline" } : { action: "accept", content };
}

function describeField(name: string, field: JsonObject, needed: boolean): string {
  const hints = [
    field.type === "boolean" && "y or n",
    field.type === "array" && "any of these, with commas between",
    field.default === undefined ? !needed && "optional" : `Enter for ${field.default}`,
  ].filter(Boolean);
  const heading = [field.title ?? name, field.description].filter(Boolean).join(": ");
  const choices = choicesOf(field).map(({ label }, index) => `\n  ${index + 1}. ${label}`);
  return heading + (hints.length > 0 ? ` (${hints.join("; ")})` : "") + choices.join("");
}

function choicesOf(field: JsonObject): { value: unknown; label: string }[] {
  const holder = isObject(field.items) ? field.items : field;
  if (Array.isArray(holder.enum)) {
    const labels = Array.isArray(holder.enumNames) ? holder.enumNames : [];
    return holder.enum.map((value, index) => ({ value, label: String(labels[index] ?? value) }));
  }
  return branchesOf(holder, ["oneOf", "anyOf"]).map(({ const: value, title }) => ({
    value,
    label: String(title ?? value),
  }));
}

function read(typed: string, field: JsonObject): unknown {
  const choices = choicesOf(field);
  const choose = (word: string): unknown => {
    const named = choices.find(
      ({ value, label }) => value === word || label.toLowerCase() === word.toLowerCase(),
    );
    return (named ?? choices[Number(word) - 1])?.value ?? word;
  };

  if (field.type === "array") return typed.split(",").map((word) => choose(word.trim()));
  if (choices.length > 0) return choose(typed);
  if (field.type === "boolean" && /^(y|yes|n|no)$/i.test(typed)) return /^y/i.test(typed);
  return convertArguments({ typed }, { properties: { typed: field } }).typed;
}
