import type { Bench, Check } from "../../src/api.ts";

export default function checks({ server, random, expect }: Bench): Check[] {
  const team = server();
  const language = random.word();
  // This sample catches an answer that trims the code, or inserts it with `replace`, which turns
  // `$$` into `$`.
  const code = `\tif (${random.word()} < 3) {\n\t  say("${random.word()} $$");\n\t} \n`;

  async function expectMessage(args: Record<string, string>): Promise<string> {
    const { ok, result, text } = await team.prompt("code_review", args);
    expect(
      ok,
      "a prompt",
      undefined,
      "The server refused the request. Register code_review, with focus as its only optional argument.",
    );
    const { messages } = result;
    expect(
      Array.isArray(messages) && messages.length === 1 && messages[0].role === "user",
      "one message, with the role user",
    );
    expect(
      text.includes(code),
      "a text that holds the code, exactly as it was given",
      undefined,
      "Put the code in as it is. trim drops its white space, and replace turns $$ into $.",
    );
    for (const [name, value] of Object.entries(args))
      expect(text.toLowerCase().includes(value), `a text that holds the ${name}`);
    return text;
  }

  return [
    {
      name: "code_review is listed, with its arguments",
      hint: "Each field of argsSchema becomes an argument, which is required unless it is .optional().",
      pythonHint: "Each parameter becomes an argument, which is required unless it has a default.",
      async run() {
        const prompt = (await team.prompts()).find(({ name }) => name === "code_review");
        expect(prompt?.description, "a prompt named code_review, with a description");
        for (const [name, required] of Object.entries({
          language: true,
          code: true,
          focus: false,
        })) {
          const argument = prompt?.arguments.find((each) => each.name === name);
          expect(
            argument && Boolean(argument.required) === required,
            `${required ? "a required" : "an optional"} argument named ${name}`,
            prompt,
          );
        }
      },
    },
    {
      name: "The message holds all three arguments",
      hint: "Build the text from the arguments, and leave the code's lines, quotes and white space as they are.",
      async run() {
        await expectMessage({ language, code, focus: random.word() });
      },
    },
    {
      name: "It reads well with no focus",
      hint: "An optional argument may be missing. Leave its sentence out, or give it a default.",
      async run() {
        const text = await expectMessage({ language, code });
        // A prompt may mention null or undefined on purpose, so count those words with and without
        // a focus.
        const blanks = (all: string): number => all.match(/undefined|null|None/g)?.length ?? 0;
        const focused = await team.prompt("code_review", { language, code, focus: random.word() });
        expect(
          blanks(text) <= blanks(focused.text),
          "no undefined, null or None for the focus",
          text,
        );
      },
    },
    {
      name: "A missing argument is refused",
      hint: "Give language and code no defaults. The SDK then refuses the request for you.",
      async run() {
        await expectMessage({ language, code });
        expect((await team.prompt("code_review", { language })).error, "a JSON-RPC error");
        expect((await team.prompt("code_review", { code })).error, "a JSON-RPC error");
      },
    },
  ];
}
