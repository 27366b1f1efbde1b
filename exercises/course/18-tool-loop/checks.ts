import type { Bench, Check, ModelReply, ToolCall } from "../../src/api.ts";

const LIMIT = 8;

/** Each of these mistakes fails every check, whatever that check is about. */
const HINTS = {
  loop: "The model is asked only once for each line. While its reply has calls, make them and ask again.",
  reply:
    "The tool messages are there, but not the reply that asked for them. Push the reply itself before them.",
  blocks: "The tool message lacks some of the result. Join the text of every block of its content.",
};

export default function checks({ sharedChat, random, expect }: Bench): Check[] {
  const { word } = random;
  const [works, fails, refuses] = [word(), word(), word()];

  /**
   * For each call, by its `about` argument: the texts of its result, and how often the server got
   * it.
   */
  const served = new Map<unknown, { texts: string[]; count: number }>();
  function call(tool: string): ToolCall {
    const about = word();
    served.set(about, { texts: tool === refuses ? [word()] : [word(), word()], count: 0 });
    return { id: `call_${word()}`, tool, arguments: { about } };
  }

  /**
   * A scripted turn: the user's line, the tool calls in each of the model's replies, and its final
   * answer.
   */
  const turn = (ask: string, ...steps: ToolCall[][]) => ({
    line: `${ask} (${word()})`,
    steps,
    answer: word(),
  });
  const chain = (length: number): ToolCall[][] => Array.from({ length }, () => [call(works)]);
  const single = turn("Make one call", [call(works)]);
  const several = turn("Make three calls at once", [call(works), call(works), call(works)]);
  const failing = turn("Make calls that fail", [call(fails)], [call(refuses), call(works)]);
  const long = turn(`Make ${LIMIT - 1} calls in a row`, ...chain(LIMIT - 1));
  const endless = turn("Keep calling", ...chain(LIMIT + 3));
  const turns = [single, several, failing, long, endless];

  const script = new Map<string, ModelReply[]>();
  for (const { line, steps, answer } of turns) {
    const text = line === several.line ? "Let me look." : undefined;
    script.set(line, [...steps.map((calls) => ({ calls, text })), { text: answer }]);
  }

  const transcript = sharedChat({
    lines: turns.map(({ line }) => line),
    replies: ({ line }) => script.get(line)?.shift(),
    files: {
      "server.ts": {
        "tools/list": () => ({
          tools: [works, fails, refuses].map((name) => ({ name, inputSchema: { type: "object" } })),
        }),
        "tools/call"({ name, arguments: { about } }) {
          const result = served.get(about);
          if (!result) throw new Error("These are not the model's arguments.");
          result.count++;
          if (name === refuses) throw new Error(result.texts[0]);
          const content = result.texts.map((text) => ({ type: "text", text }));
          return { content, isError: name === fails };
        },
      },
    },
  });

  async function expectTurn({ line, steps, answer }: typeof single): Promise<void> {
    const { fullRequests, output } = await transcript();
    const requests = fullRequests.filter((request) => request.line === line);
    const all = requests.at(-1)?.messages ?? [];
    const messages = all.slice(all.findLastIndex(({ role }) => role === "user") + 1);
    const seen = `${requests.length} request(s) for "${line}". After that line, the last had ${JSON.stringify(messages)}`;
    const noLoop = fullRequests.length > turns.length ? undefined : HINTS.loop;
    expect(requests.length === steps.length + 1, `${steps.length + 1} requests`, seen, noLoop);

    for (const calls of steps) {
      const ids = calls.map(({ id }) => id).join(", ");
      const [reply, ...results] = messages.splice(0, calls.length + 1);
      expect(
        reply?.calls?.join(", ") === ids,
        `the reply with ${ids}, before its results`,
        seen,
        reply?.role === "tool" ? HINTS.reply : undefined,
      );
      for (const { id, arguments: args } of calls) {
        const { texts = [], count } = served.get(args.about) ?? {};
        const result = results.find(({ role, answers }) => role === "tool" && answers === id);
        expect(count === 1, `the server to get ${id} once, with its arguments`, `${count} times`);
        expect(
          texts.every((text) => result?.text.includes(text)),
          `a tool message for ${id} that has ${texts.join(" and ")}`,
          seen,
          result && texts.length > 1 ? HINTS.blocks : undefined,
        );
      }
    }
    expect(messages.length === 0, "no other messages", seen);
    expect(output.includes(answer), `the model's answer, ${answer}, to be printed`, output);
  }

  return [
    {
      name: "A call's result goes back to the model",
      hint: "Push the reply itself, then a tool message with the call's id and all the result's text, and ask again.",
      run: () => expectTurn(single),
    },
    {
      name: "Every call of a reply is made",
      hint: "Go by tool_calls, not by whether there is text. Push the reply once, and answer all its calls before you ask again.",
      run: () => expectTurn(several),
    },
    {
      name: "A failed call is reported to the model",
      hint: "Catch around each callTool, and use the error's message as that call's result.",
      run: () => expectTurn(failing),
    },
    {
      name: `A turn may take ${LIMIT} requests, and no more`,
      hint: "Count the requests of this line in a loop, and throw when the loop runs out.",
      async run() {
        await expectTurn(long);
        const { fullRequests, stderr } = await transcript();
        const count = fullRequests.filter(({ line }) => line === endless.line).length;
        expect(count === LIMIT, `${LIMIT} requests for "${endless.line}"`, `${count} requests`);
        expect(
          /\b(8|eight)\b/i.test(stderr),
          `an error that names the limit of ${LIMIT}`,
          stderr.trim() || "nothing on stderr",
        );
      },
    },
  ];
}
