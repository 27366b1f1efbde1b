import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Check } from "../../src/api.ts";

const PAGE_SIZE = 20;

interface Page {
  ids: string[];
  nextCursor?: unknown;
}

function whyRepeated(again: string[], earlier: string[][]): string {
  if (again.join() === earlier.at(-1)?.at(-1))
    return "A page begins after the last order of the one before, and not with it.";
  return again.join() === earlier[0]?.join()
    ? "The first page came again. The cursor comes back in params.cursor, so begin from there."
    : "The pages overlap. If you compare ids, sort them first, by the same rule.";
}

export default function checks({ server, folder, random, expect }: Bench): Check[] {
  const ORDERS_FILE = join(folder({ "orders.json": "{}" }), "orders.json");
  const orders = server({ env: { ORDERS_FILE } });

  function save(ids: string[]): string[] {
    writeFileSync(ORDERS_FILE, JSON.stringify(Object.fromEntries(ids.map((id) => [id, "Packed"]))));
    return ids;
  }

  /** The ids are in no order, and some begin with a capital, which each way of sorting puts elsewhere. */
  const newIds = (length: number): string[] =>
    Array.from(
      { length },
      (_, at) => `${at % 3 ? random.word() : random.word().toUpperCase()}-${at}`,
    );

  async function page(cursor?: unknown): Promise<Page> {
    const { ok, result } = await orders.request("resources/list", { cursor });
    expect(ok && Array.isArray(result.resources), "a page of resources");
    const ids = (result.resources as { uri: string }[]).map(
      ({ uri }) => uri.split("/").at(-1) ?? "",
    );
    const { nextCursor } = result;
    expect(
      ids.length <= PAGE_SIZE,
      `at most ${PAGE_SIZE} resources`,
      `${ids.length} resources`,
      `Send only ${PAGE_SIZE} of the orders, with a nextCursor that says where to go on.`,
    );
    expect(
      nextCursor == null || (typeof nextCursor === "string" && ids.length === PAGE_SIZE),
      "a nextCursor only on a full page, and as a string",
      { resources: ids.length, nextCursor },
      "A cursor is a string. Leave it out on the last page, since even an empty one means that there is more.",
    );
    return { ids, nextCursor };
  }

  /** The ids of each page, from this one to the last. */
  async function walk(first: Page, ifRepeated?: string): Promise<string[][]> {
    const pages = [first.ids];
    for (let { nextCursor } = first; nextCursor != null; ) {
      const next = await page(nextCursor);
      const again = next.ids.filter((id) => pages.flat().includes(id));
      const hint = ifRepeated ?? whyRepeated(again, pages);
      expect(again.length === 0, "each order once", `these again: ${again.join(", ")}`, hint);
      pages.push(next.ids);
      nextCursor = next.nextCursor;
    }
    return pages;
  }

  function expectListed(ids: string[], pages: string[][], hint?: string): void {
    const missing = ids.filter((id) => !pages.flat().includes(id));
    expect(missing.length === 0, "every order", `no page has ${missing.join(", ")}`, hint);
  }

  async function listAll(length: number): Promise<string[][]> {
    const ids = save(newIds(length));
    const pages = await walk(await page());
    expectListed(
      ids,
      pages,
      "Orders were skipped. Give a nextCursor while any are left. If you compare ids, sort them first, by the same rule.",
    );
    return pages;
  }

  return [
    {
      name: "The pages hold every order once",
      hint: "Read params?.cursor, which the first request does not have.",
      run: async () => void (await listAll(PAGE_SIZE * 2 + random.integer(1, PAGE_SIZE - 1))),
    },
    {
      name: "The last page has no cursor, even if it is full",
      hint: "A full page may be the last. Give a nextCursor only if an order is left after it.",
      async run() {
        for (const count of [random.integer(1, 3), 0]) {
          const sizes = (await listAll(count * PAGE_SIZE)).map(({ length }) => length);
          const wanted = Math.max(count, 1);
          expect(sizes.length === wanted, `${wanted} page(s)`, `pages of ${sizes.join(", ")}`);
        }
      },
    },
    {
      name: "A change between two pages loses no order, and repeats none",
      hint: "The order that a cursor names may be gone. Go on from where it would be.",
      async run() {
        const advice =
          "Orders of the first page were removed, and the cursor lost its place. Sort the ids, and go on with those that are greater than the page's last.";
        const ids = save(newIds(PAGE_SIZE * 2 + random.integer(1, PAGE_SIZE - 1)));
        const first = await page();
        const removed = first.ids.slice(-random.integer(2, 5));
        const kept = save(ids.filter((id) => !removed.includes(id)));
        expectListed(kept, await walk(first, advice), advice);
      },
    },
    {
      name: "A cursor that it never gave is refused",
      hint: "Give your cursors a form that you can recognise. For any other, throw new ProtocolError(INVALID_PARAMS, …).",
      async run() {
        save(newIds(PAGE_SIZE + 1));
        const cursor = `${random.word()} ${random.word()}?`;
        const { error, result } = await orders.request("resources/list", { cursor });
        const page = Array.isArray(result.resources) && `a page of ${result.resources.length}`;
        expect(error?.code === -32602, "the JSON-RPC error -32602", page || undefined);
      },
    },
  ];
}
