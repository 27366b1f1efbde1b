import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import {
  appendText,
  decodeText,
  detectEncoding,
  isBinary,
  legacyName,
  readAs,
} from "../src/text.ts";

const UNICODE = ["Hi there", "Café 🙂\r\n", "Привет, мир\n", "# 一个会议，一个计划\r\n"];

const SAVED: Record<string, string[]> = {
  "windows-1252": [
    "Café\n",
    ...["The fee is £25 a day.", "Parking is £3 per hour", "The ticket was ¥500 each"],
    ...["© 2026 Acme Ltd", "# Expenses\n\nHotel: £120\nTrain: £45\n"],
    "“Hi” — it’s 5 €…",
    "The fee is £25 a month.\n",
    "© 2026 Acme Ltd. All rights reserved.",
    "The fare is ¥500 each way.",
    "«\u00a0été\u00a0»",
    "Größe: süß, 20 °C",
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
  "utf-8": [
    "BMW café",
    "ID3 tags: é",
    '<meta charset="windows-1251"> é',
    "a",
    "é",
    "一个会议",
    "\x1b(B\x1b[31mred",
    ...UNICODE,
  ],
  "utf-16le": UNICODE,
  "utf-16be": UNICODE,
};

const unmarked = Object.entries(SAVED).flatMap(([encoding, texts]) =>
  texts.map((text) => ({ encoding, text, start: text.slice(0, 20) })),
);

test.for(unmarked)("reads $encoding with no mark: $start", async ({ encoding, text }) => {
  const bytes = iconv.encode(text, encoding);
  expect(await decodeText(bytes)).toBe(text);
  expect(legacyName(await detectEncoding(bytes)) === undefined).toBe(encoding === "utf-8");
});

test.for(["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"])(
  "reads any text in %s with a mark",
  async (encoding) => {
    const anyText = fc.string({ unit: "grapheme", minLength: 1 });
    await fc.assert(
      fc.asyncProperty(anyText, async (text) => {
        const bytes = iconv.encode(text, encoding, { addBOM: true });
        expect(await decodeText(bytes)).toBe(text);
        expect(legacyName(await detectEncoding(bytes))).toBeUndefined();
        expect(await appendText(bytes, "é")).toEqual(
          iconv.encode(`${text}é`, encoding, { addBOM: true }),
        );
      }),
      { seed: 1, numRuns: 50 },
    );
  },
);

test("UTF-8 that is cut short or has a stray NUL is still UTF-8", async () => {
  expect(await decodeText(Buffer.from("Café é").subarray(0, -1))).toBe("Café \uFFFD");
  expect(await decodeText(Buffer.from("one\0 and two"))).toBe("one\0 and two");
});

const SHORT = [
  "Hotel: £120 a night\n",
  "Item,Limit\nCafé,12\n",
  "Привет, мир\n",
  "Tea,12\nCake,3\n",
];

test.for(SHORT)("%j with a stray NUL grows as UTF-8, or not at all", async (clean) => {
  for (let at = 0; at <= clean.length; at++) {
    const text = `${clean.slice(0, at)}\0${clean.slice(at)}`;
    expect(await appendText(Buffer.from(text), "more\n"), JSON.stringify(text)).toBeOneOf([
      Buffer.from(`${text}more\n`),
      { refusal: expect.stringContaining("was read as") },
    ]);
  }
});

test.for(SHORT)("%j with a stray NUL is read rightly, or its encoding is named", async (clean) => {
  for (let at = 0; at <= clean.length; at++) {
    const text = `${clean.slice(0, at)}\0${clean.slice(at)}`;
    const encoding = await detectEncoding(Buffer.from(text));
    const isRight = (await decodeText(Buffer.from(text), encoding)) === text;
    expect(legacyName(encoding), JSON.stringify(text)).toBe(isRight ? undefined : encoding);
  }
});

test("an empty file is empty text, and a named encoding is obeyed", async () => {
  expect(await decodeText(Buffer.alloc(0))).toBe("");
  expect(await decodeText(Buffer.from([0xe9]), "windows-1251")).toBe("й");
});

test("a character that the encoding lacks is not replaced", async () => {
  expect(await appendText(Buffer.from("Café\n", "latin1"), "Привет")).toEqual({
    refusal: expect.stringContaining('windows-1252, which has no "П"'),
  });
});

test("a short Windows-1252 note grows in its own encoding", async () => {
  const whole = await appendText(
    Buffer.from("The taxi was £25.\n", "latin1"),
    "The train was £30.",
  );
  expect(whole).toEqual(Buffer.from("The taxi was £25.\nThe train was £30.", "latin1"));
});

test("text that would change the guess is refused, and the refusal says so", async () => {
  // In Windows-1252 these letters have the bytes of a Russian sentence in Windows-1251.
  const added = iconv.encode("Завтра в десять встреча с командой", "cp1251").toString("latin1");
  expect(await appendText(Buffer.from("Café\n", "latin1"), added)).toEqual({
    refusal: expect.stringContaining("it would be read as windows-1251"),
  });
});

test.for<[string, Buffer, string, string]>([
  [
    "legacy text that starts as a bitmap does",
    Buffer.from("BMI: £5", "latin1"),
    "utf-8",
    "BMI: \uFFFD5",
  ],
  ["UTF-8 cut short", Buffer.from("Café é").subarray(0, -1), "utf-8", "Café \uFFFD"],
  ["UTF-16 cut short", Buffer.from("\uFEFFHi!", "utf16le").subarray(0, -1), "utf-16", "Hi"],
])("%s is named as damage, and nothing is added", async ([, bytes, name, text]) => {
  const encoding = await detectEncoding(bytes);
  expect(legacyName(encoding)).toBe(`damaged ${name}`);
  expect(await decodeText(bytes, encoding)).toBe(text);
  expect(readAs("a.md", encoding)).toContain("some bytes are not valid");
  expect(await appendText(bytes, "more")).toEqual({
    refusal: expect.stringContaining("not valid"),
  });
});

test("a replacement character that was saved on purpose is no damage", async () => {
  expect(await detectEncoding(Buffer.from("It shows \uFFFD here"))).toBe("utf-8");
});

test.for(["", "plain\n", '<meta charset="windows-1252">\n'])("%j grows as UTF-8", async (text) => {
  expect(await appendText(Buffer.from(text), "é")).toEqual(Buffer.from(`${text}é`));
});

test("UTF-8 is read as that, however late its first character past ASCII comes", async () => {
  const text = `${"plain\n".repeat(50_000)}£25`;
  expect(await decodeText(Buffer.from(text))).toBe(text);
});

test("binary files are told from text", async () => {
  const png = Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000", "hex");
  for (const bytes of [png, gzipSync("Order #1"), Buffer.alloc(64)]) {
    expect(isBinary(await decodeText(bytes))).toBe(true);
  }
  expect(isBinary("Order\0 #1")).toBe(false);
  expect(isBinary(await decodeText(iconv.encode("Order #1", "utf-16le")))).toBe(false);
});
