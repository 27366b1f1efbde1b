// The steps of the last turn. Each opens to show what went in and came out.
import type { JSX } from "preact";
import type { Step } from "../../src/chat/steps.ts";
import { useReply } from "../api.ts";
import { WireMessages } from "../call/answers.tsx";
import { Block, count, Fold, Problem, Said } from "../text.tsx";

interface Props {
  thread: string;
  steps: Step[];
  /** The index of the first step that differs from the other side's, or -1. */
  firstDifference: number;
}

export function Steps({ thread, steps, firstDifference }: Props): JSX.Element {
  if (steps.length === 0)
    return <p class="quiet">The steps of the next turn will be listed here.</p>;
  return (
    <ol class="steps" aria-label="Steps">
      {steps.map(({ node, state, summary, signature }, index) => (
        <li key={index}>
          <Fold
            summary={
              <>
                <code>{node}</code>{" "}
                {index === firstDifference && <span class="tag warn">first difference</span>}{" "}
                {state === "failed" && <span class="tag bad">failed</span>}{" "}
                <span class="quiet">
                  <Said text={state === "running" ? "is running…" : summary} />
                </span>
              </>
            }
          >
            {() => (
              <Details
                thread={thread}
                index={index}
                revision={`${state} ${signature} ${steps.length}`}
              />
            )}
          </Fold>
        </li>
      ))}
    </ol>
  );
}

function Details({
  thread,
  index,
  revision,
}: {
  thread: string;
  index: number;
  revision: string;
}): JSX.Element {
  const { reply, error } = useReply("chat/step", { thread, index }, revision);
  if (!reply) return error ? <Problem text={error} /> : <p class="quiet">Asking the lab…</p>;
  const { input, output, request, reply: said, wire } = reply;
  const tokens = said?.usage?.inputTokens;
  const part = (title: string, value?: object): JSX.Element | undefined =>
    value && (
      <>
        <h3>{title}</h3>
        <Block value={value} />
      </>
    );
  return (
    <div class="stack">
      {request
        ? part(
            `The request to the model: ${count(request.tools.length, "tool")}, ${tokens ? count(tokens, "token") : `about ${count(Math.ceil(JSON.stringify(request).length / 4), "token")}`}`,
            request,
          )
        : part("What went in, with only the last message", input)}
      {part("The model's reply", said)}
      {part("What came out", output)}
      {wire.length > 0 && <WireMessages wire={wire} />}
    </div>
  );
}
