// This answer uses the SDK's low-level API, so it lists the prompt and checks the arguments itself.
import { INVALID_PARAMS, ProtocolError, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const PROMPT = {
  name: "code_review",
  description: "Get a second opinion on some code",
  arguments: [
    { name: "code", required: true },
    { name: "language", required: true },
    { name: "focus" },
  ],
};

serveStdio(() => {
  const server = new Server({ name: "team", version: "1.0.0" }, { capabilities: { prompts: {} } });

  server.setRequestHandler("prompts/list", () => ({ prompts: [PROMPT] }));
  server.setRequestHandler("prompts/get", ({ params }) => {
    const { language, code, focus } = params.arguments ?? {};
    if (params.name !== PROMPT.name || !language || !code)
      throw new ProtocolError(INVALID_PARAMS, "Ask for code_review, with a language and code.");

    const text = [
      `# A review of ${language.toUpperCase()} code`,
      `<code>\n${code}\n</code>`,
      "Could any value be null or undefined where it is used?",
      ...(focus ? [`Above all, look at ${focus}.`] : []),
    ].join("\n\n");
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  });

  return server;
});
