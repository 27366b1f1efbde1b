// The Evals view: what `eval run` or `compare` printed with `--json`, with the winner first.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Summary } from "../../src/evals/results.ts";
import { ask, useReply } from "../api.ts";
import { useLab } from "../lab.ts";
import { ManualLink, Term } from "../term.tsx";
import { Fold, Problem, Said } from "../text.tsx";
import { Tasks } from "./tasks.tsx";

const MAX_MEGABYTES = 64;

export function Evals(): JSX.Element {
  const { place } = useLab();
  const id = place.get("results");
  const { reply, error: lost, loading } = useReply("evals/summary", id ? { id } : undefined);
  const [error, setError] = useState<string>();
  const summary = reply?.id === id ? reply : undefined;

  async function open(file: File): Promise<void> {
    if (file.size > MAX_MEGABYTES * 2 ** 20)
      throw new Error(`${file.name} is over the limit of ${MAX_MEGABYTES} MB.`);
    // PowerShell saves a command's output as UTF-16, and `readAsText` goes by the byte order mark.
    const reader = new FileReader();
    reader.readAsText(file);
    await new Promise((resolve) => reader.addEventListener("loadend", resolve));
    const opened = await ask("evals/open", { file: file.name, text: String(reader.result) });
    place.go({ results: opened.id });
  }

  const picker = (
    <label class={`file ${summary ? "" : "primary"}`}>
      Open a results file
      <input
        type="file"
        class="unseen"
        data-start
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // A browser reports no change if the same file is chosen again, unless the field is empty.
          currentTarget.value = "";
          setError(undefined);
          if (!file) return;
          open(file).catch(({ message }) => {
            setError(message);
            place.go({ results: undefined });
          });
        }}
      />
    </label>
  );
  const problem = error ?? (id && !loading ? lost : undefined);
  if (!summary)
    return (
      <section class="card evals">
        <h2>Which server does a model do better with?</h2>
        <p>
          An <Term of="eval" /> gives a model the same tasks on each server. Run one in a terminal,
          and open its results here.{" "}
          <ManualLink to="evals.md#writing-tasks">Writing tasks</ManualLink> shows how to begin.
        </p>
        <pre>
          larkspur compare restaurant restaurant:vague --tasks tasks.json --json &gt; results.json
        </pre>
        <p class="quiet">
          The output of <code>larkspur eval run --json</code>, for one server, opens here too.
        </p>
        {picker}
        {problem && <Problem text={problem} />}
      </section>
    );

  const report = <iframe title="The report" sandbox="" srcdoc={summary.report} />;
  return (
    <div class="stack evals" key={id}>
      <section class="card">
        <div class="heading">
          <p class="quiet">
            <Said text={summary.file} />
          </p>
          {picker}
        </div>
        <Scores summary={summary} />
      </section>
      {summary.tasks.length > 0 && <Tasks id={summary.id} summary={summary} />}
      {summary.report &&
        (summary.tasks.length > 0 ? (
          <section class="card">
            <Fold summary="How their definitions and calls differ">{() => report}</Fold>
          </section>
        ) : (
          report
        ))}
    </div>
  );
}

function Scores({
  summary: { headline, couldBeChance, sides, notes },
}: {
  summary: Summary;
}): JSX.Element {
  const percent = (share: number): string => `${100 * share}%`;
  return (
    <>
      <h2>
        <Said text={headline} />{" "}
        {couldBeChance !== undefined && (
          <span class={`tag ${couldBeChance ? "warn" : "good"}`}>
            {couldBeChance ? "could be chance" : "unlikely to be chance"}
          </span>
        )}
      </h2>
      <ul class="scores">
        {sides.map(({ label, isAhead, passed, total, interval: [low, high], details, choices }) => (
          <li key={label}>
            <p class="heading">
              <strong>
                <Said text={label} />
              </strong>
              <strong>
                {passed} of {total}
              </strong>
            </p>
            <div class="score" aria-hidden="true">
              <div class={isAhead ? "ahead" : ""} style={{ width: percent(passed / total) }} />
              <span style={{ left: percent(low), width: percent(high - low) }} />
            </div>
            <p class="quiet">{details}</p>
            {choices.length > 0 && (
              <Fold summary="Which tool it took for which">{() => <Choices rows={choices} />}</Fold>
            )}
          </li>
        ))}
      </ul>
      <div class="quiet">
        {notes.map((note) => (
          <p key={note}>
            <Said text={note} />
          </p>
        ))}
        {sides.length > 0 && (
          <ManualLink to="evals.md#reading-the-figures">Reading the figures</ManualLink>
        )}
      </div>
    </>
  );
}

function Choices({ rows }: { rows: string[][] }): JSX.Element {
  return (
    <table>
      {rows.map((row, index) => {
        const Cell = index === 0 ? "th" : "td";
        return (
          <tr key={index}>
            {row.map((text, column) => (
              <Cell key={column}>
                <Said text={text} />
              </Cell>
            ))}
          </tr>
        );
      })}
    </table>
  );
}
