import { isDeepStrictEqual } from "node:util";
import type { Bench, Check, ToolCall } from "../../src/api.ts";

export default function checks({ sharedChat, random, expect }: Bench): Check[] {
  const { word } = random;
  const [open, strict] = [word(), word()];
  const [place, days, unit, stops, code] = [word(), word(), word(), word(), word()];
  const [most, units] = [random.integer(5, 50), [word(), word()]];

  const tools = [
    {
      name: open,
      inputSchema: {
        type: "object",
        properties: {
          [place]: { type: "string" },
          [days]: { type: "integer", minimum: 0, maximum: most },
          [unit]: { type: "string", enum: units, default: units[0] },
        },
        required: [place, days],
      },
    },
    {
      name: strict,
      inputSchema: {
        type: "object",
        properties: {
          [stops]: {
            type: "array",
            items: {
              type: "object",
              properties: { [code]: { type: "string", pattern: "^[a-z]+$" } },
              required: [code],
            },
          },
        },
        additionalProperties: false,
      },
    },
  ];

  /** A tool call to try. If it is refused, the message must contain `mustName`. */
  type Case = ToolCall & { mustName: string };
  const call = (tool: string, args: ToolCall["arguments"], mustName = ""): Case => ({
    id: `call_${word()}`,
    tool,
    arguments: args,
    mustName,
  });
  const openWith = (args: object, mustName?: string): Case =>
    call(open, { [place]: word(), [days]: 1, ...args }, mustName);

  const fitting = [
    openWith({ [days]: 0 }),
    openWith({ [days]: most, [unit]: units[1], [word()]: word() }),
    call(strict, { [stops]: [{ [code]: word() }] }),
    call(strict, {}),
  ];
  const misshapen = [call(open, { [days]: 1 }, place), openWith({ [days]: "3" }, days)];
  const unfitting = [
    openWith({ [days]: most + 1 }, days),
    openWith({ [days]: 1.5 }, days),
    openWith({ [unit]: word() }, unit),
    call(strict, { [stops]: [{ [code]: word() }, { [code]: word().toUpperCase() }] }, stops),
    call(strict, { [word()]: word() }),
  ];
  const invented = word();
  const unknown = [call(invented, {}, invented)];

  const [fittingLine, misshapenLine, unfittingLine, unknownLine] = [
    "Make calls that fit",
    "Make calls with a missing or mistyped argument",
    "Make calls that break other rules",
    "Call a tool that does not exist",
  ];
  const script = new Map([
    [fittingLine, fitting],
    [misshapenLine, misshapen],
    [unfittingLine, unfitting],
    [unknownLine, unknown],
  ]);

  const result = word();
  const served: { line: string; tool: string; arguments: unknown }[] = [];
  let current = "";

  const transcript = sharedChat({
    lines: [...script.keys()],
    replies({ line }) {
      if (line === current) return undefined;
      current = line;
      return { calls: script.get(line) ?? [] };
    },
    files: {
      "server.ts": {
        "tools/list": () => ({ tools }),
        "tools/call"({ name, arguments: args }) {
          served.push({ line: current, tool: name, arguments: args });
          return { content: [{ type: "text", text: result }] };
        },
      },
    },
  });

  const shown = (each: Omit<(typeof served)[0], "line">): string =>
    `${each.tool} ${JSON.stringify(each.arguments)}`;
  const servedFor = (line: string): typeof served => served.filter((each) => each.line === line);

  async function resultOf({ id }: Case): Promise<string> {
    const messages = (await transcript()).fullRequests.flatMap((request) => request.messages);
    return messages.find(({ answers }) => answers === id)?.text.trim() ?? "";
  }

  async function expectRefused(line: string): Promise<void> {
    await transcript();
    for (const sent of servedFor(line)) {
      const schema = tools.find(({ name }) => name === sent.tool)?.inputSchema;
      const why = schema ? `its schema is ${JSON.stringify(schema)}` : "there is no such tool";
      expect(false, `no call, since ${why}`, `the server got ${shown(sent)}`);
    }
    for (const each of script.get(line) ?? []) {
      const text = await resultOf(each);
      expect(
        text !== "" && text.includes(each.mustName),
        `a result for ${shown(each)} that ${each.mustName ? `names ${each.mustName}` : "says what is wrong"}`,
        text || "no text",
      );
    }
  }

  return [
    {
      name: "A call that fits is sent as the model wrote it",
      hint: "Use the schema of the tool that was called, and send args itself, not what a parser makes of it.",
      async run() {
        await transcript();
        const sent = servedFor(fittingLine);
        const seen = `the server got: ${sent.map(shown).join("; ") || "nothing"}`;
        for (const each of fitting) {
          const same = sent.filter(
            (call) => call.tool === each.tool && isDeepStrictEqual(call.arguments, each.arguments),
          );
          expect(same.length === 1, `the server to get ${shown(each)}, once`, seen);
          const text = await resultOf(each);
          expect(text.includes(result), `the model to get the result, ${result}`, text);
        }
      },
    },
    {
      name: "A missing or mistyped argument is refused, by name",
      hint: "Validate before client.callTool, and put the validator's errorMessage in what you return or throw.",
      run: () => expectRefused(misshapenLine),
    },
    {
      name: "Every other rule of the schema counts",
      hint: "A schema has bounds, enums, patterns and nested objects too. A validator knows them all.",
      run: () => expectRefused(unfittingLine),
    },
    {
      name: "An unknown tool is refused, by name",
      hint: "If tools has no such name, there is no schema to check against. Say so, and send nothing.",
      run: () => expectRefused(unknownLine),
    },
  ];
}
