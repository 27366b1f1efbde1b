import type { Bench, Check } from "../../src/api.ts";

/** Loads the learner's server, and prints each import as Node resolves it. */
const LIST_IMPORTS = `
import { writeSync } from "node:fs";
import { registerHooks } from "node:module";

registerHooks({
  resolve(specifier, context, next) {
    if (specifier.startsWith("@modelcontextprotocol/")) writeSync(1, "imports " + specifier + "\\n");
    return next(specifier, context);
  },
});
await import("./server.ts");
`;

export default function checks({ server, run, larkspur, fits, random, expect }: Bench): Check[] {
  const mine = server();

  /** Expects a definition to have each of these fields, with its value. */
  function expectKept(what: string, definition: object | undefined, fields: object): void {
    for (const [key, value] of Object.entries(fields)) {
      const kept = Object(definition)[key] === value;
      expect(kept, `${what} to keep ${key}: ${JSON.stringify(value)}`, definition ?? "none");
    }
  }

  return [
    {
      name: "It imports nothing from the older package",
      hint: "Each of the three imports has to move, that of the errors too. The README's table has the new names.",
      async run() {
        const { status, output } = await run("imports.ts", { "imports.ts": LIST_IMPORTS });
        expect(!output.includes("imports @modelcontextprotocol/sdk"), "only the newer package");
        expect(status === 0, "a server that loads");
      },
    },
    {
      name: "It serves clients of both protocols",
      hint: "A server that is connected to a transport by hand speaks only the older protocol. Give serveStdio a function that makes the server.",
      async run() {
        for (const era of ["modern", "legacy"]) {
          const args = ["call", "node start.js", "count_tickets", "--protocol", era];
          expect((await larkspur(args)).status === 0, `an answer in the ${era} protocol`);
        }
      },
    },
    {
      name: "Its definitions have lost nothing",
      hint: "The description, the schema and the annotations were separate arguments. Each now needs its key in the one object, and a wrong key is ignored.",
      async run() {
        const open = await mine.tool("open_ticket");
        expectKept("open_ticket", open, { description: "Open a ticket for the help desk." });
        const title = random.word();
        const takes = (args: object): boolean => fits(open.inputSchema, args);
        expect(
          [{ title }, { title, priority: "high" }].every(takes) &&
            ![{}, { title: "" }, { title, priority: random.word() }].some(takes),
          "a title that is not empty, and an optional priority of low or high",
        );
        expectKept("open_ticket's annotations", Object(open.annotations), {
          destructiveHint: false,
        });

        const count = await mine.tool("count_tickets");
        expectKept("count_tickets", count, { description: "Count the tickets." });
        expectKept("count_tickets' annotations", Object(count.annotations), { readOnlyHint: true });

        expectKept("the resource", (await mine.templates())[0], {
          name: "ticket",
          uriTemplate: "tickets://{number}",
          description: "One ticket",
          mimeType: "application/json",
        });

        const [prompt] = await mine.prompts();
        expectKept("the prompt", prompt, { name: "triage", description: "Sort out a complaint." });
        const [argument] = prompt?.arguments ?? [];
        expectKept("the prompt's argument", argument, { name: "complaint", required: true });
      },
    },
    {
      name: "The tools and the prompt answer as they did",
      hint: "A handler's second argument has changed its shape. The request's id is now ctx.mcpReq.id.",
      async run() {
        const ids = new Set<string | undefined>();
        const total = random.integer(2, 4);
        for (let number = 1; number <= total; number++) {
          const { text } = await mine.call("open_ticket", { title: random.word() });
          const id = new RegExp(`^Opened ticket ${number}, in request (.+)\\.$`).exec(text)?.[1];
          const isOwn = id && id !== "undefined" && !ids.has(id);
          expect(isOwn, `"Opened ticket ${number}, in request ID.", with this request's id`);
          ids.add(id);
        }
        expect((await mine.call("count_tickets")).text === `${total}`, `${total}`);

        const complaint = random.word();
        const wanted = `Open a ticket for: ${complaint}`;
        expect((await mine.prompt("triage", { complaint })).text === wanted, wanted);
      },
    },
    {
      name: "The resource answers as it did",
      hint: "A plain Error from a resource becomes an internal error, -32603. Throw a ProtocolError with ProtocolErrorCode.InvalidParams.",
      async run() {
        const title = random.word();
        await mine.call("open_ticket", { title });
        const { text: latest } = await mine.call("count_tickets");
        const wanted = JSON.stringify({ title, priority: "low" });
        expect((await mine.read(`tickets://${latest}`)).text === wanted, wanted);

        const unknown = random.integer(100, 999);
        const { error } = await mine.read(`tickets://${unknown}`);
        expect(
          error?.code === -32602 && error.message.includes(`no ticket ${unknown}`),
          `the JSON-RPC error -32602, "There is no ticket ${unknown}."`,
        );
      },
    },
  ];
}
