import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeStream, decodeText, detectEncoding, encodeText, isBinary } from "../src/text.ts";

const UNICODE = ["Hi", "Café 🙂\r\n", "Привет", "Привет, мир\n", "# 一个会议，一个计划\r\n"];

const SAVED: Record<string, string[]> = {
  "windows-1252": [
    "Café\n",
    "“Hi” — it’s 5 €…",
    "“É…”",
    "«\u00a0été\u00a0»",
    "Größe: süß, 3 m³, 20 °C",
    "¿Qué tal? ação",
    "Order #1: São Paulo\nOrder #2: Zürich",
    "It’s Ann’s\n".repeat(200),
    `${"plain\n".repeat(20_000)}José\n`,
  ],
  "windows-1251": [
    "Заказ №10583: доставлен в Москву",
    "Order #1: Delivered to Москва\nOrder #2: Delivered to Казань\n",
    "Завтра в десять встреча с командой. Нужно обсудить план и сроки.\n".repeat(300),
  ],
  "koi8-r": ["Завтра в десять встреча с командой. Нужно обсудить план и сроки."],
  "windows-1250": [
    "Przesyłka dotarła do Łodzi",
    "Zítra ráno máme schůzku, připravte si prosím všechny podklady a přijďte včas.\n".repeat(8),
  ],
  "windows-1253": ["Αύριο το πρωί έχουμε συνάντηση με την ομάδα για το σχέδιο."],
  shift_jis: [
    "こんにちは",
    "メールアドレス",
    "注文 #10583: 東京に配達済み",
    "明日の会議は十時からです。資料を準備してください。\n".repeat(300),
  ],
  "euc-jp": ["明日の会議は十時からです。資料を準備してください。"],
  gbk: [
    "会议",
    "# 工作方法\n",
    "今天的会议记录",
    "订单 #10583: 已送达北京",
    "请大家提前准备好材料。\n".repeat(500),
  ],
  big5: ["明天上午十點開會，請大家提前準備好材料。"],
  "euc-kr": ["안녕 친구", "내일 오전 열 시에 회의가 있습니다."],
  "iso-8859-2": ["Przesyłka dotarła do Łodzi, a odbiorca już się zgłosił po paczkę w środę."],
  "windows-1254": ["Yarın sabah ekiple toplantımız var, lütfen belgeleri hazırlayın."],
  "windows-1255": ["מחר בבוקר יש לנו פגישה עם הצוות על התוכנית."],
  "windows-1256": ["لدينا اجتماع مع الفريق صباح الغد لمناقشة الخطة."],
  "utf-8": ["a", "é", "一个会议", "\x1b(B\x1b[31mred", ...UNICODE],
  "utf-16le": UNICODE,
  "utf-16be": UNICODE,
};

const unmarked = Object.entries(SAVED).flatMap(([encoding, texts]) =>
  texts.map((text) => ({ encoding, text, start: text.slice(0, 20) })),
);

async function streamed(bytes: Buffer, size: number): Promise<string> {
  const chunks: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
  return (await Array.fromAsync(decodeStream(Readable.from(chunks)))).join("");
}

test.for(unmarked)("reads $encoding with no mark: $start", async ({ encoding, text }) => {
  const bytes = iconv.encode(text, encoding);
  expect(await decodeText(bytes)).toBe(text);
  expect(await streamed(bytes, 4097)).toBe(text);
  expect(await encodeText(text, await detectEncoding(bytes))).toEqual(bytes);
});

test.for(["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"])(
  "reads any text in %s with a mark",
  async (encoding) => {
    const anyText = fc.string({ unit: "grapheme", minLength: 1 });
    await fc.assert(
      fc.asyncProperty(anyText, fc.integer({ min: 1, max: 9 }), async (text, size) => {
        const bytes = iconv.encode(text, encoding, { addBOM: true });
        expect(await decodeText(bytes)).toBe(text);
        expect(await streamed(bytes, size)).toBe(text);
        expect(await detectEncoding(bytes)).toBe(encoding);
      }),
      { seed: 1, numRuns: 50 },
    );
  },
);

test("UTF-8 that is cut short or has a stray NUL is still UTF-8", async () => {
  expect(await decodeText(Buffer.from("Café é").subarray(0, -1))).toBe("Café \uFFFD");
  expect(await decodeText(Buffer.from("one\0 and two"))).toBe("one\0 and two");
});

test("zeros in the middle of a stream do not change how the rest is read", async () => {
  const text = `one\n${"\0".repeat(8)}Café\n`;
  expect(await streamed(Buffer.from(text), 4)).toBe(text);
});

test("an empty file is empty text, and a named encoding is obeyed", async () => {
  expect(await decodeText(Buffer.alloc(0))).toBe("");
  expect(await decodeText(Buffer.from([0xe9]), "windows-1251")).toBe("й");
});

test("a character that the encoding lacks is not replaced", async () => {
  expect(await encodeText("Привет", "windows-1252")).toBeUndefined();
});

test("binary files are told from text", async () => {
  const png = Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000", "hex");
  for (const bytes of [png, gzipSync("Order #1"), Buffer.alloc(64)]) {
    expect(isBinary(await decodeText(bytes))).toBe(true);
  }
  expect(isBinary("Order\0 #1")).toBe(false);
  expect(isBinary(await decodeText(iconv.encode("Order #1", "utf-16le")))).toBe(false);
});
