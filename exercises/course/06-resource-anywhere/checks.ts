import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Check, Server } from "../../src/api.ts";

const URI = "file://delivery_log/";
const FIRST_LINE = "Order #10581: Delivered to Tacoma";

export default function checks({ server, folder, copy, random, expect }: Bench): Check[] {
  const order = (): string =>
    `Order #${random.integer(20_000, 99_999)}: Delivered to ${random.word()}`;

  async function linesOf(log: Server): Promise<unknown[]> {
    const { result, text } = await log.read(URI);
    const isOne = Array.isArray(result.contents) && result.contents.length === 1;
    expect(isOne && /^\s*\[.*\]\s*$/s.test(text), "one text block that holds a JSON array");
    return JSON.parse(text);
  }

  /**
   * Expects the server to read the log beside its source. Where possible it runs from a copy with a
   * new log, which catches a hard-coded path. A decoy log in the working folder catches a relative
   * path.
   */
  async function expectOwnLog(DELIVERY_LOG: string | undefined): Promise<void> {
    const added = order();
    const from = copy({ "delivery_log.txt": `${FIRST_LINE}\n${added}\n` });
    const cwd = folder({ "delivery_log.txt": order() });
    const lines = await linesOf(server({ from, cwd, env: { DELIVERY_LOG } }));
    const wanted = from ? added : FIRST_LINE;
    expect(lines.includes(wanted), `the log beside the server, which has "${wanted}"`);
  }

  return [
    {
      name: "It reads its own log from another folder",
      hint: "Begin at the source file's folder, import.meta.dirname. A path that you typed is wrong once the folder moves.",
      pythonHint:
        "Begin at the source file's folder, Path(__file__).parent. A path that you typed is wrong once the folder moves.",
      run: () => expectOwnLog(undefined),
    },
    {
      name: "A relative DELIVERY_LOG begins at the server's folder",
      hint: "Treat the variable's value as you treat the default.",
      async run() {
        await expectOwnLog("./delivery_log.txt");
        const DELIVERY_LOG = `${random.word()}.txt`;
        const log = server({ cwd: folder({ [DELIVERY_LOG]: order() }), env: { DELIVERY_LOG } });
        expect(!(await log.read(URI)).ok, `an error, as no ${DELIVERY_LOG} is beside the server`);
      },
    },
    {
      name: "A full DELIVERY_LOG is used as it is, and read afresh",
      hint: "path.join puts one path after another, where path.resolve keeps a full one. Read the file in the handler.",
      async run() {
        const [first, second, later] = [order(), order(), order()];
        const file = join(folder({ "log.txt": `${first}\r\n\n  ${second}\n` }), "log.txt");
        const log = server({ cwd: folder(), env: { DELIVERY_LOG: file } });
        const expectLines = async (...lines: string[]): Promise<void> =>
          expect(
            JSON.stringify(await linesOf(log)) === JSON.stringify(lines),
            JSON.stringify(lines),
          );

        await expectLines(first, second);
        appendFileSync(file, `${later}\n`);
        await expectLines(first, second, later);
      },
    },
    {
      name: "It is listed, as text/plain",
      hint: "Register the URI with its last slash, and give mimeType in the resource's details.",
      async run() {
        const listed = (await server().resources()).find(({ uri }) => uri === URI);
        expect(listed?.mimeType === "text/plain", `${URI}, with the mimeType text/plain`);
      },
    },
  ];
}
