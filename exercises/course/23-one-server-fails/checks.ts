import type { Bench, Check, StandIn } from "../../src/api.ts";

const PAUSE = "data:text/javascript,await new Promise((resume) => setTimeout(resume, 1500))";

export default function checks({ sharedChat, folder, random, expect }: Bench): Check[] {
  const { word } = random;
  const working = () => ({ name: word(), tool: word(), result: word() });
  const [first, last] = [working(), working()];
  const [absent, crashing, unlisted] = [word(), word(), word()];
  const reason = `The ${word()} database is locked`;

  const standIn = ({ tool, result }: typeof first): StandIn => ({
    "tools/list": () => ({ tools: [{ name: tool, inputSchema: { type: "object" } }] }),
    "tools/call": () => ({ content: [{ type: "text", text: result }] }),
  });
  const node = (...args: string[]) => ({ command: process.execPath, args });
  const mcpServers = {
    [absent]: { command: `${folder()}/no-such-program` },
    // This server starts slowly, which catches an answer that lists servers as they become ready.
    [first.name]: node("--import", PAUSE, "first.js"),
    [crashing]: node("--eval", "process.exit(1)"),
    [unlisted]: node("unlisted.js"),
    [last.name]: node("last.js"),
  };

  const calls = [first, last].map(({ tool }) => ({ id: `call_${tool}`, tool, arguments: {} }));
  const events: ("closed" | "asked")[] = [];

  const transcript = sharedChat({
    lines: ["Use every tool"],
    replies({ messages }) {
      events.push("asked");
      return messages.at(-1)?.role === "user" ? { calls } : undefined;
    },
    files: {
      "server_config.json": JSON.stringify({ mcpServers }),
      "first.js": standIn(first),
      "last.js": standIn(last),
      "unlisted.js": {
        "tools/list"() {
          throw new Error(reason);
        },
        close: () => events.push("closed"),
      },
    },
  });

  return [
    {
      name: "The servers that work can be used",
      hint: "Catch inside the loop, around both connect and listTools, so that the next server still gets its turn.",
      async run() {
        const { fullRequests } = await transcript();
        const offered = fullRequests[0]?.tools.map(({ name }) => name) ?? [];
        expect(
          offered.toSorted().join() === [first.tool, last.tool].sort().join(),
          `the tools ${first.tool} and ${last.tool}, of the second and fifth servers; the other three fail`,
          `the model was offered ${JSON.stringify(offered)}`,
        );
        const results = fullRequests.at(-1)?.messages.map(({ text }) => text) ?? [];
        for (const { tool, result } of [first, last])
          expect(results.includes(result), `the model to get ${result} from ${tool}`);
      },
    },
    {
      name: "The servers are in the config's order",
      hint: "If you start them all at once, use the list that Promise.all returns. A push happens when each is ready.",
      async run() {
        const [request] = (await transcript()).fullRequests;
        const offered = request?.tools.map(({ name }) => name) ?? [];
        expect(
          offered.join() === [first.tool, last.tool].join(),
          `${first.tool} and then ${last.tool}, although the first one's server is slower to start`,
          `the model was offered ${JSON.stringify(offered)}`,
          offered.length === 2
            ? undefined
            : "The order can be judged once both working servers are offered. Mend the first check.",
        );
      },
    },
    {
      name: "Each failure is reported, with its server's name and its cause",
      hint: "Object.entries gives the names too. Print the name and the error's message with console.error.",
      async run() {
        const { stderr } = await transcript();
        const shown = stderr.trim() || "nothing on stderr";
        // Windows reports a missing command through its shell, which then exits.
        const causes: [string, RegExp][] = [
          [absent, /ENOENT|closed/i],
          [crashing, /closed|EPIPE/i],
          [unlisted, new RegExp(reason)],
        ];
        for (const [name, cause] of causes) {
          const line = stderr.split("\n").find((each) => each.includes(name) && cause.test(each));
          expect(line, `a line on stderr with ${name} and the message of its error`, shown);
          for (const other of [first.name, last.name])
            expect(!line?.includes(other), `no blame on ${other}, which works`, shown);
        }
      },
    },
    {
      name: "A server that started and then failed is closed",
      hint: "Make the client before the try, so that the catch can await client.close().",
      async run() {
        await transcript();
        expect(
          events[0] === "closed",
          `${unlisted}, which could not list its tools, to be closed before the chat begins`,
          "it was not closed by then",
        );
      },
    },
  ];
}
