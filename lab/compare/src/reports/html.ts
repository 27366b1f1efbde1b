// A report as one HTML page, with no script and nothing to fetch. The `html` tag escapes every
// value.
import { diffLines } from "diff";
import { html, raw } from "hono/html";
import type { Check, Report, TaskRow } from "./report.ts";

export const STYLE = `
  :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; --line: #8886;
    --bad: light-dark(#b3261e, #ff8a80); --good: light-dark(#1b6e2d, #7bd88f); --note: light-dark(#7a5900, #ffd166); }
  body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
  details { border-top: 1px solid var(--line); padding: .4rem 0; }
  summary { cursor: pointer; }
  summary b { display: inline-block; width: 7.5rem; }
  pre { white-space: pre-wrap; margin: 0; padding: .5rem; background: #8881; font-size: 13px; }
  details > pre { margin-bottom: .5rem; }
  del, ins { text-decoration: none; }
  del { background: #f003; }
  ins { background: #0c03; }
  .sides { display: grid; grid-template-columns: 1fr 1fr; gap: .25rem .5rem; }
  .failed, .breaking, .not-compared { color: var(--bad); }
  .passed, .same { color: var(--good); }
  .changed { color: var(--note); }
  td, th { padding: .2rem 1rem .2rem 0; text-align: left; }
`;

export function asHtml(report: Report): string {
  const { command, passed, verdict, servers, checks, findings, passedOver, notes, tasks } = report;
  const outcome = passed ? "passed" : "failed";
  const sections = [...Map.groupBy(checks, ({ group }) => group)].map(
    ([group, own]) => html`
<h2>${group}</h2>
${group === "Tasks" && tasks && html`<table>${tasks.rows.map(taskRow)}</table>${list(tasks.notes)}${tableOf(tasks.choices)}`}
${own.map(checkBlock)}`,
  );
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Larkspur ${command}: ${outcome}</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<h1>Larkspur ${command}: <span class="${outcome}">${outcome}</span></h1>
<p>${verdict}</p>
${list([...servers, ...notes])}${sections}
${passedOver.length > 0 && html`<h2>Passed over</h2>${list(passedOver)}`}
${findings.length > 0 && html`<h2>Findings</h2>${list(findings)}`}
</body>
</html>
`);
}

function list(lines: string[]): unknown {
  return lines.length > 0 && html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;
}

function tableOf([heading, ...rows]: string[][] = []): unknown {
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return (
    heading && html`<table><tr>${heading.map((cell) => html`<th>${cell}</th>`)}</tr>${body}</table>`
  );
}

function checkBlock({ name, verdict, failed, notes, sides, transcripts }: Check): unknown {
  return html`
<details${(failed || verdict === "failed") && " open"}>
<summary><b class="${verdict.replace(" ", "-")}">${verdict}</b> <code>${name}</code></summary>
${list(notes)}${sides && sideBySide(...sides)}${transcripts?.map((text) => html`<pre>${text}</pre>`)}
</details>`;
}

function sideBySide(a: string, b: string): unknown {
  // Past `maxEditLength` edits, a diff is slow to compute and no easier to read than the two whole
  // texts.
  const parts = diffLines(a, b, { maxEditLength: 200 });
  const ofA = parts?.map(
    ({ added, removed, value }) => !added && (removed ? html`<del>${value}</del>` : value),
  );
  const ofB = parts?.map(
    ({ added, removed, value }) => !removed && (added ? html`<ins>${value}</ins>` : value),
  );
  return html`<div class="sides"><b>A</b><b>B</b><pre>${ofA ?? a}</pre><pre>${ofB ?? b}</pre></div>`;
}

/** One server's pass rate as a dot, and its confidence interval as a bar, on a scale from 0 to 100%. */
function taskRow({ label, share, interval: [low, high], summary }: TaskRow): unknown {
  const x = (point: number): string => (10 + point * 300).toFixed(1);
  return html`
<tr><th>${label}</th><td><svg width="320" height="20" role="img" aria-label="${summary}" stroke="currentColor">
<path d="M10 4v12M160 6v8M310 4v12M10 10h300" opacity=".3"/>
<line x1="${x(low)}" x2="${x(high)}" y1="10" y2="10" stroke-width="4"/>
<circle cx="${x(share)}" cy="10" r="5" fill="currentColor"/>
</svg></td><td>${summary}</td></tr>`;
}
