// A report as JUnit XML, with a test case for each check. The `html` tag escapes every value.
import { html } from "hono/html";
import { type Check, drawnRow, type Report } from "./report.ts";

export function asJUnit({ command, checks, tasks, passedOver, notes }: Report): string {
  const failures = (some: Check[]): number => some.filter(({ failed }) => failed).length;
  const drawn = [...(tasks?.rows.map(drawnRow) ?? []), ...(tasks?.notes ?? [])].join("\n");
  const output: Partial<Record<Check["group"], string>> = {
    Definitions: notes.join("\n"),
    Calls: passedOver.map((line) => `Passed over: ${line}`).join("\n"),
    Tasks: drawn,
  };
  const suites = [...Map.groupBy(checks, ({ group }) => group)].map(
    ([group, own]) => html`
  <testsuite name="${group}" tests="${own.length}" failures="${failures(own)}" errors="0">${own.map(testCase)}${
    output[group] && html`\n    <system-out>${output[group]}</system-out>`
  }
  </testsuite>`,
  );
  return String(html`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="larkspur ${command}" tests="${checks.length}" failures="${failures(checks)}" errors="0">${suites}
</testsuites>
`);
}

function testCase({
  group,
  name,
  verdict,
  failed,
  notes,
  sides,
  transcripts = [],
}: Check): unknown {
  const body = [
    ...notes,
    ...transcripts,
    ...(sides ?? []).map((text, i) => `\n${i ? "B" : "A"}: ${text}`),
  ].join("\n");
  const inner = failed
    ? html`<failure type="${verdict}" message="${notes.join(" ").slice(0, 500)}">${body}</failure>`
    : body && html`<system-out>${body}</system-out>`;
  return html`
    <testcase classname="${group}" name="${name}">${inner}</testcase>`;
}
