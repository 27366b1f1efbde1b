// `--thread`: the tool calls that ran in a stored conversation.
import { ToolMessage } from "@langchain/core/messages";
import { type CallRecord, callsOf, type ToolCall, textOf } from "@larkspur/client/messages";
import { readThread } from "@larkspur/client/threads/manage";
import { threadName } from "@larkspur/client/threads/record";
import { openStore } from "@larkspur/client/threads/store";
import { UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { count } from "@larkspur/platform/format";
import { isObject, type JsonObject, parseExact } from "@larkspur/platform/json";
import { MAX_REQUESTS, type Request } from "../calls/requests.ts";
import type { Side } from "../compare/side.ts";
import type { Caller } from "../connect.ts";
import { type RanCall, withReferences } from "./carry.ts";

interface Options extends Pick<Caller, "notify"> {
  env: Env;
  store?: string;
}

/**
 * Reads a thread, and returns a function that picks out the calls which were made to the compared
 * server.
 */
export async function threadCalls(
  name: string,
  options: Options,
): Promise<(sides: Side[]) => Request[]> {
  const all = await ranIn(threadName(name), options);
  if (all.length === 0)
    throw new UsageError(
      `No tool call ran in the thread ${name}, so there is nothing to replay. "larkspur threads show" prints it.`,
    );

  return (sides) => {
    const calls = callsTo(sides, all);
    if (calls.length === 0) {
      const tools = [...new Set(all.map(({ tool }) => tool))].join(", ");
      const names = sides.map(({ entry }) => entry.name).join(" or ");
      throw new UsageError(
        `The thread ${name} called no tool of ${names}, but only ${tools}. Check the thread and the targets.`,
      );
    }
    if (calls.length > MAX_REQUESTS)
      throw new UsageError(
        `The thread ${name} has more than the limit of ${MAX_REQUESTS} calls. Fork it at an earlier turn.`,
      );
    const others = all.length - calls.length;
    options.notify(
      "info",
      `Replaying ${count(calls.length, "call")} of ${name}${others > 0 ? `, and leaving out ${others} to other servers` : ""}.`,
    );
    return withReferences(calls);
  };
}

async function ranIn(name: string, { env, store: place }: Options): Promise<RanCall[]> {
  const store = await openStore(place, larkspurHome(env), { mustExist: true });
  const messages = await readThread(store, name).finally(() => store.close());

  // A model may reuse a call id in a later reply, so the latest call with each id counts.
  const asked = new Map<string, ToolCall>();
  return messages.flatMap((message) => {
    for (const call of callsOf(message)) asked.set(call.id, call);
    const call = ToolMessage.isInstance(message) && asked.get(message.tool_call_id);
    if (!call) return [];
    const isError = message.status === "error";
    // A thread of format 1 does not record whether a call ran, so only a call that succeeded is
    // known to have.
    const record: Partial<CallRecord> = message.artifact ?? {};
    const {
      ran = !isError,
      server,
      tool = call.name,
      sentArguments = call.arguments,
      structuredContent: data,
    } = record;
    const args = parseExact(sentArguments.trim() || "{}");
    if (ran !== true || !isObject(args)) return [];
    const reply: JsonObject = {
      content: [{ type: "text", text: textOf(message) }],
      structuredContent: (typeof data === "string" && parseExact(data)) || data,
    };
    return { server, tool, arguments: args, isError, reply };
  });
}

/**
 * The calls to the compared server. Of a chat's servers, that is the one with a side's name, or
 * else the one with most calls to the sides' tools.
 */
function callsTo(sides: Side[], all: RanCall[]): RanCall[] {
  const isListed = ({ tool }: RanCall): boolean => sides.some(({ listed }) => listed.has(tool));
  const names = sides.map(({ entry }) => entry.name.replace(/:.*|\.snapshot$/, ""));

  const groups = [...Map.groupBy(all, ({ server }) => server)].map(([server, calls]) => {
    // A thread of format 1 has only the tool's name as the model saw it, which may have the
    // server's name as a prefix.
    const own = server
      ? calls
      : calls
          .map((call) =>
            isListed(call) ? call : { ...call, tool: call.tool.replace(/^.*?__/, "") },
          )
          .filter(isListed);
    const isNamed = names.includes(server?.replace(/:.*/, "") ?? "");
    return { server, own, isNamed, listed: own.filter(isListed).length };
  });
  const [best] = groups
    .filter(({ listed }) => listed > 0)
    .sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.listed - a.listed);
  return best?.own ?? [];
}
