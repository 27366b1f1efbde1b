import type { Bench, Check } from "../../src/api.ts";

export default function checks({ sharedChat, random, expect }: Bench): Check[] {
  const order = (): string => `delivery://orders/${random.integer(100_000, 999_999_999)}`;
  const [short, long, unknown] = [order(), order(), order()];
  const status = `Delivered to ${random.word()}`;
  const history = ["Packed in", "Sent to", "Signed by"].map((step) => `${step} ${random.word()}`);
  const [first, ...later] = history.map((text) => ({ text }));
  const blocks = new Map<string, unknown[]>([
    [short, [{ text: status }]],
    [long, [first, { blob: btoa(random.word()) }, ...later]],
  ]);
  const reason = `It was archived by ${random.word()}`;
  const task = `Translate it into ${random.word()}`;
  const aside = `Never mind ${random.word()}`;
  const plain = [`What does /resource ${short} do?`, `/resourceful ${random.word()}`];

  const transcript = sharedChat({
    lines: [
      ...[`/resource ${short}`, task],
      ...[`/resource ${long}`, task],
      ...[`/resource ${short}`, ""],
      ...[`/resource ${unknown}`, aside, "/resource", ...plain],
    ],
    files: {
      "server.ts": {
        "resources/list": () => ({ resources: [] }),
        "resources/read"({ uri }) {
          const contents = blocks.get(uri)?.map((block) => Object.assign({ uri }, block));
          if (!contents) throw new Error(reason);
          return { contents };
        },
      },
    },
  });

  /** The newest message of each request to the model. */
  async function sent(): Promise<string[]> {
    const newest = (await transcript()).requests.map((messages) => messages.at(-1));
    expect(
      newest.every((message) => message?.role === "user"),
      "requests that end in a user message",
    );
    return newest.map((message) => message?.text.trim() ?? "");
  }

  const context = `CONTEXT from ${short}:\n${status}`;

  return [
    {
      name: "A resource and its task reach the model as one message",
      hint: "Read the resource, await ask(…) for the task, and return the two in the README's form.",
      async run() {
        const wanted = `${context}\n\nTASK: ${task}`;
        expect((await sent())[0] === wanted, `request 1 to end in ${JSON.stringify(wanted)}`);
      },
    },
    {
      name: "Every text block is there",
      hint: "contents is a list. Take the text of each block that has one, and join them with line breaks.",
      async run() {
        const wanted = `CONTEXT from ${long}:\n${history.join("\n")}\n\nTASK: ${task}`;
        const [, message = ""] = await sent();
        expect(
          message === wanted,
          `request 2 to end in ${JSON.stringify(wanted)}`,
          undefined,
          message.replace(/\n+/g, "\n") === wanted.replace(/\n+/g, "\n")
            ? "The texts are all there, but the line breaks differ. Join them with one each, and leave out a blob's block, so that it makes no blank line."
            : undefined,
        );
      },
    },
    {
      name: "An empty task has no TASK line",
      hint: "ask gives an empty string for an empty line. Send the context, with a sentence of your own.",
      async run() {
        const [, , message = ""] = await sent();
        expect(message.startsWith(context), `request 3 to begin ${JSON.stringify(context)}`);
        expect(!message.includes("TASK:"), "no TASK: line in request 3");
        expect(message !== context, "a sentence after the content that says what to do with it");
      },
    },
    {
      name: "A bad URI sends nothing, and other lines go through unchanged",
      hint: "Compare the whole first word, and read before you ask. client.ts prints what route throws, and goes on.",
      async run() {
        const wanted = JSON.stringify([aside, ...plain]);
        const rest = JSON.stringify((await sent()).slice(3));
        expect(rest === wanted, `only ${wanted} after request 3`);
      },
    },
    {
      name: "An error says why",
      hint: "The user sees only the error's message. Let the server's error through, and show the usage when there is no URI.",
      async run() {
        const { stderr } = await transcript();
        const shown = stderr.trim() || "nothing on stderr";
        const isAboutUnknown = (line: string): boolean =>
          line.includes(unknown) || line.includes(reason);
        const lines = stderr.split("\n");
        expect(lines.some(isAboutUnknown), `an error with ${unknown} or "${reason}"`, shown);
        expect(
          lines.some((line) => !isAboutUnknown(line) && /\/resource\b/.test(line)),
          "an error that shows the usage, /resource URI",
          shown,
        );
      },
    },
  ];
}
