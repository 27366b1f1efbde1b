import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Check } from "../../src/api.ts";

const SERVER = readFileSync(join(import.meta.dirname, "starter/server.ts"), "utf8");
const SIDES = ["node start.js", "node start.js next.ts"];

type Edit = [from: string, to: string];

/** Each shows in the answers of one tool only, so one release has them all, and runs once. */
const REGRESSIONS: Edit[] = [
  ["copies >= 10", "copies > 10"],
  ["copies > 50", "copies > 51"],
  ["orders.set(id, order);", ""],
];

interface ComparedCall {
  request: { tool?: string; arguments?: object };
  breaking: boolean;
}

function describe({ request, breaking }: ComparedCall): string {
  const verdict = breaking ? "is breaking" : "is not breaking";
  return `${request.tool} ${JSON.stringify(request.arguments ?? {})} ${verdict}`;
}

export default function checks({ larkspur, random, expect }: Bench): Check[] {
  const { word } = random;
  // Every release has these changes, so that only its regression can tell it from a harmless one.
  const harmless: Edit[] = [
    [" text }]", ` text: "${word()} " + Object.values(data).join(" ") }]`],
    ["structuredContent: data", `structuredContent: { ...data, ${word()}: "${word()}" }`],
    ["id: randomUUID()", `id: "${word()}-" + (${random.integer(1000, 8999)} + orders.size)`],
    ["An order can have at most 50 copies.", `Refused by ${word()}.`],
    ["There is no order", `Unknown to ${word()}:`],
  ];

  /** Compares the shop with a release that has these regressions. */
  async function compareWith(regressions: Edit[], ...flags: string[]) {
    const next = [...harmless, ...regressions].reduce((all, edit) => all.replace(...edit), SERVER);
    return larkspur(
      ["compare", ...SIDES, "--calls", "calls.json", "--fail-on", "breaking", ...flags],
      { files: { "server.ts": SERVER, "next.ts": next } },
    );
  }

  let passes = false;

  const catches = (promise: string, tool: string, fault: string, hint: string): Check => ({
    name: `The calls catch a regression in ${promise}`,
    hint,
    async run() {
      const { stdout } = await compareWith(REGRESSIONS, "--json");
      expect(stdout.startsWith('{"same"'), "a file of 1 to 50 calls that compare accepts");
      const { calls }: { calls: ComparedCall[] } = JSON.parse(stdout);
      const shown = calls.map(describe).join("\n");
      expect(passes, "calls that pass on a harmless release, before a failure can count", shown);
      const isCaught = calls.some(({ request, breaking }) => breaking && request.tool === tool);
      expect(isCaught, `a call that is breaking, since this release ${fault}`, shown);
    },
  });

  return [
    {
      name: "The calls pass on a harmless release",
      hint: "Expect only what is promised. Match the structured content and not the wording, and take each id from an earlier result.",
      async run() {
        passes = (await compareWith([])).status === 0;
        expect(passes, "a comparison that passes, since this release keeps every promise");
      },
    },
    catches(
      "the discount",
      "quote",
      "gives no discount on exactly 10 copies",
      "Ask at the very point where the discount begins. Another total is not breaking, unless the call's expect says what it must be.",
    ),
    catches(
      "the limit",
      "place_order",
      "accepts an order of 51 copies",
      'Order one copy too many. A call that begins to work is not breaking, unless it has "isError": true.',
    ),
    catches(
      "cancelling",
      "get_order",
      "says that it has cancelled an order, and leaves it open",
      "The answer of cancel_order is only a claim. Read the order back with get_order, and expect its status there.",
    ),
  ];
}
