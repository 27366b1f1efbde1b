// How words and figures are shown. A server's text is only ever a text node.

import { invisibleRuns, spelledBy } from "@larkspur/compare/inspect/hidden-text";
import { count } from "@larkspur/platform/format";
import { printable, revealed } from "@larkspur/platform/printable";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

/** The most characters that are shown of one text. A browser takes seconds to lay out more. */
const MAX_CHARACTERS = 200_000;

export function figure(number: number): string {
  return number.toLocaleString("en");
}

/** The runs to mark: hidden text, and direction controls, which would act on the text around them. */
function marksIn(text: string): { index: number; end: number; shown: string }[] {
  return invisibleRuns(text)
    .filter(({ run, isHidden }) => isHidden || printable(run) !== run)
    .map(({ run, index }) => ({
      index,
      end: index + run.length,
      shown: spelledBy(run) ? `hidden: ${spelledBy(run)}` : revealed(run),
    }));
}

/**
 * Spells out invisible characters as `Said` does, but as a string, since an `<option>` can hold no
 * element.
 */
export function marked(text: string): string {
  const marks = marksIn(text);
  const parts = marks.map(
    ({ index, shown }, at) => `${text.slice(marks[at - 1]?.end ?? 0, index)}[${shown}]`,
  );
  return parts.join("") + text.slice(marks.at(-1)?.end ?? 0);
}

/**
 * Shows text from a server or a model. Invisible characters, which only a model would read, are
 * spelled out and marked.
 */
export function Said({ text }: { text: string }): JSX.Element {
  const start = text.slice(0, MAX_CHARACTERS).replaceAll("\r\n", "\n");
  const runs: ComponentChildren[] = [];
  let end = 0;
  for (const mark of marksIn(start)) {
    runs.push(
      start.slice(end, mark.index),
      <mark title="Holds invisible characters">{mark.shown}</mark>,
    );
    end = mark.end;
  }
  const cut = text.length - MAX_CHARACTERS;
  return (
    <>
      {runs}
      {start.slice(end)}
      {cut > 0 && <em class="quiet"> … and {count(cut, "more character")}</em>}
    </>
  );
}

/** Downloads a file. It is given no type of its own, so that the browser never opens it as a page. */
export function save(name: string, data: BlobPart): void {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * A text or JSON value in a scrolling box. Copy and Download give the whole value, exactly as it
 * came.
 */
export function Block({ value }: { value: unknown }): JSX.Element {
  const [copied, setCopied] = useState("Copy");
  const text = typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "");
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setCopied("Copied"),
      () => setCopied("The browser refused"),
    );
  const download = (): void => save(typeof value === "string" ? "result.txt" : "result.json", text);
  return (
    <div class="block">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre tabIndex={0}>
        <Said text={text} />
      </pre>
      <p>
        <button type="button" class="small" onClick={copy} onBlur={() => setCopied("Copy")}>
          {copied}
        </button>
        {text.length > 2000 && (
          <button type="button" class="small" onClick={download}>
            Download
          </button>
        )}
      </p>
    </div>
  );
}

/**
 * A collapsible section. Its content is rendered only when it is open, since a page may have
 * thousands.
 */
export function Fold({
  summary,
  children,
}: {
  summary: ComponentChildren;
  children: () => ComponentChildren;
}): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children()}
    </details>
  );
}

export function Problem({ text }: { text: string }): JSX.Element {
  return (
    <p class="notice bad" role="alert">
      <Said text={text} />
    </p>
  );
}

export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="empty">{children}</p>;
}
