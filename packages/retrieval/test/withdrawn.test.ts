// Text that its author struck out, deleted or hid must never read as current, in any format.
import { sharedBrowser } from "@larkspur/testing/browser";
import { describe, expect, test } from "vitest";
import { outline, read, readWhole } from "./reading.ts";
import {
  docx,
  NAMESPACE,
  odt,
  pdf,
  pptx,
  relations,
  run,
  STROKE,
  shape,
  styled,
  title,
} from "./sample-files.ts";

const openPage = sharedBrowser();

describe("HTML", () => {
  test.for([
    ['<span style="color: red; text-decoration: underline line-through">90</span>120', "~~90~~120"],
    [
      "<style><!-- p .c1, b { TEXT-DECORATION-LINE: line-through } --></style><p><i class=c1>90</i>120",
      "~~90~~120",
    ],
    ["<span class=line-through>9</span><strike><s>0</s></strike>120", "~~90~~120"],
    [
      "<style>.a { text-decoration: line-through } a { text-decoration: none }</style><a class=a>90</a>",
      "~~90~~",
    ],
    [
      '<style>.a { text-decoration: line-through }</style><p class=a style="text-decoration: none">90',
      "90",
    ],
    ["<style>a:hover { text-decoration: line-through }</style><a>90</a>", "90"],
    [
      "<style>a:hover { text-decoration: none } @media print { * { text-decoration: none !important } }</style><a class=strike>90</a>",
      "~~90~~",
    ],
    [
      "<s><h2>Old</h2><p>A <b>rule</b></p><ul>\n<li>B</li>\n</ul></s>",
      "## ~~Old~~\n\n~~A rule~~\n\n- ~~B~~",
    ],
    [
      '<table><tr style="text-decoration: line-through"><td>A<td>1</table>',
      "| ~~A~~ | ~~1~~ |\n| --- | --- |",
    ],
    ["<code><s>90</s>120</code><pre>a <s>b</s></pre>", "`~~90~~120`\n\n```\na ~~b~~\n```"],
  ])("%s", async ([html, markdown]) => {
    expect(await read("a.html", html)).toBe(markdown);
  });

  test.for([
    [".a { display: none } p { display: block }", false],
    ["@media screen { #b { visibility: hidden } }", false],
    [".a { display: none !important } #b { display: block }", false],
    ["p::foo, { } .a:nonsense { display: block } .a { color: ; display: none", false],
    [".a { display: none } p.a { display: block }", true],
    [".a { display: none } @media (min-width: 40em) { .a { display: block } }", true],
    [".a { display: none } body:hover .a { display: block }", true],
    ["@media print { .a { display: none } } .a::after, .other { display: none }", true],
    ["body { display: none }", true],
    [".a { display: none } @media print { .a { display: block } }", true],
    [".a { display: none } .a:target { display: block }", true],
    [".a { display: none } body.is-open .a { display: block }", true],
    [".a { display: none } .a.active { display: block }", true],
    [".a { display: none; &:hover { display: block } }", true],
    [".a { display: none } #b { @media (width > 40em) { display: block } }", true],
    ["html, body { color: red; .a { display: none } }", false],
    [".other { .a { display: none } }", true],
    [".a:not(.show) { display: none }", true],
    [".a { display: none } .show, p.active, #top .active { display: block !important }", false],
  ])("with the stylesheet %s, a paragraph is shown: %s", async ([css, isShown]) => {
    const html = `<style>${css}</style><body id=top><p>Kept<p class=a id=b>Other`;
    expect(await readWhole("a.html", html)).toMatchObject(
      isShown
        ? { text: "Kept\n\nOther", missing: "" }
        : { text: "Kept", missing: expect.stringContaining("hidden text is left out") },
    );
  });

  test("the answers and tabs that a script opens are read, but not one that is hidden besides", async () => {
    const html = `<style>.faq-answer, .tabs > div.tab-pane, .faq-answer.old { display: none }</style>
      <button class=accordion>Why?</button><p class=faq-answer>Because<p class="faq-answer old">Once
      <div class=tabs><div class=tab-pane>Tab</div></div>`;
    expect(await read("a.html", html)).toBe("Why?\n\nBecause\n\nTab");
  });

  test.for([
    ['<main>Kept<div><p style="display: none">Answer</div></main>', true],
    ["<main>Kept</main><p hidden>Cookies", false],
    [
      "Kept<nav><p hidden>Menu</nav><footer><p hidden>Legal</footer><p hidden><script>a</script>",
      false,
    ],
  ])("hidden text in %s is reported: %s", async ([html, isReported]) => {
    const { text, missing } = await readWhole("a.html", html);
    expect([text, missing !== ""]).toEqual(["Kept", isReported]);
  });

  test("a framework's class hides text, unless another shows it on a wide screen", async () => {
    const html =
      '<p class=d-none>A<p class=hidden>B<p class="d-none d-md-block">C<p class="hidden lg:block">D';
    expect(await read("a.html", html)).toBe("C\n\nD");
  });

  test("a merged cell that is cut short in its repeats is still struck out", async () => {
    const html = `<table><tr><td colspan=2><s>${"old ".repeat(99)}</s></table>`;
    expect(await read("a.html", html)).toMatch(/^\| ~~[old ]+~~ \| ~~[old ]+~~ \|/);
  });
});

describe("chunks", () => {
  test.for([
    ["a.md", "## Limit ~~90~~120\nBody"],
    ["a.md", "## Limit <del>90</del>120\nBody"],
    ["a.html", "<h2>Limit <s>90</s>120</h2>Body"],
  ])("a heading in %s keeps its marks", async ([name, content]) => {
    expect(await outline(name, content)).toEqual([["a > Limit ~~90~~120", "Body"]]);
  });

  test("each piece of a long passage that is struck out has the marks", async () => {
    const sentences = Array.from({ length: 300 }, (_, i) => `Rule ${i} is gone.`).join(" ");
    const chunks = await outline("a.md", `~~${sentences}~~ Now none.`);
    expect(chunks.length).toBeGreaterThan(2);
    const current = chunks.map(([, text]) => text.replace(/~~.*?~~/g, "")).join("");
    expect(current.replace(/[. ]/g, "")).toBe("Nownone");
  });
});

describe("Word", () => {
  const p = (content: string, format = "") => `<w:p><w:pPr>${format}</w:pPr>${content}</w:p>`;
  const item = (content: string, mark = "") =>
    p(content, `<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr><w:rPr>${mark}</w:rPr>`);
  const cell = (text: string, format = "") =>
    `<w:tc><w:tcPr>${format}</w:tcPr>${p(run(text))}</w:tc>`;
  const row = (cells: string, format = "") => `<w:tr><w:trPr>${format}</w:trPr>${cells}</w:tr>`;
  const table = (rows: string) => `<w:tbl>${row(cell("A") + cell("B"))}${rows}</w:tbl>`;
  const HEADER = "| A | B |\n| --- | --- |";
  const between = (middle: string) => item(run("One")) + middle + item(run("Two"));

  test.for([
    [
      "a double strike",
      p(run("9", "<w:dstrike/>") + run("0", "<w:strike/>") + run("120")),
      "~~90~~120",
    ],
    [
      "a strike in code",
      p(run("90", "<w:strike/>") + run("120"), '<w:pStyle w:val="Code"/>'),
      "```\n~~90~~120\n```",
    ],
    ["a heading that its style strikes out", styled("Repealed", "Old"), "## ~~Old~~"],
    ["a style that is based on a hidden one", styled("Draft", "Old") + p(run("New")), "New"],
    ["a deleted item", between(item(`<w:del>${run("Old")}</w:del>`, "<w:del/>")), "1. One\n2. Two"],
    [
      "a moved item",
      between(item(`<w:moveFrom>${run("Old")}</w:moveFrom>`, "<w:moveFrom/>")),
      "1. One\n2. Two",
    ],
    ["a hidden item", between(item(run("Old", "<w:vanish/>"), "<w:vanish/>")), "1. One\n2. Two"],
    ["a deleted paragraph mark", between(item(run("Now "), "<w:del/>")), "1. One\n2. Now Two"],
    [
      "a deleted mark before a table",
      p(run("Lead"), "<w:rPr><w:del/></w:rPr>") + table(""),
      `Lead\n\n${HEADER}`,
    ],
    ["a deleted row", table(row(cell("1") + cell("2"), "<w:del/>")), HEADER],
    ["a hidden row", table(row(cell("1") + cell("2"), "<w:hidden/>")), HEADER],
    [
      "a deleted cell",
      table(row(cell("1") + cell("Old", "<w:cellDel/>") + cell("2"))),
      `${HEADER}\n| 1 | 2 |`,
    ],
    [
      "a deleted row that begins a merged cell",
      table(
        row(cell("Old", '<w:vMerge w:val="restart"/>') + cell("1"), "<w:del/>") +
          row(cell("", "<w:vMerge/>") + cell("2")),
      ),
      `${HEADER}\n|  | 2 |`,
    ],
    [
      "a cell across two columns",
      table(row(cell("Both", '<w:gridSpan w:val="2"/>'))),
      `${HEADER}\n| Both | Both |`,
    ],
    [
      "a hidden text box",
      p(
        `${run("New")}<w:r><w:drawing><anchor><docPr hidden="1"/><w:txbxContent>${p(run("Old"))}</w:txbxContent></anchor></w:drawing></w:r>`,
      ),
      "New",
    ],
  ])("%s", async ([, body, markdown]) => {
    expect(await read("a.docx", docx(body))).toBe(markdown);
  });

  test("notes and headers are read only where they are shown", async () => {
    const cite = (id: number, format = "") =>
      `<w:r><w:rPr>${format}</w:rPr><w:footnoteReference w:id="${id}"/></w:r>`;
    const note = (id: number, text: string) =>
      `<w:footnote w:id="${id}">${p(run(text))}</w:footnote>`;
    const margins =
      '<w:headerReference w:type="default" w:id="r1"/><w:headerReference w:type="first" w:id="r2"/>';
    const file = docx(
      `${p(run("Body") + cite(2, "<w:vanish/>") + cite(3))}<w:sectPr>${margins}</w:sectPr>`,
      {
        "word/footnotes.xml": `<w:footnotes ${NAMESPACE}>${note(2, "Old note")}${note(3, "New note")}</w:footnotes>`,
        "word/header1.xml": `<w:hdr ${NAMESPACE}>${p(run("Until ") + run("May", "<w:strike/>") + run("June"))}</w:hdr>`,
        "word/header2.xml": `<w:hdr ${NAMESPACE}>${p(run("Old header"))}</w:hdr>`,
        "word/_rels/document.xml.rels": relations(
          ["header", "header1.xml"],
          ["header", "header2.xml"],
        ),
      },
    );
    expect(await read("a.docx", file)).toBe(
      "Body[1]\n\n1. New note\n\n## Other text\n\nUntil ~~May~~June",
    );
  });
});

describe("OpenDocument", () => {
  const changes = `<text:tracked-changes><text:changed-region text:id="gone"><text:deletion/></text:changed-region>
    <text:changed-region text:id="new"><text:insertion/></text:changed-region></text:tracked-changes>`;
  const change = (id: string, content: string) =>
    `<text:change-start text:change-id="${id}"/>${content}<text:change-end text:change-id="${id}"/>`;
  const p = (content: string) => `<text:p>${content}</text:p>`;
  const span = (style: string, text: string) =>
    `<text:span text:style-name="${style}">${text}</text:span>`;
  const NEXT_ITEM = "</text:p></text:list-item><text:list-item><text:p>";

  test.for([
    [p(`${change("gone", span("Up", "30"))}${change("new", "60")} days`), "60 days"],
    [p(`Give ${change("gone", `30</text:p>${p("Old")}<text:p>or `)}60`), "Give 60"],
    [
      `<text:list><text:list-item>${p(`${change("gone", `Old${NEXT_ITEM}`)}New`)}</text:list-item></text:list>`,
      "- New",
    ],
    [
      p(`New${span("Own", " old")}<text:hidden-text text:is-hidden="true">old</text:hidden-text>`),
      "New",
    ],
    [`<text:section text:display="none">${p("Old")}</text:section>${p("New")}`, "New"],
    [p('Old<text:hidden-paragraph text:is-hidden="true"/>') + p("New"), "New"],
    [
      `<text:h text:outline-level="2" text:style-name="Struck">Old ${span("Up", "rule")}</text:h>`,
      "## ~~Old rule~~",
    ],
    [p(`101${span("Down", "2")}`), "101_2"],
  ])("%s", async ([body, markdown]) => {
    expect(await read("a.odt", odt(changes + body))).toBe(markdown);
  });
});

describe("slides", () => {
  const kept = title("Leave") + shape("New");

  test.for([
    [
      "a hidden slide and its notes",
      [kept, { shapes: shape("Old"), notes: "Older", hidden: true }],
    ],
    ["a hidden shape", [kept + shape("Old", { hidden: true })]],
    ["a shape beside the slide", [kept + shape("Old", { at: [9500, 0] })]],
  ])("%s: left out and reported", async ([, slides]) => {
    expect(await readWhole("a.pptx", pptx(slides))).toMatchObject({
      text: "## Leave\n\nNew",
      missing: expect.stringContaining("hidden slides or shapes"),
    });
  });

  test("a deleted slide whose part is still there is left out", async () => {
    const file = pptx([kept, { shapes: shape("Old"), notes: "Older", deleted: true }]);
    expect(await readWhole("a.pptx", file)).toMatchObject({ text: "## Leave\n\nNew", missing: "" });
  });

  test("what is struck out is marked, in a title and a footer too", async () => {
    const runs = (word: string) =>
      `<a:r><a:rPr strike="dblStrike"/><a:t>90</a:t></a:r><a:r><a:t>${word}</a:t></a:r>`;
    const file = pptx([
      title(runs("1")) + shape(runs("2")) + shape(runs("3"), { placeholder: 'type="ftr"' }),
    ]);
    expect(await read("a.pptx", file)).toBe("## ~~90~~1\n\n~~90~~2\n\n## Other text\n\n~~90~~3");
  });
});

describe("PDF", () => {
  // Each letter is 6 points wide, so 90 is from 108 to 120.
  const TEXT = ["Up to 90120", 200];

  test.for([
    ["a line through it", [[STROKE, 197, 12, 108]], [], "Up to ~~90~~120"],
    [
      "a reviewer's line",
      [],
      ["/Subtype /StrikeOut /Rect [108 598 120 608] /QuadPoints [108 608 120 608 108 598 120 598]"],
      "Up to ~~90~~120",
    ],
    ["a line under it", [[STROKE, 201, 12, 108]], [], "Up to 90120"],
    [
      "a line from a scaled pen",
      [["q .1 0 0 .1 0 0 cm 8 w 1080 6030 m 1200 6030 l S Q"]],
      [],
      "Up to ~~90~~120",
    ],
    ["a highlighter's stroke", [["q 1 1 0 RG 11 w 72 603 m 138 603 l S Q"]], [], "Up to 90120"],
    [
      "a box behind it that covers a line",
      [["66 603 m 144 603 l S 1 g 70 597 70 12 re f"]],
      [],
      "Up to 90120",
    ],
    [
      "a highlight that a line is drawn over",
      [["1 g 70 597 70 12 re f 108 603 m 120 603 l S"]],
      [],
      "Up to ~~90~~120",
    ],
    ["a chart's grid behind it", [[STROKE, 197, 400, 50]], [], "Up to 90120"],
  ])("text with %s", async ([, strokes, annotations, text]) => {
    expect(await read("a.pdf", pdf([[TEXT, ...strokes]], { annotations }))).toBe(
      `[Page 1]\n\n${text}`,
    );
  });

  test("a page that is drawn on its side keeps its strikes", async () => {
    const file = pdf([[["0 1 -1 0 700 0 cm"], TEXT, [STROKE, 197, 12, 108]]], { rotate: 90 });
    expect(await read("a.pdf", file)).toBe("[Page 1]\n\nUp to ~~90~~120");
  });

  test("a printed page has the strikes of its HTML", { tags: "slow" }, async (context) => {
    const html = `<p>Little will fit, so hotels in Wimbledon are paid up to <s>90</s>120 a night.
      <p>It <u>is</u> <s>not <b>always</b></s> paid.`;
    const { page } = await openPage(context);
    await page.setContent(html);
    expect((await read("a.pdf", page.pdf())).split(/\n+/).slice(1)).toEqual(
      (await read("a.html", html)).split(/\n+/),
    );
  });
});
