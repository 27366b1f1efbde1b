// A small server that is not ours, and a way to run `larkspur eval` on it with a loopback model.
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";

const withId = (name, description, annotations = {}) => ({
  name,
  description,
  annotations,
  inputSchema: { type: "object", properties: { id: { type: "string" } }, required: ["id"] },
});

export const TOOLS = [
  withId("get_ticket", "Handles a ticket.", { readOnlyHint: true }),
  withId("close_ticket", "Closes one support ticket for good, by its id."),
];

export const jsonFile = (value, name = "tasks.json") =>
  join(scratchFolder({ [name]: JSON.stringify(value) }), name);

/** `replies` are the model's. Each `run` has the same home, model and server. */
export async function helpDesk(replies, tools = TOOLS) {
  const { log, seen } = oddLog();
  const config = configFile({ desk: oddServer({ tools, log }) });
  const model = await serveModel(replies);
  const env = { ...model.env, LARKSPUR_HOME: scratchFolder() };
  const cwd = scratchFolder();
  const run = (...args) =>
    larkspur([...args, "--config", config, "--model", "openai:m"], { env, cwd });
  return { run, seen, cwd, config, home: env.LARKSPUR_HOME, requests: model.requests };
}

export const askOf = ({ messages }) => messages.findLast(({ role }) => role === "user").content;
