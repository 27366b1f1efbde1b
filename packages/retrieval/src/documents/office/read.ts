// Picks the reader of an office file. Each is loaded only when a file of its kind is met.
import type { Converted } from "../converted.ts";
import type { OfficeFormat } from "../formats.ts";

export async function readOffice(bytes: Buffer, format: OfficeFormat): Promise<Converted> {
  const converted = await read(bytes, format);
  if (converted.markdown) return converted;
  throw new Error(
    converted.omissions?.[0] ??
      "it has no text; if it holds scanned pages, run text recognition (OCR) on them",
  );
}

async function read(bytes: Buffer, format: OfficeFormat): Promise<Converted> {
  if (format === "csv" || format === "tsv")
    return (await import("./csv.ts")).readCsv(bytes, format);
  if (format === "xlsx") return (await import("./workbook.ts")).readWorkbook(bytes);
  return (await import("./convert.ts")).convert(bytes, format);
}
