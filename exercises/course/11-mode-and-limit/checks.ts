import type { Bench, Check } from "../../src/api.ts";

export default function checks({ server, random, expect, fits }: Bench): Check[] {
  const notes = server();

  async function expectSchema(field: string, good: unknown[], bad: unknown[]): Promise<void> {
    const { inputSchema } = await notes.tool("search");
    for (const value of [...good, ...bad]) {
      const allowed = good.includes(value);
      expect(
        fits(inputSchema, { query: "tea", mode: "both", limit: 10, [field]: value }) === allowed,
        `a schema that ${allowed ? "allows" : "refuses"} ${field}: ${JSON.stringify(value)}`,
        inputSchema,
      );
    }
  }

  /** Runs a search, and returns which of `titles` are in its result. */
  async function found(args: Record<string, unknown>, titles: string[]): Promise<string[]> {
    const { ok, text } = await notes.call("search", args);
    expect(
      ok,
      "a success",
      undefined,
      "This search keeps the rules, so it must work. mode and limit stay optional, each with its default.",
    );
    return titles.filter((title) => text.includes(title));
  }

  return [
    {
      name: "A search needs only query",
      hint: "mode and limit stay optional, each with its default.",
      async run() {
        await found({ query: random.word() }, []);
      },
    },
    {
      name: "The schema lists the modes",
      hint: "Use z.enum([…]).",
      pythonHint: "Use Literal[…].",
      async run() {
        await expectSchema("mode", ["title", "body", "both"], [random.word(), "titles"]);
        const { inputSchema } = await notes.tool("search");
        expect(
          /"(enum|const)":/.test(JSON.stringify(inputSchema)),
          "an enum for mode",
          inputSchema,
        );
      },
    },
    {
      name: "The schema bounds limit",
      hint: "Use z.int() with .min() and .max(). A test in your own code does not show in the schema.",
      pythonHint:
        "Use an int with Field(ge=…, le=…). A test in your own code does not show in the schema.",
      run: () =>
        expectSchema("limit", [1, random.integer(2, 99), 100], [0, 101, random.decimal(1, 99)]),
    },
    {
      name: "query is still required",
      hint: "Only mode and limit have defaults.",
      async run() {
        const { inputSchema } = await notes.tool("search");
        expect(!fits(inputSchema, { mode: "both", limit: 10 }), "a schema that requires query");
      },
    },
    {
      name: "A call that breaks the rules fails",
      hint: "Don't correct a bad value in silence. The SDK refuses what the schema does not allow.",
      async run() {
        for (const bad of [
          { mode: random.word() },
          { limit: 0 },
          { limit: random.decimal(1, 99) },
          { limit: random.integer(101, 999) },
        ]) {
          expect(!(await notes.call("search", { query: "tea", ...bad })).ok, "an error");
        }
      },
    },
    {
      name: "Each mode looks in its place, and the default is both",
      hint: "mode stays optional, with the default both.",
      async run() {
        const query = random.word();
        const [inTitle, inBody] = [`${query}-${random.word()}`, random.word()];
        await notes.call("write", { title: inTitle, body: random.word() });
        await notes.call("write", { title: inBody, body: query.toUpperCase() });

        const both = [inTitle, inBody];
        for (const [mode, titles] of [
          ["title", [inTitle]],
          ["body", [inBody]],
          ["both", both],
          [undefined, both],
        ] as const) {
          expect(
            `${await found({ query: query.slice(0, 4).toUpperCase() + query.slice(4), mode }, both)}` ===
              `${titles}`,
            `only ${titles.join(" and ")}`,
          );
        }
      },
    },
    {
      name: "limit cuts the list, and the default is 10",
      hint: "limit stays optional, with the default 10.",
      async run() {
        const query = random.word();
        const titles = Array.from({ length: 12 }, random.word);
        for (const title of titles) await notes.call("write", { title, body: query });
        for (const limit of [random.integer(1, 9), 11, undefined]) {
          const { length } = await found({ query, limit }, titles);
          expect(length === (limit ?? 10), `${limit ?? 10} of the 12 titles, not ${length}`);
        }
      },
    },
  ];
}
