// The model: OpenAI's, or any other that is served with the same API.
import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import type { StructuredTool } from "@langchain/core/tools";
import { ChatOpenAI, ChatOpenAICompletions } from "@langchain/openai";

const { OPENAI_API_KEY: key, OPENAI_BASE_URL: baseURL, OPENAI_MODEL: name } = process.env;

if (!key && !baseURL) {
  console.error(`The chat needs a model. Set OPENAI_API_KEY, or run \`larkspur model --port 8123\` in another terminal
(in a clone, \`npm start "--" model --port 8123\`) and set OPENAI_BASE_URL=http://127.0.0.1:8123/v1.`);
  process.exit(1);
}

const settings = { model: name || "gpt-5.4-mini", apiKey: key || "none", maxRetries: 1 };
// For some model names, ChatOpenAI uses the Responses API, which few other services have.
const model = baseURL
  ? new ChatOpenAICompletions({ ...settings, configuration: { baseURL } })
  : new ChatOpenAI(settings);

/** The model's next message: an answer, or calls to some of the tools. */
export async function ask(messages: BaseMessage[], tools: StructuredTool[]): Promise<AIMessage> {
  const withTools = tools.length > 0 ? model.bindTools(tools) : model;
  const reply = await withTools.invoke(messages).catch((error: Error) => {
    const check = baseURL ? "that a model is served at OPENAI_BASE_URL" : "OPENAI_API_KEY";
    throw new Error(`The model failed: ${error.message}\nIf this lasts, check ${check}.`);
  });
  if (reply.invalid_tool_calls?.length) throw new Error("The model garbled a call. Try again.");
  return reply;
}
