import { truncateSync } from "node:fs";
import { join } from "node:path";
import { sharedBrowser } from "@larkspur/testing/browser";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { savedForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, test } from "vitest";
import { chunkPage } from "../src/documents/chunks.ts";
import { chunkInBackground, scanFolder } from "../src/documents/folder.ts";
import { type Content, outline, read, readWhole } from "./reading.ts";
import {
  docx,
  odt,
  type PdfLine,
  PICTURE,
  pdf,
  pptx,
  run,
  shape,
  styled,
  title,
  xlsx,
} from "./sample-files.ts";

const openPage = sharedBrowser();

test("the same content gives the same chunks in every format", {
  tags: "slow",
}, async (context) => {
  const meals = `The café’s staff confirm each traveller’s fixed allowance. ${"The finance office pays it within five working days. ".repeat(8)}Ask them.`;
  const html = `<meta charset="utf-8"><title>Travel | Wiki</title><h1>Travel</h1><h2>Meals</h2>
    <p>${meals}<h2 style="break-before: page">Trains</h2><p>Book early.`;
  const word = await docx(
    styled("Titel", "Travel") +
      styled("H2", "Meals") +
      styled("", meals) +
      styled("H2", "Trains") +
      styled("", "Book early."),
  );
  const expected = await outline("a.md", `# Travel\n## Meals\n${meals}\n## Trains\nBook early.`);
  expect(expected).toHaveLength(2);
  expect(await outline("a.html", html)).toEqual(expected);
  expect(await outline("a.docx", word)).toEqual(expected);

  const { page } = await openPage(context);
  await page.setContent(html);
  const printed = await page.pdf({
    margin: { top: "1in", bottom: "1in" },
    displayHeaderFooter: true,
    headerTemplate: "<p></p>",
    footerTemplate: '<p style="font-size: 9px">Page <span class="pageNumber"></span> of 2</p>',
  });
  expect(await outline("a.pdf", printed)).toEqual(expected.map((chunk, i) => [i + 1, ...chunk]));
});

describe("HTML", () => {
  test.for([
    "<script>run('<p>x')</script><style>p {}</style><!-- x --><noscript>x</noscript>",
    '<script src="a.js"/><svg><title>x</title></svg><img alt="x" src="data:image/png;base64,AA">',
    '<header>x</header><nav>x</nav><div role="navigation">x</div><footer>x</footer>',
    '<p hidden>x</p><p style="color: red; DISPLAY: none">x</p><del>x</del><button>x</button>',
    '<div id="breadcrumb-section">x</div><div class="page-metadata">x</div><div id="footer">x</div>',
    "<!--[if gte mso 9]><xml><o:Author>x</o:Author></xml><![endif]--><o:p>&nbsp;</o:p>",
  ])("%s is left out", async (html) => {
    expect(await read("a.html", `${html}<p>Kept`)).toBe("Kept");
  });

  test.for([
    ["<div>Menu</div><main><header>Lead</header>Body</main>", "Lead\n\nBody"],
    ['<button aria-controls="a">Why?</button><p id="a" hidden>Because', "Why?\n\nBecause"],
    ["<p>re<b>im</b>&shy;burse\n  30<sup>1</sup> <s>40</s><br>now", "reimburse 30^1 ~~40~~\nnow"],
    ["<ol start=3><li><p>A<ul><li>B</ul><li>C</ol>D", "3. A\n   - B\n4. C\n\nD"],
    ["<p><![if !supportLists]><span style='mso-list:Ignore'>o </span><![endif]>Word", "- Word"],
    [
      '<a href="https://www.google.com/url?q=https://example.com/&amp;sa=D">Form</a> <a href="#a">up</a>',
      "[Form](https://example.com/) up",
    ],
    [
      "<table><tr><th colspan=2>City<th>Rate<tr><td rowspan=2>UK<td><p>A|B<td>1<tr><td>C<td>2",
      "| City | City | Rate |\n| --- | --- | --- |\n| UK | A\\|B | 1 |\n| UK | C | 2 |",
    ],
    ["<table><tr><td>Side<td><h2>Layout</h2>Body</table>", "Side\n\n## Layout\n\nBody"],
    ["<p>101<sub>2</sub> CO<sub>2</sub> log<sub>1</sub><sub>0</sub>5", "101_2 CO2 log10 5"],
    ["<style>.a { vertical-align: super }</style>$50<span class=a>1</span>", "$50^1"],
    [
      `<table><tr><td><img alt=No><td><svg><title>Yes</title></svg><td><i aria-label=Some></i>
        <td><input type=checkbox checked><td><span class=sr-only>All</span></table>`,
      "| No | Yes | Some | [x] | All |\n| --- | --- | --- | --- | --- |",
    ],
    ["<table><tr><td><img alt=Logo><tr><td>A box</table>", "A box"],
    ["<p>10<sup>-3</sup> <code>a </code>b", "10^-3 `a` b"],
    ["<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math>", "1/(x^2)"],
    ["<pre>a\n  ```\n# b</pre>", "````\na\n  ```\n# b\n````"],
  ])("%s", async ([html = "", markdown]) => {
    expect(await read("a.html", html)).toBe(markdown);
  });

  test.for([
    ['<title>Leave: "a" guide</title><h2>Sick</h2>', 'Leave: "a" guide > Sick'],
    ["<title>HR : Leave</title><header><h1>Leave</h1></header>", "Leave"],
    ["<title>HR : Leave</title><h2></h2><h3>Menu</h3><h1>Leave</h1>", "HR : Leave > Leave"],
    ['<title>Untitled</title><p class="c1 title">Leave</p>', "Leave"],
    ["<h2>C# *and* &lt;b&gt; _x_ &amp;lt;</h2>", "a > C# *and* <b> _x_ &lt;"],
  ])("%s gives the heading", async ([html, heading]) => {
    expect((await outline("a.html", `${html}<p>Body`)).at(-1)).toEqual([heading, "Body"]);
  });

  test("text that looks like markup stays text", async () => {
    expect(
      await outline("a.html", "<p>```<p># 1<br>---<p>{{name}} &lt;!-- x --><h2>B</h2>C"),
    ).toEqual([
      ["a", "\\```\n\n\\# 1\n\\---\n\n{{name}} <!-- x -->"],
      ["a > B", "C"],
    ]);
  });

  test.for(["utf-8", "iso-8859-1"])("a page that declares %s is read as saved", async (charset) => {
    for (const [form, bytes] of savedForms(`<meta charset="${charset}">\n<p>The café’s\n€5\n`)) {
      expect(await read("a.html", bytes), form).toBe("The café’s €5");
    }
  });

  test.for([
    ["iso-8859-15", "a4", "€"],
    ["windows-1251", "c4e0", "Да"],
    ["Shift_JIS", "93fa", "日"],
    ["iso-2022-jp", "1b2442467c1b2842", "日"],
    ["unknown", "e92e", "é."],
  ])(
    "a declaration of %s settles what is too short to guess",
    async ([charset, hex = "", text]) => {
      const meta = `<meta http-equiv=Content-Type content="text/html; charset=${charset}">`;
      const bytes = Buffer.concat([Buffer.from(meta), Buffer.from(hex, "hex")]);
      expect(await read("a.htm", bytes)).toBe(text);
    },
  );

  test("font tags that are never closed don't count as nesting", async () => {
    expect(await read("a.html", "<font size=2>a".repeat(5000))).toBe("a".repeat(5000));
  });
});

test("a Word document is read as it stands, with its structure", async () => {
  const item = (text: string) =>
    `<w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>${run(text)}</w:p>`;
  const row = (...cells: string[]) =>
    `<w:tr>${cells.map((text) => `<w:tc>${styled("", text)}</w:tc>`).join("")}</w:tr>`;
  const file = await docx(`${styled("Titel", "Leave")}${styled("TOC1", "Days 1")}
    ${styled("H1", "Days")}
    <w:p>${run("You get ")}<w:del><w:r><w:delText>20</w:delText></w:r></w:del>
      <w:ins>${run("25", "<w:b/>")}</w:ins>${run(" draft", "<w:vanish/>")}
      ${run(" days", '<w:vanish w:val="0"/>')}</w:p>
    ${styled("Own", "Asking")}${item("Ask")}${item("Wait")}
    <w:tbl>${row("Years", "Days")}${row("5", "30")}</w:tbl>`);
  expect(await outline("a.docx", file)).toEqual([
    ["Leave > Days", "You get 25 days"],
    ["Leave > Days > Asking", "1. Ask\n2. Wait\n\n| Years | Days |\n| --- | --- |\n| 5 | 30 |"],
  ]);
});

describe("office files", () => {
  const p = (content: string) => `<w:p>${content}</w:p>`;
  const m = (name: string, content: string) => `<m:${name}>${content}</m:${name}>`;
  const term = (name: string, text: string) => m(name, m("r", m("t", text)));
  const math = (content: string) =>
    `<m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math">${content}</m:oMath>`;
  const item = (text: string) =>
    p(`<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>${run(text)}`);

  test.for([
    [p(run("Pay is") + math(m("f", term("num", "a+b") + term("den", "12")))), "Pay is (a+b)/12"],
    [p(math(m("sSup", term("e", "x") + term("sup", "2")))), "x^2"],
    [p(math(term("e", "a=b")) + math(term("e", "c=d")) + run(".")), "a=b c=d."],
    [p(run("101") + run("2", '<w:vertAlign w:val="subscript"/>')), "101_2"],
    [p(`${run("Due ")}<w:fldSimple w:instr="DATE">${run("1 May")}</w:fldSimple>`), "Due 1 May"],
    [
      p(
        `${run("Body")}<w:r><w:pict><w:txbxContent>${p(run("Box"))}</w:txbxContent></w:pict></w:r>`,
      ),
      "Body\n\nBox",
    ],
    [item("Ask") + p(run("Remark")) + item("Wait"), "1. Ask\n\nRemark\n\n2. Wait"],
    [p(run("$50") + run("1", '<w:vertAlign w:val="superscript"/>')), "$50^1"],
    [
      p(run("$50") + run("1", '<w:position w:val="6"/>') + run("2", '<w:position w:val="6"/>')),
      "$50^12",
    ],
    [p(`<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>${run("30 days")}`), "≤30 days"],
    [p(`${run("10")}<w:r><w:noBreakHyphen/></w:r>${run("12 &amp; é")}`), "10-12 & é"],
    [
      p(
        `<w:r><w:ruby><w:rt>${run("かん")}</w:rt><w:rubyBase>${run("漢")}</w:rubyBase></w:ruby></w:r>`,
      ),
      "漢",
    ],
    [`${p(run("Body"))}<w:unknown>${p(run("Odd"))}</w:unknown>`, "Body\n\n## Other text\n\nOdd"],
  ])("Word's %#: %s", async ([body = "", markdown]) => {
    expect(await read("a.docx", await docx(body))).toBe(markdown);
  });

  test("a footer is kept, but not its page number", async () => {
    const footer = `<w:ftr xmlns:w="w">${p(run("Valid until June"))}${p(run("Page 1 of 9"))}</w:ftr>`;
    const file = await docx(p(run("Body")), { "word/footer1.xml": footer });
    expect(await read("a.docx", file)).toBe("Body\n\n## Other text\n\nValid until June");
  });

  test.for(["Hotline 555-0142", "Effective 2026-03-01", "Version 3", "7.2.14"])(
    "the footer %s is no page number",
    async (text) => {
      const footer = `<w:ftr xmlns:w="w">${p(run(text))}</w:ftr>`;
      const file = await docx(p(run("Body")), { "word/footer1.xml": footer });
      expect(await read("a.docx", file)).toContain(text);
    },
  );

  test("a paragraph that the converter drops is kept, though its words are all elsewhere", async () => {
    const footer = `<w:ftr xmlns:w="w">${p(run("Meals are not paid"))}</w:ftr>`;
    const file = await docx(p(run("Meals are paid but not drinks")), {
      "word/footer1.xml": footer,
    });
    expect(await read("a.docx", file)).toContain("Meals are not paid");
  });

  test("slides and OpenDocument text keep their headings and raised digits", async () => {
    const slide = await pptx([
      title("Meals") +
        shape('<a:r><a:t>$50</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>1</a:t></a:r>'),
    ]);
    expect(await outline("a.pptx", slide)).toEqual([["a > Meals", "$50^1"]]);
    const text = await odt(
      '<text:h text:outline-level="2">Meals</text:h><text:p>$50<text:span text:style-name="Up">1</text:span></text:p>',
    );
    expect(await outline("a.odt", text)).toEqual([["a > Meals", "$50^1"]]);
  });
});

test.for<[string, RegExp, () => Content | Promise<Content>]>([
  ["a.docx", /^$/, () => docx(styled("", "Apples"))],
  [
    "a.docx",
    /^it was read in part: .*web page/,
    () => docx(`${styled("", "Apples")}<w:altChunk/>`),
  ],
  [
    "a.docx",
    /^it was read in part: an equation/,
    () => docx(`${styled("", "Apples")}<w:p><m:oMath xmlns:m="m"><m:bar/></m:oMath></w:p>`),
  ],
  ["a.pdf", /^$/, () => pdf([[["Apples", 200]], []])],
  ["a.pdf", /^it was read in part: page 3 /, () => pdf([[["Apples", 200]], [], [[PICTURE, 0]]])],
])("what %s leaves out is reported as %s", async ([name, reason, content]) => {
  const { text, missing } = await readWhole(name, content());
  expect(text).toContain("Apples");
  expect(missing).toMatch(reason);
});

test.for(["\u0301\u0323", "\r", "\n"])("a page with 1 MB of %j is read whole", async (unit) => {
  const text = await read(
    "a.md",
    `# A\nFirst${unit.repeat(2 ** 20 / Buffer.byteLength(unit))}\n# B\nLast`,
  );
  const { chunks } = await chunkInBackground("a.md", text);
  expect(chunks[0]?.text).toMatch(/^Firs/);
  expect(chunks.at(-1)).toMatchObject({ heading: "A > B", text: "Last" });
});

test("other work goes on while a long page is chunked", { tags: "slow" }, async () => {
  const text = "# Rule\nText\n".repeat(20_000);
  await chunkInBackground("warm.md", text);
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  const page = await chunkInBackground("a.md", text).finally(() => clearInterval(timer));
  expect(turns).toBeGreaterThan(0);
  expect(page).toEqual(chunkPage("a.md", text));
});

describe("PDF", () => {
  const lines = (...texts: string[]) => texts.map((text, i): PdfLine => [text, 200 + 12 * i]);

  test("a chunk has its page, and a heading carries on to the next", async () => {
    const file = pdf(
      [[["Meals", 150, 16], ...lines("Keep receipts.")], [], lines("[Page 9]", "Claim soon.")],
      { title: "Travel" },
    );
    expect(await outline("a.pdf", file)).toEqual([
      [1, "Travel > Meals", "Keep receipts."],
      [3, "Travel > Meals", "\\[Page 9]\nClaim soon."],
    ]);
    expect(await read("a.pdf", file)).toContain("Keep receipts.\n\n[Page 2]\n\n[Page 3]\n\n");
  });

  test("lines are joined where they wrapped, and words where they were broken", async () => {
    const file = pdf([
      lines(
        "The \x01nance team pays each reim-",
        "bursement on time, and any part-",
        "time worker has a part in making",
        "the reimbursement.",
        "Write to:",
        "1 High Street",
      ),
    ]);
    expect(await read("a.pdf", file)).toBe(
      "[Page 1]\n\nThe finance team pays each reimbursement on time, and any part-time worker has a part in making the reimbursement.\nWrite to:\n1 High Street",
    );
  });

  test("a running header is kept once and page numbers go, but like headings stay", async () => {
    const pages = [1, 2, 3].map((n): PdfLine[] => [
      ["Valid from 2026", 30],
      [`Step ${n}`, 90, 16],
      ...lines("Sign the form and hand it in."),
      [`Page ${n + 4} of 7`, 770],
    ]);
    expect(await outline("a.pdf", pdf(pages, { title: "Microsoft Word - a.docx" }))).toEqual([
      [1, "Step 1", "Valid from 2026"],
      [1, "Step 1", "Sign the form and hand it in."],
      [2, "Step 1 > Step 2", "Sign the form and hand it in."],
      [3, "Step 1 > Step 3", "Sign the form and hand it in."],
    ]);
  });

  test.for<[string, PdfLine[]]>([
    [
      "2011",
      [
        ["2011", 200],
        ["2011", 200.3],
        ["2011", 200, 10, 72.3],
      ],
    ],
    [
      "# Pay\n\nIt is monthly.",
      [
        ["Pay", 200, 28],
        ["It is monthly.", 218],
      ],
    ],
    [
      "Oslo | 70 | 45",
      [
        ["Oslo", 200],
        ["70", 200, 10, 400],
        ["45", 200, 10, 200],
      ],
    ],
  ])("runs that overlap, or are drawn out of order, read as %j", async ([text, runs]) => {
    expect(await read("a.pdf", pdf([[...runs, ["End.", 300]]]))).toBe(
      `[Page 1]\n\n${text}\n\nEnd.`,
    );
  });

  test("a lowered digit is kept apart from the one before", async () => {
    const file = pdf([
      [
        ["Mask 101", 200],
        ["2", 202, 7, 120],
      ],
    ]);
    expect(await read("a.pdf", file)).toBe("[Page 1]\n\nMask 101_2");
  });

  test("right-to-left text is reported, since its order is a guess", async () => {
    const font =
      "/Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [1 /uni05D0 /uni05D1] >>";
    const { missing } = await readWhole(
      "a.pdf",
      pdf([lines("One"), lines("\x01\x02 2026/03/17")], { font }),
    );
    expect(missing).toContain("page 2 is the first with right-to-left text");
  });

  test("a table keeps its rows and columns", async () => {
    const file = pdf([[...lines("Lisbon", "Oslo"), ["45", 212, 10, 200]]]);
    expect(await read("a.pdf", file)).toBe("[Page 1]\n\nLisbon\nOslo | 45");
  });

  test("a blank cell leaves the others under their headings, on the next page too", async () => {
    const row = (top: number, ...cells: string[]) =>
      cells.map((text, i): PdfLine => [text, top, 10, 72 + 120 * i]);
    const file = pdf([
      [...row(200, "Grade", "Meals", "Hotel"), ...row(215, "Intern", "", "70")],
      [...row(200, "Chief", "60", "90"), ...row(215, "", "5", "10")],
    ]);
    const header = "| Grade | Meals | Hotel |\n| --- | --- | --- |";
    expect(await outline("a.pdf", file)).toEqual([
      [1, "a", `${header}\n| Intern |  | 70 |`],
      [2, "a", `${header}\n| Chief | 60 | 90 |\n|  | 5 | 10 |`],
    ]);
  });

  test.for(["top", "middle"])(
    "a printed table with cells at the %s reads as its HTML does",
    { tags: "slow" },
    async (align, context) => {
      const html = `<style>td, th { padding: 6px 20px; vertical-align: ${align} } th { text-align: left }
      td + td { text-align: right } table { width: 100% }</style>
      <table><tr><th>Grade<th>Meals<th>Hotel<th>Remark<tr><td>Intern<td><td>70<td>Only in<br>the summer
      <tr><td>Head of<br>a team<td>45<td><td>None<tr><td>Chief<td>60<td>90<td></table>`;
      const { page } = await openPage(context);
      await page.setContent(html);
      expect(await read("a.pdf", await page.pdf())).toBe(
        `[Page 1]\n\n${await read("a.html", html)}`,
      );
    },
  );

  test("what was filled into a form is beside its label, or has the field's name", async () => {
    const annotations = [
      "/Subtype /Widget /FT /Tx /T (f1) /V (Ada Byron) /Rect [150 596 300 610]",
      "/Subtype /Widget /FT /Btn /T (f2) /V /Yes /AP << /N << /Yes 6 0 R >> >> /Rect [60 586 69 595]",
      "/Subtype /Widget /FT /Tx /T (Limit) /V (250) /Rect [72 400 300 420]",
      "/Subtype /Widget /FT /Tx /T (Unfilled) /Rect [72 300 300 320]",
    ];
    expect(await read("a.pdf", pdf([lines("Name:", "Approved")], { annotations }))).toBe(
      "[Page 1]\n\nName: Ada Byron\n[x] Approved\n\nLimit: 250",
    );
  });

  const cjkFont = (encoding: string) => `/Subtype /Type0 /BaseFont /M /Encoding /${encoding}
    /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /M
      /FontDescriptor << /FontName /M /Flags 4 >>
      /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> >>]`;
  const locked = `/ID [(a) (a)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4
    /O (${"o".repeat(32)}) /U (${"u".repeat(32)}) >>`;

  test.for<[string, Buffer]>([
    ["run text recognition", pdf([[], []])],
    ["it has no text", pdf([[["Scanned by Office", 780]], [["Scanned by Office", 780]]])],
    ["it has a password", pdf([lines("Text")], { trailer: locked })],
    ["East Asian fonts", pdf([lines("Text")], { font: cjkFont("UniJIS-UCS2-H") })],
    ["cut short", pdf([lines("One"), lines("Two")]).subarray(0, -200)],
    ["limit of 5000 pages", pdf(Array.from({ length: 5001 }, () => []))],
  ])("one is refused with %j", async ([reason, file]) => {
    await expect(read("a.pdf", file)).rejects.toThrow(reason);
  });
});

test.for<[string, string, () => Content | Promise<Content>]>([
  ["a.pdf", "it is empty", () => ""],
  ["a.pdf", "really a web page", () => "<!DOCTYPE html><p>Sign in"],
  ["a.txt", "really a PDF", () => pdf([])],
  ["a.html", "rename it to end in .docx", () => docx("")],
  ["a.html", "it has no text", () => "<title>App</title><script>start()</script>"],
  ["a.html", "nest over 512 deep", () => "<div>".repeat(100_000)],
  ["a.html", "5 million characters", () => `<p>${"a".repeat(5_000_001)}`],
  ["a.docx", "password or is in Word's old format", () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
  ["a.docx", "it is damaged", async () => (await docx(styled("", "Text"))).subarray(0, 300)],
  ["a.docx", "it has no text", () => docx("<w:p/>")],
])("%s is refused with %j", async ([name, reason, content]) => {
  await expect(read(name, await content())).rejects.toThrow(reason);
});

test.for<[string, string, number]>([
  ["over 100 MB of XML", " ", 101 * 2 ** 20],
  ["3 million XML tags", "<w:p/>", 3_000_000],
])("a.docx is refused with %j", { tags: "slow" }, async ([reason, xml, times]) => {
  await expect(read("a.docx", await docx(xml.repeat(times)))).rejects.toThrow(reason);
});

test("lock files and the parts of a saved web page are passed over, and each format has its limit", () => {
  const names = ["~$a.docx", "b.html", "b_files/frame.html", "c_files/d.pdf", "e.pdf", "f.doc"];
  const dir = scratchFolder(Object.fromEntries(names.map((name) => [name, ""])));
  truncateSync(join(dir, "c_files/d.pdf"), 6 * 2 ** 20);
  truncateSync(join(dir, "e.pdf"), 201 * 2 ** 20);
  expect(scanFolder(dir).files.map(({ path, problem }) => [path, problem])).toEqual([
    ["b.html", undefined],
    ["c_files/d.pdf", undefined],
    ["e.pdf", "it is over the limit of 200 MB; split it"],
    [
      "f.doc",
      "its format is not read; save it as .md, .txt, .html, .pdf, .docx, .pptx, .xlsx, .odt or .csv",
    ],
  ]);
});

test("the bundle reads every format, and names what it can't", async () => {
  const dir = scratchFolder({
    "a.html": "<p>Apples are red.",
    "b.docx": await docx(styled("", "Apples are green.")),
    "c.pdf": pdf([[["Apples are yellow.", 200]]]),
    "e.xlsx": await xlsx({ rows: [["Apples are pink.", 1]] }),
    "g.csv": "Apples are gold.;1",
    "f.md": `Apples are brown.\n\n${"# Pears\nText\n".repeat(5000)}`,
    "d.pdf": "%PDF-1.4\nnothing\n%%EOF",
  });
  const bundle = new URL("../../../servers/handbook/dist/main.js", import.meta.url);
  const { client } = await connectTo(bundle, { args: ["--dir", dir] });
  const call = { name: "search_handbook", arguments: { query: "apples", limit: 6 } };
  const found = textOf(await client.callTool(call));
  for (const text of [
    "red.",
    "green.",
    "yellow.",
    "pink.",
    "gold.",
    "brown.",
    "d.pdf: it is damaged",
  ]) {
    expect(found).toContain(text);
  }
});
