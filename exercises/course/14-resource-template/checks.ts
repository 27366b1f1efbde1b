import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Check } from "../../src/api.ts";

const TEMPLATE = "delivery://orders/{id}";

export default function checks({ server, folder, random, expect }: Bench): Check[] {
  const newId = (): string => `${random.integer(20_000, 999_999_999)}`;
  const uriOf = (id: string): string => TEMPLATE.replace("{id}", encodeURIComponent(id));

  const known = newId();
  const file = join(
    folder({ "orders.json": JSON.stringify({ [known]: "Packed" }) }),
    "orders.json",
  );
  const orders = server({ env: { ORDERS_FILE: file } });

  /** Rewrites the file with these orders, all with one new status, and returns that status. */
  function write(...ids: string[]): string {
    const status = `Delivered to ${random.word()}`;
    writeFileSync(file, JSON.stringify(Object.fromEntries(ids.map((id) => [id, status]))));
    return status;
  }

  async function expectRead(id: string): Promise<void> {
    const status = write(id);
    const { ok, text, result } = await orders.read(uriOf(id));
    expect(ok && text === status, `"${status}", which the file now has for the order ${id}`);
    const blocks = Array.isArray(result.contents) ? result.contents : [];
    expect(
      blocks.length === 1 && blocks[0].uri === uriOf(id),
      `one block with the uri ${uriOf(id)}`,
      undefined,
      "Return one block, whose uri is the one that was asked for.",
    );
  }

  return [
    {
      name: "The template is listed",
      hint: "Register one ResourceTemplate in place of the loop, with the mimeType in its details.",
      async run() {
        const listed = (await orders.templates()).find((each) => each.uriTemplate === TEMPLATE);
        expect(listed?.mimeType === "text/plain", `${TEMPLATE}, with the mimeType text/plain`);
      },
    },
    {
      name: "An order is read from the file as it is now",
      hint: "Read the file inside the callback, and look up the id from its second argument.",
      async run() {
        await expectRead(known);
        await expectRead(newId());
      },
    },
    {
      name: "An id is percent-decoded",
      hint: "The variable comes as it stands in the URI. decodeURIComponent undoes all of the encoding.",
      run: () => expectRead(`${random.word()}/${newId()} B`),
    },
    {
      name: "An unknown id is an error",
      hint: "A resource has no isError, so throw. A plain object also answers to ids such as constructor, and a Map does not.",
      async run() {
        write(known);
        for (const id of [newId(), "constructor"]) {
          const { error } = await orders.read(uriOf(id));
          expect(error?.message.includes(id), `a JSON-RPC error whose message has ${id}`);
        }
      },
    },
    {
      name: "Every order is listed",
      hint: "Give the template a list function that reads the file, and encode each id with encodeURIComponent.",
      async run() {
        const ids = [newId(), `${random.word()}/${newId()} B`];
        write(...ids);
        const wanted = ids.map(uriOf).sort().join(", ");
        const listed = (await orders.resources()).map(({ uri }) => uri);
        expect(listed.sort().join(", ") === wanted, `only ${wanted}, which the file now has`);
      },
    },
  ];
}
