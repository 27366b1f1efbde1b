import { expect, test } from "vitest";
import { outline, read } from "./reading.ts";
import { pptx, shape, title } from "./sample-files.ts";

test("each slide stands under its own heading", async () => {
  const file = pptx([
    title("Contractors") + shape("None"),
    shape("Thirty days") + title("Employees"),
    title("") + shape("Ten days"),
    "",
    { shapes: "", notes: "Say goodbye" },
  ]);
  expect(await outline("a.pptx", file)).toEqual([
    ["a > Contractors", "None"],
    ["a > Employees", "Thirty days"],
    ["a > Slide 3", "Ten days"],
    ["a > Slide 5", "Say goodbye"],
  ]);
});

const [LEFT, RIGHT] = [0, 4000];

// Each box is named by its place in the order of reading, and they are listed as they are stored.
test.for<[string, Record<string, number[]>]>([
  ["one column", { a: [0, 1000], c: [0, 3000], b: [0, 1600], d: [0, 3600] }],
  ["boxes that overlap", { b: [100, 1200, 3000, 2000], a: [0, 1000, 3000, 2000] }],
  [
    "two columns between wide boxes",
    {
      f: [0, 6000, 8000],
      b: [LEFT, 2000],
      d: [RIGHT, 2000],
      c: [LEFT, 2600, 3000, 3000],
      e: [RIGHT, 2600, 3000, 3000],
      a: [0, 1000, 8000],
    },
  ],
  ["two short columns", { d: [RIGHT, 2000], a: [LEFT, 1000], c: [RIGHT, 1000], b: [LEFT, 2000] }],
  [
    "labels beside their values",
    {
      f: [RIGHT, 3000],
      a: [LEFT, 1000],
      b: [RIGHT, 1000],
      e: [LEFT, 3000],
      c: [LEFT, 2000],
      d: [RIGHT, 2000],
    },
  ],
])("%s", async ([, boxes]) => {
  const shapes = Object.entries(boxes).map(([text, at]) => shape(text, { at }));
  const [, ...texts] = (await read("a.pptx", pptx([shapes.join("")]))).split("\n\n");
  expect(texts).toEqual(Object.keys(boxes).sort());
});

test("a placeholder has its layout's place, and a group is read together", async () => {
  const layout = shape("", { placeholder: 'idx="1"', at: [0, 1000] });
  const frame = '<a:xfrm><a:off x="0" y="3000000"/><a:ext cx="3000000" cy="900000"/></a:xfrm>';
  const group = `<p:grpSp><p:grpSpPr>${frame}</p:grpSpPr>${shape("c", { at: [0, 600] })}${shape("b", { at: [0, 0] })}</p:grpSp>`;
  const file = pptx([group + shape("a", { placeholder: 'idx="1"' }) + title("T")], layout);
  expect(await read("a.pptx", file)).toBe("## T\n\na\n\nb\n\nc");
});

test("an equation is written on one line", async () => {
  const part = (name: string, text: string) =>
    `<m:${name}><m:r><m:t>${text}</m:t></m:r></m:${name}>`;
  const equation = `<a14:m xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main">
    <m:oMath><m:f>${part("num", "a+b")}${part("den", "2")}</m:f></m:oMath></a14:m>`;
  expect(await read("a.pptx", pptx([title("T") + shape(equation)]))).toBe("## T\n\n(a+b)/2");
});
