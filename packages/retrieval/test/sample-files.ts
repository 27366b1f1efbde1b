// Builds small PDF and office files, so that a test can show what is in them.
import JSZip from "jszip";

/** Text, its distance from the top of the page, its size and its distance from the left. */
export type PdfLine = [text: string, top: number, size?: number, left?: number];

interface PdfOptions {
  title?: string;
  font?: string;
  trailer?: string;
  /** The entries of each annotation on the first page. */
  annotations?: string[];
}

/** As a line's text, this draws a picture. */
export const PICTURE = "(picture)";

// Byte 1 draws the ligature "fi".
const COURIER = "/Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [1 /fi] >>";

export function pdf(
  pages: PdfLine[][],
  { title = "", font = COURIER, trailer = "", annotations = [] }: PdfOptions = {},
): Buffer {
  const kids = pages.map((_, i) => `${5 + 2 * i} 0 R`).join(" ");
  const notes = annotations.map((_, i) => `${5 + 2 * pages.length + i} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} /MediaBox [0 0 600 800]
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
  return `BT /F ${size} Tf ${left} ${800 - top} Td (${text}) Tj ET`;
}

const NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

const style = (id: string, name: string, more = ""): string =>
  `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/>${more}</w:style>`;

const STYLES = [
  style("Titel", "Title"),
  style("H1", "heading 1"),
  style("H2", "heading 2", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>'),
  style("Own", "Larkspur's clause", '<w:basedOn w:val="H2"/>'),
  style("TOC1", "toc 1"),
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
const relation = (type: string, target: string): string =>
  `<Relationships xmlns="${OOXML}/package/2006/relationships">
    <Relationship Id="r1" Type="${R}/${type}" Target="${target}"/></Relationships>`;

/** One slide, from the runs of its title and of its text. */
export function pptx(title: string, runs: string): Promise<Buffer> {
  const names = `xmlns:p="${OOXML}/presentationml/2006/main" xmlns:a="${OOXML}/drawingml/2006/main" xmlns:r="${R}"`;
  const shape = (role: string, content: string): string =>
    `<p:sp><p:nvSpPr><p:nvPr>${role}</p:nvPr></p:nvSpPr><p:txBody><a:p>${content}</a:p></p:txBody></p:sp>`;
  return archive({
    "_rels/.rels": relation("officeDocument", "ppt/presentation.xml"),
    "ppt/_rels/presentation.xml.rels": relation("slide", "slides/slide1.xml"),
    "ppt/presentation.xml": `<p:presentation ${names}><p:sldIdLst><p:sldId id="256" r:id="r1"/></p:sldIdLst></p:presentation>`,
    "ppt/slides/slide1.xml": `<p:sld ${names}><p:cSld><p:spTree>
      ${shape('<p:ph type="title"/>', title)}${shape("", runs)}</p:spTree></p:cSld></p:sld>`,
  }).generateAsync({ type: "nodebuffer" });
}

/** One sheet, whose numbers are shown as percentages. */
export function xlsx(rows: (string | number)[][], comment: string): Promise<Buffer> {
  const names = `xmlns="${OOXML}/spreadsheetml/2006/main" xmlns:r="${R}"`;
  const cell = (value: string | number): string =>
    typeof value === "number"
      ? `<c s="1"><v>${value}</v></c>`
      : value.startsWith("=")
        ? `<c><f>${value.slice(1)}</f><v/></c>`
        : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const data = rows.map((cells) => `<row>${cells.map(cell).join("")}</row>`).join("");
  return archive({
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": `<workbook ${names}><sheets><sheet name="Rates" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/styles.xml": `<styleSheet ${names}><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/></cellXfs></styleSheet>`,
    "xl/worksheets/sheet1.xml": `<worksheet ${names}><sheetData>${data}</sheetData></worksheet>`,
    "xl/comments1.xml": `<comments ${names}><comment><text><t>${comment}</t></text></comment></comments>`,
  }).generateAsync({ type: "nodebuffer" });
}

/** The style `Up` raises its text. */
export function odt(body: string): Promise<Buffer> {
  const names = ["office", "text", "style"]
    .map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
    .join(" ");
  return archive({
    "content.xml": `<office:document-content ${names}><office:automatic-styles>
      <style:style style:name="Up" style:family="text"><style:text-properties style:text-position="super 58%"/></style:style>
      </office:automatic-styles><office:body><office:text>${body}</office:text></office:body></office:document-content>`,
  }).generateAsync({ type: "nodebuffer" });
}

export function run(text: string, format = ""): string {
  return `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
}

export function styled(styleId: string, text: string): string {
  return `<w:p><w:pPr><w:pStyle w:val="${styleId}"/></w:pPr>${run(text)}</w:p>`;
}
