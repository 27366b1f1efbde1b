// Runs the learner's client: types the lines, ends the input, and keeps what the model was sent.
import type { Conversation, Transcript } from "../api.ts";
import { describeVariables, type Evidence } from "./evidence.ts";
import { serveModel } from "./model.ts";
import type { Start } from "./program.ts";
import { serveStandIns } from "./stand-in.ts";

export async function chat(
  start: Start,
  { lines, replies, env, files = {} }: Conversation,
  evidence: Evidence,
): Promise<Transcript> {
  const replaced = Object.keys(files).join(", ");
  if (replaced) evidence.send(`started with the checker's ${replaced}`);
  if (env) evidence.send(`started with ${describeVariables(env)}`);
  for (const line of lines) evidence.send(`typed ${JSON.stringify(line)}`);

  const [model, standIns] = await Promise.all([serveModel(replies), serveStandIns(files)]);
  try {
    const client = start({
      args: ["start.js"],
      env: { ...env, OPENAI_BASE_URL: `${model.origin}/v1`, OPENAI_MODEL: "checker" },
      input: `${lines.join("\n")}\n`,
      files: standIns.files,
    });
    const status = await client.finish("client");
    if (status !== 0) throw client.failure(`The client exited with status ${status}.`);

    const fullRequests = model.requests;
    const requests = fullRequests.map(({ messages }) =>
      messages.map(({ role, text }) => ({ role, text })),
    );
    const seen = requests.map((messages, i) => `request ${i + 1}: ${JSON.stringify(messages)}`);
    const { stdout, stderr, stderrTail } = client;
    evidence.received = `${seen.join("\n") || "no request to the model"}\n${stderrTail}`.trim();
    return { requests, fullRequests, output: stdout + stderr, stderr };
  } finally {
    model.close();
    standIns.close();
  }
}
