import iconv from "iconv-lite";

const crlf = (text: string): string => text.replaceAll("\n", "\r\n");

/**
 * One text as different editors and systems save it, for `test.for`. The text must use `\n` and
 * fit in Windows-1252.
 */
export function savedForms(text: string): [form: string, bytes: Buffer][] {
  return [
    ["UTF-8 with a BOM", iconv.encode(text, "utf-8", { addBOM: true })],
    ["CRLF", Buffer.from(crlf(text))],
    ["CR", Buffer.from(text.replaceAll("\n", "\r"))],
    ["UTF-16 LE with a BOM and CRLF", iconv.encode(crlf(text), "utf-16le", { addBOM: true })],
    ["UTF-16 BE with a BOM", iconv.encode(text, "utf-16be", { addBOM: true })],
    ["UTF-16 LE with no BOM", iconv.encode(text, "utf-16le")],
    ["Windows-1252 with CRLF", iconv.encode(crlf(text), "windows-1252")],
    ["no final line end", Buffer.from(text.trimEnd())],
  ];
}

/** The encoding that a result names for one of `savedForms`, since it had to be guessed. */
export function guessedEncoding(form: string): string | undefined {
  if (form.includes("no BOM")) return "utf-16-le";
  return form.includes("Windows-1252") ? "windows-1252" : undefined;
}

/** The forms that JSON, `.env` and piped input may have: those whose encoding needs no guess. */
export function unicodeForms(text: string): [form: string, bytes: Buffer][] {
  return savedForms(text).filter(([form]) => !guessedEncoding(form));
}
