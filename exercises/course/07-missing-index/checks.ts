import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Check, Reply } from "../../src/api.ts";

export default function checks({ server, folder, random, expect }: Bench): Check[] {
  const { word } = random;
  const name = `${word()}.json`;
  const file = join(folder(), name);
  const handbook = server({ env: { HANDBOOK_INDEX: file } });

  const passage = (about: string) => ({ id: word(), text: `${word()} ${about} ${word()}` });
  const search = (query: string): Promise<Reply> => handbook.call("search_handbook", { query });

  async function expectNotLoaded(since: string): Promise<void> {
    const { isError, text } = await search(word());
    expect(isError, `a result with isError: true, since the index ${since}`);
    expect(
      /index not loaded/i.test(text) && text.includes(name),
      `a text with "index not loaded" and ${name}, since the index ${since}`,
    );
  }

  async function expectFound(): Promise<void> {
    const topic = word();
    const [other, ...wanted] = [passage(word()), passage(topic), passage(topic.toUpperCase())];
    writeFileSync(file, JSON.stringify([other, ...wanted]));
    const { ok, text } = await search(topic.replace(/./, (first) => first.toUpperCase()));
    expect(
      ok && wanted.every((each) => text.includes(each.id) && text.includes(each.text)),
      `these, from the index that was just written: ${JSON.stringify(wanted)}`,
    );
    expect(!text.includes(other.id), `no ${other.id}, which does not match`);
  }

  return [
    {
      name: "A missing index is an error",
      hint: "Don't turn the failure into an empty list. Throw an Error while the tool runs, or return isError: true.",
      run: () => expectNotLoaded("is missing"),
    },
    {
      name: "Each call uses the index as it is then",
      hint: "Load the index inside the tool, and keep neither it nor the failure for the next call.",
      async run() {
        await expectFound();
        await expectFound();
        rmSync(file);
        await expectNotLoaded("was deleted");
      },
    },
    {
      name: "A damaged index is an error",
      hint: "Reading can fail, parsing can fail, and what was parsed may be no list. Report all three alike.",
      async run() {
        const whole = JSON.stringify([passage(word())]);
        for (const damaged of [whole.slice(0, -5), "", JSON.stringify({ [word()]: word() })]) {
          writeFileSync(file, damaged);
          await expectNotLoaded(damaged ? `holds ${damaged}` : "is an empty file");
        }
      },
    },
    {
      name: "With no HANDBOOK_INDEX, the file is index.json",
      hint: "Fall back on the file beside the server, whose folder is import.meta.dirname.",
      pythonHint: "Fall back on the file beside the server, whose folder is Path(__file__).parent.",
      async run() {
        // The answer's folder may have no index.json, so an error that names the file passes too.
        const { ok, text } = await server().call("search_handbook", { query: word() });
        expect(
          ok || text.includes("index.json"),
          "a search of index.json, or an error that names it",
        );
      },
    },
    {
      name: "Finding nothing is no error",
      hint: "A search that was made and found nothing has succeeded.",
      async run() {
        writeFileSync(file, JSON.stringify([passage(word())]));
        const { ok, text } = await search(word());
        expect(ok && /no passages match/i.test(text), 'a success that says "No passages match"');
      },
    },
  ];
}
