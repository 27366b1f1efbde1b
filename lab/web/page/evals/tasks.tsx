// An eval's tasks. Each opens on its transcripts, one server beside another.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShownRun, Summary } from "../../src/evals/results.ts";
import { useReply } from "../api.ts";
import { Fold, Problem, Said } from "../text.tsx";

const SPEAKERS: Record<string, string> = { user: "User", assistant: "Model", tool: "Tool result" };

export function Tasks({ id, summary }: { id: string; summary: Summary }): JSX.Element {
  const [onlyFailed, setOnlyFailed] = useState(false);
  const failed = summary.tasks.filter(({ sides }) =>
    sides.some(({ passed, total }) => passed < total),
  );
  const labels = summary.sides.map(({ label }) => label);
  return (
    <section class="card">
      <div class="heading">
        <h3>Tasks and their transcripts</h3>
        <p class="chips" hidden={failed.length === 0}>
          <button
            type="button"
            aria-pressed={onlyFailed}
            onClick={() => setOnlyFailed(!onlyFailed)}
          >
            Only the {failed.length} with a failure
          </button>
        </p>
      </div>
      <div class="eval-tasks">
        {(onlyFailed ? failed : summary.tasks).map(({ task, title, sides }) => (
          <Fold
            key={task}
            summary={
              <>
                <span>
                  <Said text={`${task}. ${title}`} />
                </span>
                {sides.map(({ passed, total }, index) => (
                  <span
                    key={index}
                    class={`tag ${passed === total ? "good" : passed > 0 ? "warn" : "bad"}`}
                  >
                    {labels.length > 1 && `${labels[index]?.[0]} `}
                    {total > 1 ? `${passed} of ${total}` : passed ? "passed" : "failed"}
                  </span>
                ))}
              </>
            }
          >
            {() => <Transcripts {...{ id, task, labels }} />}
          </Fold>
        ))}
      </div>
    </section>
  );
}

function Transcripts({
  id,
  task,
  labels,
}: {
  id: string;
  task: number;
  labels: string[];
}): JSX.Element {
  const { reply = [], error } = useReply("evals/task", { id, task });
  if (error) return <Problem text={error} />;
  return (
    <div class="pair">
      {reply.map((runs, index) => (
        <section key={index} class="eval-runs" aria-label={`Task ${task} on ${labels[index]}`}>
          <h4>
            <Said text={labels[index] ?? ""} />
          </h4>
          {runs.map((run) => (
            <Transcript key={run.run} run={run} isRepeated={runs.length > 1} />
          ))}
        </section>
      ))}
    </div>
  );
}

function Transcript({ run, isRepeated }: { run: ShownRun; isRepeated: boolean }): JSX.Element {
  return (
    <>
      <p class={`notice ${run.passed ? "good" : "bad"}`}>
        {isRepeated && <strong>Run {run.run}: </strong>}
        <Said text={run.reason} />
      </p>
      {run.transcript.map(({ role, text, isError, calls = [] }, index) => (
        <div key={index}>
          <p class="quiet">{isError ? "Tool error" : (SPEAKERS[role] ?? role)}</p>
          {text && (
            <p class={role === "tool" ? "said output" : "said"}>
              <Said text={text} />
            </p>
          )}
          {calls.map((call, at) => (
            <p key={at} class="said output">
              <Said text={`${call.name} ${call.arguments}`} />
            </p>
          ))}
        </div>
      ))}
    </>
  );
}
