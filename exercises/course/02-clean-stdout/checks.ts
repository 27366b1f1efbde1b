import type { Bench, Check } from "../../src/api.ts";

export default function checks({ server, random, expect }: Bench): Check[] {
  const words = server();

  async function expectNoNoise(): Promise<void> {
    const { noise } = await words.output();
    expect(!noise, "only MCP messages on stdout", `on stdout: ${noise}`);
  }

  return [
    {
      name: "Starting writes nothing else to stdout",
      hint: "console.log writes to stdout. Use console.error.",
      pythonHint: "print writes to stdout. Give it file=sys.stderr.",
      async run() {
        await words.tools();
        await expectNoNoise();
      },
    },
    // The checker keeps only the first stray text on stdout. This check comes before any other that
    // calls the tool, so that its report shows the calls that wrote that text.
    {
      name: "Calls write nothing else to stdout",
      hint: "console.info and process.stdout.write go to stdout too. Look in every branch.",
      pythonHint: "sys.stdout.write goes to stdout too. Look in every branch.",
      async run() {
        for (const text of ["", random.word(), `${random.word()} ${random.word()}`])
          await words.call("count_words", { text });
        await expectNoNoise();
      },
    },
    {
      name: "count_words counts",
      hint: "Move the log, and leave the tool's result as it was.",
      async run() {
        // The two counts always differ, so an answer that returns a fixed number fails.
        for (const count of [random.integer(3, 9), random.integer(10, 20)]) {
          const gaps = [" ", "\n", "\t", "  "];
          const text = Array.from({ length: count }, (_, i) => random.word() + gaps[i % 4]).join(
            "",
          );
          const reply = await words.call("count_words", { text });
          expect(
            reply.ok && reply.text.match(/\d+/g)?.includes(`${count}`),
            `a success that holds ${count}`,
          );
        }
      },
    },
    {
      name: "Each call is logged on stderr",
      hint: "Keep the log. Hosts save a server's stderr, and it is where you will look when a call fails.",
      async run() {
        const texts = [random.word(), `${random.word()} ${random.word()}`];
        for (const text of texts) await words.call("count_words", { text });
        const { stderr } = await words.output();
        for (const text of texts) {
          expect(
            stderr.includes(text),
            `a line on stderr that holds ${text}`,
            `on stderr: ${stderr || "nothing"}`,
          );
        }
      },
    },
  ];
}
