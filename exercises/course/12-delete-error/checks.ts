import type { Bench, Check } from "../../src/api.ts";

export default function checks({ server, random, expect }: Bench): Check[] {
  const notes = server();

  async function write(body: string): Promise<string> {
    const title = random.word();
    expect((await notes.call("write", { title, body })).ok, "a success");
    return title;
  }

  async function expectDeleted(title: string): Promise<void> {
    const { ok, text } = await notes.call("delete", { title });
    expect(ok && text.includes(`deleted: ${title}`), `a success that holds "deleted: ${title}"`);
  }

  async function expectUnknown(title: string): Promise<void> {
    const { isError, text } = await notes.call("delete", { title });
    const message = `unknown note title: ${title}`;
    expect(isError && text.includes(message), `isError: true, and a text that holds "${message}"`);
  }

  return [
    {
      name: "Deleting a note leaves the others",
      hint: "A title that exists must work as it did before.",
      async run() {
        const titles = [await write(random.word()), await write(random.word())];
        for (const title of titles) await expectDeleted(title);
      },
    },
    {
      name: "An unknown title is an error",
      hint: "Look for the note first, by its whole title, and throw an Error if it is not there.",
      pythonHint:
        "Look for the note first, by its whole title, and raise a ToolError if it is not there.",
      async run() {
        const title = await write(random.word());
        for (const other of [random.word(), title.slice(0, -1)]) await expectUnknown(other);
        await expectDeleted(title);
      },
    },
    {
      name: "A deleted note is unknown afterwards",
      hint: "The first delete must remove the note, and the second must find it missing and fail.",
      async run() {
        const title = await write(random.word());
        await expectDeleted(title);
        await expectUnknown(title);
      },
    },
    {
      name: "An empty note can be deleted",
      hint: "An empty string is falsy. Ask whether the title is there, not whether its body is truthy.",
      run: async () => expectDeleted(await write("")),
    },
  ];
}
