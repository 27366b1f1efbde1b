import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { savedForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { LOOK_AHEAD_BYTES } from "../src/decode.ts";
import { MAX_RESOURCE_BYTES, readLog } from "../src/log.ts";
import { completeOrderId, readOrder } from "../src/orders.ts";

const logOf = (content: string | Buffer): string => join(scratchFolder({ log: content }), "log");

const LINES = ["Order #1058: Left at José’s café", "Order #10583: Delivered to Zürich"];
const UNTIDY = `\n  ${LINES[0]}  \n\n \t\n${LINES[1]}\t\n\n`;

test.for(savedForms(UNTIDY))("a log saved as %s gives the clean lines", async ([, bytes]) => {
  const file = logOf(bytes);
  expect(await readLog(file)).toEqual(LINES);
  expect(await readOrder(file, "1058")).toEqual([LINES[0]]);
  expect(await completeOrderId(file, "105")).toEqual(["1058", "10583"]);
});

const LONG = Array.from({ length: 70_000 }, (_, i) => `Order #${i}: Delivered to Boston\n`).join(
  "",
);

test.for(savedForms(`${LONG}Order #7: Returned from São Paulo\n`))(
  "a log over 2 MB, saved as %s, is read by order only",
  async ([, bytes]) => {
    const file = logOf(bytes);
    await expect(readLog(file)).rejects.toThrow(/2 MB limit.*delivery:\/\/orders\/\{id\}/);
    expect(await readOrder(file, "7")).toEqual([
      "Order #7: Delivered to Boston",
      "Order #7: Returned from São Paulo",
    ]);
  },
);

test("a log of exactly 2 MB is read, with no line broken between chunks", async () => {
  const line = `${"é".repeat(15)}.`;
  const count = MAX_RESOURCE_BYTES / 32;
  const lines = await readLog(logOf(`${line}\n`.repeat(count)));
  expect([lines.length, new Set(lines)]).toEqual([count, new Set([line])]);
});

test("an empty log has no lines", async () => {
  expect(await readLog(logOf(""))).toEqual([]);
});

test.for<[line: string, id: string, found: boolean]>([
  ["Order #10583: Delivered", "#10583", true],
  ["Order #10583: Delivered", "1058", false],
  ["Order #10583: Delivered", "0583", false],
  ["Order #10583: Delivered", "1.583", false],
  ["Order #10583: Delivered", "Delivered", false],
  ["Order #10583: Delivered", "#", false],
  ["Order #1058-B: Delivered", "1058", false],
  ["Order #1058-B: Delivered", "1058-b", true],
  ["Order #7: 2 boxes to Apt #4", "2", false],
  ["Order #7: 2 boxes to Apt #4", "4", false],
  ["Order #8 replaces order #7", "7", true],
  ['{"order_id": "A17", "boxes": 2}', "A17", true],
  ['{"order_id": "A17", "boxes": 2}', "2", false],
  ["订单#10583已送达", "10583", true],
  ["2026-03-16,10583,Delivered", "10583", true],
])("%s, asked for %s: %s", async ([line, id, found]) => {
  expect(await readOrder(logOf(line), id)).toEqual(found ? [line] : []);
});

test("a file that is not a log is named, with the cause", async () => {
  const folder = scratchFolder({ zipped: gzipSync(UNTIDY), wide: "x".repeat(1_000_001) });
  const causes = {
    missing: "does not exist",
    ".": "is a folder",
    zipped: "not a text file",
    wide: "line over the limit",
  };
  for (const [name, cause] of Object.entries(causes)) {
    const file = join(folder, name);
    for (const read of [readLog, (file: string) => readOrder(file, "1")]) {
      await expect(read(file)).rejects.toThrow(file);
      await expect(read(file)).rejects.toThrow(new RegExp(`${cause}.*--file`));
    }
  }
});

test("one order's lines have a limit too", async () => {
  const file = logOf("Order #1: Scanned at the depot\n".repeat(80_000));
  await expect(readOrder(file, "1")).rejects.toThrow("over 2 MB");
});

test("a cancelled read stops", async () => {
  await expect(readOrder(logOf(LONG), "1", AbortSignal.abort())).rejects.toThrow("aborted");
});

test.for<[line: string, ids: string]>([
  ["Orders #10583 and #10584 delayed", "10583 10584"],
  ["Orders 7, 8, and 19 delayed by 2 days", "7 8 19"],
  ["Orders #7 & #8, 2 boxes each", "7 8"],
  ["Order 10583/10584 held", "10583 10584"],
  ["Order #7 merged with #A12 on truck #3", "7 A12"],
  ["Order #10583 replaced by 10584", "10583 10584"],
  ["Order #10583: Delivered to 10584 Main St, Austin TX 78701", "10583"],
  ["Order #10583 split: 10584 ships tomorrow, for $10000", "10583 10584"],
  ["Order #10583: delivered; 10584: returned on 2026-03-17", "10583 10584"],
  ["Order #10583 -> 10590", "10583 10590"],
  ["2026-03-17 Left 10583 in shed #4", "10583 4"],
  ["Order #7, 2 boxes", "7"],
  ["#A-17 swapped for A-18", "A-17 A-18"],
  ["Order #A-17 lost, so B-20 goes out", "A-17 B-20"],
  ["Order #105 exchanged for 106", "105 106"],
  ["Order #10583 ships as UK 20418", "10583 20418"],
  ["Order #10583 held, like DE 20418", "10583 20418"],
  ['{"order_ids": ["A17", "B2"], "boxes": 3}', "A17 B2"],
  ["#7 left the depot at 9", "7"],
  ["2026-03-17,10583,Delivered to Apt #4", "2026-03-17 10583"],
  ['2026-03-17;Ann;"10583";Replaces order #77', "10583 77"],
  ["17/03/2026\tAnn\t10583\tLeft in shed #4", "10583 4"],
  ["2026-03-17 09:15:02 10583 sent with order 12", "10583 12"],
  ["2026-03-17T09:15:02Z Order #7 left", "7"],
])("%s is in the history of %s", async ([line, ids]) => {
  const file = logOf(line);
  expect((await completeOrderId(file, "")).join(" ")).toBe(ids);
  for (const id of ids.split(" ")) expect(await readOrder(file, id)).toEqual([line]);
});

test.for(["\r", "\u0301\u0316", " ", ", ", "1 ", "a-", "a--", "a"])(
  "a long run of %j hides no order",
  async (unit) => {
    const file = logOf(`Orders 5${unit.repeat(900_000 / unit.length)}x 6\nOrder #5: Delivered`);
    expect((await readOrder(file, "5")).at(-1)).toBe("Order #5: Delivered");
  },
);

test.for([
  "Order #7: refund of £25 paid",
  "Order #7: © Acme, left at the café",
  "Order #7: Left with the neighbour — “Ann”",
])("%s is read as typed when it comes late in a Windows-1252 log", async (line) => {
  const [, bytes] = savedForms(`${LONG}${"\0".repeat(99)}\n${line}\n${LONG}`)[6];
  const named = [];
  const lines = await readOrder(logOf(bytes), "7", undefined, (name) => named.push(name));
  expect([lines[1], named]).toEqual([line, ["windows-1252"]]);
});

test.for<[string, Buffer, string]>([
  [
    "UTF-8 early and Windows-1252 late",
    Buffer.concat([
      Buffer.from(`Order #1: café\n${`${"x".repeat(1023)}\n`.repeat(LOOK_AHEAD_BYTES / 1024)}`),
      Buffer.from("Order #7: refund £25\n", "latin1"),
    ]),
    "damaged utf-8",
  ],
  ["cut short in UTF-8", Buffer.from("Order #7: café é").subarray(0, -1), "damaged utf-8"],
  [
    "cut short in UTF-16",
    Buffer.from("\uFEFFOrder #7: ok", "utf16le").subarray(0, -1),
    "damaged utf-16",
  ],
])("a log that is %s is named as damaged", async ([, bytes, name]) => {
  const named = [];
  const lines = await readOrder(logOf(bytes), "7", undefined, (encoding) => named.push(encoding));
  expect([lines.length, named]).toEqual([1, [name]]);
});

test("a £ that first comes after a whole chunk of ASCII is read as typed", async () => {
  const bytes = Buffer.from(`${"\n".repeat(100_000)}Order #7: £25\n`, "latin1");
  expect(await readOrder(logOf(bytes), "7")).toEqual(["Order #7: £25"]);
});

test("a UTF-8 character that is cut by the end of a chunk is whole", async () => {
  const file = logOf(`${"\n".repeat(64 * 1024 - 11)}Order #7: £25`);
  expect(await readOrder(file, "7")).toEqual(["Order #7: £25"]);
});

test.for<[line: string, inside: string, outside: string]>([
  ["Orders 10583-10586 delayed", "10583 10584 10586", "10582 10587 010584"],
  ["Orders 10583-86 delayed", "10585 10586", "10587 86"],
  ["Orders 8 to 11 held for 2 days", "8 9 11", "2 12"],
  ["#10583–#10586 delayed", "10585", "10587"],
  ["2026-03-17 10583..10586 left", "10584", "10590"],
  ["Orders A-17 through A-20 held", "a-18 A-20", "18 B-18"],
  ["Order 2024-2031 delivered", "2024-2031", "2024 2025"],
  ["Order #7 - 9 boxes", "7", "8 9"],
  ["Orders 7 and 8 due 10-12 March, at gate 20-22", "7 8", "11 21"],
])("the range in %s holds %s, but not %s", async ([line, inside, outside]) => {
  const file = logOf(line);
  for (const id of inside.split(" ")) expect(await readOrder(file, id), id).toEqual([line]);
  for (const id of outside.split(" ")) expect(await readOrder(file, id), id).toEqual([]);
});
