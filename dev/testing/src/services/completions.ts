// The services that speak Chat Completions, each with its own additions to OpenAI's rules.
import { checkRequest } from "../model-rules.ts";
import { event, type Protocol, Refusal, type Reply } from "./service.ts";

interface Message {
  role: string;
  content?: unknown;
  reasoning?: string;
  reasoning_content?: string;
  reasoning_details?: { text?: string; signature?: string }[];
  tool_calls?: { id: string; extra_content?: { google?: { thought_signature?: string } } }[];
}

interface Body {
  messages: Message[];
  tools?: { function: { name: string } }[];
  stream_options?: object;
}

interface Dialect {
  provider?: "openai" | "gemini";
  /** The base URL's path, and its query. */
  base?: [path: string, query?: string];
  keyHeader?: string;
  /** The non-standard message fields that this service accepts. It refuses those of other services. */
  fields?: string[];
  check?: (body: Body) => string | false | undefined;
  errorBody?: (message: string) => unknown;
  /** Rewrites the deltas of OpenAI's own stream. */
  deltas?: (reply: Reply, serial: string) => object[];
  before?: string[];
  other?: Protocol["other"];
}

const FIELDS = ["reasoning", "reasoning_content", "reasoning_details", "extra_content"];

function completions(dialect: Dialect): Protocol {
  const {
    provider = "openai",
    base: [path, query = ""] = ["/v1"],
    keyHeader,
    fields = [],
  } = dialect;
  const name = provider.toUpperCase();
  return {
    spec: `${provider}:m`,
    env: (origin, key) => ({
      [`${name}_BASE_URL`]: origin + path + query,
      [`${name}_API_KEY`]: key,
    }),
    other: dialect.other,
    accept({ path: asked, headers, body }, key) {
      if (asked !== `${path}/chat/completions${query}`)
        throw new Refusal(404, "Resource not found");
      if (keyHeader ? headers[keyHeader] !== key : headers.authorization !== `Bearer ${key}`)
        throw new Refusal(401, "The key is wrong.");

      const checked = checkRequest(body);
      const { messages } = body as Body;
      const foreign = FIELDS.find(
        (field) => !fields.includes(field) && JSON.stringify(messages).includes(`"${field}":`),
      );
      const problem =
        (typeof checked === "string" && checked) ||
        (foreign && `Extra inputs are not permitted: ${foreign}`) ||
        dialect.check?.(body as Body);
      if (problem) throw new Refusal(400, problem, dialect.errorBody?.(problem));

      return (reply, serial) => [
        ...(dialect.before ?? []),
        ...(dialect.deltas ?? usualDeltas)(reply, serial).map((delta) =>
          event({ id: serial, choices: [{ index: 0, delta }] }),
        ),
        event({
          id: serial,
          choices: [{ index: 0, delta: {}, finish_reason: reply.calls ? "tool_calls" : "stop" }],
        }),
        event("[DONE]"),
      ];
    },
  };
}

function usualDeltas({ text = "", calls = [] }: Reply, serial: string): object[] {
  return [
    { role: "assistant", content: text },
    ...calls.flatMap(([name, args], index) => [
      {
        tool_calls: [
          {
            index,
            id: `call_${serial}_${index}`,
            type: "function",
            function: { name, arguments: "" },
          },
        ],
      },
      { tool_calls: [{ index, function: { arguments: JSON.stringify(args) } }] },
    ]),
  ];
}

function wholeCalls({ calls = [] }: Reply): object[] {
  return calls.map(([name, args]) => ({
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }));
}

const ownCalls = (messages: Message[], serials: Set<string>): [Message, string][] =>
  messages.flatMap((message) => {
    const serial = message.tool_calls?.[0]?.id.split("_")[1] ?? "";
    return serials.has(serial) ? [[message, serial]] : [];
  });

export const openAi = (): Protocol => completions({});

/**
 * Azure's URL names a deployment and an API version. Its stream opens with the content filter's
 * verdict.
 */
export const azure = (): Protocol =>
  completions({
    base: ["/openai/deployments/m", "?api-version=2024-10-21"],
    keyHeader: "api-key",
    before: [
      event({ id: "", choices: [], prompt_filter_results: [] }),
      event({ id: "", choices: [{ index: 0, content_filter_results: {} }] }),
    ],
  });

/**
 * Gemini sends each call whole, with no index or id. The first has a signature that the client must
 * send back.
 */
export function gemini(): Protocol {
  const signatures = new Set(["skip_thought_signature_validator"]);
  return completions({
    provider: "gemini",
    base: ["/v1beta/openai"],
    fields: ["extra_content"],
    errorBody: (message) => [{ error: { code: 400, message, status: "INVALID_ARGUMENT" } }],
    check({ messages, tools }) {
      const [, keyword] =
        /"(exclusiveMinimum|const|propertyNames)":/.exec(JSON.stringify(tools ?? [])) ?? [];
      if (keyword)
        return `Unknown name "${keyword}" at 'tools[0].function_declarations[0].parameters'`;
      if (tools?.some((tool) => !/^[a-z_]/i.test(tool.function.name)))
        return "tools[0].function_declarations[0].name: Invalid function name. Must start with a letter or an underscore.";
      const isSigned = ({ tool_calls }: Message): boolean =>
        !tool_calls ||
        signatures.has(tool_calls[0]?.extra_content?.google?.thought_signature ?? "");
      return (
        !messages.every(isSigned) &&
        "Function call is missing a thought_signature in functionCall parts."
      );
    },
    deltas(reply, serial) {
      signatures.add(`signed-${serial}`);
      const extra_content = { google: { thought_signature: `signed-${serial}` } };
      const calls = wholeCalls(reply).map((call, index) => ({
        ...call,
        id: "",
        ...(index === 0 && { extra_content }),
      }));
      return [{ role: "assistant", content: reply.text, tool_calls: reply.calls && calls }];
    },
  });
}

/** DeepSeek takes no images, and wants its reasoning sent back with each call. */
export function deepSeek(): Protocol {
  const serials = new Set<string>();
  return completions({
    fields: ["reasoning_content"],
    check({ messages }) {
      if (JSON.stringify(messages).includes('"image_url"'))
        return "unknown variant `image_url`, expected `text`";
      const isLost =
        messages.some((message) => message.tool_calls && message.reasoning_content === undefined) ||
        ownCalls(messages, serials).some(
          ([message, serial]) => message.reasoning_content !== `Thinking ${serial}`,
        );
      return (
        isLost && "The `reasoning_content` in the thinking mode must be passed back to the API."
      );
    },
    deltas(reply, serial) {
      serials.add(serial);
      const thinking = ["Thinking ", serial].map((piece) => ({
        content: null,
        reasoning_content: piece,
      }));
      return [...thinking, ...usualDeltas(reply, serial)];
    },
  });
}

/**
 * OpenRouter, in front of a model whose thinking is signed. It sends comments to keep the stream
 * open.
 */
export function openRouter(): Protocol {
  const serials = new Set<string>();
  return completions({
    base: ["/api/v1"],
    fields: ["reasoning_details"],
    before: [": OPENROUTER PROCESSING\n\n"],
    errorBody: (raw) => ({
      error: { code: 400, message: "Provider returned error", metadata: { raw } },
    }),
    check: ({ messages }) =>
      ownCalls(messages, serials).some(
        ([{ reasoning_details: blocks = [] }, serial]) =>
          blocks.length !== 1 ||
          blocks[0]?.text !== `Thinking ${serial}` ||
          blocks[0].signature !== `signed-${serial}`,
      ) && "Invalid `signature` in `thinking` block",
    deltas(reply, serial) {
      serials.add(serial);
      const pieces = [{ text: "Thinking " }, { text: serial }, { signature: `signed-${serial}` }];
      const thinking = pieces.map((piece) => ({
        reasoning: piece.text,
        reasoning_details: [{ type: "reasoning.text", index: 0, ...piece }],
      }));
      return [...thinking, ...usualDeltas(reply, serial)];
    },
  });
}

export const mistral = (): Protocol =>
  completions({
    errorBody: (message) => ({ object: "error", message, type: "invalid_request_error" }),
    check({ messages, stream_options }) {
      if (stream_options) return "Extra inputs are not permitted: stream_options";
      const wrong = messages
        .flatMap((message) => message.tool_calls ?? [])
        .find(({ id }) => !/^[a-z0-9]{9}$/i.test(id));
      if (wrong)
        return `Tool call id was ${wrong.id} but must be a-z, A-Z, 0-9, with a length of 9.`;
      const follows = messages.some(
        ({ role }, index) => role === "user" && messages[index - 1]?.role === "tool",
      );
      return follows && "Unexpected role 'user' after role 'tool'";
    },
    deltas: (reply, serial) => [
      {
        role: "assistant",
        content: [{ type: "thinking", thinking: [{ type: "text", text: "Hmm." }] }],
      },
      { content: [{ type: "text", text: reply.text ?? "" }] },
      {
        tool_calls: wholeCalls(reply).map((call, index) => ({
          ...call,
          index,
          id: `${serial}${index}`.padStart(9, "M"),
        })),
      },
    ],
  });

export const lmStudio = (contextTokens = 16_384): Protocol =>
  completions({
    // LM Studio answers 200 to a path that it does not know.
    other: (path) => {
      if (path === "/api/v0/models")
        return {
          data: [
            {
              id: "m",
              state: "loaded",
              max_context_length: 131_072,
              loaded_context_length: contextTokens,
            },
          ],
        };
      return path.startsWith("/v1/")
        ? undefined
        : { error: `Unexpected endpoint or method. (GET ${path})` };
    },
  });

/**
 * Ollama chooses the context's size as it loads the model. It never loads a cloud model. Its model
 * thinks, and is no use after a call unless that reasoning comes back.
 */
export function ollama(contextTokens = 32_768, cloud?: { remote_host?: string }): Protocol {
  const models: object[] = [];
  const serials = new Set<string>();
  const model_info = {
    "general.architecture": "m",
    "m.context_length": cloud ? contextTokens : 262_144,
  };
  return completions({
    fields: ["reasoning"],
    other(path) {
      if (path === "/api/generate" && !cloud)
        models.push({ name: "m:latest", context_length: contextTokens });
      return {
        "/api/generate": { done: true, done_reason: "load" },
        "/api/ps": { models },
        "/api/show": { ...cloud, model_info },
      }[path];
    },
    check: ({ messages }) =>
      ownCalls(messages, serials).some(
        ([{ reasoning }, serial]) => reasoning !== `Thinking ${serial}`,
      ) && "A call came back without its thoughts.",
    deltas(reply, serial) {
      serials.add(serial);
      return withReasoning(reply, serial);
    },
  });
}

/** A service that sends its model's reasoning, and refuses to be sent it. */
export const oneWayReasoning = (): Protocol => completions({ deltas: withReasoning });

function withReasoning(reply: Reply, serial: string): object[] {
  const thinking = ["Thinking ", serial].map((reasoning) => ({ content: "", reasoning }));
  return [...thinking, ...usualDeltas(reply, serial)];
}

export const llamaCpp = (contextTokens = 8192): Protocol =>
  completions({
    other: (path) =>
      path === "/props" ? { default_generation_settings: { n_ctx: contextTokens } } : undefined,
    check: ({ tools }) =>
      /"pattern":"[^^]/.test(JSON.stringify(tools ?? [])) &&
      "Pattern must start with '^' and end with '$'",
  });
