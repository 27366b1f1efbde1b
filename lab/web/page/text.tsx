// How words and figures are shown. A server's text is only ever a text node.

import { invisibleRuns, spelledBy } from "@larkspur/compare/inspect/hidden-text";
import { printable, revealed } from "@larkspur/platform/printable";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

/** A browser takes seconds to lay out more. */
const MOST_CHARACTERS = 200_000;

export function figure(number: number): string {
  return number.toLocaleString("en");
}

export function count(number: number, noun: string): string {
  return `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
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

/** As `Said`, for an option, which can hold no element. */
export function marked(text: string): string {
  const marks = marksIn(text);
  const parts = marks.map(
    ({ index, shown }, at) => `${text.slice(marks[at - 1]?.end ?? 0, index)}[${shown}]`,
  );
  return parts.join("") + text.slice(marks.at(-1)?.end ?? 0);
}

/** A server's text, with what only a model would see spelled out and marked. */
export function Said({ text }: { text: string }): JSX.Element {
  const start = text.slice(0, MOST_CHARACTERS).replaceAll("\r\n", "\n");
  const runs: ComponentChildren[] = [];
  let end = 0;
  for (const mark of marksIn(start)) {
    runs.push(
      start.slice(end, mark.index),
      <mark title="Holds invisible characters">{mark.shown}</mark>,
    );
    end = mark.end;
  }
  const cut = text.length - MOST_CHARACTERS;
  return (
    <>
      {runs}
      {start.slice(end)}
      {cut > 0 && <em class="quiet"> … and {count(cut, "more character")}</em>}
    </>
  );
}

/** Copy and Download give all of it, exactly as it came. */
export function Block({ value }: { value: unknown }): JSX.Element {
  const [copied, setCopied] = useState("Copy");
  const text = typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "");
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setCopied("Copied"),
      () => setCopied("The browser refused"),
    );
  const download = (): void => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), {
      href,
      download: typeof value === "string" ? "result.txt" : "result.json",
    }).click();
    URL.revokeObjectURL(href);
  };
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

/** What it holds is made only when it is opened, since a page may have thousands. */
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
