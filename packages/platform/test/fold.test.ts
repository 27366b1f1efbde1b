import * as fc from "fast-check";
import { expect, test } from "vitest";
import { foldCase, foldSpelling } from "../src/fold.ts";

const fold = (text: string) => foldSpelling(foldCase(text));

test.for([
  ["Hauptstraße GROẞ", "hauptstrasse gross"],
  ["Œuvre Ærø Łódź Þórður Đà Nẵng", "oeuvre aero lodz thordur da nang"],
  ["İSTANBUL ısparta Ștefan Ştefan", "istanbul isparta stefan stefan"],
  ["Отчёт Отче\u0308т за\u0301мок", "отчет отчет замок"],
  ["οδός", "ΟΔΟΣ"],
  ["أحمد إجازة آخر ٱسم", "احمد اجازه اخر اسم"],
  ["سِيَاسَة هٰذا كتـــاب مستشفى", "سياسة هذا كتاب مستشفي"],
  ["کتاب ایران ۱۴ ٢٥", "كتاب ايران 14 25"],
  ["שָׁלוֹם", "שלום"],
  ["gra\u00adtuit ﬁn ＡＢ", "gratuit fin ab"],
])("%s is %s", ([written, typed]) => {
  expect(fold(written)).toBe(fold(typed));
});

test.for([
  ["мой", "мои"],
  ["мои\u0306", "мои"],
  ["їх", "іх"],
  ["ў", "у"],
  ["ѓ", "г"],
  ["がき", "かき"],
  ["किम", "कम"],
  ["ไม้", "ไม่"],
  ["각", "가"],
  ["≠", "="],
  ["בית־ספר", "ביתספר"],
])("%s is not %s", ([one, other]) => {
  expect(fold(one)).not.toBe(fold(other));
});

test("whatever holds a text as it is spelled also holds it once both are folded", () => {
  const text = fc.string({ unit: "grapheme" }).map(foldCase);
  void fc.assert(
    fc.property(text, text, (a, b) => {
      expect(foldSpelling(a + b)).toBe(foldSpelling(a) + foldSpelling(b));
    }),
    { seed: 1, numRuns: 200 },
  );
});
