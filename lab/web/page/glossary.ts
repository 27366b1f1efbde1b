// The terms that the page explains, in alphabetical order. Each has its meaning and its place in the manual.
export const GLOSSARY = {
  approval: [
    "Your yes to a tool call. A call that may change something waits for it.",
    "chat.md#approval",
  ],
  collision: [
    "Two servers have a tool of the same name, so the host must decide which one a call reaches.",
    "configuration.md#tools-with-the-same-name",
  ],
  eval: [
    "A set of tasks that a model tries on a server. The share that pass is the server's score.",
    "evals.md",
  ],
  finding: [
    "Something in a server's own text that could mislead a model, such as a hidden instruction.",
    "inspecting.md#findings",
  ],
  isError: [
    "The flag by which a tool says that it failed. The model reads the message, and can try something else.",
    "lab.md#calls",
  ],
  prompt: [
    "A ready-made message that a server offers. You choose it and fill in its blanks, and the model does not.",
    "lab.md#calls",
  ],
  recording: [
    "A saved copy of what a server offers. You can read it and weigh it, but only the live server can be called.",
    "lab.md#servers",
  ],
  resource: [
    "Data that a server offers under a URI, such as a file. Reading it changes nothing.",
    "lab.md#calls",
  ],
  "scratch data": [
    "A temporary copy of a bundled server's samples. It lasts until the lab closes, so your own files are safe.",
    "lab.md#servers",
  ],
  server: [
    "A program that offers tools, prompts and resources to a model, over the Model Context Protocol (MCP).",
    "servers.md",
  ],
  "structured content": [
    "A tool's result as JSON, for programs to read. It comes beside the text that a model reads.",
    "lab.md#calls",
  ],
  thread: ["A saved conversation. The page and the terminal share threads.", "chat.md#threads"],
  token: [
    "The unit in which a model reads text and is paid for. It is about four characters of English.",
    "inspecting.md#cost-and-routing",
  ],
  tool: [
    "A function that a server offers. A model sees only its name, its description and the schema of its arguments.",
    "inspecting.md#what-a-tool-looks-like-to-a-model",
  ],
  variant: [
    "The same server with one design choice changed, so that you can see what that choice does.",
    "servers.md#variants",
  ],
  withheld: [
    "Kept from the model, because its text has changed since you accepted the server.",
    "configuration.md#the-lock",
  ],
  "wire message": [
    "A JSON-RPC message, exactly as it passed between the lab and the server.",
    "lab.md#calls",
  ],
} as const satisfies Record<string, readonly [meaning: string, page: string]>;
