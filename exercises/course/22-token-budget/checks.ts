import type { Bench, Check } from "../../src/api.ts";

const BUDGET = 300;
const KEPT = ["open_ticket", "get_ticket", "close_ticket"];
const PRIORITIES = ["low", "normal", "urgent"];

export default function checks({ server, random, expect, fits, tokens }: Bench): Check[] {
  const tickets = server();

  async function expectStatus(
    { title, priority }: { title: string; priority: string },
    status: string,
  ): Promise<void> {
    const { ok, text } = await tickets.call("get_ticket", { title });
    const holds = [priority, status].every((word) => text.toLowerCase().includes(word));
    expect(ok && holds, `a success that holds ${priority} and ${status}`);
    // The text must name no other priority or status. "open" is allowed, since a closed ticket may
    // say when it was open.
    const words = text.toLowerCase().split(/\W+/);
    for (const other of [...PRIORITIES, "closed"]) {
      if (other !== priority && other !== status)
        expect(!words.includes(other), `a text without the word ${other}`);
    }
  }

  return [
    {
      name: `The tools cost at most ${BUDGET} tokens`,
      hint: "Drop tools that no model should call, and words that repeat a name or the schema. A shared argument's description is sent once for each tool.",
      async run() {
        const tools = await tickets.tools();
        const each = await Promise.all(
          tools.map(async (tool) => `${tool.name} ${await tokens([tool])}`),
        );
        const total = await tokens(tools);
        expect(total <= BUDGET, `${BUDGET} tokens or fewer`, `${total} tokens: ${each.join(", ")}`);
      },
    },
    {
      name: "Each tool has a description of its own",
      hint: "The model chooses by the descriptions. One sentence that says when to use the tool is enough.",
      async run() {
        const seen = new Set<string>();
        for (const name of KEPT) {
          const { description = "" } = await tickets.tool(name);
          const words = description.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
          expect(words.length >= 5, "a description of five words or more");
          expect(!seen.has(`${words}`), "a description that no other tool has");
          seen.add(`${words}`);
        }
      },
    },
    {
      name: "The schemas keep their rules",
      hint: "An enum costs a few tokens, and saves the failed call that costs hundreds.",
      async run() {
        const title = random.word();
        const { inputSchema } = await tickets.tool("open_ticket");
        for (const priority of PRIORITIES)
          expect(
            fits(inputSchema, { title, priority }),
            `a schema that allows the priority ${priority}`,
          );
        expect(!fits(inputSchema, { title, priority: random.word() }), "an enum for priority");
        expect(!fits(inputSchema, { title }), "a schema that requires priority");
        for (const name of KEPT) {
          const tool = await tickets.tool(name);
          const rest = name === "open_ticket" ? { priority: "low" } : {};
          expect(!fits(tool.inputSchema, rest), "a schema that requires title");
          expect(
            !fits(tool.inputSchema, { ...rest, title: 7 }),
            "a schema in which title is a string",
          );
        }
      },
    },
    {
      name: "The three tools still work",
      hint: "Change what the tools say about themselves, not what they do.",
      async run() {
        const all = PRIORITIES.map((priority) => ({ title: random.word(), priority }));
        for (const ticket of all) {
          const { ok } = await tickets.call("get_ticket", { title: ticket.title });
          expect(!ok, "an error, for an unknown title");
          expect((await tickets.call("open_ticket", ticket)).ok, "a success");
        }
        for (const ticket of all) {
          await expectStatus(ticket, "open");
          expect((await tickets.call("close_ticket", { title: ticket.title })).ok, "a success");
          await expectStatus(ticket, "closed");
        }
      },
    },
  ];
}
