import { readFileSync } from "node:fs";
import type { Bench, Check, ModelReply, ToolCall } from "../../src/api.ts";

export default function checks({ sharedChat, random, expect }: Bench): Check[] {
  const { word } = random;
  const [reads, writes, erases] = [word(), word(), word()];
  const tools = [
    { name: reads, annotations: { readOnlyHint: true } },
    { name: writes, annotations: { readOnlyHint: false } },
    { name: erases },
  ].map((tool) => ({
    ...tool,
    inputSchema: { type: "object", properties: { about: { type: "string" } } },
  }));

  /** A tool call to try. `typed` is the user's answer, for a call that needs approval. */
  type Case = ToolCall & { typed?: "yes" | "no"; result: string };
  const call = (tool: string, typed?: Case["typed"]): Case => ({
    id: `call_${word()}`,
    tool,
    arguments: { about: word() },
    typed,
    result: word(),
  });
  const turn = (line: string, ...calls: Case[]) => ({ line, calls });

  const reading = turn("Call the read-only tool", call(reads));
  const approved = turn("Call a tool that writes", call(writes, "yes"));
  const declined = turn("Call it again", call(writes, "no"));
  const mixed = turn(
    "Make five calls at once",
    ...[call(reads), call(erases, "yes"), call(writes, "no"), call(erases, "no")],
    call(writes, "yes"),
  );
  const turns = [reading, approved, declined, mixed];
  const script = new Map<string, ModelReply[]>(turns.map(({ line, calls }) => [line, [{ calls }]]));
  const served: unknown[] = [];

  const transcript = sharedChat({
    lines: turns.flatMap(({ line, calls }) => [line, ...calls.flatMap(({ typed }) => typed ?? [])]),
    replies: ({ line }) => script.get(line)?.shift(),
    files: {
      // The starter's client is put back, so that the graph can ask the user only by an interrupt.
      "client.ts": readFileSync(new URL("starter/client.ts", import.meta.url), "utf8"),
      "server.ts": {
        "tools/list": () => ({ tools }),
        "tools/call"({ arguments: { about } }) {
          served.push(about);
          const made = turns
            .flatMap(({ calls }) => calls)
            .find((each) => each.arguments.about === about);
          return { content: [{ type: "text", text: made?.result ?? "" }] };
        },
      },
    },
  });

  const shown = (each: Case): string => `${each.tool} ${JSON.stringify(each.arguments)}`;

  async function expectTurn({ line, calls }: typeof mixed): Promise<void> {
    const { fullRequests, output } = await transcript();
    const asked = [...output.matchAll(/Allow (.*?)\? \(yes\/no\)/g)].map(([, about]) => about);
    const ours = asked.filter((about) => calls.some((each) => shown(each) === about));
    const wanted = calls.filter(({ typed }) => typed).map(shown);
    expect(
      ours.join() === wanted.join(),
      `for "${line}", ${wanted.length > 0 ? `questions about ${wanted.join(", then ")}` : "no question"}`,
      output,
    );

    const { messages = [] } = fullRequests.findLast((request) => request.line === line) ?? {};
    for (const each of calls) {
      const runs = each.typed !== "no";
      const count = served.filter((about) => about === each.arguments.about).length;
      expect(
        count === Number(runs),
        `${shown(each)} ${runs ? "to run once" : "not to run"}`,
        `it ran ${count} time(s)`,
      );
      const results = messages.filter(({ answers }) => answers === each.id).map(({ text }) => text);
      const text = runs ? each.result : "declined";
      expect(
        results.length === 1 && results[0]?.toLowerCase().includes(text),
        `the model to get one tool message for ${shown(each)}, with "${text}"`,
        results,
      );
    }
  }

  return [
    {
      name: "A read-only call runs with no question",
      hint: "Skip the calls for which readOnly.has(name) holds.",
      run: () => expectTurn(reading),
    },
    {
      name: "Another call is asked about, and runs if approved",
      hint: "Call interrupt({ name, args }) in a node that comes after the model's reply and before the tools run.",
      run: () => expectTurn(approved),
    },
    {
      name: "A declined call does not run, and the model is told",
      hint: "Ask anew for each call, and look at the answer's approved field. Answer a declined call with a ToolMessage.",
      run: () => expectTurn(declined),
    },
    {
      name: "Each of several calls has its own answer, and runs at most once",
      hint: "Every answer runs the node again from its start. Ask all the questions before any call runs.",
      run: () => expectTurn(mixed),
    },
  ];
}
