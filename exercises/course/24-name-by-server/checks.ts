import { isDeepStrictEqual } from "node:util";
import type { Bench, Check, ModelRequest, StandIn } from "../../src/api.ts";

export default function checks({ sharedChat, random, expect }: Bench): Check[] {
  const { word } = random;
  const [work, part, shared, other] = [word(), word(), word(), word()];
  const [home, spaced] = [`${work}__${part}`, `${word()} café`];
  const lengthy = Array.from({ length: 7 }, word).join("_");

  const toolOf = (server: string, name: string) => ({
    server,
    name,
    description: `Looks up ${word()}.`,
    inputSchema: { type: "object", properties: { [word()]: { type: "string" } } },
    args: { about: word() },
    result: word(),
  });
  type Offered = ReturnType<typeof toolOf>;

  const twins = [toolOf(work, shared), toolOf(home, shared)];
  const plain = [...twins, toolOf(work, word()), toolOf(work, `${word()}__${word()}`)];
  const odd = [
    toolOf(spaced, shared),
    toolOf(work, `${word()}.get`),
    toolOf(home, `${word()}_${lengthy}`),
  ];
  // In each group, the names become the same once they are joined, cleaned or cut.
  const alike = [
    ...[toolOf(work, `${part}__${other}`), toolOf(home, other)],
    ...[".", "/", ":"].map((sign) => toolOf(spaced, `${other}${sign}list`)),
    ...[toolOf(work, `${lengthy}_one`), toolOf(work, `${lengthy}_two`)],
  ];
  const all = [...plain, ...odd, ...alike];

  const served: { server: string; name: string; args: unknown }[] = [];
  function standIn(server: string): StandIn {
    const own = all.filter((tool) => tool.server === server);
    return {
      "tools/list": () => ({
        tools: own.map(({ name, description, inputSchema }) => ({
          name,
          description,
          inputSchema,
        })),
      }),
      "tools/call"({ name, arguments: args }) {
        served.push({ server, name, args });
        const text = own.find((tool) => tool.name === name)?.result;
        if (!text) throw new Error(`${server} has no tool named ${name}.`);
        return { content: [{ type: "text", text }] };
      },
    };
  }

  /** Finds a tool in a request by its description, since the learner's code chooses its name. */
  const shownAs = (tool: Offered, request?: ModelRequest): ModelRequest["tools"] =>
    request?.tools.filter(({ description }) => description?.includes(tool.description)) ?? [];

  const servers = [work, home, spaced];
  const entries = servers.map((name, i) => [
    name,
    { command: process.execPath, args: [`${i}.js`] },
  ]);
  const transcript = sharedChat({
    lines: ["Use every tool"],
    replies(request) {
      if (request.messages.at(-1)?.role !== "user") return undefined;
      const calls = all.flatMap((tool, i) =>
        shownAs(tool, request).map(({ name }) => ({
          id: `call_${i}`,
          tool: name,
          arguments: tool.args,
        })),
      );
      return { calls };
    },
    files: {
      "server_config.json": JSON.stringify({ mcpServers: Object.fromEntries(entries) }),
      ...Object.fromEntries(servers.map((name, i) => [`${i}.js`, standIn(name)])),
    },
  });

  const label = ({ server, name }: { server: string; name: string }): string =>
    `"${name}" of the server "${server}"`;

  /**
   * Expects the model to see the tool once, under a valid and unique name, and returns that name.
   */
  async function expectShown(tool: Offered): Promise<string> {
    const [request] = (await transcript()).fullRequests;
    const shown = shownAs(tool, request);
    expect(
      shown.length === 1 && isDeepStrictEqual(shown[0]?.parameters, tool.inputSchema),
      `${label(tool)} to be shown once, with its description and schema`,
      `with its description, the model was shown ${JSON.stringify(shown)}`,
      shown.length === 1
        ? "Change only the tool's name, and keep the rest: { ...tool, name }."
        : undefined,
    );
    const name = shown[0]?.name ?? "";
    expect(/^[\w-]{1,64}$/.test(name), `a name that services allow, for ${label(tool)}`, name);
    const count = request?.tools.filter((each) => each.name === name).length;
    expect(count === 1, `a name of its own for ${label(tool)}`, `${count} tools are named ${name}`);
    return name;
  }

  async function expectRouted(tools: Offered[]): Promise<void> {
    const messages = (await transcript()).fullRequests.at(-1)?.messages ?? [];
    for (const tool of tools) {
      const name = await expectShown(tool);
      const sent = served.filter(({ args }) => isDeepStrictEqual(args, tool.args)).map(label);
      expect(
        sent.join() === label(tool),
        `a call of ${name}, with its arguments, to reach only ${label(tool)}`,
        `it reached ${sent.join(" and ") || "nothing"}`,
      );
      const text = messages.find(({ answers }) => answers === `call_${all.indexOf(tool)}`)?.text;
      expect(text?.includes(tool.result), `the model to get ${tool.result}`, text ?? "no result");
    }
  }

  return [
    {
      name: "Each tool is shown as SERVER__TOOL",
      hint: "Show a copy of each tool, { ...tool, name }, whether or not another server has the same name.",
      async run() {
        for (const tool of plain) {
          const [name, wanted] = [await expectShown(tool), `${tool.server}__${tool.name}`];
          expect(name === wanted, `the name ${wanted}`, name);
        }
      },
    },
    {
      name: "A call reaches its own server, under the tool's own name",
      hint: "Don't split the name, for either part may hold __. Keep a map from the shown name to the client and the tool.",
      run: () => expectRouted(plain),
    },
    {
      name: "A long or odd name becomes one that services allow",
      hint: "Replace the other characters in both parts, and cut the whole to 64. The server still needs the name as it was.",
      run: () => expectRouted(odd),
    },
    {
      name: "Names that would be the same are kept apart",
      hint: "After you clean and cut a name, see whether it is taken. Try numbers until one is free, and leave room for them.",
      run: () => expectRouted(alike),
    },
  ];
}
