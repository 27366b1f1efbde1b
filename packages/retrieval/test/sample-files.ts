// Builds small PDF and office files, so that a test can show what is in them.
import JSZip from "jszip";

/** Text, its distance from the top of the page, its size and its distance from the left. With no place, it is PDF's own operators. */
export type PdfLine = [text: string, top?: number, size?: number, left?: number];

interface PdfOptions {
  title?: string;
  font?: string;
  trailer?: string;
  rotate?: number;
  /** The entries of each annotation on the first page. */
  annotations?: string[];
}

/** As a line's text, this draws a picture. */
export const PICTURE = "(picture)";
/** As a line's text, this draws a level stroke, whose length is given in place of the size. */
export const STROKE = "(stroke)";

// Byte 1 draws the ligature "fi".
const COURIER = "/Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [1 /fi] >>";

export function pdf(
  pages: PdfLine[][],
  { title = "", font = COURIER, trailer = "", rotate = 0, annotations = [] }: PdfOptions = {},
): Buffer {
  const kids = pages.map((_, i) => `${5 + 2 * i} 0 R`).join(" ");
  const notes = annotations.map((_, i) => `${5 + 2 * pages.length + i} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} /MediaBox [0 0 600 800] /Rotate ${rotate}
      /Resources << /Font << /F 3 0 R >> >> >>`,
    `<< /Type /Font ${font} >>`,
    `<< /Title (${title}) >>`,
    ...pages.flatMap((lines, i) => {
      const drawing = lines.map(draw).join("\n");
      return [
        `<< /Type /Page /Parent 2 0 R /Contents ${6 + 2 * i} 0 R /Annots [${i ? "" : notes}] >>`,
        `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
      ];
    }),
    ...annotations.map((entries) => `<< /Type /Annot ${entries} >>`),
  ];

  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R /Info 4 0 R ${trailer} >>`;
  return Buffer.from(`${file}${table}${end}\nstartxref\n${file.length}\n%%EOF\n`, "latin1");
}

function draw([text, top, size = 10, left = 72]: PdfLine): string {
  if (text === PICTURE) return "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q";
  if (top === undefined) return text;
  if (text === STROKE) return `${left} ${800 - top} ${size} 0.5 re f`;
  return `BT /F ${size} Tf ${left} ${800 - top} Td (${text}) Tj ET`;
}

export const NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

const style = (id: string, name: string, more = ""): string =>
  `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/>${more}</w:style>`;

const STYLES = [
  style("Titel", "Title"),
  style("H1", "heading 1"),
  style("H2", "heading 2", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>'),
  style("Own", "Larkspur's clause", '<w:basedOn w:val="H2"/>'),
  style("TOC1", "toc 1"),
  style("Code", "Source Code"),
  style("Hidden", "Hidden", "<w:rPr><w:vanish/></w:rPr>"),
  style("Draft", "Draft", '<w:basedOn w:val="Hidden"/>'),
  style("Repealed", "Repealed", '<w:basedOn w:val="H2"/><w:rPr><w:strike/></w:rPr>'),
];

export function docx(body: string, more: Record<string, string> = {}): Promise<Buffer> {
  const list = '<w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl>';
  return archive(more)
    .file("word/document.xml", `<w:document ${NAMESPACE}><w:body>${body}</w:body></w:document>`)
    .file("word/styles.xml", `<w:styles ${NAMESPACE}>${STYLES.join("")}</w:styles>`)
    .file(
      "word/numbering.xml",
      `<w:numbering ${NAMESPACE}><w:abstractNum w:abstractNumId="0">${list}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
    )
    .generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}

function archive(parts: Record<string, string>): JSZip {
  const zip = new JSZip();
  for (const [name, xml] of Object.entries(parts)) zip.file(name, `<?xml version="1.0"?>${xml}`);
  return zip;
}

const OOXML = "http://schemas.openxmlformats.org";
const R = `${OOXML}/officeDocument/2006/relationships`;
const R_2017 = "http://schemas.microsoft.com/office/2017/10/relationships";

/** Each relation's id is `r` and its place, from 1. */
export const relations = (...list: [type: string, target: string][]): string =>
  `<Relationships xmlns="${OOXML}/package/2006/relationships">${list
    .map(
      ([type, to], i) =>
        `<Relationship Id="r${i + 1}" Type="${type === "threadedComment" ? R_2017 : R}/${type}" Target="${to}"/>`,
    )
    .join("")}</Relationships>`;

/** A slide's shape, from the runs of its paragraphs. Its place is in thousands of the file's units. */
export function shape(
  paragraphs: string | string[],
  { placeholder = "", at = [] as number[], hidden = false } = {},
): string {
  const [x, y, cx = 3000, cy = 500] = at;
  const frame = `<a:xfrm><a:off x="${x}000" y="${y}000"/><a:ext cx="${cx}000" cy="${cy}000"/></a:xfrm>`;
  const text = [paragraphs]
    .flat()
    .map((p) => `<a:p>${p.startsWith("<") ? p : `<a:r><a:t>${p}</a:t></a:r>`}</a:p>`);
  return `<p:sp><p:nvSpPr><p:cNvPr hidden="${+hidden}"/><p:nvPr>${placeholder && `<p:ph ${placeholder}/>`}</p:nvPr></p:nvSpPr>
    <p:spPr>${at.length ? frame : ""}</p:spPr><p:txBody>${text.join("")}</p:txBody></p:sp>`;
}

export const title = (text: string): string => shape(text, { placeholder: 'type="title"' });

interface Slide {
  shapes: string;
  notes?: string;
  hidden?: boolean;
  /** Whether it is missing from the presentation's list. */
  deleted?: boolean;
}

/** `layout` is the shapes of the one layout that all slides have. */
export function pptx(given: (string | Slide)[], layout = ""): Promise<Buffer> {
  const slides = given.map((slide) => (typeof slide === "string" ? { shapes: slide } : slide));
  const names = `xmlns:p="${OOXML}/presentationml/2006/main" xmlns:a="${OOXML}/drawingml/2006/main" xmlns:r="${R}"`;
  const part = (root: string, shapes: string, more = ""): string =>
    `<p:${root} ${names} ${more}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:${root}>`;
  const list = slides.map(({ deleted }, i) =>
    deleted ? "" : `<p:sldId id="${256 + i}" r:id="r${i + 1}"/>`,
  );
  const own = slides.flatMap(({ shapes, notes = "", hidden }, i) => [
    [`ppt/slides/slide${i}.xml`, part("sld", shapes, hidden ? 'show="0"' : "")],
    [`ppt/notesSlides/notesSlide${i}.xml`, part("notes", shape(notes))],
    [
      `ppt/slides/_rels/slide${i}.xml.rels`,
      relations(
        ["slideLayout", "../slideLayouts/slideLayout1.xml"],
        ["notesSlide", `../notesSlides/notesSlide${i}.xml`],
      ),
    ],
  ]);
  return archive({
    "_rels/.rels": relations(["officeDocument", "ppt/presentation.xml"]),
    "ppt/_rels/presentation.xml.rels": relations(
      ...slides.map((_, i) => ["slide", `slides/slide${i}.xml`]),
    ),
    "ppt/presentation.xml": `<p:presentation ${names}><p:sldIdLst>${list.join("")}</p:sldIdLst><p:sldSz cx="9000000" cy="7000000"/></p:presentation>`,
    "ppt/slideLayouts/slideLayout1.xml": part("sldLayout", layout),
    ...Object.fromEntries(own),
  }).generateAsync({ type: "nodebuffer" });
}

/** A value, a formula, the XML of a text's runs, or one of these with its number format or `STRUCK`. */
type Cell = string | number | [value: string | number, style: string | number];

export const STRUCK = "(struck)";

export interface Sheet {
  rows: Cell[][];
  name?: string;
  state?: string;
  /** By a row's place from 0, its attributes. */
  rowAttributes?: Record<number, string>;
  /** The XML before and after the cells. */
  before?: string;
  after?: string;
  /** By the type of its relation, the XML of another part. */
  related?: Record<string, string>;
  isChart?: boolean;
}

export function xlsx(
  given: Sheet | Sheet[],
  { settings = "", inline = false } = {},
): Promise<Buffer> {
  const names = `xmlns="${OOXML}/spreadsheetml/2006/main" xmlns:r="${R}"`;
  const [styles, strings]: [(string | number)[], string[]] = [[0], []];
  const cell = (given: Cell, place: string): string => {
    const [value, style = 0] = [given].flat();
    const start = `<c r="${place}" s="${styles.push(style) - 1}"`;
    if (typeof value === "number") return `${start}><v>${value}</v></c>`;
    if (value.startsWith("=")) return `${start}><f>${value.slice(1)}</f><v/></c>`;
    const text = value.startsWith("<") ? value : `<t>${value}</t>`;
    if (inline) return `${start} t="inlineStr"><is>${text}</is></c>`;
    return `${start} t="s"><v>${strings.push(`<si>${text}</si>`) - 1}</v></c>`;
  };
  const column = (x: number): string =>
    x < 0 ? "" : column(Math.floor(x / 26) - 1) + String.fromCharCode(65 + (x % 26));

  const sheets = [given].flat();
  const kinds = sheets.map(({ isChart }) => (isChart ? "chartsheet" : "worksheet"));
  const own = sheets.flatMap(
    ({ rows, rowAttributes = {}, before = "", after = "", related = {} }, i) => {
      const data = rows.flatMap(
        (cells, y) =>
          `<row r="${y + 1}" ${rowAttributes[y] ?? ""}>${cells.flatMap((value, x) => cell(value, column(x) + (y + 1))).join("")}</row>`,
      );
      return [
        [
          `xl/${kinds[i]}s/sheet${i}.xml`,
          `<${kinds[i]} ${names}>${before}<sheetData>${data.join("")}</sheetData>${after}</${kinds[i]}>`,
        ],
        [
          `xl/${kinds[i]}s/_rels/sheet${i}.xml.rels`,
          relations(...Object.keys(related).map((type) => [type, `../${type}${i}.xml`])),
        ],
        ...Object.entries(related).map(([type, xml]) => [`xl/${type}${i}.xml`, xml]),
      ];
    },
  );
  const isOwn = (style: string | number) => typeof style === "string" && style !== STRUCK;
  const formats = styles.map((style, i) =>
    isOwn(style) ? `<numFmt numFmtId="${200 + i}" formatCode='${style}'/>` : "",
  );
  const cellFormats = styles.map(
    (style, i) =>
      `<xf numFmtId="${isOwn(style) ? 200 + i : Number(style) || 0}" fontId="${+(style === STRUCK)}"/>`,
  );
  const list = sheets.map(
    ({ name = "Sheet1", state = "visible" }, i) =>
      `<sheet name="${name}" sheetId="${i + 1}" state="${state}" r:id="r${i + 1}"/>`,
  );
  const types = Object.entries({
    workbook: "sheet.main",
    styles: "styles",
    sharedStrings: "sharedStrings",
  }).map(
    ([part, type]) =>
      `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  return archive({
    "[Content_Types].xml": `<Types xmlns="${OOXML}/package/2006/content-types">${types.join("")}</Types>`,
    "_rels/.rels": relations(["officeDocument", "xl/workbook.xml"]),
    "xl/_rels/workbook.xml.rels": relations(
      ...kinds.map((kind, i) => [kind, `${kind}s/sheet${i}.xml`]),
      ["styles", "styles.xml"],
    ),
    "xl/workbook.xml": `<workbook ${names}>${settings}<sheets>${list.join("")}</sheets></workbook>`,
    "xl/styles.xml": `<styleSheet ${names}><numFmts>${formats.join("")}</numFmts><fonts><font/><font><strike/></font></fonts>
      <cellXfs>${cellFormats.join("")}</cellXfs><dxfs><dxf><font><strike/></font></dxf></dxfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst ${names}>${strings.join("")}</sst>`,
    ...Object.fromEntries(own),
  }).generateAsync({ type: "nodebuffer" });
}

/** The styles `Up` and `Down` shift their text, `Struck` strikes it out, and `Hidden` and `Own` hide it. */
export function odt(body: string): Promise<Buffer> {
  const names = ["office", "text", "style", "table"]
    .map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
    .join(" ");
  const styles = Object.entries({
    Up: 'style:text-position="super 58%"',
    Down: 'style:text-position="-33% 58%"',
    Struck: 'style:text-line-through-style="solid"',
    Hidden: 'text:display="none"',
  }).map(
    ([name, setting]) =>
      `<style:style style:name="${name}" style:family="${name === "Struck" ? "paragraph" : "text"}"><style:text-properties ${setting}/></style:style>`,
  );
  return archive({
    "content.xml": `<office:document-content ${names}><office:automatic-styles>${styles.join("")}
      <style:style style:name="Own" style:family="text" style:parent-style-name="Hidden"/>
      </office:automatic-styles><office:body><office:text>${body}</office:text></office:body></office:document-content>`,
  }).generateAsync({ type: "nodebuffer" });
}

export function run(text: string, format = ""): string {
  return `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
}

export function styled(styleId: string, text: string): string {
  return `<w:p><w:pPr><w:pStyle w:val="${styleId}"/></w:pPr>${run(text)}</w:p>`;
}
