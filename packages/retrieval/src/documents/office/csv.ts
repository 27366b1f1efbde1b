import { CsvError, parse } from "csv-parse/sync";
import type { Converted } from "../converted.ts";
import { readPlain } from "../formats.ts";
import { cellText, gridBlocks, usedColumns } from "./grid.ts";

// Where two fit as well, the later is the likelier to be part of the text, as a decimal comma is.
const DELIMITERS = ["\t", ";", ",", "|"];
// Excel reads a first line of this form as a setting.
const DECLARATION = /^"?sep=(.)"?\n/i;
const SAMPLE_ROWS = 50;

const OPTIONS = {
  relax_quotes: true,
  relax_column_count: true,
  skip_empty_lines: true,
  record_delimiter: "\n",
};

export async function readCsv(bytes: Buffer, format: "csv" | "tsv"): Promise<Converted> {
  const { text, encoding } = await readPlain(bytes);
  const declared = DECLARATION.exec(text)?.[1];
  const delimiter = declared ?? (format === "tsv" ? "\t" : delimiterOf(text));
  const rows = recordsOf(text.replace(DECLARATION, "\n"), delimiter).map((cells) =>
    cells.map(cellText),
  );
  return { markdown: gridBlocks(rows, usedColumns(rows)).join("\n\n"), encoding };
}

function recordsOf(text: string, delimiter: string): string[][] {
  try {
    return parse(text, { ...OPTIONS, delimiter });
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const row = Number(cause.records) + 1;
    throw new Error(`a quotation mark in row ${row} is never closed; close it or remove it`, {
      cause,
    });
  }
}

/** The one that cuts most of the first rows into the same number of cells. */
function delimiterOf(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const options = { ...OPTIONS, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true };
    const rows: string[][] = parse(text, options);
    const byWidth = Map.groupBy(
      rows.filter((cells) => cells.length > 1),
      (cells) => cells.length,
    );
    return Math.max(0, ...[...byWidth.values()].map((alike) => alike.length / rows.length));
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ",";
}
