// The steps of the last turn. Each opens to show what went in and came out.

import { count } from "@larkspur/platform/format";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Step } from "../../src/chat/steps.ts";
import { useReply } from "../api.ts";
import { WireMessages } from "../call/answers.tsx";
import { Block, Fold, Problem, Said } from "../text.tsx";
import type { Marks } from "./differences.ts";

interface Props {
  thread: string;
  steps: Step[];
  marks?: Marks;
}

export function Steps({ thread, steps, marks }: Props): JSX.Element {
  // The list scrolls to each new step.
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [steps.length]);
  if (steps.length === 0)
    return (
      <p class="quiet">
        Each message runs through this graph. The node that is running lights up, and each step is
        listed here with the reason why it ran.
      </p>
    );
  return (
    <ol class="steps" aria-label="Steps" ref={list}>
      {steps.map(({ node, state, why, signature, results }, index) => (
        <li key={index} data-state={state}>
          <Fold
            summary={
              <>
                <code>{node}</code>{" "}
                {index === marks?.step && <span class="tag warn">first difference</span>}{" "}
                {results?.some(({ callId }) => callId === marks?.callId) && (
                  <span class="tag warn">first differing result</span>
                )}{" "}
                {state === "failed" && <span class="tag bad">failed</span>}
                <span class="why">
                  <Said text={why} />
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
