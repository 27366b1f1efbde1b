import type { Bench, Check } from "../../src/api.ts";

export default function checks({ sharedChat, random, expect }: Bench): Check[] {
  const { word } = random;
  const promptWith = (...required: boolean[]) => ({
    name: word(),
    arguments: required.map((required) => ({ name: word(), required })),
  });
  const [twoRequired, oneOptional] = [promptWith(true, true), promptWith(true, false)];
  const [givenTooFew, givenTooMany] = [promptWith(true, true, false), promptWith(true, false)];
  const [noArguments, unused] = [{ name: word() }, { name: word() }];
  const prompts = [twoRequired, oneOptional, givenTooFew, givenTooMany, noArguments, unused];

  const [one, two, closing] = [word(), `${word()} ${word()}`, word()];
  const plain = [`What does /prompt ${noArguments.name} do?`, `/prompts ${word()}`];
  const fetched: string[] = [];
  const opening = (name: string, args: object): string =>
    [
      name,
      ...Object.entries(args)
        .map(([key, value]) => `${key}=${value}`)
        .sort(),
    ].join(" ");

  const transcript = sharedChat({
    lines: [
      `/prompt ${twoRequired.name} ${one} "${two}"`,
      `/prompt ${oneOptional.name} ${one} "${two}"`,
      `/prompt ${oneOptional.name} ${one}`,
      `/prompt ${noArguments.name}`,
      `/prompt ${givenTooFew.name} ${one}`,
      `/prompt ${givenTooMany.name} ${one} ${word()} ${word()}`,
      `/prompt ${word()}`,
      "/prompt",
      ...plain,
    ],
    files: {
      "server.ts": {
        "prompts/list": () => ({ prompts }),
        "prompts/get"({ name, arguments: args }) {
          if (!prompts.some((each) => each.name === name)) throw new Error("No such prompt.");
          fetched.push(name);
          const texts = [opening(name, args), closing];
          return {
            messages: texts.map((text) => ({ role: "user", content: { type: "text", text } })),
          };
        },
      },
    },
  });

  const sent = async (): Promise<string[]> =>
    (await transcript()).fullRequests.map(({ line }) => line.trim().replace(/\n+/g, "\n"));

  async function expectPrompt(
    number: number,
    prompt: { name: string; arguments?: { name: string }[] },
    ...values: string[]
  ): Promise<void> {
    const args = values.map((value, i) => [prompt.arguments?.[i]?.name, value]);
    const wanted = `${opening(prompt.name, Object.fromEntries(args))}\n${closing}`;
    expect(
      (await sent())[number - 1] === wanted,
      `request ${number} to end in the prompt's text, which repeats its arguments: ${JSON.stringify(wanted)}`,
    );
  }

  return [
    {
      name: "A prompt's messages reach the model as one",
      hint: "Pair each value with the listed argument at the same place, and join the text of all the messages.",
      run: () => expectPrompt(1, twoRequired, one, two),
    },
    {
      name: "An optional argument may be given or left out",
      hint: "Only arguments with required: true need a value. A prompt that takes none may have no list of arguments.",
      async run() {
        await expectPrompt(2, oneOptional, one, two);
        await expectPrompt(3, oneOptional, one);
        await expectPrompt(4, noArguments);
      },
    },
    {
      name: "Too few or too many values are refused, with the arguments' names",
      hint: "Count before getPrompt: at least the required arguments, and at most all of them.",
      async run() {
        const { stderr } = await transcript();
        for (const prompt of [givenTooFew, givenTooMany]) {
          const names = prompt.arguments.map(({ name }) => name);
          expect(
            !fetched.includes(prompt.name),
            `no prompts/get for ${prompt.name}`,
            "there was one",
          );
          expect(
            names.every((name) => stderr.includes(name)),
            `an error that names ${names.join(", ")}`,
            stderr.trim() || "nothing on stderr",
          );
        }
      },
    },
    {
      name: "An unknown or missing name is refused, with the prompts' names",
      hint: "Look the name up in listPrompts. If it is not there, the user needs to see what is.",
      async run() {
        const { stderr } = await transcript();
        expect(
          prompts.every(({ name }) => stderr.split(name).length > 2),
          `two errors that each name ${prompts.map(({ name }) => name).join(", ")}`,
          stderr.trim() || "nothing on stderr",
        );
      },
    },
    {
      name: "A refused line sends nothing, and other lines go through unchanged",
      hint: "Throw an error, for what route returns goes to the model. Compare the whole first word with /prompt.",
      async run() {
        const wanted = JSON.stringify(plain);
        expect(
          JSON.stringify((await sent()).slice(4)) === wanted,
          `only ${wanted} after request 4`,
        );
      },
    },
  ];
}
