import { savedForms } from "@larkspur/testing/saved";
import { describe, expect, test } from "vitest";
import { outline, read, readWhole } from "./reading.ts";
import { type Sheet, STRUCK, xlsx } from "./sample-files.ts";

describe("a workbook", () => {
  const run = (text: string, font?: string) =>
    `<r>${font === undefined ? "" : `<rPr>${font}</rPr>`}<t>${text}</t></r>`;

  test.for([false, true])("each cell reads as it is shown (inline strings: %s)", async (inline) => {
    const cells = [
      [[0.15, 9], "15%"],
      [[1250.5, 7], "$1,250.50"],
      [[1250.5, "#,##0.00 [$€-407]"], "1.250,50 €"],
      [[46098, 14], "2026-03-17"],
      [[46098, 31], "2026年3月17日"],
      [[46098, 57], "2026-03-17"],
      [[46098, "d mmmm yyyy"], "17 March 2026"],
      [[10.632060185, 46], "255:10:10"],
      [0.1 + 0.2, "0.3"],
      [447700900123, "447700900123"],
      ["=A1*2", "=A1*2"],
      [["=A1&amp;B1", "0;0;0;"], "=A1&B1"],
      [[-1250.5, "#,##0.00;[Red]#,##0.00"], "-1,250.50"],
      [[-1250.5, "#,##0.00;[Red](#,##0.00)"], "(1,250.50)"],
      [[90, STRUCK], "~~90~~"],
      [run("90", "<strike/>") + run("120"), "~~90~~120"],
      // Excel leaves the first run in the cell's own font.
      [[run("90") + run("120", "<b/>"), STRUCK], "~~90~~120"],
      [run("90", '<strike val="false"/>'), "90"],
      [`<t>R&amp;D </t>${run("café &lt;1", "<b/>")}<rPh><t>x</t></rPh>`, "R&D café <1"],
      [run("50") + run("1", '<vertAlign val="superscript"/>'), "50^1"],
      [run("101") + run("2", '<vertAlign val="subscript"/>'), "101_2"],
      ["&#128540; &#xe9;", "😜 é"],
      [run("😜", "<b/>"), "😜"],
      ["one\ntwo", "one two"],
    ];
    const rows = [...cells.map(([cell]) => [cell]), [["Old", ";;;"]], [[5, ";;;"]]];
    const text = await read("a.xlsx", xlsx({ rows }, { inline }));
    expect(text.split("\n\n")).toEqual(cells.map(([, shown]) => shown));
  });

  test("dates may count from 1904, but elapsed times count from none", async () => {
    const file = xlsx(
      { rows: [[[44636, 14]], [[1.5, 46]]] },
      { settings: '<workbookPr date1904="1"/>' },
    );
    expect(await read("a.xlsx", file)).toBe("2026-03-17\n\n36:00:00");
  });

  test.for([
    ["", "0\n\n7"],
    ['<calcPr fullCalcOnLoad="1"/>', "=1-1\n\n7"],
  ])(
    "a formula's 0 is its result, unless a program left it there: %s",
    async ([settings, text]) => {
      const cells = ["><f>1-1</f><v>0</v>", "><f>3+4</f><v>7</v>", ' t="str"><f>""</f><v></v>'];
      const rows = cells
        .slice(0, settings ? 2 : 3)
        .map((cell, y) => `<row r="${y + 2}"><c r="A${y + 2}"${cell}</c></row>`);
      const sheet = { rows: [[]], rowAttributes: { 0: `></row>${rows.join("")}<row r="9"` } };
      expect(await read("a.xlsx", xlsx(sheet, { settings }))).toBe(text);
    },
  );

  test("a cell in the last row and column adds one row and no more", async () => {
    const rows = Object.assign([["A", "B"]], { 1048575: Object.assign([], { 16383: "Far" }) });
    expect(await read("a.xlsx", xlsx({ rows }))).toBe(
      "| A | B |  |  |\n| --- | --- | --- | --- |\n|  |  |  | Far |",
    );
  });

  test("a merged cell is in each place that it covers, and a title stands above the header", async () => {
    const rows = [
      ["Rota"],
      ["Team", "Mon", "Tue"],
      ["Blue", "on call", "covered"],
      ["", "off", "late"],
    ];
    const merges = ["A1:C1", "B3:C3", "A3:A4"].map((ref) => `<mergeCell ref="${ref}"/>`).join("");
    expect(await read("a.xlsx", xlsx({ rows, after: `<mergeCells>${merges}</mergeCells>` }))).toBe(
      "Rota\n\n| Team | Mon | Tue |\n| --- | --- | --- |\n| Blue | on call | on call |\n| Blue | off | late |",
    );
  });

  test("a sheet's name is its heading, or the title if it is the only one", async () => {
    const rates = { name: "Rates", rows: [["45p"]] };
    expect(await outline("a.xlsx", xlsx(rates))).toEqual([["Rates", "45p"]]);
    expect(await outline("a.xlsx", xlsx({ ...rates, name: "Sheet1" }))).toEqual([["a", "45p"]]);
    const chart = { name: "Chart", rows: [], isChart: true };
    expect(await readWhole("a.xlsx", xlsx([chart, rates]))).toMatchObject({
      text: "## Rates\n\n45p",
      missing: "",
    });
  });

  const comments = (...places: string[]) =>
    `<comments><authors></authors><commentList>${places.map((ref) => `<comment ref="${ref}"><text>${run("No", "<strike/>")}${run(ref)}</text></comment>`).join("")}</commentList></comments>`;
  const drawing = "<wsDr><sp><txBody><p><r><t>Box</t></r></p></txBody></sp></wsDr>";
  const rows = [
    ["A", "B", "C"],
    ["1", "2", "3"],
    ["4", "5", "6"],
  ];

  test("comments and text boxes are kept, unless their cell or sheet is hidden", async () => {
    const file = xlsx([
      {
        rows,
        rowAttributes: { 1: 'hidden="1"' },
        related: { comments: comments("A1", "A2"), drawing },
      },
      {
        rows,
        name: "Old",
        state: "hidden",
        related: { comments: comments("B1"), drawing: drawing.replace("Box", "Old") },
      },
    ]);
    expect(await read("a.xlsx", file)).toMatch(/ 6 \|\n\n## Other text\n\n~~No~~A1\n\nBox$/);
  });

  const second = { rows, rowAttributes: { 1: 'hidden="true"' } };
  const filter = (range: string) =>
    `<autoFilter ref="${range}"><filterColumn colId="0"><filters><filter val="4"/></filters></filterColumn></autoFilter>`;

  test.for<[string, Sheet | Sheet[], string, RegExp]>([
    [
      "a hidden sheet",
      [{ rows: [["7"]] }, { rows, name: "Old", state: "hidden" }],
      "17",
      /hidden sheets/,
    ],
    [
      "a very hidden one",
      [{ rows: [["7"]] }, { rows, name: "Old", state: "veryHidden" }],
      "17",
      /hidden sheets/,
    ],
    ["a hidden row", second, "456", /hidden sheets, rows/],
    ["a row of no height", { rows, rowAttributes: { 2: 'ht="0"' } }, "123", /hidden/],
    [
      "a hidden column",
      { rows, before: '<cols><col min="2" max="2" hidden="1"/></cols>' },
      "1346",
      /hidden/,
    ],
    [
      "empty hidden columns",
      { rows, before: '<cols><col min="4" max="99" hidden="1"/></cols>' },
      "123456",
      /^$/,
    ],
    ["a filter", { ...second, after: filter("A1:C3") }, "123456", /^$/],
    [
      "a table's filter",
      { ...second, related: { table: `<table>${filter("A1:C3")}</table>` } },
      "123456",
      /^$/,
    ],
    [
      "a filter that is not in use",
      { ...second, after: '<autoFilter ref="A1:C3"/>' },
      "456",
      /hidden/,
    ],
    ["a filter on other rows", { ...second, after: filter("A3:C9") }, "456", /hidden/],
    [
      "a rule that strikes out",
      {
        rows,
        after: '<conditionalFormatting sqref="A2"><cfRule dxfId="0"/></conditionalFormatting>',
      },
      "123456",
      /conditional format/,
    ],
  ])("with %s", async ([, sheets, digits, reason]) => {
    const { text, missing } = await readWhole("a.xlsx", xlsx(sheets));
    expect(text.replace(/\D/g, "")).toBe(digits);
    expect(missing).toMatch(reason);
  });

  test("a threaded comment keeps its letters", async () => {
    const threadedComment = `<ThreadedComments><threadedComment ref="A1"><text>Zoë &amp; 😜</text></threadedComment></ThreadedComments>`;
    expect(await read("a.xlsx", xlsx({ rows, related: { threadedComment } }))).toContain(
      "Zoë & 😜",
    );
  });

  test("one that shows a long string in many cells is refused at once", async () => {
    const after = '<row><c t="s"><v>0</v></c></row>'.repeat(20_000);
    const file = xlsx({
      rows: [["a ".repeat(500_000)]],
      rowAttributes: { 0: `></row>${after}<row` },
    });
    await expect(read("a.xlsx", file)).rejects.toThrow("5 million characters");
  });

  test("one that is cut short is refused", async () => {
    await expect(read("a.xlsx", (await xlsx({ rows })).subarray(0, 900))).rejects.toThrow(
      "it is damaged",
    );
  });
});

describe("CSV and TSV", () => {
  const EXPECTED = '| Item | Limit |\n| --- | --- |\n| The café’s "tea" and cake | €1,50 |';

  test("a file reads the same however it was saved", async () => {
    for (const [form, bytes] of savedForms('Item;Limit\n"The café’s ""tea""\nand cake";€1,50\n')) {
      expect(await read("a.csv", bytes), form).toBe(EXPECTED);
    }
  });

  test.for([
    ["a.csv", 'Item,Limit,,\n\n,,,\n"The café’s ""tea"" and cake","€1,50",,'],
    ["a.csv", 'sep=|\r\nItem|Limit\r\nThe café’s "tea" and cake|€1,50'],
    ["a.csv", 'Item\tLimit\nThe café’s "tea" and cake\t€1,50'],
    ["a.TSV", 'Item\tLimit\nThe café’s "tea" and cake\t€1,50'],
  ])("%s holding %j", async ([name, content]) => {
    expect(await read(name, content)).toBe(EXPECTED);
  });

  test("values stay as they were typed, and each piece of a long table has the header", async () => {
    const rows = Array.from({ length: 200 }, (_, i) => `00${i};1,5;01/02/2026`);
    const chunks = await outline("a.csv", ["Rates, 2026", "Code;Rate;Day", ...rows].join("\n"));
    expect(chunks.at(-1)[1]).toMatch(
      /^\| Code \| Rate \| Day \|\n.*\| 00199 \| 1,5 \| 01\/02\/2026 \|$/s,
    );
  });

  test("a quotation that never ends is refused by its row", async () => {
    await expect(read("a.csv", 'A,B\n1,2\n"3,4\n5,6')).rejects.toThrow("in row 3 is never closed");
  });
});
